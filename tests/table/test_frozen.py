"""What releases stored, frozen in mid-action. Every later version must open it: never regenerate these files.

`frozen/944cf5a` holds, for each game, that release's demo with a fight under way, a waiting question, secrets, a
portrait and a Discord link: as a database, an export, a character file and a pack. `busy` is the same table after
hundreds of random actions, and `facts` is what that release read in both.
"""

import gzip
import json
import tomllib
from pathlib import Path

import pytest

from tablee.app import GAMES
from tablee.errors import TableeError
from tablee.table.channel.doorway import Doorway, Visitor
from tablee.table.host import Host, Location
from tablee.table.state.ledger import Ledger
from tablee.web.ui.screen import Viewpoint, render
from tests.support import DRAGON, Seated, imported

pytestmark = pytest.mark.slow

FROZEN = Path(__file__).with_name("frozen")
WORKED_OUT = {"fight.busy"}
"""What a release stored and Tablée now works out: a fight is busy while one of its questions waits."""

# The waiting question's answer, the dice that follow, and what the book then gives.
NEXT_STEP = {
    "ttgc": ({"dice": [66]}, [], "Super-critical failure"),
    "scholar": ({"choice": "reroll"}, [6, 5], "Success"),
    "sixieme": ({"choice": "accept"}, [], "Shared pot: 4 → 8"),
}


def thawed(name):
    return gzip.decompress((FROZEN / f"{name}.gz").read_bytes())


@pytest.mark.parametrize("stored_as", ["database", "export"])
@pytest.mark.parametrize("game", GAMES)
def test_a_frozen_campaign_opens_whole_and_plays_on(tmp_path, dice, game, stored_as):
    location = Location.of(tmp_path)
    if stored_as == "database":
        location.file.write_bytes(thawed("1.sqlite3"))
    with Host(location, draw=dice) as host:
        if stored_as == "export":
            imported(host, thawed(f"1.{game}.json"))
        (table,) = (table.id for table in host.tables() if table.game == game)
        gm, player = (Seated(host.session(table, seat), None) for seat in ("gm", DRAGON))
        for seat in (gm, player):
            with seat.session.look() as sight:
                assert DRAGON in render(sight, Viewpoint(), "fr").regions["scene"]
        assert ("Total: 17" in gm.text, "Total: 17" in player.text) == (True, False)
        assert "Trust no one" in str(player.view)
        answer, faces, expected = NEXT_STEP[game]
        dice.load(*faces)
        seq = player.answer(**answer)
        assert expected in player.journal[-1]["text"]
        gm.act("undo", entry=seq)
        assert player.questions == []


def released(name):
    return thawed(f"944cf5a/{name}")


def facts_of(game):
    return json.loads(released(f"{game}.facts.json"))


def documents(host, table):
    with host.session(table).look():
        pass  # A table is brought up to date when it is first opened.
    with host.database.read() as records:
        state = Ledger(records, table, "gm").state
    return {id: {"kind": each.kind, **each.model_dump(mode="json")} for id, each in state.items()}


