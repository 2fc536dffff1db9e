"""What the tests of scenes and casts share."""

import pytest

from tablee.engine.documents import Someone
from tablee.web.ui.screen import Viewpoint, render

every_game = pytest.mark.parametrize("game", ["ttgc", "scholar", "sixieme"])
games_with_fights = pytest.mark.parametrize("game", ["ttgc", "scholar"])


def seated(party, game):
    """Ana plays Léa, and Bob plays Milo."""
    table = party(game)
    table.ana.act("character", name="Léa")
    table.bob.act("character", name="Milo")
    return table


def add_foe(table, name, **fields):
    with table.gm.session.look() as sight:
        action = "foe" if sight.game.key == "sixieme" else "foes"
    return table.gm.act(action, name=name, **fields)


def listed(seat):
    """The names in a seat's lists."""
    with seat.session.look() as sight:
        return [each.name for kind in ("character", "foe") for each in sight.outlines(kind)]


def thing(seat, name):
    with seat.session.look() as sight:
        (found,) = (each for each in sight.documents.values() if name in (each.id, getattr(each, "name", None)))
    return found


def everyone(seat):
    with seat.session.look() as sight:
        return [who.name for who in sight.every(Someone)]


def of_kind(seat, kind):
    with seat.session.look() as sight:
        return sight.of_kind(kind)


def cards(seat):
    with seat.session.look() as sight:
        return sight.cards(100)


def drawn(seat, language="fr", **picks):
    """A seat's whole screen."""
    with seat.session.look() as sight:
        fragments = render(sight, Viewpoint(picks=picks), language)
    return "\n".join((*fragments.regions.values(), *fragments.cards.values()))


def all_received(seat):
    return f"{seat.view}\n{seat.journal}\n{drawn(seat)}"
