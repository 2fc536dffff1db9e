"""How fatigue is gained and lost ("Règle de l'endurance")."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablee.engine.narration import confide
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.hero import Hero, Weariness, weariness
from tablee.games.ttgc.rules.character.sheet import EXHAUSTED, RESTED, Character
from tablee.games.ttgc.rules.settings import Addon
from tablee.games.ttgc.rules.sheet_changes import tell_change
from tablee.locales import Text, msg


def _stat_adjustment(score: int) -> int:
    if score > 80:
        return -3
    if score >= 75:
        return -2
    if score >= 60:
        return -1
    return 0


def _sanity_adjustment(sanity: int) -> int:
    if sanity > 75:
        return -2
    if sanity > 50:
        return 0
    if sanity > 25:
        return 2
    if sanity > 10:
        return 3
    return 4


def adjustments(hero: Hero) -> tuple[int, int]:
    """Added to FP and FM at creation, and at each full rest."""
    sheet = hero.sheet
    sanity = _sanity_adjustment(sheet.sanity_points) if hero.on(Addon.SANITY) else 0
    return _stat_adjustment(sheet.stats.force), _stat_adjustment(sheet.stats.esprit) + sanity


class Toll(NamedTuple):
    """Points of fatigue gained or, if negative, lost."""

    why: Text
    fp: int
    fm: int


def _moved(points: int, shifts: Iterable[int], *, thaw: bool) -> int:
    frozen = points == EXHAUSTED and not thaw
    return points + sum(shift for shift in shifts if shift > 0 or not frozen)


def _after(sheet: Character, tolls: Sequence[Toll], *, thaw: bool) -> Character:
    """Nothing lowers a gauge at 10 unless `thaw`. What passes 10 spills into the other, then both are clamped."""
    fp = _moved(sheet.fp, (toll.fp for toll in tolls), thaw=thaw)
    fm = _moved(sheet.fm, (toll.fm for toll in tolls), thaw=thaw)
    fp, fm = fp + max(0, fm - EXHAUSTED), fm + max(0, fp - EXHAUSTED)
    fp, fm = (max(RESTED, min(EXHAUSTED, points)) for points in (fp, fm))
    return sheet.edited(fp=fp, fm=fm, minutes_dazed=sheet.minutes_dazed if fm == sheet.fm else 0)


def exert(play: Play, hero: Hero, tolls: Sequence[Toll], *, thaw: bool = False) -> None:
    """One event, however many things make it up: they are summed before any bound applies."""
    before, after = play.change(hero.sheet, lambda now: _after(now, tolls, thaw=thaw))
    for toll in tolls:
        confide(play, after, Role.DETAIL, "ttgc.fatigue.event", why=toll.why, fp=toll.fp, fm=toll.fm)
    wasted = ((toll.fp < 0 and before.fp == EXHAUSTED) or (toll.fm < 0 and before.fm == EXHAUSTED) for toll in tolls)
    if not thaw and any(wasted):
        confide(play, after, Role.REMINDER, "ttgc.fatigue.frozen")
    _tell(play, before, after)


def _tell(play: Play, before: Character, after: Character) -> None:
    for field, old, new in (("fp", before.fp, after.fp), ("fm", before.fm, after.fm)):
        tell_change(play, before, after, field)
        if weariness(old) is not weariness(new):
            confide(
                play,
                after,
                Role.CHANGE,
                "ttgc.fatigue.state",
                gauge=msg(f"ttgc.field.{field}"),
                state=weariness(new).label,
            )
    if after.fp == after.fm == EXHAUSTED:
        if (before.fp, before.fm) != (after.fp, after.fm):
            confide(play, after, Role.CHANGE, "ttgc.fatigue.collapse")
    elif weariness(after.fm) is Weariness.EXHAUSTED and before.fm != after.fm:
        confide(play, after, Role.REMINDER, "ttgc.fatigue.mind_gone")


def tire(play: Play, hero: Hero, why: Text, fp: int = 0, fm: int = 0, *, thaw: bool = False) -> None:
    if hero.on(Addon.ENDURANCE):
        exert(play, hero, [Toll(why, fp, fm)], thaw=thaw)


def hundreds(play: Play, hero: Hero, counter: str, amount: int) -> int:
    """Add to a running total of PV lost or PM spent, and give the hundreds it completes."""
    if not hero.on(Addon.ENDURANCE):
        return 0

    def edit(now: Character) -> Character:
        return now.edited(routine=now.routine.edited(**{counter: (getattr(now.routine, counter) + amount) % 100}))

    return int(getattr(play.change(hero.sheet, edit)[0].routine, counter) + amount) // 100
