"""The starter adventure's characters, for a table that does not play it."""

from collections.abc import Iterator

from tablee.engine.documents import Document
from tablee.features.cast.documents import Description
from tablee.features.exchange.adventures.starters import starter
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.locales import Language


def ready_made(language: Language) -> Iterator[tuple[Character, Document]]:
    """Each sheet with its pitch, in the adventure's order."""
    for thing in sorted(starter("sixieme", language).things, key=lambda thing: thing.order):
        if isinstance(thing.document, Character):
            yield thing.document, next(part for part in thing.parts if isinstance(part, Description))
