"""What Tablée refuses, and why. A refused request changes nothing."""

from typing import NamedTuple

from tablee.locales import Argument, Language, Text, msg, system_language, translate


class TableeError(Exception):
    """Base of every refusal. `key` names the cause for programs; `text` says it to people."""

    def __init__(self, key: str, /, **args: Argument) -> None:
        super().__init__(key)
        self.key = key
        self.message = msg(key, **args)

    def text(self, lang: Language | None = None) -> str:
        return translate(self.message, lang or system_language())

    def __reduce__(self) -> tuple[object, ...]:
        # It crosses from a worker process, and subclasses have constructors of their own.
        return _revived, (type(self), self.__dict__)

    def __str__(self) -> str:
        return self.text()


def _revived(kind: type[TableeError], state: dict[str, object]) -> TableeError:
    error = kind.__new__(kind)
    error.__dict__.update(state)
    return error


class BadInput(TableeError):
    """The request cannot be read."""


class NotFound(TableeError):
    """No such thing exists, as far as this seat may know."""


class Unauthorized(TableeError):
    """The token or link is missing or wrong."""


class Forbidden(TableeError):
    """This seat may not do that."""


class Conflict(TableeError):
    """The table has moved on since the request was made."""


class Clash(NamedTuple):
    """A value that two people have changed."""

    field: str
    """Its name in the request, or its path in an edit."""
    label: Text
    current: object
    """What the table holds, as JSON."""
    is_text: bool = True


class Overtaken(Conflict):
    """Someone changed the same value first. Repeating the request without `seen` overwrites it."""

    def __init__(self, key: str, clash: Clash, /, **args: Argument) -> None:
        super().__init__(key, **args)
        self.clash = clash


class Refusal(TableeError):
    """The game's rules say no. The GM can repeat the request with `force`."""


class Unavailable(TableeError):
    """The machine is in the way: a folder, a disk, a port."""
