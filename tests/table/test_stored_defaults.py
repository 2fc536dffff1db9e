"""A stored body leaves out the fields that are at their default, so a default is part of its version's format."""

import json
from pathlib import Path

import pytest
from pydantic_core import to_jsonable_python

from tablee.app import GAMES
from tablee.engine.model import Model
from tablee.table.state.documents import kinds_of

PINNED = Path(__file__).with_name("stored_defaults.json")


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    for argument in getattr(annotation, "__args__", ()):
        yield from models_in(argument)


def defaults(model, prefix=""):
    for name, field in model.model_fields.items():
        if not field.is_required():
            yield prefix + name, to_jsonable_python(field.get_default(call_default_factory=True))
        for inner in models_in(field.annotation):
            yield from defaults(inner, f"{prefix}{name}.")


def keeps(now, pinned):
    """A group may gain members, whose defaults are then pinned under their own paths."""
    if isinstance(now, dict) and isinstance(pinned, dict):
        return all(name in now and keeps(now[name], value) for name, value in pinned.items())
    return now == pinned


def current(game):
    return {f"{name} {kind.version}": dict(defaults(kind)) for name, kind in kinds_of(GAMES[game]).items()}


@pytest.mark.parametrize("game", GAMES)
def test_a_default_changes_only_with_its_kind_s_version(game):
    pinned, now = json.loads(PINNED.read_text("utf-8"))[game], current(game)
    changed = [
        (kind, path)
        for kind in pinned.keys() & now.keys()
        for path, value in pinned[kind].items()
        if not keeps(now[kind].get(path, value), value)
    ]
    assert pinned.keys() & now.keys()
    assert changed == []


if __name__ == "__main__":
    # Before a release: add the new fields and versions.
    games = (
        f'"{game}": {{\n'
        + ",\n".join(f'"{kind}": {json.dumps(fields)}' for kind, fields in current(game).items())
        + "\n}"
        for game in GAMES
    )
    PINNED.write_text("{\n" + ",\n".join(games) + "\n}\n", "utf-8")
