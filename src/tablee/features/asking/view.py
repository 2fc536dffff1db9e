"""What the templates read of asked rolls."""

import json
from dataclasses import dataclass
from typing import Any

from tablee.engine.asking import Ask, AskedRoll, CallResult, RollCall, result_id
from tablee.engine.documents import Glance
from tablee.table.views.sight import Sight


@dataclass(frozen=True)
class Line:
    """One character who was asked."""

    who: Glance
    result: CallResult | None
    answer: dict[str, Any]
    """The action that makes their roll."""


def _action(sight: Sight, base: type[Ask | AskedRoll]) -> str:
    return next((kind.action for kind in sight.game.actions if issubclass(kind, base)), "")


def ask_action(sight: Sight) -> str:
    """Empty in a game that asks for rolls in a way of its own."""
    return _action(sight, Ask)


def asked(sight: Sight) -> list[RollCall]:
    return [call for call in sight.all(RollCall) if not call.scene]


def kept_in(sight: Sight, scene: str) -> list[RollCall]:
    return [call for call in sight.all(RollCall) if call.scene == scene]


def asking(sight: Sight, call: RollCall) -> dict[str, Any]:
    """The action that asks the party for a roll that a scene keeps."""
    return {"action": ask_action(sight), "reason": call.reason, "secret": call.secret, **json.loads(call.terms)}


def lines(sight: Sight, call: RollCall) -> list[Line]:
    answer = {"action": _action(sight, AskedRoll), "call": call.id, "secret": call.secret}
    found = []
    for who in filter(None, map(sight.outline, call.characters)):
        result = sight.documents.get(result_id(call.id, who.id))
        found.append(Line(who, result if isinstance(result, CallResult) else None, answer | {"character": who.id}))
    return found
