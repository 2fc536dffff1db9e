"""Long, opposed, stealth and group tests ("Actions longues et actions en opposition", "Déplacement furtif")."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, MaybeSecret, Outcome, Target
from tablee.engine.documents import GM, Named, Readers, SeatId
from tablee.engine.model import Bookkeeping, GmOnly, Model, Name, Reference, Term
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import rule_on, tell, tell_about
from tablee.engine.notes import Role
from tablee.engine.odds import Odds, odds_of
from tablee.engine.overlay import Overlay
from tablee.engine.play import Finder, Option, Play, Question, State, find
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.calendar.clock import Span
from tablee.games.scholar.rules.calendar.occupations import take_time
from tablee.games.scholar.rules.catalogue import Adjustment, Carac, SkillRef, skill_label
from tablee.games.scholar.rules.character.bonuses import own_ticks, ticks_for
from tablee.games.scholar.rules.character.conditions import Effect
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.on_sheets import ready_for
from tablee.games.scholar.rules.fights.order import fight_of, require_conscious
from tablee.games.scholar.rules.rolls.checks import (
    Attempt,
    Difficulty,
    Foreseen,
    Mark,
    Setting,
    Ticks,
    attempt_by,
    judged_test,
    mount_keeps_watch,
    prepared,
    roll_test,
    unskilled,
)
from tablee.games.scholar.rules.rolls.group_odds import successes_among
from tablee.games.scholar.rules.settings import rules_of
from tablee.games.scholar.rules.units import duration
from tablee.games.scholar.rules.witnesses import (
    heard_by,
    seeing_all,
    seeing_any,
    seen_by,
)
from tablee.locales import Text, msg

Several = Annotated[tuple[Target, ...], Field(min_length=1, max_length=60)]


def attempt_of(
    table: Finder,
    character: Character,
    skill: str | None,
    carac: Carac | None,
    *extra: Modifier,
    ticked: tuple[str, ...] = (),
) -> Attempt:
    """With no skill, the carac counts twice, at -2."""
    if not (skill or carac):
        raise BadInput("scholar.skill_or_carac")
    character = ready_for(character, table, skill)
    carac = carac or character.skill(skill or "").carac
    if not skill:
        extra = *unskilled(character, carac), *extra
    return attempt_by(character, msg("table.list", items=(character.name,)), carac, skill, *extra, ticked=ticked)


def _tested(skill: str | None, carac: Carac | None) -> Text:
    if skill:
        return skill_label(skill)
    return carac.label if carac else ""


def progress_after(progress: int, mark: Mark) -> int:
    return 0 if mark.critical < 0 else progress + (1 + mark.margin) * mark.succeeded


class Share(Model, domain="scholar"):
    character: str
    points: int

    def among(self, shares: "tuple[Share, ...]") -> "tuple[Share, ...]":
        return (*(each for each in shares if each.character != self.character), self)


class Undertaking(Model, domain="scholar"):
    skill: SkillRef | None = None
    carac: Carac | None = None
    difficulty: Difficulty = 0
    goal: Annotated[int, Field(ge=1, le=1_000)] = 10
    span: Span = Span.HOUR
    rivalry: bool = False
    """Each has their own count, and the goal is a lead over the others."""
    timed: bool = True
    """Its rolls take time on the clock, outside a fight."""


class Task(Undertaking, Named):
    kind = "task"
    read_by = Readers.EVERYONE

    shares: Annotated[tuple[Share, ...], Bookkeeping()] = ()
    seconds: Annotated[int, Bookkeeping()] = 0
    """People work side by side, so this is the longest that any one of them has."""
    shifts: Annotated[tuple[Share, ...], Bookkeeping()] = ()
    """Each worker's seconds."""
    rolls: Annotated[tuple[str, ...], Bookkeeping()] = ()
    """In a rivalry, who has rolled this round."""
    finished: Annotated[bool, Bookkeeping()] = False

    def points(self, worker: str) -> int:
        return sum(share.points for share in self.shares if share.character == (worker if self.rivalry else ""))

    @property
    def progress(self) -> int:
        points = [*sorted((share.points for share in self.shares), reverse=True), 0, 0]
        return points[0] - points[1]

    def after(self, worker: str, mark: Mark, seconds: int) -> "Task":
        """A rivalry is judged once all, and at least two, have rolled the round."""
        key = worker if self.rivalry else ""
        share = Share(character=key, points=progress_after(self.points(worker), mark))
        worked = seconds + sum(each.points for each in self.shifts if each.character == worker)
        shift = Share(character=worker, points=worked)
        task = self.edited(
            shares=share.among(self.shares), shifts=shift.among(self.shifts), seconds=max(self.seconds, worked)
        )
        rolls = (*self.rolls, worker)
        if self.rivalry and len(rolls) < max(2, len(task.shares)):
            return task.edited(rolls=rolls)
        return task.edited(rolls=(), finished=task.progress >= self.goal)


