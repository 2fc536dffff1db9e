"""Weariness ("Points d'épuisement")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Outcome
from tablee.engine.model import Term
from tablee.engine.narration import confide, tell
from tablee.engine.notes import Note, Role, shown
from tablee.engine.play import Play
from tablee.games.scholar.rules.calendar.clock import Span, let_pass
from tablee.games.scholar.rules.character.conditions import Fatigue
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.order import fight_of
from tablee.games.scholar.rules.health.wounds import reel
from tablee.games.scholar.rules.rolls.checks import Foreseen
from tablee.games.scholar.rules.rolls.contests import Several
from tablee.games.scholar.rules.settings import rules_of
from tablee.games.scholar.rules.units import HOUR, MINUTE, TOUR, duration
from tablee.games.scholar.rules.witnesses import (
    seeing_any,
)
from tablee.locales import msg

MOST_DICE = 24


class Exertion(Term, prefix="scholar.exertion"):
    LIGHT = "light"
    MODERATE = "moderate"
    INTENSE = "intense"

    @property
    def degree(self) -> int:
        return list(Exertion).index(self)


def toll(character: Character, exertion: Exertion, seconds: int) -> list[int]:
    """Boxes winded, tired and exhausted, then d6 of exhausted, for going on that much longer.

    The tours and minutes columns tick once in an unbroken effort; the hours column repeats.
    """
    period = max(1, character.level("athletisme") + 3 * character.gifted("endurant"))
    unbroken, total = character.exerted.unbroken[exertion.degree], character.exerted.total[exertion.degree]
    ticks = [int(unbroken < period * unit <= unbroken + seconds) for unit in (TOUR, MINUTE)]
    ticks.append((total + seconds) // (period * HOUR) - total // (period * HOUR))
    return ([0] * exertion.degree + ticks + [0, 0])[1:5]


class Effort(Foreseen):
    """March, jog or sprint for a while; the clock moves on by as much. The odds are the first character's boxes."""

    action = "scholar.effort"
    gm_only = True

    characters: Several
    exertion: Exertion
    span: Span = Span.HOUR
    count: Annotated[int, Field(ge=1, le=24)] = 1

    def _boxes(self, play: Play, sheet: Character, seconds: int) -> Fatigue:
        winded, tired, exhausted, dice = toll(sheet, self.exertion, seconds)
        why = msg("scholar.field.fatigue")
        if faces := play.roll(why, 6, min(dice, MOST_DICE), by=sheet.owner, summed=True) if dice else ():
            said = msg("scholar.rolled", why=why, total=sum(faces))
            play.say(Note(said, audience=sheet.audience, dice=shown(6, faces)))
        return Fatigue(winded=winded, tired=tired, exhausted=exhausted + sum(faces))

    def _weary(self, play: Play, sheet: Character, boxes: Fatigue, seconds: int) -> None:
        def worn(now: Character) -> Character:
            fatigue = Fatigue(**{name: count + getattr(now.fatigue, name) for name, count in boxes})
            return now.edited(fatigue=fatigue, exerted=now.exerted.after_effort(self.exertion.degree, seconds))

        play.change(sheet, worn)
        confide(play, sheet, Role.CHANGE, "scholar.effort.toll", **dict(boxes))

    def run(self, play: Play) -> Outcome:
        if not rules_of(play).exhaustion:
            play.forbid(msg("scholar.option_off", option=msg("scholar.field.exhaustion")))
        seconds = self.span.seconds(self.count)
        first, *others = (play.get(Character, id) for id in dict.fromkeys(self.characters))
        audience = seeing_any(first, *others)
        tell(
            play, Role.TITLE, "scholar.effort.title", to=audience, exertion=self.exertion.label, time=duration(seconds)
        )
        boxes = self._boxes(play, first, seconds)
        outcome = Outcome(str(boxes.total), msg("scholar.odds.boxes", count=boxes.total), boxes.total)
        play.conclude(outcome)
        tolls = {first.id: boxes} | {sheet.id: self._boxes(play, sheet, seconds) for sheet in others}
        if not fight_of(play):
            let_pass(play, seconds, self.characters)
        # A summoned creature may have gone meanwhile.
        weary = [sheet for sheet in play.all(Character) if sheet.id in tolls]
        for sheet in weary:
            self._weary(play, sheet, tolls[sheet.id], seconds)
        for sheet in weary:
            reel(play, sheet)
        return outcome
