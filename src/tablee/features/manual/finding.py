"""Searching the manual, whatever the case and the accents."""

import re
from typing import NamedTuple

from tablee.features.manual.book import Page, Section
from tablee.names import fold

LONGEST_SEARCH = 80


class Hit(NamedTuple):
    page: Page
    section: Section
    sentence: str


def _stems(text: str) -> set[str]:
    """The first letters of each word, so that "sauvegarder" finds "sauvegardes" and "cartes" finds "carte"."""
    return {word.rstrip("s")[:6] or word for word in re.findall(r"\w+", fold(text))}


def _found(wanted: set[str], text: str) -> int:
    stems = _stems(text)
    return sum(any(stem.startswith(each) for stem in stems) for each in wanted)


def search(typed: str, pages: list[Page]) -> list[Hit]:
    """The sections that hold every word, first those that have them in their title. Small words are passed over."""
    words = _stems(typed[:LONGEST_SEARCH])
    wanted = {word for word in words if len(word) > 3} or words
    hits = [
        Hit(page, section, max(re.split(r"(?<=[.!?]) ", section.text), key=lambda each: _found(wanted, each)))
        for page in pages
        for section in page.sections
        if wanted and _found(wanted, f"{page.title} {section.title} {section.text}") == len(wanted)
    ]
    return sorted(hits, key=lambda hit: -_found(wanted, hit.section.title))
