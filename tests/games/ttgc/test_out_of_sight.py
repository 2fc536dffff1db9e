"""A foe whom the fog hides is in nothing that a player gets."""

import re
from itertools import chain, count
from types import SimpleNamespace

import pytest

from tablee.errors import TableeError
from tablee.web.ui.screen import Viewpoint, render
from tests.games.ttgc.dungeon import dungeon, lurking, open_door

TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.+Z]+")
RULES = ("grid", "turn_order")


def received(seat):
    with seat.session.look() as sight:
        screens = [render(sight, Viewpoint(picks={"page": page}), "fr") for page in ("", "fight", "use", "bag")]
    view = seat.view | {"invite": None}
    drawn = [html for screen in screens for html in (*screen.regions.values(), *screen.cards.values())]
    return (
        TIME.sub("", "\n".join([*map(str, view.items()), *map(str, seat.journal), *drawn]))
        .replace(seat.session.table, "")
        .splitlines()
    )


def refused(seat, action, **fields):
    with pytest.raises(TableeError) as refusal:
        seat.act(action, **fields)
    return refusal.value.text("en")


def an_evening(t, dice, name, square, **figures):
    """A round against a rat, with someone else in the crypt. Gives all that Ana gets, at each step."""
    dice.seed(0)
    dungeon(t)
    t.teach("Léa", "Nova", amount="10", reach=9, area=3, stats=["force"])
    lurking(t, "Rat", 4, 0, agilite=30)
    lurking(t, name, *square, **figures)
    steps = [received(t.ana)]

    def then(seat, action, roll=(), **fields):
        dice.load(*roll)
        seat.act(action, **fields)
        steps.append(received(t.ana))

    then(t.gm, "fight")
    then(t.gm, "test", character=name, stats=["force"])
    then(t.gm, "damage", targets=[name], amount="1d6")
    then(t.gm, "move", character=name, x=square[0] + 1, y=square[1], force=True)
    then(t.ana, "move", character="Léa", x=3, y=2)
    steps.append(refused(t.ana, "use", character="Léa", targets=["Goule"]))
    steps.extend(refused(t.ana, "move", character="Léa", x=x, y=y) for x, y in ((6, 0), (10, 4)))
    steps.append(t.ana.odds("use", character="Léa", technique="Nova", targets=["Rat"]))
    then(t.ana, "use", roll=[30], character="Léa", technique="Nova", targets=["Rat"])
    then(t.ana, "next", turn=t.fight(t.ana).turn)
    then(t.bob, "next", turn=t.fight(t.bob).turn)
    then(t.gm, "end_fight")
    return steps


@pytest.mark.parametrize("agilite", [90, 70, 5])
def test_twin_tables_that_differ_by_an_unseen_foe_send_the_same(table, dice, monkeypatch, agilite):
    def twin(name):
        ids = chain([name], map("{:010}".format, count()))
        monkeypatch.setattr("tablee.table.state.ledger.secrets", SimpleNamespace(token_hex=lambda _: next(ids)))
        return table(*RULES)

    one = an_evening(twin("firsttwin"), dice, "Goule", (5, 0), agilite=agilite, actions=2, posture="defensive")
    other = an_evening(twin("othertwin"), dice, "Liche", (9, 4), agilite=40, pv=900)
    for here, there in zip(one, other, strict=True):
        assert here == there
    assert "Goule" not in str(one[-1])


def test_under_fog_the_round_always_waits_for_the_gm(table):
    t = dungeon(table(*RULES))
    t.do("fight")
    for seat in (t.ana, t.bob):
        seat.act("next", turn=t.fight(seat).turn)
    assert (t.fight().round, t.fight().now) == (1, ())
    assert "Round 2" in t.next()


