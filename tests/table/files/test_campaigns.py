import gc
import json
import random
import re
import tracemalloc

import pytest

from tablee.app import GAMES
from tablee.engine.documents import Document
from tablee.errors import Forbidden, TableeError
from tablee.table.state.documents import kinds_of
from tests.support import DRAGON, Seated, exported, imported


@pytest.fixture
def table(party, dice):
    table = party("ttgc")
    table.ana.act("character", name=DRAGON)
    table.ana.act("notes", text="Trust no one")
    table.gm.act("character", name="Ghost", npc=True, hidden=True)
    dice.load(66)
    table.blind = table.ana.act("test", character=DRAGON, stats=["force"], blind=True)
    table.gm.act("undo", entry=table.bob.act("say", text="Oops", secret=True))
    table.ana.act("test", character=DRAGON, stats=["force"], real_dice=True)
    table.file = exported(table.gm.session).decode()
    return table


SAVED_AGAIN = {
    "by Notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "on one line": lambda text: json.dumps(json.loads(text), separators=(",", ":")),
    "indented": lambda text: json.dumps(json.loads(text), indent="\t", ensure_ascii=False),
    "with remarks": lambda text: json.dumps({"by": "Ana", **json.loads(text), "remarks": ["Act 2"]}),
    "backwards": lambda text: json.dumps(dict(reversed(json.loads(text).items()))),
}


@pytest.mark.parametrize("saved", SAVED_AGAIN)
def test_a_campaign_comes_back_equal_and_can_be_played_on(table, host, saved):
    links = imported(host, SAVED_AGAIN[saved](table.file).encode())
    gm, ana = (Seated(host.session(links.table, seat), None) for seat in ("gm", "Ana"))
    for copy, original in ((gm, table.gm), (ana, table.ana)):
        assert copy.journal == original.journal
        assert copy.view | {"table": None, "invite": None} == original.view | {"table": None, "invite": None}
    assert exported(gm.session).decode() == table.file
    ana.answer(dice=[30])
    gm.act("reveal", entry=table.blind)
    assert ana[DRAGON]["karma"] == 2
    gm.act("undo", entry=table.blind)
    assert ana[DRAGON]["karma"] == 0


def test_an_export_holds_no_credential_and_is_the_gm_s(table):
    assert not any(secret in table.file for secret in (table.links.invite, table.gm.token, table.ana.token))
    with pytest.raises(Forbidden):
        exported(table.ana.session)


def test_no_kind_of_document_is_left_out():
    def descendants(kind):
        return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]

    gc.collect()
    registered = {kind for game in GAMES.values() for kind in kinds_of(game).values()}
    concrete = {
        kind for kind in descendants(Document) if not kind.__subclasses__() and kind.__module__.startswith("tablee.")
    }
    assert concrete - registered == set()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "truncated: it stops at line"),
        (lambda text: text[: text.index(",\n", 3000)], "truncated"),
        (lambda text: "\n".join(text.splitlines()[:3] + text.splitlines()[4:]), "journal › 3 › seq"),
        (lambda text: text.replace('"entries": ', '"entries": 1'), "incomplete"),
        (lambda text: "", "not a campaign"),
        (lambda text: json.dumps({"name": "Friday"}), "not a campaign"),
        (lambda text: "[" * 100_000, "not a campaign"),
        (lambda text: text.replace('"writes": [', '"writes": [' + "[" * 100_000, 1), "Line 2: this file is damaged"),
        (lambda text: text.replace('{"entry"', '{,"entry"').replace("{,", "{", 2), "Line 4: this file is damaged"),
        (lambda text: text + "{}", "damaged"),
        (lambda text: text.replace('"seq":2', '"seq":' + "9" * 5_000), "Line 3: this file is damaged"),
        (lambda text: text.replace('"npc":true', '"karma":NaN'), "does not fit"),
        (lambda text: text.replace("Trust", "\\ud800"), "does not fit"),
        (lambda text: text.replace('"journal": [', '"journal": [], "journal": ['), "“journal” appears twice"),
        (lambda text: text[: text.index(', "journal"')] + "}", "“journal” is missing"),
        (lambda text: text.replace('"game": "ttgc", ', ""), "“game” is missing"),
        (lambda text: text.replace('"name": "Friday"', '"name": " "'), "“name” does not fit"),
        (lambda text: text.replace("tablee.campaign", "tablee.character"), "not a campaign"),
        (lambda text: text.replace('"version": 1', '"version": 2', 1), "newer version"),
        (lambda text: text.replace('"character", "version": 1', '"character", "version": 99'), "newer version"),
        (lambda text: text.replace('"game": "ttgc"', '"game": "chess"'), "no game “chess”"),
        (lambda text: text.replace('"game": "ttgc"', '"game": "scholar"'), "Scholar System has no"),
        (lambda text: text.replace('"npc":true', '"karma":99'), "› karma"),
        (lambda text: text.replace("table.joins", "table.dances"), "› notes"),
        (lambda text: text.replace('"sender":"gm"', '"sender":"GM"'), "journal › 1 › seat"),
        (lambda text: text.replace('"seq":3', '"seq":30'), "journal › 3 › seq"),
        (lambda text: text.replace('"at":"', '"at":"on ', 1), "journal › 1 › at"),
        (lambda text: text.replace("+00:00", "", 1), "journal › 1 › at"),
        (
            lambda text: re.sub(r'{"id": "scene"[^}]*}}, ', "", text),
            "“scene” is missing",
        ),
    ],
)
def test_a_spoilt_file_is_refused_naming_the_place_and_cause(table, host, spoil, cause):
    assert cause in refusal_of(host, spoil(table.file).encode())


