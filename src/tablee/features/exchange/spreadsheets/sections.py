"""The sections that a game's spreadsheets can be of."""

from functools import cache

from tablee.engine.game import Game
from tablee.errors import BadInput
from tablee.features.exchange.spreadsheets.foes import FoeSection
from tablee.features.exchange.spreadsheets.random_tables import RandomTableSection
from tablee.features.exchange.spreadsheets.section import Section
from tablee.features.exchange.spreadsheets.shelves import ShelfSection
from tablee.names import fold


@cache
def sections_of(game: Game) -> tuple[Section, ...]:
    foes = [FoeSection(game.foe_rows, game)] if game.foe_rows else []
    shelves = [ShelfSection(shelf, game) for shelf in game.shelves if not (foes and shelf.name == FoeSection.name)]
    return (*foes, *shelves, RandomTableSection())


def section_named(typed: str, game: Game) -> Section:
    """By its name in a pack or, failing that, by its label."""
    sections = sections_of(game)
    found = [each for each in sections if fold(each.name) == fold(typed)]
    found += [each for each in sections if each.is_called(typed[:80])]
    if not found:
        raise BadInput("table.file.no_section", name=typed[:40], known=tuple(each.name for each in sections))
    return found[0]
