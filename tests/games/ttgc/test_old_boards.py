"""Boards that 944cf5a stored, before there were maps."""

import json

import pytest

from tablee.engine.maps.documents import Map, Token, Walls
from tablee.store.records import Revision
from tablee.table.files.picture_store import keep
from tablee.table.host import Host, Location
from tablee.table.state.ledger import Ledger
from tests.drawings import drawing
from tests.support import Seated, imported
from tests.table.test_frozen import facts_of, released


def board(seat):
    with seat.session.look() as sight:
        (map,), (walls,) = sight.all(Map), sight.all(Walls)
        squares = {token.character: token.square for token in sight.all(Token)}
    return map, set(walls.blocks), squares


@pytest.mark.slow
@pytest.mark.parametrize("stored_as", ["database", "export"])
def test_a_released_fight_is_on_a_map_with_fog_off(tmp_path, dice, stored_as):
    location = Location.of(tmp_path)
    if stored_as == "database":
        location.file.write_bytes(released("ttgc.sqlite3"))
    (old,) = (each for each in facts_of("ttgc")["documents"] if each["kind"] == "fight")
    with Host(location, draw=dice) as host:
        if stored_as == "export":
            imported(host, released("ttgc.json"))
        map, blocks, squares = board(Seated(host.session(host.tables()[0].id), None))
    assert (map.columns, map.rows, map.fog, bool(map.shown)) == (old["width"], old["height"], "off", True)
    assert blocks == {(x, y) for x, y in old["walls"]}
    assert squares == {each["character"]: tuple(each["square"]) for each in old["fighters"]}


def store(t, *entries):
    """Append entries as 944cf5a wrote them, with no look at the table between. Gives their numbers."""

    def job(records):
        ledger = Ledger(records, t.party.links.table, "gm")
        return [ledger.record("ttgc.move", revisions).seq for revisions in entries]

    return t.party.host.database.write(job)


def old_fight(t, square, **body):
    id = t.gm["Léa"]["id"]
    fighters = [{"character": id} | ({"square": square} if square else {})]
    return Revision("fight", "fight", 2, json.dumps({"fighters": fighters, "slots": [{"character": id}], **body}))


@pytest.fixture
def t(table):
    opened = table("grid")
    opened.hero("Léa")
    return opened


def test_undoing_old_entries_moves_the_token_the_walls_and_the_map(t):
    fights = old_fight(t, None), old_fight(t, [2, 3]), old_fight(t, [2, 3], walls=[[5, 5]], width=10)
    start, move, wall = store(t, *([each] for each in fights))
    map, blocks, _ = board(t.gm)
    assert (t.square("Léa"), map.columns, blocks) == ((2, 3), 10, {(5, 5)})
    t.gm.act("undo", entry=wall)
    assert (t.map().map.columns, t.map().blocks) == (8, ())
    undone = t.gm.act("undo", entry=move)
    assert t.square("Léa") == (0, 0)
    t.gm.act("undo", entry=undone)
    assert t.square("Léa") == (2, 3)
    t.gm.act("undo", entry=move)
    t.gm.act("undo", entry=start)
    assert t.map() is None


def test_an_old_fight_plays_on_and_undoing_its_end_keeps_the_new_positions(t):
    store(t, [old_fight(t, [2, 3], walls=[[3, 3]])])
    t.ana.act("move", character="Léa", x=2, y=5)
    t.next()
    t.do("end_fight")
    assert t.map() is None
    for _ in range(2):
        t.gm.act("undo")
        assert (t.square("Léa"), t.map().blocks) == ((2, 5), ((3, 3),))
    t.gm.act("undo")
    assert t.square("Léa") == (2, 3)


def test_the_board_and_background_between_two_fights_wait_in_the_library(t):
    picture = t.party.host.database.write(lambda records: keep(Ledger(records, t.party.links.table, "gm"), drawing()))
    ground = Revision("ground", "ground", 1, json.dumps({"width": 12, "walls": [[1, 1]]}))
    body = json.dumps({"id": "picture-fight", "of": "fight", "picture": picture})
    store(t, [ground, Revision("picture-fight", "illustration", 1, body)])
    map, blocks, _ = board(t.gm)
    assert (map.columns, map.rows, map.shown, map.picture, blocks) == (12, 8, 0, picture, {(1, 1)})
    t.do("fight")
    assert t.map(t.ana).map.id == map.id


def test_an_old_background_is_no_longer_served_whole_once_it_has_fog(t, server):
    picture = t.party.host.database.write(lambda records: keep(Ledger(records, t.party.links.table, "gm"), drawing()))
    body = json.dumps({"id": "picture-fight", "of": "fight", "picture": picture})
    store(t, [old_fight(t, [2, 3]), Revision("picture-fight", "illustration", 1, body)])
    ana, path = server.client(t.ana.token), f"/api/v1/tables/{t.party.links.table}/pictures/{picture}"
    assert ana.get(path).status_code == 200
    t.gm.act("fog", mode="manual")
    assert ana.get(path).status_code == 404
    assert picture not in str(t.ana.view)
