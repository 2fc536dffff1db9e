"""Searching the manual, whatever the case and the accents."""

import re
from typing import NamedTuple

from tablee.features.manual.book import Page, Section
from tablee.names import fold

LONGEST_SEARCH = 80
SMALL = 3


class Hit(NamedTuple):
    page: Page
    section: Section
    sentence: str


def _stems(text: str) -> set[str]:
    """The first letters of each word, so that "sauvegarder" finds "sauvegardes", and "wifi" finds "Wi-Fi"."""
    words = re.findall(r"\w+", fold(f"{text} {text.replace('-', '')}"))
    return {word.rstrip("s")[:6] or word for word in words}


def _found(wanted: set[str], text: str) -> int:
    stems = _stems(text)
    return sum(any(stem.startswith(each) if len(each) > SMALL else stem == each for stem in stems) for each in wanted)


def _hit(wanted: set[str], page: Page, section: Section) -> Hit:
    return Hit(page, section, max(re.split(r"(?<=[.!?]) |\n", section.text), key=lambda each: _found(wanted, each)))


def search(typed: str, pages: list[Page]) -> list[Hit]:
    """The sections that hold the most words, first those that have them in their title. Small words are passed over."""
    words = _stems(typed[:LONGEST_SEARCH])
    wanted = {word for word in words if len(word) > SMALL} or words
    sections = [(page, section) for page in pages for section in page.sections]
    counts = [_found(wanted, f"{page.title} {section.title} {section.text}") for page, section in sections]
    most = max(1, *counts)
    hits = [_hit(wanted, *each) for each, count in zip(sections, counts, strict=True) if count == most]
    return sorted(hits, key=lambda hit: -_found(wanted, hit.section.title))
