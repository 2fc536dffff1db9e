"""Messages: a key and its arguments, turned into French or English only when someone reads them.

The journal stores keys, so a key, once released, keeps its meaning and its arguments.
"""

import locale
import os
import string
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

Language: TypeAlias = Literal["fr", "en"]
LANGUAGES: tuple[Language, ...] = ("fr", "en")


@dataclass(frozen=True, slots=True)
class Message:
    key: str
    args: "tuple[tuple[str, Argument], ...]" = ()


Text: TypeAlias = str | Message
"""A user's own words, or ours."""

Argument: TypeAlias = int | Text | tuple[int | Text, ...]


def msg(key: str, /, **args: Argument) -> Message:
    return Message(key, tuple(args.items()))


_folders = [Path(__file__).parent]


def read_also(folders: Iterable[Path]) -> None:
    """The folders of the program's games and features, in place of any given before."""
    _folders[1:] = folders
    catalogue.cache_clear()


@cache
def catalogue(domain: str) -> dict[str, list[str]]:
    """Every message whose key starts with `domain.`, as [French, English]."""
    messages: dict[str, list[str]] = {}
    for folder in _folders:
        for path in sorted(folder.glob(f"{domain}.*toml")):
            messages |= tomllib.loads(path.read_text("utf-8"))
    return messages


def is_known(key: str) -> bool:
    return key in catalogue(key.partition(".")[0])


class _Formatter(string.Formatter):
    """`{n:+}` signs a number, `{n:die|dice}` agrees with it, `{items: + }` joins a tuple, `{name:de}` elides."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def format_field(self, value: Argument, format_spec: str) -> str:
        if isinstance(value, tuple):
            return (format_spec or ", ").join(self.format_field(item, "") for item in value)
        if not isinstance(value, int):
            text = translate(value, self.language)
            return _elided(format_spec, text) if format_spec in ("de", "que") else text
        if "|" in format_spec:
            singular = abs(value) < 2 if self.language == "fr" else abs(value) == 1
            return format_spec.split("|")[not singular]
        return number(value, signed=format_spec == "+")


def _elided(word: str, name: str) -> str:
    """“d’Alba”, “de Brann”. A name in h or y may go either way, and is left whole."""
    return f"{word[:-1]}’{name}" if name and name[0].lower() in "aàâeéèêëiîïoôœuû" else f"{word} {name}"


def number(value: int, *, signed: bool = False) -> str:
    return format(value, "+" if signed else "").replace("-", "−")


def decimal(hundredths: int, language: Language) -> str:
    """Whole-number arithmetic, since a total may be too large for a float."""
    whole, rest = divmod(abs(hundredths), 100)
    sign = "−" if hundredths < 0 else ""
    figure = f"{sign}{whole}.{rest:02}".rstrip("0").rstrip(".")
    return figure.replace(".", ",") if language == "fr" else figure


def percent(probability: float, language: Language, digits: int = 0) -> str:
    """Never rounds a possible outcome to 0 % or an uncertain one to 100 %."""
    step = 10.0**-digits
    shown = min(max(probability * 100, step), 100 - step) if 0 < probability < 1 else probability * 100
    figure = f"{shown:.{digits}f}"
    if 0 < probability * 100 < step:
        figure = f"<{figure}"
    elif 100 - step < probability * 100 < 100:
        figure = f">{figure}"
    return f"{figure.replace('.', ',')}\u00a0%" if language == "fr" else f"{figure}%"


def translate(text: Text, language: Language) -> str:
    if isinstance(text, str):
        return text
    template = catalogue(text.key.partition(".")[0])[text.key][LANGUAGES.index(language)]
    return _Formatter(language).vformat(template, (), dict(text.args))


def system_language() -> Language:
    """French, unless the system names another language."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, variables), None) or locale.getlocale()[0] or "C"
    return "fr" if name.lower().startswith("fr") or name.partition(".")[0] in ("C", "POSIX") else "en"