class StartTask(Undertaking, Action):
    """Set a long action: the margin to gather, and the time between two rolls."""

    action = "scholar.task"
    gm_only = True
    in_menu = False

    name: Name

    def run(self, play: Play) -> None:
        if not (self.skill or self.carac):
            raise BadInput("scholar.skill_or_carac")
        play.add(Task(name=self.name, **{name: getattr(self, name) for name in Undertaking.model_fields}))
        tell(play, Role.TITLE, "scholar.task.set", name=self.name, goal=self.goal)


class Haste(Term, prefix="scholar.haste"):
    RUSH = "rush"
    STEADY = "steady"
    CARE = "care"


class Work(Setting, Foreseen):
    """One roll of a long action."""

    action = "scholar.work"

    character: Actor
    task: Annotated[str, Reference("task")]
    haste: Haste = Haste.STEADY

    def awaits(self, other: Action) -> bool:
        return isinstance(other, Work) and (other.character, other.task) == (self.character, self.task)

    def _attempt(self, play: Play) -> Attempt:
        character, task = play.get(Character, self.character), play.get(Task, self.task)
        extra = (
            Modifier(msg("scholar.field.difficulty"), -task.difficulty),
            Modifier(self.haste.label, 2 * list(Haste).index(self.haste) - 2),
            *self.modifiers(character),
        )
        return attempt_of(play, character, task.skill, task.carac, *extra, ticked=self.using)

    def run(self, play: Play) -> Outcome:
        character, task = play.get(Character, self.character), play.get(Task, self.task)
        if task.finished:
            raise Conflict("scholar.moved_on")
        require_conscious(play, character)
        if self.haste is not Haste.STEADY and not rules_of(play).rushing:
            play.forbid(msg("scholar.option_off", option=msg("scholar.field.rushing")))
        if character.id in task.rolls:
            play.forbid(msg("scholar.task.wait"))
        tell_about(play, character, Role.TITLE, "scholar.task.title", task=task.name)
        mark = judged_test(play, play.stage(self._attempt), character)
        play.conclude(mark.result.outcome)
        seconds = task.span.seconds() * 2 ** list(Haste).index(self.haste) // 2
        before, after = play.change(task, lambda now: now if now.finished else now.after(character.id, mark, seconds))
        tell_about(
            play,
            character,
            Role.CHANGE,
            "scholar.task.progress",
            before=before.points(character.id),
            after=after.points(character.id),
            time=duration(max(3, seconds)),
        )
        if after.finished and not before.finished:
            best = max(after.shares, key=lambda share: share.points).character
            names = tuple(sheet.name for sheet in play.all(Character) if sheet.id == best and not sheet.veiled)
            tell(play, Role.CHANGE, "scholar.task.won" if names else "scholar.task.done", names=names)
        if task.timed and after.seconds > before.seconds and not fight_of(play):
            take_time(play, character, after.seconds - before.seconds, tuple(each.character for each in after.shifts))
        return mark.result.outcome