def refusal_of(host, data):
    """It must have changed nothing, in the database or beside it."""

    def stored():
        return {file.name: file.stat().st_mtime_ns for file in host.location.file.parent.iterdir()}

    before = stored()
    with pytest.raises(TableeError) as refused:
        imported(host, data)
    assert stored() == before
    assert refused.value.text("fr") != refused.value.text("en")
    return refused.value.text("en")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_named(table, host, encoding):
    assert "not UTF-8" in refusal_of(host, table.file.encode(encoding, "replace"))


def many(item, count):
    return ",".join([item] * count)


@pytest.mark.parametrize(
    ("flood", "cause", "most_megabytes"),
    [
        (lambda text: text.replace('"journal": [', '"journal": [' + many("{}", 300_000)), "“journal › 1 › entry”", 1),
        (lambda text: f"[{many('{}', 3_000_000)}]", "not a campaign", 1),
        (lambda text: f'{{"rows": [{many("{}", 3_000_000)}]}}', "not a campaign", 1),
        (lambda text: text.replace('"writes": [', '"writes": [' + many("{}", 300_000), 1), "1 › writes › id", 1),
        (lambda text: text.replace('"notes":[]', f'"notes":[{many("{}", 300_000)}]', 1), "notes › 0 › text", 50),
        (lambda text: text.replace('"notes":[]', f'"notes":[{many("{}", 3_000_000)}]', 1), "far larger", 100),
    ],
)
def test_a_flood_is_refused_at_its_first_fault_in_little_memory(table, host, flood, cause, most_megabytes):
    imported(host, table.file.encode())
    data = flood(table.file).encode()
    tracemalloc.start()
    try:
        assert cause in refusal_of(host, data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < most_megabytes * 1_000_000


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    2**31,
    2**70,
    1.5,
    "",
    "gm",
    "\0",
    "\ud800",
    "{x}",
    "a" * 200,
    [],
    [[]],
    {},
    {"key": 1},
]


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def with_an_odd_value(text, source):
    content = json.loads(text)
    holder, key = source.choice(list(places(content)))
    if source.random() < 0.2:
        del holder[key]
    else:
        holder[key] = source.choice(ODD_VALUES)
    return json.dumps(content).encode()


def with_odd_bytes(text, source):
    data, at = text.encode(), source.randrange(len(text))
    return (
        data[:at]
        + bytes(source.choices(b'{}[],:"\\0e-\xff\n', k=source.randrange(3)))
        + data[at + source.randrange(3) :]
    )


@pytest.mark.parametrize("mutated", [with_an_odd_value, with_odd_bytes])
def test_a_file_spoilt_at_random_is_refused_in_words_or_makes_a_table_that_reads(table, host, mutated):
    source, outcomes = random.Random(7), set()
    for _ in range(200):
        try:
            links = imported(host, mutated(table.file, source))
        except TableeError as refusal:
            outcomes.add(refusal.text("fr") != refusal.text("en") and "refused")
        else:
            copy = host.session(links.table)
            assert "joins the table" in Seated(copy, None).text
            assert json.loads(exported(copy))["entries"] == json.loads(table.file)["entries"]
            outcomes.add("imported")
    assert outcomes == {"refused", "imported"}
