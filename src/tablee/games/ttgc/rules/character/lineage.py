"""Tie a typed race and class to the table's own ("Création de personnage")."""

from collections.abc import Iterator, Sequence

from tablee.engine.documents import GM, SeatId
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.table_content import BOOK_RACES, Calling, Lore, Race, linked, only
from tablee.locales import Message, msg


def tied(sheet: Character, lore: Sequence[Lore]) -> Character:
    """With the ids of its race and class, and their names as the table spells them."""
    race, calling = sheet.race_in(lore), sheet.calling_in(lore)
    return sheet.edited(
        race=race.name if race else sheet.race,
        race_id=race.id if race else "",
        calling=calling.name if calling else sheet.calling,
        calling_id=calling.id if calling else "",
    )


def retyped(before: Character, after: Character) -> tuple[str, str]:
    """The race and the class, each blank unless it changed."""
    return after.race if after.race != before.race else "", after.calling if after.calling != before.calling else ""


def unknown_lineage(race: str, calling: str, lore: Sequence[Lore], seat: SeatId) -> Iterator[Message]:
    """Either is free text until the table has some of its own. To a player, a hidden one does not exist."""
    seen = [each for each in lore if seat == GM or not each.hidden]
    races, callings = only(Race, seen), only(Calling, seen)
    if race and races and not linked([*races, *BOOK_RACES], race):
        known = tuple(dict.fromkeys(each.name for each in (*races, *BOOK_RACES)))
        yield msg("ttgc.refused.no_race", typed=race, known=known[:30])
    if calling and callings and not linked(callings, calling):
        yield msg("ttgc.refused.no_calling", typed=calling, known=tuple(each.name for each in callings[:30]))
