"""Ids for the rows of a sheet, so that two of one name stay two things."""

from abc import abstractmethod
from collections.abc import Collection
from itertools import count
from typing import TypeVar

from tablee.engine.model import Line, Model


class Row(Model, domain="scholar"):
    """Its sheet gives it an id when it has none. That id then outlives any change of name."""

    id: Line = ""

    @property
    @abstractmethod
    def stem(self) -> str:
        """The id of the first of its name, which is also what a script calls it."""


R = TypeVar("R", bound=Row)


def free_id(stem: str, taken: Collection[str]) -> str:
    ids = (stem if number == 1 else f"{stem[:75].rstrip()}#{number}" for number in count(1))
    return next(id for id in ids if id not in taken)


def identified(rows: tuple[R, ...]) -> tuple[R, ...]:
    """With an id for each row that lacks one, or that repeats an earlier row's."""
    taken = {row.id for row in rows}
    if len(taken) == len(rows) and "" not in taken:
        return rows
    named: dict[str, R] = {}
    for row in rows:
        id = row.id if row.id and row.id not in named else free_id(row.stem, taken)
        taken.add(id)
        named[id] = row.edited(id=id)
    return tuple(named.values())