def test_a_foe_is_known_from_the_square_where_it_is_first_seen_until_it_leaves(table):
    t = dungeon(table(*RULES))
    lurking(t, "Goule", 5, 0, agilite=100)
    open_door(t)
    t.do("fight")
    assert t.names(t.fight(t.ana).slots) == ["Léa", "Tom"]
    t.do("move", "Goule", x=5, y=2)
    assert t.ana.journal[-1]["text"] == "Goule is on F3"
    assert t.names(t.fight(t.ana).slots) == ["Goule", "Léa", "Tom"]
    t.do("move", "Goule", x=5, y=0)
    assert ("F1" in t.ana.text, "Goule" in str(t.ana.view["glances"])) == (False, False)
    assert t.names(t.fight(t.ana).slots) == ["Léa", "Tom"]


def test_a_turn_that_has_begun_goes_on_when_it_finds_a_quicker_foe(table):
    t = dungeon(table(*RULES))
    lurking(t, "Goule", 5, 0, agilite=100)
    open_door(t)
    t.do("fight")
    t.ana.act("move", character="Léa", x=5, y=2)
    assert t.names(t.fight(t.ana).slots) == ["Léa", "Goule", "Tom"]


def test_an_attack_from_the_dark_is_felt_and_its_author_stays_unknown(table):
    t = dungeon(table(*RULES))
    t.gm.act("fog", mode="sight", dark=True)
    lurking(t, "Goule", 4, 2, agilite=100, weapon="Crachat", amount="15", reach=6)
    t.do("fight")
    t.gm.act("use", character="Goule", technique="Crachat", targets=["Léa"], dice=[30])
    t.ana.answer("none")
    assert "An attack comes out of the dark at Léa" in t.ana.text
    assert t.read("Léa", "pv") == 235
    assert not re.search("Goule|Crachat", "".join(received(t.ana)))


def test_no_riposte_or_provocation_ties_a_player_s_sheet_to_a_foe_in_the_dark(table):
    t = dungeon(table(*RULES))
    t.gm.act("fog", mode="sight", dark=True)
    lurking(t, "Goule", 4, 2, agilite=100, weapon="Crachat", amount="15", reach=6)
    t.do("fight")
    t.do("use", "Goule", technique="Crachat", targets=["Léa"], roll=[30, 5], answers=["parade"])
    assert "Riposte impossible: Léa cannot see where the blow came from" in t.ana.text
    t.set("Goule", dark=1)
    t.do("point", "Goule", point="dark")
    t.do("use", "Goule", technique="Crachat", targets=["Léa"], roll=[30, 1], answers=["none", 15], force=True)
    assert t.read("Léa", "pv", "openings", "provoked_by") == (235, [], "")
    assert t.gm["Goule"]["id"] not in "".join(received(t.ana))


def test_an_area_hurts_someone_unseen_and_nobody_waits_for_their_defence(table, dice):
    t = dungeon(table(*RULES))
    t.gm.act("fog", mode="sight", dark=True)
    t.teach("Léa", "Nova", amount="10", reach=9, area=2)
    lurking(t, "Rat", 2, 2, agilite=10)
    lurking(t, "Goule", 4, 2, agilite=10, posture="defensive")
    t.do("fight")
    t.do("use", "Léa", by=t.ana, technique="Nova", targets=["Rat"], roll=[80])
    assert (t.read("Goule", "pv"), "Goule" in t.ana.text) == (90, False)


def test_with_separate_sight_a_foe_is_known_to_whoever_sees_it(table):
    t = dungeon(table(*RULES), shared=False)
    t.gm.act("token", character="Léa", x=8, y=2)
    lurking(t, "Goule", 10, 2, agilite=10)
    t.do("fight")
    t.ana.act("move", character="Léa", x=9, y=2)
    t.do("use", "Léa", by=t.ana, targets=["Goule"], amount="10", roll=[30])
    assert ("Target: Goule" in t.ana.text, t.names(t.fight(t.ana).slots)) == (True, ["Léa", "Tom", "Goule"])
    assert not re.search("Goule|J3", "".join(received(t.bob)))
