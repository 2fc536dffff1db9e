"""Change a sheet, and say so to those who may know."""

from tablee.engine.notes import change_note
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import MOST
from tablee.locales import msg


def update(play: Play, sheet: Character, **changes: object) -> Character:
    return play.change(sheet, lambda now: now.edited(**changes))[1]


def tally(play: Play, sheet: Character, **changes: object) -> Character:
    """Set endurance's counters."""
    return play.change(sheet, lambda now: now.edited(routine=now.routine.edited(**changes)))[1]


def tell_change(play: Play, before: Character, after: Character, field: str) -> None:
    old, new = (getattr(sheet if hasattr(sheet, field) else sheet.stats, field) for sheet in (before, after))
    if old != new:
        what = msg("ttgc.whose", name=after.name, what=msg(f"ttgc.field.{field}"))
        play.say(change_note(what, old, new, after.audience))


def shift(play: Play, sheet: Character, field: str, by: int, low: int = 0, high: int = MOST) -> Character:
    """Move a number toward a bound. One that the GM set beyond it is not pulled back."""

    def edit(now: Character) -> Character:
        value = getattr(now, field)
        return now.edited(**{field: max(min(low, value), min(max(high, value), value + by))})

    before, after = play.change(sheet, edit)
    tell_change(play, before, after, field)
    return after
