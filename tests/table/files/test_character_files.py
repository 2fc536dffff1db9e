import json
import re

import pytest

from tablee.app import GAMES
from tablee.errors import TableeError

GOLEMS = b"""game = "ttgc"
[[race]]
name = "Golem"
perks = [{ value = 20, stat = "force" }]
[[calling]]
name = "Lutteur"
perks = [{ value = 8, stat = "force" }]
[[talent]]
name = "Poigne"
for_race = "Golem"
natural = true
perks = [{ value = 5, stat = "force" }]
[[talent]]
name = "Sans rapport"
"""


def talent(name, value):
    return f'game = "ttgc"\n[[talent]]\nname = "{name}"\nperks = [{{ value = {value}, stat = "force" }}]'.encode()


def file_of(table, name):
    return table.gm.session.export_character(name)[1].encode()


def force_of(table, name):
    """What its test is rolled against."""
    table.gm.act("test", character=name, stats=["force"], dice=[35])
    return int(re.search(r"Needs (\d+) or less", table.gm.journal[-1]["text"])[1])


def test_a_character_brings_its_race_its_class_and_their_talents(party):
    first, second = party("ttgc"), party("ttgc")
    first.gm.session.import_pack(GOLEMS)
    first.gm.act("character", name="Bloc", race="Golem", calling="Lutteur", stats={"force": 50})
    second.gm.session.import_character(file_of(first, "Bloc"))
    assert force_of(second, "Bloc") == 50 + 20 + 8 + 5
    assert "Sans rapport" not in str(second.gm.view)


@pytest.mark.parametrize(("own", "force", "told"), [("Poigne", 60, False), ("POIGNE+", 42, True)])
def test_the_table_s_own_thing_applies_only_under_the_same_name_and_the_gm_is_told(party, own, force, told):
    first, second = party("ttgc"), party("ttgc")
    first.gm.session.import_pack(talent("Poigne+", 20))
    second.gm.session.import_pack(talent(own, 2))
    first.gm.act("character", name="Bloc", talents=["Poigne+"], stats={"force": 40})
    second.gm.session.import_character(file_of(first, "Bloc"))
    assert force_of(second, "Bloc") == force
    assert ("The file describes these differently: Poigne+" in second.gm.text) is told
    assert "differently" not in second.ana.text


@pytest.mark.parametrize("game", GAMES)
def test_a_second_import_is_a_copy_with_a_name_of_its_own_and_can_be_undone(party, game):
    table = party(game)
    table.ana.act("character", name="Bloc")
    file, before = file_of(table, "Bloc"), table.gm.view
    table.gm.session.import_character(file)
    assert "already has “Bloc”, so the copy is called “Bloc 2”" in table.gm.text
    assert (table.gm["Bloc"]["owner"], table.gm["Bloc 2"]["owner"]) == (table.ana.session.seat, "gm")
    table.gm.act("undo")
    assert table.gm.view == before


def test_an_artefact_travels_with_its_bearer_and_a_copy_takes_nobody_s(party):
    first, second = party("sixieme"), party("sixieme")
    first.ana.act("character", name="Bloc")
    first.gm.act("artefact", to="Bloc", name="Épée", value=3)
    file = file_of(first, "Bloc")
    assert first.ana.session.seat.encode() not in file
    for _ in range(2):
        second.gm.session.import_character(file)
    for name, bearer in (("Épée", "Bloc"), ("Épée 2", "Bloc 2")):
        artefact = second.gm[name]
        assert (artefact["value"], artefact["bearer"], artefact["player"]) == (3, second.gm[bearer]["id"], "gm")


def changed(edit):
    def rewrite(file):
        content = json.loads(file)
        edit(content)
        return json.dumps(content).encode()

    return rewrite


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[:-40], "truncated"),
        (lambda file: b"", "nothing to add"),
        (lambda file: file.decode().encode("cp1252"), "not UTF-8"),
        (lambda file: file.decode().encode("utf-16"), "not UTF-8"),
        (lambda file: file.replace(b":", b";", 1), "Line 2: this file is damaged"),
        (lambda file: GOLEMS, "not a character"),
        (changed(lambda file: file.update(version=2)), "newer version"),
        (changed(lambda file: file.pop("character")), "“character” is missing"),
        (changed(lambda file: file["character"]["body"].update(karma=99)), "character › karma"),
        (changed(lambda file: file["character"]["body"].update(age=9)), "unknown field: “character › age”"),
        (changed(lambda file: file["content"].append(file["content"][0])), "appears twice"),
        (changed(lambda file: file["content"][0].update(kind="seat")), "has no “seat”"),
        (changed(lambda file: file.update(portrait="AAAA")), "portrait"),
    ],
)
def test_a_bad_file_names_its_cause_and_changes_nothing(party, spoil, cause):
    table = party("ttgc")
    table.gm.session.import_pack(talent("Poigne", 2))
    table.gm.act("character", name="Léa", talents=["Poigne"])
    file, before = spoil(file_of(table, "Léa")), (table.gm.view, table.gm.journal)
    with pytest.raises(TableeError) as refused:
        table.gm.session.import_character(file)
    assert cause in refused.value.text("en")
    assert (table.gm.view, table.gm.journal) == before
