"""Each reader refuses what is past its limit, and says which. `benchmarks/bench_inputs.py` times them."""

import json
import unicodedata

import pytest
from pydantic import ValidationError

from tablee.app import GAMES
from tablee.discord.option_parser import read_options
from tablee.errors import TableeError
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.table.files.characters import read_character
from tablee.table.files.imaging import prepare
from tablee.table.files.packs import read_pack
from tests.drawings import colour_at, drawing, opened, saved
from tests.table.files.test_imaging import claiming

MARKS = "a" + "\u0301" * 20_000 + "\u0316" * 20_000
PACK = 'game = "ttgc"\n[[talent]]\nname = "A"\n'


def refusal(read, *arguments, **fields):
    with pytest.raises(TableeError) as refused:
        read(*arguments, **fields)
    return refused.value.text("en")


def test_a_pile_of_accents_meets_each_text_s_own_limit(party):
    table = party("ttgc")
    assert "4000" in refusal(table.ana.act, "say", text=MARKS)
    assert "80" in refusal(table.join, MARKS)
    assert "No character" in refusal(table.ana.act, "claim", character=MARKS)
    table.ana.act("notes", text=f"e\u0301te\u0301 {MARKS}")
    assert table.ana[f"notes-{table.ana.session.seat}"]["text"] == f"été {MARKS}"


def test_a_stored_pile_of_accents_is_read_as_it_was_written(party):
    table, stored = party("ttgc"), unicodedata.normalize("NFC", "a" + "\u0301\u0316" * 100)
    table.ana.act("say", text=stored)
    assert table.bob.journal[-1]["text"] == f"Ana: {stored}"


def test_a_list_of_bad_rows_is_read_up_to_the_first():
    with pytest.raises(ValidationError) as refused:
        Character(name="Léa", techniques=[{}] * 1_000)
    assert refused.value.error_count() == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PACK + "a" + ".a" * 16_000 + " = 1", "Line 4: too many nested levels"),
        (PACK + '"a"' + ' . "a"' * 16_000 + " = 1", "Line 4: too many nested levels"),
        (PACK + "[a" + ".a" * 16_000 + "]", "Line 4: too many nested levels"),
        (PACK + "a = " + "[" * 5_000, "Line 2: too many nested levels"),
        (PACK + "perks = [" + "{}," * 60_000 + "]", "From line 2: over 100000 values"),
        (PACK + "".join(f"[a{number}.b]\n" for number in range(11_000)), "From line 2: over 20000 values"),
        (PACK + "".join(f"a{number} = 1\n" for number in range(1_001)), "over 1000 fields"),
        (PACK + 'description = "' + "a" * 2_000_000, "Line 2: this part is over 2 MB"),
        (PACK + "rank = " + "9" * 5_000, "this is not TOML"),
        (PACK + "[[talent]]\n" * 20_000, "over 20000 headings"),
    ],
    ids=["key", "quoted key", "heading", "brackets", "values", "tables", "fields", "part", "number", "headings"],
)
def test_a_pack_is_refused_past_each_limit(text, cause):
    assert cause in refusal(read_pack, text.encode(), "ttgc")


def test_a_pack_cannot_overfill_a_table(party, monkeypatch):
    monkeypatch.setattr("tablee.table.state.ledger.MAX_DOCUMENTS", 20)
    table, things = party("ttgc"), "".join(f'[[gene]]\nname = "G{number}"\n' for number in range(20))
    before = table.gm.view
    assert "20" in refusal(table.gm.session.import_pack, (PACK + things).encode())
    assert table.gm.view == before


@pytest.mark.parametrize("read", [read_pack, read_character])
def test_a_file_is_refused_by_its_size(read, monkeypatch):
    monkeypatch.setattr("tablee.table.files.checks.MAX_CONTENT_FILE", 1_000_000)
    assert "over 1 MB" in refusal(read, b" " * 1_000_001, "ttgc")


def character(**fields):
    sheet = {"kind": "character", "version": 1, "body": {"id": "a", "name": "Léa"} | fields.pop("body", {})}
    file = {"format": "tablee.character", "game": "ttgc", "character": sheet, "content": []} | fields
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (character(content=[{}] * 600_000), "over 1000000 values"),
        (character(content=[{}] * 100_000), "content › 0 › kind"),
        (character(body={"techniques": [{}] * 100_000}), "techniques › 0 › name"),
        (character(body=dict.fromkeys(map(str, range(5_000)))), "over 1000 fields"),
        (b'{"a":' + b"[" * 100_000, "too many nested levels"),
    ],
    ids=["values", "content", "rows", "keys", "brackets"],
)
def test_a_character_file_is_refused_past_each_limit(data, cause):
    assert cause in refusal(read_character, data, "ttgc")


def test_punctuation_in_a_text_is_not_counted_as_values():
    assert read_character(character(note='\\",' * 1_000_001), "ttgc").sheet.name == "Léa"


@pytest.mark.parametrize("text", ["a" * 6_001, "secret=oui;" * 101], ids=["characters", "options"])
def test_discord_s_typed_options_are_bounded(text):
    assert "100 options and 6000 characters" in refusal(read_options, text, ())


def test_a_picture_is_refused_by_its_header():
    assert "65535 pixels a side" in refusal(prepare, claiming(1, 70_000))
    assert "over 20 million pixels" in refusal(prepare, drawing(0, (4_500, 4_500), "CMYK", "JPEG"))


def test_a_large_picture_shrinks_without_a_seam_and_keeps_its_transparency():
    picture = opened(drawing((255, 0, 0, 255), (1_501, 2_003), "RGBA"))
    picture.paste((0, 0, 255, 128), (0, 1_500, 1_501, 2_003))
    prepared = prepare(saved(picture), side=200)
    assert opened(prepared).size == (150, 200)
    assert {colour_at(prepared, 149, y) for y in range(145)} == {(1, 0, 0, 1)}
    assert {colour_at(prepared, 149, y) for y in range(155, 200)} == {(0, 0, 1, 0.5)}


@pytest.mark.parametrize("game", GAMES)
def test_every_list_in_an_action_has_a_longest_length(game):
    def unbounded(schema):
        if isinstance(schema, dict):
            yield from [schema] * (schema.get("type") == "array" and "maxItems" not in schema)
        for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
            yield from unbounded(inner)

    assert [kind.action for kind in GAMES[game].actions if any(unbounded(kind.model_json_schema()))] == []


def test_only_a_file_s_own_route_takes_a_large_body_and_only_from_the_gm(party, server):
    table, body = party("ttgc"), b" " * 400_000
    for path in ("/join/pack", "/join/pictures", "/api/v1/tables/characters"):
        assert server.client().post(path, content=body).status_code == 413
    for route in ("pack", "characters"):
        address = f"/api/v1/tables/{table.links.table}/{route}"
        assert server.client(table.ana.token).post(address, content=body).status_code == 403
