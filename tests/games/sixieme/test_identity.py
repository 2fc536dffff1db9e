"""A line, a jauge or a character stays itself when it is renamed, doubled or removed."""

import pytest

from tablee.errors import BadInput, NotFound
from tablee.games.sixieme.rules.character.row_ids import identified
from tablee.games.sixieme.rules.character.sheet import Addon, Character
from tablee.games.sixieme.rules.rolls.results import Result
from tablee.games.sixieme.rules.rolls.shortcuts import shortcuts_of


def key(table, name, shelf, place=0):
    sheet = table.gm[name]
    return f"{sheet['id']}:{shelf}:{sheet[shelf][place]['id']}"


def first_tap(table):
    with table.ana.session.look() as sight:
        _, payload = shortcuts_of(sight.documents, sight.seat, sight.all(Result)[-1])[0]
    table.ana.session.act(payload)


def by_pencil(table, shelf, **changes):
    table.set("Léa", **{shelf: [table.gm["Léa"][shelf][0] | changes]})


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.ana.act("amend", character="Léa", thing="Gift 1", name="Sword"),
        lambda table: table.ana.act("move", character="Léa", thing="Gift 1", competence="blocage"),
        lambda table: by_pencil(table, "addons", name="Sword", competence="naturel"),
        lambda table: table.give("Léa", 2, competence="naturel"),
        lambda table: table.set("Léa", name="Léa la Rouge"),
    ],
)
def test_a_roll_made_for_a_line_follows_it(table, change):
    lea = table.gm["Léa"]["id"]
    table.give("Léa", 2)
    table.win(0, aim="Gift 1")
    change(table)
    first_tap(table)
    assert list(table.values(lea, "addons").values()) == [3]


def test_a_new_line_of_the_same_name_is_not_the_one_that_was_erased(table):
    table.ana.act("write", character="Léa", truc={"name": "Rope", "value": 2})
    old = key(table, "Léa", "trucs")
    table.win(1, aim="Rope")
    table.ana.act("erase", character="Léa", thing="Rope")
    table.ana.act("write", character="Léa", truc={"name": "Rope", "value": 2})
    with pytest.raises(NotFound, match="Cette ligne n’est plus"):
        table.ana.act("use", character="Léa", thing=old)
    first_tap(table)
    assert (table.values("Léa", "trucs"), table.gm["Léa"]["pouvoir"]) == ({"Rope": 2}, 1)


def test_two_lines_of_one_name_are_two_things(table):
    table.ana.act(
        "character", name="Nova", trucs=[{"name": "Potion", "value": 2}, {"name": "Potion", "value": 5, "id": "1"}]
    )
    weak, strong = (key(table, "Nova", "trucs", place) for place in (0, 1))
    with pytest.raises(BadInput):
        table.ana.act("use", character="Nova", thing="Potion")
    table.ana.act("test", character="Nova", competence="naturel", trucs=[strong], dice=[1])
    table.ana.act("test", character="Nova", combo=[weak, strong], dice=[1])
    assert [(truc["value"], truc["uses"]) for truc in table.gm["Nova"]["trucs"]] == [(2, 2), (5, 1)]
    assert ("Score 5 −" in table.ana.text, "Score 7 −" in table.ana.text) == (True, True)
    table.ana.act("erase", character="Nova", thing=weak)
    assert table.values("Nova", "trucs") == {"Potion": 5}


def test_a_line_stored_without_an_id_keeps_its_key_through_the_pencil():
    def sheet(*names):
        return Character(name="Léa", addons=tuple(Addon(name=name, competence="naturel") for name in names))

    old = sheet("Elf", "Bow")
    new = identified(sheet("Longbow", "Elf", "Cloak"), old)
    assert [addon.key for addon in new.addons] == ["addons:Bow:naturel", "addons:Elf:naturel", "addons:1"]


def test_the_people_follows_its_addon(table):
    table.ana.act("character", name="Nova", people="Elf", addons=[{"name": "Elf", "competence": "naturel"}])
    table.ana.act("amend", character="Nova", thing="Elf", name="Half-elf", value=2)
    assert (table.gm["Nova"]["people"], table.values("Nova", "addons")) == ("Half-elf", {"Half-elf": 2})