def _duel(mine: Mark, theirs: Mark, *, stealth: bool) -> Outcome:
    """A tie changes nothing; in stealth, failing by 2 or less only puts the watch on alert."""
    if mine > theirs:
        key, rank = "unseen" if stealth else "wins", 0
    elif stealth:
        close = mine.critical == theirs.critical and theirs.total - mine.total <= 2
        key, rank = ("alert", 1) if close else ("spotted", 2)
    else:
        key, rank = ("tie", 1) if mine == theirs else ("loses", 2)
    return Outcome(key, msg(f"scholar.duel.{key}"), rank, success=not rank)


def _contend(
    play: Play, mine: Attempt, theirs: Attempt, sheets: tuple[Character | None, Character | None], *, stealth: bool
) -> tuple[Outcome, Mark, Mark]:
    """`sheets` are those who may reroll."""
    first = roll_test(play, replace(mine, needs=None), sheets[0])
    second = roll_test(play, replace(theirs, needs=None), sheets[1])
    return _duel(first, second, stealth=stealth), first, second


@lru_cache(maxsize=256)
def _duel_odds(mine: Attempt, theirs: Attempt, stealth: bool) -> Odds[Outcome | None]:
    return odds_of(lambda play: _contend(play, mine, theirs, (None, None), stealth=stealth)[0])


class Oppose(Foreseen):
    """Both roll and the higher wins. `stealth` is Furtivité against the best Vigilance among `rivals`.

    The GM says in `rival_using` what applies to the other side. Against a player, that side is asked.
    """

    action = "scholar.oppose"

    character: Actor
    rivals: Several
    skill: SkillRef | None = None
    carac: Carac | None = None
    rival_skill: SkillRef | None = None
    rival_carac: Carac | None = None
    modifier: Adjustment = 0
    using: Ticks = ()
    rival_using: Annotated[Ticks, GmOnly()] = ()
    stealth: bool = False

    def _attempt(self, play: Play) -> Attempt:
        skill = "furtivite" if self.stealth else self.skill
        extra = Modifier(msg("scholar.field.modifier"), self.modifier)
        return attempt_of(play, play.get(Character, self.character), skill, self.carac, extra, ticked=self.using)

    @property
    def _rival_test(self) -> tuple[str | None, Carac | None]:
        skill = "vigilance" if self.stealth else self.rival_skill or self.skill
        return skill, self.rival_carac or (self.carac if skill == self.skill else None)

    def _rival(self, play: Play) -> tuple[Character, Attempt]:
        """The best of those who are up."""
        sheets = (play.get(Character, id) for id in self.rivals)
        return max(
            (
                (each, attempt_of(play, each, *self._rival_test, ticked=own_ticks(each, self.rival_using)))
                for each in sheets
            ),
            key=lambda pair: (pair[0].up, pair[1].bare.modifiers[0].value),
        )

    def _what_applies(self, play: Play, rival: Character, seat: SeatId) -> tuple[str, ...]:
        ticks = ticks_for(rival, *self._rival_test)
        options: list[Option[tuple[str, ...]]] = [Option("none", msg("scholar.duel.nothing_applies"), ())]
        options += (Option(key, msg("table.list", items=(said,)), (key,)) for key, said in ticks)
        if len(ticks) > 1:
            options.append(Option("all", msg("scholar.duel.all_apply"), tuple(key for key, _ in ticks)))
        prompt = msg("scholar.duel.what_applies", name=rival.name, skill=_tested(*self._rival_test))
        return play.ask(seat, Question(prompt, tuple(options), ()))

    def run(self, play: Play) -> Outcome:
        character, (rival, theirs) = play.get(Character, self.character), self._rival(play)
        if character.id in self.rivals:
            raise BadInput("scholar.attack.oneself")
        require_conscious(play, character)
        require_conscious(play, rival)
        seen, unnoticed = seeing_all(character, rival), not character.known_to(rival.owner)
        what = _tested("furtivite" if self.stealth else self.skill, self.carac)
        attempt = self._attempt(play)
        tell(play, Role.TITLE, "scholar.duel.title", to=seen, name=character.name, rival=rival.name, skill=what)
        if play.seat != GM:
            ticked = self._what_applies(play, rival, GM if unnoticed else rival.owner)
            theirs = attempt_of(play, rival, *self._rival_test, ticked=ticked)
        # A roll or a question would tell the rival's player that someone is there.
        if unnoticed:
            theirs = replace(theirs, by=GM, audience=(character.owner,))
        sheets = character, None if unnoticed else rival
        outcome, mine, other = _contend(heard_by(play, seen), attempt, theirs, sheets, stealth=self.stealth)
        rule_on(
            play,
            msg("scholar.duel.verdict", result=outcome.label, mine=mine.total, theirs=other.total),
            good=bool(outcome.success),
            to=seen,
        )
        if self.stealth and outcome.key == "unseen":
            mount_keeps_watch(play, rival)
        if outcome.key == "alert":
            for id in self.rivals:
                play.change(play.get(Character, id), lambda now: now.affected(Effect(source="alert", for_scene=True)))
        if self.stealth and outcome.key == "spotted":
            play.change(character, lambda now: now.without("sneaking"))
        elif self.stealth:
            play.change(character, lambda now: now.affected(Effect(source="sneaking", for_scene=True)))
            tell_about(play, character, Role.CHANGE, "scholar.duel.half_pace")
        return outcome

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """They rest on the rival's sheet, so only those who may read it get them."""
        mine, theirs = prepared(self._attempt, state, seat), prepared(self._rival, state, seat)[1]
        return _duel_odds(mine.bare, theirs.bare, self.stealth)


