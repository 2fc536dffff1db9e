"""Views and indexes that pass from entry to entry equal those made afresh."""

import random

import pytest

from tablee.engine.documents import Presence, Sheet
from tablee.engine.indexed import Indexed
from tablee.table.state.handouts import Illustration
from tablee.table.state.snapshots import Snapshot
from tablee.table.views.projection import project


def initials(document):
    return frozenset(getattr(document, "name", "")[:1])


def some_document(chance):
    id = f"sheet-{chance.randrange(8)}"
    if chance.random() < 0.3:
        return f"picture-{id}", Illustration(id=f"picture-{id}", of=id, picture="0" * 20)
    whose = {"owner": chance.choice(["gm", "ana"]), "hidden": chance.random() < 0.4}
    presence = chance.choice([Presence.ON_STAGE, Presence.ON_STAGE, Presence.OFF_STAGE, Presence.DEAD])
    return id, Sheet(id=id, name=chance.choice("ABC"), presence=presence, **whose)


def in_order(seen):
    parts = (seen.documents, seen.glances, seen.outlines, seen.labels, seen.only((Sheet,)))
    return [list(part.items()) for part in parts]


@pytest.mark.parametrize("seed", range(10))
def test_after_any_writes_and_however_seldom_a_seat_looks(seed):
    chance, snapshot, plain = random.Random(seed), Snapshot(Indexed({})), {}
    for _ in range(150):
        drawn = (some_document(chance) for _ in range(chance.randint(1, 3)))
        writes = {id: None if chance.random() < 0.25 else document for id, document in drawn}
        snapshot, plain = snapshot.after(writes), {id: each for id, each in (plain | writes).items() if each}
        sheets = [each for each in plain.values() if isinstance(each, Sheet)]
        assert list(snapshot.state.items()) == list(plain.items())
        assert list(snapshot.state.all(Sheet)) == [each for each in sheets if each.presence == "on_stage"]
        assert list(snapshot.state.having(initials, "A")) == [each for each in sheets if each.name == "A"]
        for seat in (seat for seat in ("gm", "ana", "bob") if chance.random() < 0.5):
            assert in_order(snapshot.seen_by(seat)) == in_order(project(dict(plain), seat))
