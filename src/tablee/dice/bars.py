"""Bar charts in plain text."""

from collections.abc import Sequence
from fractions import Fraction

_EIGHTHS = ("", *"▏▎▍▌▋▊▉")


def bar(share: Fraction, width: int, *, fine: bool = False) -> str:
    """`width` blocks stand for the whole. A `fine` bar ends in a part of a block, which a terminal can draw."""
    if not fine:
        return "█" * round(width * share)
    full, eighths = divmod(round(8 * width * share), 8)
    return "█" * full + _EIGHTHS[eighths]


def bars(values: Sequence[Fraction | int], width: int, *, fine: bool = False) -> list[str]:
    """The largest value takes the whole width."""
    top = max(values, default=1)
    return [bar(Fraction(value, top), width, fine=fine) for value in values]