class GroupTest(MaybeSecret, Foreseen):
    """Everyone makes the same test. A secret one asks nobody anything, so it spends no Volonté."""

    action = "scholar.group_test"
    gm_only = True

    characters: Several
    skill: SkillRef | None = None
    carac: Carac | None = None
    difficulty: Difficulty = 0
    using: Ticks = ()
    """`speciality` is for everyone, and `Ana@speciality` for her alone."""

    def attempt_for(self, table: Finder, character: Character) -> Attempt:
        difficulty = Modifier(msg("scholar.field.difficulty"), -self.difficulty)
        return attempt_of(table, character, self.skill, self.carac, difficulty, ticked=own_ticks(character, self.using))

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        sheets = (find(state, Character, id) for id in dict.fromkeys(self.characters))
        return successes_among(self.attempt_for(Overlay(state), sheet) for sheet in sheets)

    def run(self, play: Play) -> Outcome:
        sheets = [play.get(Character, id) for id in dict.fromkeys(self.characters)]
        audience = seeing_any(*sheets)
        tell(play, Role.TITLE, "scholar.group.title", to=audience, skill=_tested(self.skill, self.carac))
        passed, successes = [], 0
        for sheet in sheets:
            attempt = self.attempt_for(play, sheet)
            mark = roll_test(play, replace(attempt, by=GM)) if self.secret else roll_test(play, attempt, sheet)
            tell_about(play, sheet, Role.CHANGE, "scholar.group.result", result=mark.result.label, total=mark.total)
            if seen_by(sheet, audience):
                passed.append(mark.succeeded)
            successes += mark.succeeded
            if self.skill == "vigilance":
                mount_keeps_watch(play, sheet)
        rule_on(
            play, msg("scholar.group.verdict", passed=sum(passed), count=len(passed)), good=any(passed), to=audience
        )
        said = msg("scholar.odds.out_of", passed=successes, count=len(sheets))
        return Outcome(str(successes), said, successes, bool(successes))
