"""A compétence as a tile of the sheet: which ones show, and what each says of itself."""

from collections.abc import Iterator
from dataclasses import dataclass

from tablee.engine.notes import Part
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.grid import GRID, Category, Competence
from tablee.games.sixieme.rules.rolls.calls import Call
from tablee.games.sixieme.rules.settings import Mode, Rules
from tablee.locales import LANGUAGES, Text, msg, number, translate
from tablee.names import fold
from tablee.web.ui.screen import Chance

SYMBOLS = {
    Category.OBSERVATIONS: "eye",
    Category.OFFENSES: "swords",
    Category.MANOEUVRES: "footprints",
    Category.DEFENSES: "shield",
    Category.ARTS: "hammer",
    Category.CONNAISSANCES: "book-open",
    Category.DIALOGUES: "message-circle",
    Category.ACOLYTES: "paw-print",
}
_CATEGORY_OF = {competence: category for category, row in GRID.items() for competence in row}


@dataclass(frozen=True)
class Tile:
    sheet: Character
    rules: Rules
    competence: Competence

    @property
    def category(self) -> Category:
        return _CATEGORY_OF[self.competence]

    @property
    def symbol(self) -> str:
        return SYMBOLS[self.category]

    @property
    def tint(self) -> int:
        return list(Category).index(self.category)

    @property
    def label(self) -> Text:
        return self.sheet.label(self.competence, self.rules)

    @property
    def score(self) -> int:
        return self.sheet.score(self.competence)

    @property
    def entries(self) -> tuple[Part, ...]:
        return self.sheet.cell(self.competence)

    @property
    def covers(self) -> Text:
        """Nothing once the table has renamed it, since it may then be another compétence."""
        if self.category is Category.ACOLYTES:
            return msg("sixieme.covers.acolyte")
        return msg(f"sixieme.covers.{self.competence.value}") if self.label == self.competence.label else ""

    def meaning(self, shift: int, chance: Chance | None) -> Iterator[Text]:
        """A line each: what it is for, its sum, its roll, its odds and its two limits."""
        if self.covers:
            yield msg("sixieme.explain.covers", covers=self.covers)
        terms = " + ".join(f"{part.label} {number(part.value)}" for part in self.entries)
        yield msg("sixieme.explain.sum", terms=terms, score=self.score) if terms else msg("sixieme.explain.zero")
        if shift:
            yield msg("sixieme.explain.shifted", shift=shift, score=self.score + shift)
        yield msg("sixieme.explain.roll", score=self.score + shift)
        if chance:
            yield msg("sixieme.explain.chance", faces=int(20 * chance.value))
        limits = self.rules.limits(self.score)
        key = "sixieme.explain.souple" if self.rules.mode is Mode.SOUPLE else "sixieme.explain.stricte"
        yield msg(key, dice=limits.dice_limit)
        yield msg("sixieme.explain.powa_limit", count=limits.powa_limit)

    def holds(self, typed: str) -> bool:
        words = [self.label, self.covers, self.rules.label(self.category), *(part.label for part in self.entries)]
        return any(fold(typed) in fold(translate(word, language)) for word in words for language in LANGUAGES)


def every(sheet: Character, rules: Rules) -> list[Tile]:
    return [Tile(sheet, rules, competence) for competence in Competence]


def in_view(sheet: Character, rules: Rules, call: Call | None) -> list[Tile]:
    """Those that have something written on them, and those that an asked roll imposes."""
    imposed: tuple[Competence, ...] = ()
    if call and call.competence:
        imposed = (call.competence,)
    elif call and call.category:
        imposed = GRID[call.category]
    return [
        tile
        for tile in every(sheet, rules)
        if tile.entries or sheet.acolyte(tile.competence) or tile.competence in imposed
    ]


def folded(sheet: Character, rules: Rules, shown: list[Tile], typed: object) -> list[Tile]:
    """The others or, during a search, all that match."""
    if isinstance(typed, str) and typed:
        return [tile for tile in every(sheet, rules) if tile.holds(typed)]
    taken = {tile.competence for tile in shown}
    return [tile for tile in every(sheet, rules) if tile.competence not in taken]


def offensive(sheet: Character, rules: Rules) -> list[Tile]:
    """The Offenses that it has. With none, any of the three may still be tried."""
    row = [Tile(sheet, rules, competence) for competence in GRID[Category.OFFENSES]]
    return [tile for tile in row if tile.score > 0] or row


def best(sheet: Character, rules: Rules) -> list[Tile]:
    return sorted((tile for tile in every(sheet, rules) if tile.score > 0), key=lambda tile: -tile.score)[:3]
