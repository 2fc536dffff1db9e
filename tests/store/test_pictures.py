import json

import pytest

from tablee.errors import BadInput, Conflict, Forbidden, NotFound
from tablee.features.handouts import pictures
from tablee.table.files.imaging import as_text, prepare
from tests.drawings import drawing
from tests.support import exported, imported

RED, BLUE = prepare(drawing("red")), prepare(drawing("blue"))


@pytest.fixture
def table(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.gm.act("character", name="Ghost", npc=True, hidden=True)
    return table


def portrait(table, seat, name):
    return pictures.portrait(seat.session, table.gm[name]["id"])


def sees(seat, id):
    try:
        return bool(pictures.picture(seat.session, id))
    except NotFound:
        return False


def test_a_handout_s_picture_is_seen_by_its_readers_for_as_long_as_they_have_it(table):
    id = pictures.add_picture(table.gm.session, RED)
    table.gm.act("handout", name="Map", text=f"![](picture:{id})")
    assert [sees(seat, id) for seat in (table.gm, table.ana, table.bob)] == [True, False, False]
    table.gm.act("show_handout", handout="Map", to=["Ana"])
    assert (pictures.picture(table.ana.session, id), sees(table.bob, id)) == (RED, False)
    table.bob.act("notes", text=f"![](picture:{id})")
    table.gm.act("undo")
    assert (sees(table.ana, id), sees(table.bob, id)) == (False, False)


def test_another_table_s_gm_does_not_see_it(table, party):
    assert not sees(party("ttgc").gm, pictures.add_picture(table.gm.session, RED))


def test_a_hidden_foe_s_portrait_enters_the_scene_with_it(table):
    before = table.ana.view, table.ana.journal
    pictures.set_picture(table.gm.session, "ghost", RED)
    assert (table.ana.view, table.ana.journal, portrait(table, table.ana, "Ghost")) == (*before, None)
    table.gm.act("edit", document="Ghost", values={"hidden": False})
    assert portrait(table, table.ana, "Ghost") == RED


def test_a_player_sets_their_own_portrait_and_nothing_else(table):
    pictures.set_picture(table.ana.session, "Léa", RED)
    assert portrait(table, table.bob, "Léa") == RED
    for subject, error in (("Léa", Forbidden), ("scene", Forbidden), ("Ghost", NotFound), (None, Forbidden)):
        with pytest.raises(error):
            pictures.preparation(table.bob.session, subject)
    with pytest.raises(Forbidden):
        table.bob.act("remove_picture", document="Léa")


def test_undo_brings_back_the_portrait_before(table):
    for data in (RED, BLUE):
        pictures.set_picture(table.ana.session, "Léa", data)
    table.ana.act("remove_picture", document="Léa")
    seen = [portrait(table, table.ana, "Léa")]
    for _ in range(3):
        table.gm.act("undo")
        seen.append(portrait(table, table.ana, "Léa"))
    assert seen == [None, BLUE, RED, None]


def test_numbered_foes_take_one_upload_stored_once(table):
    table.gm.act("character", name="Wolf", npc=True, copies=3)
    pictures.set_picture(table.gm.session, "Wolf 2", RED, namesakes=True)
    assert [portrait(table, table.gm, name) for name in ("Wolf 1", "Wolf 3", "Ghost")] == [RED, RED, None]
    assert pictures.usage(table.gm.session) == pictures.Usage(kept=len(RED), unused=0)


def test_a_full_campaign_refuses_more_until_the_gm_erases_what_is_unused(table, monkeypatch):
    monkeypatch.setattr("tablee.table.files.picture_store.MAX_PICTURES", len(RED) + len(BLUE))
    green = prepare(drawing("green", size=(1, 1)))
    pictures.set_picture(table.gm.session, "Ghost", RED)
    pictures.set_picture(table.ana.session, "Léa", BLUE)
    table.gm.act("remove", document="Ghost")
    with pytest.raises(Conflict):
        pictures.set_picture(table.gm.session, "scene", green)
    table.gm.act("forget_pictures")
    pictures.set_picture(table.gm.session, "scene", green)
    assert (portrait(table, table.ana, "Léa"), pictures.usage(table.gm.session).kept) == (BLUE, len(BLUE) + len(green))


def test_making_room_between_two_fights_keeps_the_grid_s_background(table):
    table.gm.act("fight")
    pictures.set_picture(table.gm.session, "fight", RED)
    table.gm.act("end_fight")
    table.gm.act("forget_pictures")
    table.gm.act("fight")
    assert pictures.portrait(table.ana.session, "fight") == RED


def test_pictures_travel_with_the_campaign_and_its_history(table, host):
    for data in (RED, BLUE):
        pictures.set_picture(table.ana.session, "Léa", data)
    file = exported(table.gm.session).decode()
    copy = host.session(imported(host, file.encode()).table)
    assert (exported(copy).decode(), pictures.portrait(copy, table.gm["Léa"]["id"])) == (file, BLUE)
    copy.act({"action": "undo"})
    assert pictures.portrait(copy, table.gm["Léa"]["id"]) == RED


def test_an_export_whose_picture_was_replaced_is_refused(table, host):
    pictures.set_picture(table.ana.session, "Léa", RED)
    file = exported(table.gm.session).decode()
    for other in (as_text(BLUE), as_text(b"<script>"), "é"):
        with pytest.raises(BadInput, match="pictures ›"):
            imported(host, file.replace(as_text(RED), other).encode())


def test_a_character_s_file_carries_its_portrait(table, party):
    pictures.set_picture(table.ana.session, "Léa", RED)
    file, other = table.ana.session.export_character("Léa")[1], party("ttgc")
    with pytest.raises(BadInput, match="portrait"):
        other.gm.session.import_character(json.dumps(json.loads(file) | {"portrait": as_text(drawing())}).encode())
    other.gm.session.import_character(file.encode())
    assert portrait(other, other.bob, "Léa") == RED


def test_a_backup_holds_the_pictures(table, host, location):
    pictures.set_picture(table.ana.session, "Léa", RED)
    host.database.back_up("manual")
    table.ana.act("remove_picture", document="Léa")
    table.gm.act("forget_pictures")
    location.restore()
    assert portrait(table, table.ana, "Léa") == RED
