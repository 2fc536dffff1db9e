"""Whatever our readers are given, they give a result or one of our own refusals."""

import json
import random
from contextlib import suppress

import pytest
import tomli
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from tablee.app import GAMES
from tablee.discord.option_parser import read_options
from tablee.engine.asides import asides_in, without_asides
from tablee.engine.fields import describe, read
from tablee.engine.wikilinks import without_links
from tablee.errors import TableeError
from tablee.features.search.finder import search
from tablee.table.acting.requests import requests_of
from tablee.table.files.toml_file import parts_of
from tablee.table.host import Naming
from tablee.web.ui.prose import html_of
from tests.table.files.test_example_packs import example

SIGNS = [*"\"'\\[]{}=,.#:;|*`<>!%\n\r\t 0-é\0\u00a0\u0301", '"""', "[[", "]]", "%%", "<!--", "---\n", "](", "> "]
ODD_VALUES = [None, True, -1, 10**30, 0.5, "", "gm", "scene", "\u0301", [], [None], [[]], {}, {"name": {}}]


def texts(*words):
    return st.lists(st.sampled_from([*SIGNS, *words]), max_size=30).map("".join)


def tried(bring, table, data):
    """Whether it was taken. If so, the table still reads, and the import is undone."""
    try:
        bring(data)
    except TableeError as error:
        error.text("fr")
        return False
    assert table.gm.view
    table.gm.act("undo")
    return True


@pytest.mark.parametrize("game", GAMES)
def test_a_scrambled_pack(party, game):
    table, source, sound = party(game), random.Random(0), example(game).decode()

    def scrambled():
        at = source.randrange(len(sound))
        return (sound[:at] + source.choice(SIGNS) + sound[at + source.randrange(3) :]).encode()

    assert {tried(table.gm.session.import_pack, table, scrambled()) for _ in range(80)} == {True, False}


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


@pytest.mark.parametrize("game", GAMES)
def test_a_character_file_with_an_odd_value(host, party, game):
    table, source, demo = party(game), random.Random(0), host.session(host.demo(GAMES[game], "fr").table)
    with demo.look() as sight:
        sound = demo.export_character(sight.of_kind("character")[0].id)[1]

    def odd():
        file = json.loads(sound)
        holder, key = source.choice(list(slots(file)))
        holder[key] = source.choice(ODD_VALUES)
        return json.dumps(file).encode()

    assert {tried(table.gm.session.import_character, table, odd()) for _ in range(120)} == {True, False}


@given(st.lists(st.dictionaries(texts("a"), texts("\n[[thing]]\n"), max_size=3), max_size=4), st.booleans())
def test_toml_read_in_parts_is_what_the_library_reads_whole(things, multiline):
    text = "".join(f"[[thing]]\n{tomli_w.dumps(thing, multiline_strings=multiline)}" for thing in things)
    in_parts = [thing for part in parts_of(text.encode()) for thing in part.get("thing", [])]
    assert in_parts == tomli.loads(text).get("thing", [])


@given(texts("mot", "<b hidden>", "</b>", "[!mj]", "<script>", "picture:"))
def test_markdown(text):
    assert "<script" not in html_of(without_links(text), "table", "fr")
    assert len(without_asides(text)) + sum(map(len, asides_in(text))) <= len(text)


@given(texts("Léa", "\u0316" * 40, "\u202e"))
def test_a_name_is_clean_after_one_reading(text):
    with suppress(TableeError):
        name = read(Naming, {"name": text}).name
        assert read(Naming, {"name": name}).name == name


@given(st.sampled_from(sorted(GAMES)), texts("secret=", "name=", "stats.force=", "values.a=", "dice=", "oui"))
def test_discord_s_typed_options(game, text):
    for action in ("edit", f"{game}.test", f"{game}.character"):
        with suppress(TableeError):
            assert isinstance(read_options(text, describe(requests_of(GAMES[game])[action])), dict)


def test_a_search(host):
    source = random.Random(0)
    with host.session(host.demo(GAMES["ttgc"], "fr").table).recall(documents=True) as recall:
        for _ in range(150):
            typed = "".join(source.choices([*SIGNS, "d6", "force", "/r"], k=source.randrange(6)))
            assert len(search(recall, typed, "fr")) <= 30
