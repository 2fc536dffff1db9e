"""The table's clock, which only the GM moves ("Règle de l'endurance")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Rolling, Target
from tablee.engine.documents import Document, Readers
from tablee.engine.model import Model
from tablee.engine.narration import confide, give_verdict, tell
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.errors import Conflict
from tablee.games.ttgc.rules.character.hero import Hero, heroes_of, refreshed
from tablee.games.ttgc.rules.character.sheet import EXHAUSTED
from tablee.games.ttgc.rules.combat.fight import fight_of
from tablee.games.ttgc.rules.combat.waiting import Combat
from tablee.games.ttgc.rules.endurance.fatigue import Toll
from tablee.games.ttgc.rules.endurance.rest import (
    FULL_REST,
    HANGOVER,
    Comfort,
    Hours,
    Recover,
    Relief,
    ask_hangover,
    daze,
    let_pass,
    obstacle,
    relieve,
    sleep,
    sober_up,
    sobers,
)
from tablee.games.ttgc.rules.settings import Addon
from tablee.games.ttgc.rules.sheet_changes import tally, update
from tablee.locales import Message, msg

MORNING, DAY = 8 * 60, 24 * 60


class Clock(Document, domain="ttgc"):
    kind = "clock"
    read_by = Readers.EVERYONE

    id: str = "clock"
    day: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    minute: Annotated[int, Field(ge=0, le=2 * DAY)] = MORNING

    @property
    def title(self) -> Message:
        return msg("ttgc.page.day")

    @property
    def reading(self) -> Message:
        hours, minutes = divmod(self.minute % DAY, 60)
        return msg("ttgc.clock", day=self.day, hours=str(hours), minutes=f"{minutes:02}")


def _party(play: Play) -> list[Hero]:
    return [hero for hero in heroes_of(play).values() if not (hero.sheet.npc or hero.sheet.hidden)]


def _let_time_pass(play: Play, minutes: int) -> None:
    """A new situation for everyone."""
    for hero in heroes_of(play).values():
        let_pass(play, hero, minutes)
        update(play, hero.sheet, had_hunch=False)


def _takes_time(action: Action) -> bool:
    return isinstance(action, PassTime | NextDay | Recover | Combat)


class PassTime(Rolling):
    """Move the clock on, the whole party eating or resting meanwhile. With no minutes, only the situation changes."""

    action = "ttgc.time"
    gm_only = True
    in_menu = False

    minutes: Annotated[int, Field(ge=0, le=DAY)] = 0
    relief: Relief | None = None

    def awaits(self, other: Action) -> bool:
        return bool(self.minutes) and _takes_time(other)

    def run(self, play: Play) -> None:
        if not self.minutes:
            tell(play, Role.TITLE, "ttgc.new_situation")
            for hero in heroes_of(play).values():
                update(play, hero.sheet, had_hunch=False)
            return
        if fight_of(play):
            play.forbid(msg("ttgc.refused.in_fight"))
        clock = play.get(Clock, "clock")
        if clock.minute + self.minutes > 2 * DAY:
            raise Conflict("ttgc.refused.day_too_long")
        clock = clock.edited(minute=clock.minute + self.minutes)
        play.say(Note(clock.reading, Role.TITLE))
        play.conclude(None)
        sobered = [hero for hero in _party(play) if sobers(hero, self.minutes, self.relief)]
        hangovers = {hero.sheet.id: ask_hangover(play, hero) for hero in sobered}
        play.change(clock, lambda _: clock)
        _let_time_pass(play, self.minutes)
        for hero in _party(play):
            if hero.on(Addon.ENDURANCE):
                self._spend(play, hero, hangovers.get(hero.sheet.id, 0))

    def _spend(self, play: Play, hero: Hero, hangover: int) -> None:
        relief, hours = self.relief, self.minutes // 60
        if relief and (reason := obstacle(hero, relief, hours)):
            confide(play, hero.sheet, Role.REMINDER, "ttgc.rest.missed", reason=reason)
            relief = None
        relieve(play, hero, relief, hours, 0, hangover)
        daze(play, hero, self.minutes)


class Night(Model, domain="ttgc"):
    sleeper: Target
    ate: bool = True
    hours: Hours | None = None
    """Left out, eight; or none, after a full rest that day."""
    comfort: Comfort = 0
    hangover: Annotated[int | None, Field(ge=HANGOVER.low, le=HANGOVER.high)] = None
    """Left out, the GM is asked for whoever drank."""


def _end_day(play: Play, hero: Hero, night: Night, hangover: int) -> None:
    routine, grace = hero.sheet.routine, int(hero.rules.privation_grace_day)
    hours = night.hours
    if hours is None:
        hours = 0 if routine.slept else FULL_REST
    hungry = 0 if night.ate or routine.meals else routine.hungry_days + 1
    sleepless = 0 if hours or routine.slept else routine.sleepless_days + 1
    tally(
        play, hero.sheet, meals=0, pauses=0, hours_rested=0, slept=False, hungry_days=hungry, sleepless_days=sleepless
    )
    causes = [(msg("ttgc.fatigue.day"), 1)]
    if hungry > grace:
        causes.append((msg("ttgc.fatigue.hunger", days=hungry), 2 * hungry))
    if sleepless > grace:
        causes.append((msg("ttgc.fatigue.no_sleep", days=sleepless), 2 * sleepless + 1))
    points = sum(points for _, points in causes)
    day = Toll(msg("ttgc.list", items=tuple(why for why, _ in causes)), points, points)
    sleep(play, refreshed(play, hero), hours, night.comfort, [day, *sober_up(play, hero, hangover)])
    daze(play, hero, DAY)
    after = refreshed(play, hero).sheet
    if EXHAUSTED in (after.fp, after.fm) and not hours:
        confide(play, after, Role.REMINDER, "ttgc.fatigue.frozen")


class NextDay(Action):
    """End the named `day` for the party. Whoever is not in `nights` ate, and slept eight hours if they had not yet."""

    action = "ttgc.next_day"
    gm_only = True
    in_menu = False

    day: Annotated[int, Field(ge=1, le=999_999)]
    nights: Annotated[tuple[Night, ...], Field(max_length=60)] = ()

    def awaits(self, other: Action) -> bool:
        return _takes_time(other)

    def _night_of(self, hero: Hero) -> Night:
        return {night.sleeper: night for night in self.nights}.get(hero.sheet.id) or Night(sleeper=hero.sheet.id)

    def run(self, play: Play) -> None:
        clock = play.get(Clock, "clock")
        if clock.day != self.day:
            raise Conflict("ttgc.refused.day_over")
        if fight_of(play):
            play.forbid(msg("ttgc.refused.in_fight"))
        # A day that ran past the next morning does not turn the clock back.
        clock = Clock(day=self.day + 1, minute=max(MORNING, clock.minute - DAY))
        play.say(Note(clock.reading, Role.TITLE))
        sobered = [hero for hero in _party(play) if sobers(hero, DAY)]
        hangovers = {hero.sheet.id: self._night_of(hero).hangover or ask_hangover(play, hero) for hero in sobered}
        play.change(clock, lambda _: clock)
        _let_time_pass(play, DAY)
        for hero in _party(play):
            update(play, hero.sheet, newborn=False)
            if hero.on(Addon.ENDURANCE):
                _end_day(play, hero, self._night_of(hero), hangovers.get(hero.sheet.id, 0))
        give_verdict(play, msg("ttgc.new_day"))
