"""What stands between double brackets, as Obsidian writes it: links, embedded files, and rolls."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tablee.engine.asides import CODE, passages_in
from tablee.names import name_key

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".bmp")
LONGEST_LINK = 500

_BRACKETS = re.compile(
    rf"(?P<code>{CODE}|\\\[)|(?P<embed>!?)\[\[(?P<inside>[^\[\]\n]{{1,{LONGEST_LINK}}}+)\]\](?!\()", re.MULTILINE
)
_ROLL = re.compile(r"/(?:roll|jet|r)(?=[\s\d(]|d[\d%f])\s*(?P<dice>.*)", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


@dataclass(frozen=True)
class Link:
    """`[[target#heading|label]]`"""

    typed: str
    """All of it, with its brackets."""
    address: str
    """What comes before its label."""
    label: str
    embeds: bool

    @property
    def dice(self) -> str | None:
        found = _ROLL.fullmatch(self.address)
        return found["dice"] if found else None

    @property
    def target(self) -> str:
        """A name, maybe after its folders. It is empty for a heading of the same page."""
        return re.sub(r"\.md$", "", self.address.partition("#")[0].strip(), flags=re.IGNORECASE)

    @property
    def heading(self) -> str:
        return self.address.rpartition("#")[2].strip() if "#" in self.address else ""

    @property
    def key(self) -> str:
        """Equal for two spellings of a target."""
        return name_key(self.target)

    @property
    def is_picture(self) -> bool:
        return self.embeds and self.key.endswith(PICTURE_ENDINGS)

    @property
    def width(self) -> int | None:
        """In pixels, from `![[plan.png|300]]` or `![[plan.png|300x200]]`."""
        found = re.fullmatch(r"(?:.*\|)?\s*([0-9]{1,4})(?:x[0-9]+)?", self.label)
        return int(found[1]) if found else None

    @property
    def words(self) -> str:
        """What is read where it leads nowhere."""
        if self.label or self.dice is not None:
            return self.label or self.dice or ""
        return " › ".join(part for part in self.address.split("#") if part.strip())


def _link(found: re.Match[str]) -> Link:
    # In a table's cell, the bar is escaped.
    address, _, label = found["inside"].replace("\\|", "|").partition("|")
    return Link(found[0], address.strip(), label.strip(), bool(found["embed"]))


def with_links(passage: str, replacement: Callable[[Link], str]) -> str:
    """One of the `passages_in` a text, with each link replaced. In code, brackets are text."""
    if "[[" not in passage:
        return passage
    return _BRACKETS.sub(lambda found: found[0] if found["code"] else replacement(_link(found)), passage)


def links_in(text: str, *, in_asides: bool = True) -> Iterator[Link]:
    """Those that name something."""
    for kind, passage in passages_in(text) if "[[" in text else ():
        if in_asides or not kind:
            links = (_link(found) for found in _BRACKETS.finditer(passage) if not found["code"])
            yield from (link for link in links if link.target and link.dice is None)


def escaped(words: str) -> str:
    """As Markdown that is drawn as these very words."""
    return _PUNCTUATION.sub(r"\\\g<0>", words)


def without_links(text: str) -> str:
    """Markdown in which each link is its words, for where nothing can be tapped."""
    return with_links(text, lambda link: "" if link.embeds else escaped(link.words))
