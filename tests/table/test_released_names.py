"""Names that journals store or that programs send. A release's list never changes: new names only add to it."""

import gzip
import json
import re
import string
from pathlib import Path

import pytest

from tablee.app import GAMES
from tablee.engine.fields import describe
from tablee.locales import catalogue
from tablee.table.acting.requests import requests_of
from tablee.table.state.documents import kinds_of

RELEASED = json.loads(gzip.decompress((Path(__file__).with_name("frozen") / "944cf5a/names.json.gz").read_bytes()))
# The other catalogues word screens and commands, which nothing stores.
STORED_DOMAINS = ("dice", "table", *GAMES)
# A demo stored these as text, in its table's language.
DEMO_TEXTS = re.compile(r"table\.sample\.|\w+\.demo\.(?!hint$)")
# Only screens said these. Some other keys of `screen` are in journals.
NEVER_STORED = {
    "ttgc": "board_hint board_keys board_size board_taps combat fighters go_to heading_to mode.move mode.place"
    " mode.walls move nothing place_on size wall_on",
    "scholar": "desk end_of_scenario fate gift_level gimmicks_hint hold manoeuvres no_target pcp_spent played"
    " playing sanity subject_if_any task tour_left workshop_hint",
    "sixieme": "create_help legend no_dice search strike_for",
}


def may_be_stored(key):
    game, _, name = key.partition(".screen.")
    return not DEMO_TEXTS.match(key) and name not in NEVER_STORED.get(game, "").split()


def paths(fields, prefix=""):
    """Each field by its dotted path, and whether it is required."""
    for field in fields:
        yield prefix + field.name, field.required
        yield from paths(field.members, f"{prefix}{field.name}.")


@pytest.mark.parametrize("domain", STORED_DOMAINS)
def test_a_stored_message_still_reads_with_the_arguments_that_it_has(domain):
    now = catalogue(domain)
    keys = [key for key in RELEASED["messages"] if key.startswith(f"{domain}.") and may_be_stored(key)]
    released = {key: set(RELEASED["messages"][key]) for key in keys}
    assert sorted(released.keys() - now.keys()) == []
    needed = {key: {name for _, name, _, _ in string.Formatter().parse(now[key][0]) if name} for key in released}
    assert [key for key in released if not needed[key] <= released[key]] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_stored_kind_is_still_known(game):
    now = {name: kind.version for name, kind in kinds_of(GAMES[game]).items()}
    assert [name for name, version in RELEASED["kinds"][game].items() if now.get(name, 0) < version] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_action_keeps_its_fields_and_requires_no_more(game):
    for action, released in RELEASED["actions"][game].items():
        now = dict(paths(describe(requests_of(GAMES[game])[action])))
        before = {path.removesuffix("!"): path.endswith("!") for path in released}
        assert sorted(before.keys() - now.keys()) == [], action
        reached = (path for path in now if "." not in path or path.rpartition(".")[0] in before)
        assert [path for path in reached if now[path] and not before.get(path)] == [], action


@pytest.mark.parametrize("game", GAMES)
def test_no_shared_action_takes_the_short_name_of_a_game_s(game):
    names = requests_of(GAMES[game])
    assert [name for name in names if f"{game}.{name}" in names] == []
