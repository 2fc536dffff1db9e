"""Two tables differ by one secret. Every byte that a player gets from them is the same."""

import itertools
import re
from io import BytesIO
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

from tablee.app import GAMES
from tablee.web.ui.templating import game_files
from tests import secrets_kept
from tests.support import hear, live_screen
from tests.web.test_access import API, WHO_GETS_IN

ATTEMPTS = {
    "ttgc": [
        {"action": "test", "stats": ["force"]},
        *({"action": "use", "targets": [name]} for name in ("Thug", "Ghost")),
    ],
    "scholar": [
        {"action": "test", "skill": "vigilance"},
        *({"action": "attack", "target": name} for name in ("Thug", "Ghost")),
    ],
    "sixieme": [{"action": "test", "competence": "naturel", "gauge": gauge} for gauge in (None, "Ghost")],
}


def named(game, folder):
    return sorted(found[1] for file in game_files(GAMES[game]) if (found := re.fullmatch(f"{folder}/(.+).html", file)))


def addresses(table, game):
    """Every route that a player may read, with each id, entry and name that they could guess."""
    ids = [each["id"] for each in table.gm.view["documents"] if each["kind"] in ("character", "handout", "gauge")]
    guesses = {
        "{id}": ids,
        "{character:path}": ["Léa", "Thug", "Ghost"],
        "{root}": [each["seq"] for each in table.gm.journal],
        "game/{name}": [f"game/{name}" for name in named(game, "dialogs")],
        "action/{name}": [f"action/{attempt['action']}" for attempt in ATTEMPTS[game]],
    }
    for route, allowed in WHO_GETS_IN.items():
        method, path = route.split()
        if method == "GET" and "player" in allowed and "{table}" in path:
            hole = next((hole for hole in guesses if hole in path), "{picture}")
            for guess in guesses.get(hole, ["guess"]):
                query = f"?q=gho&character={table.ana['Léa']['id']}"
                yield path.replace(hole, str(guess)).replace("{table}", table.links.table) + query


def body(reply):
    """A PDF's bytes can vary from one printing of the same sheet to the next, so its words stand for it."""
    if reply.content.startswith(b"%PDF"):
        return [page.extract_text() for page in PdfReader(BytesIO(reply.content)).pages]
    return reply.content


def over_http(server, table, game):
    client, api = server.client(table.ana.token), API.format(table=table.links.table)
    replies = [client.get(address) for address in addresses(table, game)]
    replies += [client.post(f"{api}/odds", json=attempt | {"character": "Léa"}) for attempt in ATTEMPTS[game]]
    for entry, action in itertools.product(table.gm.journal[3:], ("undo", "reveal")):
        replies.append(client.post(f"{api}/actions", json={"action": action, "entry": entry["seq"]}))
    assert {reply.status_code for reply in replies} <= {200, 403, 404, 409, 422}
    return [f"{reply.url.path} {reply.status_code} {body(reply)!r}" for reply in replies]


def over_new_sockets(server, table, game):
    for page in ["", *named(game, "pages")]:
        with live_screen(server.url, table.links.table, table.ana.token) as screen:
            screen.send(f'{{"picks": {{"page": "{page}"}}}}')
            yield hear(screen, "regions")


class InStep:
    """Acts, then waits for the screens to be drawn, since how many actions a push holds is a matter of timing."""

    def __init__(self, seated, server, table):
        self._seated, self._server, self._table = seated, server, table

    def act(self, action, /, **fields):
        self._seated.act(action, **fields)
        # A table has one painter, which draws a new screen with or after the others.
        with live_screen(self._server.url, self._table.links.table, self._table.bob.token) as witness:
            witness.send("{}")
            hear(witness, "regions")


def until(screen, words):
    while words not in (news := screen.recv(60)):
        if news != "{}":
            yield news


@pytest.mark.parametrize(
    ("game", "secret"),
    [
        ("ttgc", secrets_kept.blind_test),
        ("ttgc", secrets_kept.hidden_foe),
        ("ttgc", secrets_kept.hidden_foe_in_a_fight),
        ("scholar", secrets_kept.gm_rolls_for_a_player),
        ("scholar", secrets_kept.foe_s_numbers),
        ("scholar", secrets_kept.gm_s_notes),
        ("sixieme", secrets_kept.blind_roll_and_the_pot),
        ("sixieme", secrets_kept.secret_seuil),
        ("sixieme", secrets_kept.secret_jauge),
    ],
)
def test_changing_a_secret_changes_nothing_that_a_player_receives(server, party, dice, monkeypatch, game, secret):
    monkeypatch.setattr("tablee.table.state.ledger.now", lambda: "2000-01-01T00:00:00+00:00")

    def received(which):
        # Only the table's id, which comes first, may differ.
        ids = itertools.chain([f"table{which}"], map("id{}".format, itertools.count()))
        monkeypatch.setattr("tablee.table.state.ledger.secrets", SimpleNamespace(token_hex=lambda _: next(ids)))
        table = party(game)
        table.ana.act("character", name="Léa")
        with live_screen(server.url, table.links.table, table.ana.token) as screen:
            screen.send("{}")
            hear(screen, "Léa")
            gm, ana = (InStep(seated, server, table) for seated in (table.gm, table.ana))
            secret(SimpleNamespace(gm=gm, ana=ana), dice, which)
            table.bob.act("say", text="That is all")
            pushes = list(until(screen, "That is all"))
        everything = [*pushes, *over_new_sockets(server, table, game), *over_http(server, table, game)]
        return [each.replace(f"table{which}", "table") for each in everything], (
            table.gm.text,
            table.gm.view["documents"],
        )

    (first, first_for_gm), (second, second_for_gm) = received(0), received(1)
    assert first == second
    assert first_for_gm != second_for_gm
