"""Tell dice from talk in what is typed in a chat box."""

import re

from tablee import dice
from tablee.dice.notation import NotationError

_COMMAND = re.compile(r"/(?:roll|jet|r)(?=[\s\d(]|d[\d%f]|$)", re.IGNORECASE)
# Without its accent, "3 des 6" is as likely to begin a sentence, so it must be the whole message.
_STARTS_LIKE_DICE = re.compile(r"[\d\s(+\-−*x×/#]*(d(és?)?\s*[\d%]|df(?!\w))|\d+\s*des?\s*\d+$", re.IGNORECASE)
# A figure or a sign may have been meant to count, and a word such as "kj" or "max" to be a modifier.
_LABEL = re.compile(
    r"""
    (?!(?:min|max|ro|e)(?:\s|$))
    (?=[^\W\d_][\w'’-]{2}|[^\W\d_]?[aàeiouy])
    [^\d+*×/<>=≤≥\[\]#]+
    """,
    re.IGNORECASE | re.VERBOSE,
)


def notation_in(typed: str) -> str | None:
    """None if it is talk."""
    if command := _COMMAND.match(typed):
        return typed[command.end() :]
    return typed if _STARTS_LIKE_DICE.match(typed) else None


def with_label_marked(notation: str) -> str:
    """`1d100 perception` is `1d100 # perception`. Any other mistake is refused as it was typed."""
    try:
        dice.parse(notation)
    except NotationError as mistake:
        start = notation.rfind(" ", 0, mistake.position) + 1
        head, label = notation[:start], notation[start:]
        if not (head.strip() and _LABEL.fullmatch(label)):
            raise
        try:
            return str(dice.parse(f"{head}# {label}"))
        except NotationError:
            raise mistake from None
    return notation
