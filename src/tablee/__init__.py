"""Tablée: a game table for The Tale of Great Cosmos, Scholar System and Sixième Monde.

The names below are the public library. Every other module is internal.
"""

from typing import TYPE_CHECKING

from tablee.dice import Distribution, Roll, odds, roll
from tablee.errors import TableeError

if TYPE_CHECKING:
    from tablee.library import Table, import_table, new_table, open_table, undelete_table

__all__ = [
    "Distribution",
    "Roll",
    "Table",
    "TableeError",
    "import_table",
    "new_table",
    "odds",
    "open_table",
    "roll",
    "undelete_table",
]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    # Tables need a database and pydantic; rolling dice should not wait for them.
    if name not in __all__:
        raise AttributeError(f"module 'tablee' has no attribute {name!r}")
    from tablee import library

    return getattr(library, name)
