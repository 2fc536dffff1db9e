"""Look at a table through other eyes: the GM through a player's, and anyone through the television's."""

import secrets
from typing import NamedTuple

from tablee.engine.documents import GM, Document, SeatId
from tablee.table.state.documents import Notebook
from tablee.table.state.drafts import Draft
from tablee.table.state.handouts import Handout
from tablee.table.views.projection import Seen

ONLOOKER: SeatId = "onlooker"
"""Has no seat, and so sees only what is public, as the television and a Discord channel do."""

_THROUGH = "~"
# Typed with a remote control: no digit, and no letter that looks like one.
_LETTERS = "abcdefghjkmnpqrstuvwxyz"
_CODE_LENGTH = 12


class Pass(NamedTuple):
    """What a screen presents: a token, and whose eyes it asks for, if not its own."""

    token: str
    eyes: SeatId | None = None


def address(table: str, eyes: SeatId) -> str:
    """Stands for the table's id in every link of a page, so that all of them keep the same eyes."""
    return f"{table}{_THROUGH}{eyes}"


def parted(address: str) -> tuple[str, SeatId | None]:
    table, _, eyes = address.partition(_THROUGH)
    return table, eyes or None


def may_look(holder: SeatId, eyes: SeatId | None) -> bool:
    if eyes is None:
        return holder != ONLOOKER
    return eyes == ONLOOKER or holder == GM != eyes


def _is_private(document: Document) -> bool:
    return isinstance(document, Notebook | Draft) or (isinstance(document, Handout) and not document.shown)


def without_notebook(seen: Seen) -> Seen:
    """A player's notes, drafts and unshown pages are theirs alone, even when the GM borrows their eyes."""
    return seen.less(_is_private)


def new_code() -> str:
    """A television's token."""
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def grouped(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def code_in(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.lower()))
