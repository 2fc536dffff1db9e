"""What a game tells the odds page: its core test, as one of its numbers varies."""

from collections.abc import Callable
from dataclasses import dataclass

from tablee.locales import Message, msg

FOUR_RESULTS = {"critical_success": "good2", "success": "good1", "failure": "bad1", "critical_failure": "bad2"}
"""The usual results, each with its style."""


@dataclass(frozen=True)
class Dial:
    """A number that the reader sets."""

    name: str
    values: range
    default: int


@dataclass(frozen=True)
class Curve:
    axis: str
    values: range
    dials: tuple[Dial, ...]
    rule: Callable[..., str]
    bands: tuple[tuple[str, Message, str], ...]
    """Each result, best first, with its label and style."""


def bands(prefix: str, **styles: str) -> tuple[tuple[str, Message, str], ...]:
    return tuple((key, msg(f"{prefix}.{key}"), style) for key, style in styles.items())
