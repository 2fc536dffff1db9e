"""The time that an action takes. Only the GM moves the clock, so a player's stays on their sheet until it passes."""

from collections.abc import Iterable

from tablee.engine.actions import Action
from tablee.engine.documents import GM
from tablee.engine.narration import tell, tell_about
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play, State
from tablee.errors import Conflict
from tablee.games.scholar.rules.calendar.clock import clock_of, is_morning_die, let_pass, require_peace
from tablee.games.scholar.rules.calendar.time_effects import foretell, told
from tablee.games.scholar.rules.character.conditions import Effect, Vitality
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.order import fight_of
from tablee.games.scholar.rules.settings import rules_of
from tablee.games.scholar.rules.units import duration
from tablee.locales import Message, msg

OCCUPATIONS = ("occupied", "tending", "concentrating")


def time_owed(sheets: Iterable[Character]) -> int:
    """People work side by side, so it is the longest that one of them is busy."""
    effects = (effect for sheet in sheets if sheet.vitality is not Vitality.DEAD for effect in sheet.effects)
    return max((effect.left or 0 for effect in effects if effect.source in OCCUPATIONS), default=0)


def occupied(sheets: Iterable[Character]) -> tuple[str, ...]:
    return tuple(sheet.name for sheet in sheets if time_owed([sheet]))


def waivable(sheets: Iterable[Character]) -> list[Character]:
    """A spell's time cannot go uncounted, since its effect waits for it."""
    return [sheet for sheet in sheets if sheet.under("occupied") or sheet.under("tending")]


def perils(sheets: Iterable[Character], seconds: int, *, aggravation: bool) -> list[Message]:
    """What that time will do to those whom it harms."""
    lines = []
    for sheet in (each for each in sheets if (each.wounds or each.effects) and each.vitality is not Vitality.DEAD):
        passage = foretell(sheet, seconds, aggravation=aggravation)
        if passage.harmed:
            lines += told(passage)
        if sheet.under("burning"):
            lines.append(msg("scholar.time.burns", name=sheet.name))
    return lines


def take_time(play: Play, who: Character, seconds: int, alongside: tuple[str, ...] = ()) -> None:
    """Call it once the action has had its effect. The time follows any that `who`, or those `alongside`, still owe.

    The GM's own action moves the clock, unless that would harm someone: then the GM is warned first, like any wait.
    """
    if fight_of(play):
        tell_about(play, who, Role.REMINDER, "scholar.time.takes", time=duration(seconds))
        return
    tell_about(play, who, Role.DETAIL, "scholar.time.takes", time=duration(seconds))
    sheets = play.all(Character)
    owed = seconds + time_owed(sheet for sheet in sheets if sheet.id in (who.id, *alongside))
    warnings = perils(sheets, owed, aggravation=rules_of(play).aggravation)
    if play.seat == GM and not warnings:
        let_pass(play, owed)
        return
    play.change(who, lambda now: now.affected(Effect(source="occupied", left=owed)))
    tell_about(play, who, Role.DETAIL, "scholar.time.awaits_gm")
    if warnings:
        tell(play, Role.REMINDER, "scholar.time.would_harm", to=(GM,), time=duration(owed))
    for line in warnings:
        play.say(Note(line, Role.REMINDER, audience=(GM,)))


class CatchUp(Action):
    """Let pass the time that people's actions have taken or, with `waive`, leave it uncounted.

    `seconds` is the time that the sender was shown, so that no more passes than was agreed to.
    """

    action = "scholar.catch_up"
    gm_only = True
    in_menu = False

    seconds: int | None = None
    waive: bool = False

    def must_finish(self, state: State, question: Message) -> bool:
        return is_morning_die(question)

    def run(self, play: Play) -> None:
        sheets = play.all(Character)
        owed = time_owed(sheets)
        if not owed or self.seconds not in (None, owed):
            raise Conflict("scholar.moved_on")
        if self.waive:
            tell(play, Role.TITLE, "scholar.time.waived")
            for sheet in waivable(sheets):
                play.change(sheet, lambda now: now.without("occupied", "tending"))
            return
        require_peace(play)
        clock = clock_of(play)
        reading = clock.edited(seconds=clock.seconds + owed).reading
        tell(play, Role.TITLE, "scholar.time.passes", time=duration(owed), reading=reading)
        let_pass(play, owed)