def losses(old, new, place=""):
    """Where `new` no longer holds what `old` did. It may hold more."""
    if place in WORKED_OUT:
        return []
    if isinstance(old, dict) and isinstance(new, dict):
        return [loss for key, value in old.items() for loss in losses(value, new.get(key), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [loss for before, after in zip(old, new, strict=True) for loss in losses(before, after, place)]
    return [] if old == new else [(place, old, new)]


def scholar_s_lists(now):
    """The Workshop and the library of foes as a release stored them, rebuilt from the documents that they became."""

    def listed(kind):
        return [each for each in now.values() if each["kind"] == kind]

    inventions = {f"{name}s": listed(f"own_{name}") for name in ("skill", "weapon", "race", "gimmick")}
    models = [each | {"id": "", "hidden": False} for each in listed("character") if each["presence"] == "model"]
    return {
        "workshop": {"kind": "workshop", "id": "workshop", "inventions": inventions},
        "bestiary": {"kind": "bestiary", "id": "bestiary", "sheets": models},
    }


def assert_whole(host, table, facts):
    now = documents(host, table)
    now |= scholar_s_lists(now)
    assert [loss for old in facts["documents"] for loss in losses(old, now.get(old["id"]), old["kind"])] == []
    gm = Seated(host.session(table), None)
    assert [entry["seq"] for entry in gm.journal] == facts["entries"]
    assert [asked["question"] for asked in gm.questions] == facts["questions"]
    assert "Le traître est le meunier" in gm.text
    for seat in ("gm", "Ana"):
        with host.session(table, seat).look() as sight:
            for language in ("fr", "en"):
                assert render(sight, Viewpoint(), language).regions["scene"]


def settle(gm, asked):
    """Answer a question, or close it if the GM is told why it cannot go on."""
    question = asked["question"]
    usable = [choice["choice"] for choice in asked["choices"] if not choice["unavailable"]]
    if asked.get("unavailable") or (asked["choices"] and not usable):
        with pytest.raises(TableeError):
            gm.act("answer", question=question, choice=next((each["choice"] for each in asked["choices"]), None))
        gm.act("close", question=question)
    elif asked["amount"]:
        gm.act("answer", question=question, amount=asked["amount"]["default"])
    else:
        gm.act("answer", question=question, choice=next(iter(usable), None))


def play_on(gm):
    for _ in range(200):
        if not gm.questions:
            break
        settle(gm, gm.questions[0])
    assert gm.questions == []


@pytest.fixture(params=["database", "export"])
def reopened(request, tmp_path, dice, game):
    location = Location.of(tmp_path)
    if request.param == "database":
        location.file.write_bytes(released(f"{game}.sqlite3"))
    with Host(location, draw=dice) as host:
        if request.param == "export":
            imported(host, released(f"{game}.json"))
        yield host, host.tables()[0].id


@pytest.mark.parametrize("game", GAMES)
def test_a_released_campaign_is_whole_and_keeps_its_secrets(reopened, game):
    host, table = reopened
    facts = facts_of(game)
    assert_whole(host, table, facts)
    ana, bob = (Seated(host.session(table, name), None) for name in ("Ana", "Bob"))
    assert "meunier" not in ana.text + str(ana.view)
    assert ("confiance à personne" in str(ana.view), "confiance à personne" in str(bob.view)) == (True, False)
    with host.database.read() as records:
        assert records.pictures(table).get(facts["picture"])


@pytest.mark.parametrize("game", GAMES)
def test_a_released_campaign_plays_on(reopened, game):
    gm = Seated(reopened[0].session(reopened[1]), None)
    (asked,) = gm.questions
    play_on(gm)
    gm.act("undo", entry=asked["root"])
    assert [entry["undone"] for entry in gm.journal if entry["seq"] == asked["root"]] == [True]


@pytest.mark.parametrize("game", GAMES)
def test_a_released_question_can_be_undone_as_it_stands(reopened, game):
    gm = Seated(reopened[0].session(reopened[1]), None)
    gm.act("undo", entry=gm.questions[0]["root"])
    assert gm.questions == []


@pytest.mark.parametrize("game", GAMES)
def test_released_links_and_discord_members_still_reach_their_seats(tmp_path, game):
    facts, location = facts_of(game), Location.of(tmp_path)
    location.file.write_bytes(released(f"{game}.sqlite3"))
    with Host(location) as host:
        gm, ana = (host.authenticate(facts["table"], token) for token in facts["tokens"].values())
        on_discord = [Doorway(host).session(Visitor(member, "", "2001", "")).seat for member in ("1001", "1002")]
        assert on_discord == [gm.seat, ana.seat] == ["gm", host.session(facts["table"], "Ana").seat]


@pytest.mark.parametrize("game", GAMES)
def test_a_long_released_evening_is_whole_and_plays_on(host, game):
    table = imported(host, released(f"{game}.busy.json")).table
    assert_whole(host, table, facts_of(game)["busy"])
    play_on(Seated(host.session(table), None))


@pytest.mark.parametrize("game", GAMES)
def test_a_released_character_file_brings_the_same_sheet(party, game):
    gm, data = party(game).gm, released(f"{game}.character.json")
    gm.session.import_character(data)
    old = json.loads(data)
    arrived = gm[facts_of(game)["hero"]]
    ids = {each["body"]["id"] for each in (old["character"], *old["content"])}
    assert [loss for loss in losses(old["character"]["body"], arrived) if str(loss[1]) not in ids] == []
    assert all(gm[each["body"]["name"]]["kind"] == each["kind"] for each in old["content"])
    assert [each["of"] for each in gm.view["documents"] if each["kind"] == "illustration"] == [arrived["id"]]


@pytest.mark.parametrize("game", GAMES)
def test_a_released_pack_brings_everything_that_it_names(party, game):
    gm, data = party(game).gm, released(f"{game}.pack.toml")
    sections = [things for things in tomllib.loads(data.decode()).values() if isinstance(things, list)]
    names = [thing["name"] for things in sections for thing in things if "name" in thing]
    gm.session.import_pack(data)
    table = json.dumps(gm.view, ensure_ascii=False)
    assert names
    assert [name for name in names if name not in table] == []
