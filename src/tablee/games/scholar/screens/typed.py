"""What a half-filled form says so far."""

from collections.abc import Mapping
from typing import Any, TypeVar

from tablee.engine.fields import read
from tablee.engine.model import Term
from tablee.errors import TableeError
from tablee.games.scholar.rules import catalogue
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.rolls import contests
from tablee.games.scholar.screens.seen import living
from tablee.table.views.sight import Sight

T = TypeVar("T", bound=Term)


def tested(typed: Mapping[str, Any], skill: str, carac: str) -> tuple[str | None, catalogue.Carac | None]:
    """The skill and carac that a form names in those two fields."""
    try:
        test = read(contests.Undertaking, {"skill": typed.get(skill) or None, "carac": typed.get(carac) or None})
    except TableeError:
        return None, None
    return test.skill, test.carac


def chosen(sight: Sight, ids: object) -> list[Character]:
    """The sheets in view of those ticked on a form."""
    return [sheet for sheet in living(sight) if isinstance(ids, list) and sheet.id in ids]


def number(typed: object, default: int, low: int = 0, high: int = 1_000) -> int:
    return (
        min(high, max(low, int(typed))) if isinstance(typed, str) and typed.isdecimal() and len(typed) < 9 else default
    )


def term(typed: object, default: T) -> T:
    return next((each for each in type(default) if each == typed), default)