def test_names_that_differ_by_a_sign_are_different_things(table):
    table.set("Léa", grosses_merdes=[{"name": "Poison"}])
    table.gm.act("ask", characters=["Léa"], threshold=3, inflicts="Poison+")
    table.ana.act("forgo", character="Léa", successes=1, call=table.call)
    for name in ("Key", "Key+"):
        table.gm.act("artefact", name=name, to="Tom")
    assert (table.values("Léa", "grosses_merdes"), len(table.all("artefact"))) == ({"Poison": 1, "Poison+": 2}, 2)


def test_a_gauge_counts_each_character_once_whatever_they_are_called(table):
    lea, tom = (table.gm[name]["id"] for name in ("Léa", "Tom"))
    table.gm.act("gauge", name="Door")
    table.ana.act("buy", character=lea, gauge="Door", fill=1)
    table.set(lea, name="Tom")
    assert [each["name"] for each in table.bob["Door"]["contributions"]] == ["Tom"]
    table.bob.act("buy", character=tom, successes=3, gauge="Door", fill=3)
    table.ana.act("buy", character=lea, gauge="Door", fill=1)
    assert [(each["character"], each["points"]) for each in table.bob["Door"]["contributions"]] == [(lea, 2), (tom, 3)]


def test_removing_a_gauge_says_whose_rolls_were_for_it(table):
    table.gm.act("gauge", name="Door")
    table.gm.act("ask", characters=["Léa", "Tom"], gauge="Door")
    table.win(1, call=table.call)
    table.gm.act("remove", document="Door")
    assert "no longer serve a gauge: Léa, Tom" in table.gm.text
    first_tap(table)
    table.roll(7, 18, who="Tom", call=table.call)
    table.bob.answer("accept")
    assert (table.gm["Léa"]["pouvoir"], table.result["stage"], table.result["budget"]) == (1, "failures", 3)


def test_removing_a_character_closes_what_waited_for_it_and_undo_brings_it_all_back(table):
    table.gm.act("artefact", name="Grail", to="Léa")
    table.win(1)
    table.gm.act("ask", characters=["Léa", "Tom"])
    before = sorted(table.gm.view["documents"], key=lambda each: each["id"])
    table.gm.act("remove", document="Léa")
    assert (table.all("result"), [call["waiting"] for call in table.all("call")]) == ([], [[table.gm["Tom"]["id"]]])
    assert (table.gm["Grail"]["bearer"], "Grail has no bearer now" in table.ana.text) == (None, True)
    table.gm.act("undo")
    assert sorted(table.gm.view["documents"], key=lambda each: each["id"]) == before


def test_an_open_result_goes_with_its_character_to_a_new_player(table):
    table.win(2)
    table.gm.act("assign", character="Léa", seat="Bob")
    assert table.all("result", table.ana) == []
    table.bob.act("spend", result=table.result["id"])
    assert table.gm["Léa"]["pouvoir"] == 2


def test_the_pencil_keeps_an_artefact_and_a_pnj_coherent(table):
    table.gm.act("artefact", name="Grail", to="Léa")
    table.set("Grail", bearer="Tom")
    table.gm.act("foe", name="Rat")
    table.set("Rat", niveau="brutasse")
    assert (table.gm["Grail"]["player"], table.gm["Rat"]["threshold"]) == (table.gm["Bob"]["id"], 4)
    table.gm.act("remove", document="Grail")
    assert "Tom no longer carries Grail" in table.bob.text


def test_a_hidden_character_uses_its_artefact_and_still_has_it_once_shown(table):
    table.gm.act("character", name="Spy", hidden=True, artefacts=[{"name": "Ring", "value": 4}])
    table.gm.act("test", character="Spy", competence="naturel", trucs=["Ring"], dice=[1])
    assert "Ring" not in str(table.ana.view)
    table.set("Spy", hidden=False)
    assert table.ana["Ring"]["wear"] == 1


def test_a_character_s_file_brings_its_artefacts(open_table):
    home, away = open_table(), open_table()
    home.gm.act("artefact", name="Grail", value=7, to="Léa")
    home.gm.act("artefact", name="Ring", to="Tom")
    home.set("Léa", name="Nova")
    away.gm.session.import_character(home.gm.session.export_character("Nova")[1].encode())
    assert [each["name"] for each in away.all("artefact")] == ["Grail"]
    away.gm.act("test", character="Nova", competence="naturel", trucs=["Grail"], dice=[1])
    assert "Score 7 − d20 1" in away.gm.text
