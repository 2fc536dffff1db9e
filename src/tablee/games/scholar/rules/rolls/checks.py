"""The 2d6 test, its criticals and the Volonté reroll ("Réaliser une action")."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field, model_validator

from tablee.engine.actions import Actor, Concealable, Outcome, Rolling
from tablee.engine.documents import GM, Audience, SeatId
from tablee.engine.model import Model, Term
from tablee.engine.modifiers import Modifier, applicable, settle
from tablee.engine.narration import confide, give_verdict, spotlight, tell, tell_about
from tablee.engine.notes import Die, Note, Part, Role, Spot, Tone, change_note, shown, total
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Option, Play, Question, Rule, Standing, State, T, Topic, exploded_faces
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.catalogue import Adjustment, Carac, Score, SkillRef, label, skill_label
from tablee.games.scholar.rules.character.bonuses import modifiers_for, tags_of
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.on_sheets import ready_for
from tablee.games.scholar.rules.equipment.belongings import MountTrait
from tablee.games.scholar.rules.fights.order import crowding, fight_of, require_action, require_conscious, use_action
from tablee.locales import Message, Text, msg

PASS_MARK = 10

REROLL_FAILURE = Topic("scholar.topic.reroll_failure")
REROLL_SUCCESS = Topic("scholar.topic.reroll_success", Standing.NEVER)

Difficulty = Annotated[int, Field(ge=0, le=6)]
Ticks = Annotated[tuple[Annotated[str, Field(max_length=120)], ...], Field(max_length=30)]
"""The conditional gimmicks, gear and specialities that apply this time."""
_PHYSICAL = (Carac.AGILITE, Carac.DEXTERITE, Carac.FORCE)


class Result(Term, prefix="scholar.result"):
    CRITICAL_SUCCESS = "critical_success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical_failure"

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.value, self.label, list(Result).index(self), self.endswith("success"))


_DOUBLES: dict[int, Text] = {2: msg("scholar.dice.double_one"), 12: msg("scholar.dice.double_six")}
_CRITICAL_TONES = {1: Tone.GREAT, 0: Tone.NEUTRAL, -1: Tone.AWFUL}
_TONES = dict(zip(Result, (Tone.GREAT, Tone.GOOD, Tone.BAD, Tone.AWFUL), strict=True))


@dataclass(frozen=True, order=True)
class Mark:
    """A test's total. Ordered from worst to best: a critical outranks any total."""

    critical: int
    """1 for a double 6, -1 for a double 1."""
    total: int

    @property
    def succeeded(self) -> bool:
        return self.total >= PASS_MARK

    @property
    def margin(self) -> int:
        return self.total - PASS_MARK

    @property
    def result(self) -> Result:
        if self.critical:
            return Result.CRITICAL_SUCCESS if self.critical > 0 else Result.CRITICAL_FAILURE
        return Result.SUCCESS if self.succeeded else Result.FAILURE


@dataclass(frozen=True)
class Attempt:
    """All that is added to the 2d6, and who rolls them."""

    why: Message
    modifiers: tuple[Modifier, ...]
    by: SeatId = GM
    audience: Audience = None
    luck: int = 0
    """Chanceux's die, which also makes an 11 critical."""
    fumbles_on: int = 2
    needs: int | None = PASS_MARK
    """What the total has to reach. None when it is set against another's."""

    def plus(self, *modifiers: Modifier) -> "Attempt":
        return replace(self, modifiers=self.modifiers + applicable(modifiers, ()))

    @property
    def bare(self) -> "Attempt":
        """Its numbers alone, so that equal attempts share their odds."""
        dice = sorted(modifier.die for modifier in self.modifiers if modifier.die)
        flat = Modifier("", sum(modifier.value for modifier in self.modifiers))
        modifiers = (flat, *(Modifier("", die=die) for die in dice))
        return Attempt(msg("scholar.die.test"), modifiers, luck=self.luck, fumbles_on=self.fumbles_on)


def bare_attempt(why: Message, bonus: int) -> Attempt:
    return Attempt(why, (Modifier(msg("scholar.bonus"), bonus),))


def attempt_by(
    character: Character,
    why: Message,
    carac: Carac,
    skill: str | None,
    *extra: Modifier,
    tags: tuple[str, ...] = (),
    ticked: tuple[str, ...] = (),
) -> Attempt:
    base = [Modifier(carac.label, character.carac(carac))]
    if skill:
        base.append(Modifier(skill_label(skill), character.level(skill)))
    own = modifiers_for(character, skill, tags_of(character, carac, skill, ticked) | frozenset(tags), ticked)
    fumbles_on = 4 if carac in _PHYSICAL and character.under("soaked") else 2
    return Attempt(why, tuple(base), character.owner, character.audience, character.luck, fumbles_on).plus(*extra, *own)


def unskilled(character: Character, second: Carac) -> tuple[Modifier, Modifier]:
    """From "Jets de caractéristique": a carac stands in for the skill, at -2."""
    return Modifier(second.label, character.carac(second)), Modifier(msg("scholar.no_skill"), -2)


@dataclass(frozen=True)
class _Sum:
    """Odds merge those of equal total, whatever made them."""

    total: int = 0
    critical: int = 0
    parts: tuple[Part, ...] = field(default=(), compare=False)
    dice: tuple[Die, ...] = field(default=(), compare=False)

    def __add__(self, other: "_Sum") -> "_Sum":
        critical = self.critical or other.critical
        return _Sum(self.total + other.total, critical, self.parts + other.parts, self.dice + other.dice)


def _settled(play: Play, modifiers: tuple[Modifier, ...], by: SeatId) -> _Sum:
    """A stage to each bonus die keeps the odds of many of them exact and quick."""
    first = next((index for index, each in enumerate(modifiers, 1) if each.die), len(modifiers))
    parts, dice = settle(play, modifiers[:first], by)
    settled = _Sum(total(parts), 0, parts, dice)
    return settled + play.stage(_settled, modifiers[first:], by) if modifiers[first:] else settled


def _two_dice(play: Play, why: Message, by: SeatId, luck: int, fumbles_on: int) -> _Sum:
    faces = play.roll(why, 6, 2, by=by, summed=True)
    natural = sum(faces)
    if natural >= (11 if luck else 12):
        critical = 1
    elif natural <= fumbles_on:
        critical = -1
    else:
        critical = 0
    rolled = _Sum(natural, critical, (Part(_DOUBLES.get(natural, "2d6"), natural),), shown(6, faces))
    if critical <= 0:
        return rolled
    extra = play.explode(msg("scholar.die.critical"), 6, by=by)
    rolled += _Sum(extra, 0, (Part(msg("scholar.die.critical"), extra),), shown(6, exploded_faces(extra, 6)))
    return rolled + _settled(play, applicable([Modifier(label("gimmick", "chanceux"), die=luck)], ()), by)


def _summed(play: Play, attempt: Attempt) -> _Sum:
    dice = play.stage(_two_dice, attempt.why, attempt.by, attempt.luck, attempt.fumbles_on)
    return dice + play.stage(_settled, attempt.modifiers, attempt.by)


def _shown(play: Play, attempt: Attempt, added: _Sum, key: str) -> Mark:
    said, tone = msg(key, why=attempt.why, total=added.total), _CRITICAL_TONES[added.critical]
    play.say(Note(said, tone=tone, audience=attempt.audience, dice=added.dice, parts=added.parts, spot=Spot.THROW))
    return Mark(added.critical, added.total)


def add_up(play: Play, attempt: Attempt) -> Mark:
    """The dice and all that is added to them, with no bound from a critical."""
    return _shown(play, attempt, _summed(play, attempt), "scholar.rolled")


def bounded(mark: Mark) -> Mark:
    """A critical failure stays under 10 and a critical success reaches it, so results read the same everywhere."""
    if not mark.critical:
        return mark
    return replace(mark, total=max(mark.total, PASS_MARK) if mark.critical > 0 else min(mark.total, PASS_MARK - 1))


def throw(play: Play, attempt: Attempt) -> Mark:
    added = _summed(play, attempt)
    if added.critical:
        automatic = msg("scholar.dice.always_passes" if added.critical > 0 else "scholar.dice.always_fails")
        spotlight(play, Spot.TARGET, automatic, to=attempt.audience)
    elif attempt.needs is not None:
        spotlight(play, Spot.TARGET, msg("scholar.dice.needs", total=attempt.needs), to=attempt.audience)
    mark = bounded(_shown(play, attempt, added, "scholar.thrown"))
    if mark.critical:
        key = "scholar.double_six" if mark.critical > 0 else "scholar.double_one"
        tell(play, Role.DETAIL, key, total=mark.total, to=attempt.audience)
    return mark


def foresee_sum(play: Play, attempt: Attempt) -> Mark:
    """`add_up`, for odds alone: equal attempts share one enumeration."""
    return play.stage(add_up, attempt.bare)


def foresee(play: Play, attempt: Attempt) -> Mark:
    """`throw`, for odds alone."""
    return play.stage(throw, attempt.bare)


def bonus_dice(play: Play, dice: tuple[Modifier, ...]) -> int:
    return _settled(play, dice, GM).total


Reading = Callable[[Mark], Outcome]
"""What a test's total means."""


def _as_result(mark: Mark) -> Outcome:
    return mark.result.outcome


@lru_cache(maxsize=1_024)
def _odds(bare: Attempt, reading: Reading) -> Odds[Outcome | None]:
    return odds_of(lambda play: reading(foresee(play, bare)))


def odds_for(attempt: Attempt, reading: Reading = _as_result) -> Odds[Outcome | None]:
    return _odds(attempt.bare, reading)


def prepared(rule: Rule[T], state: State, seat: SeatId) -> T:
    """What a rule with no dice works out. It is never refused: odds are wanted before one's turn too."""
    return next(iter(odds_of(rule, state, seat=seat, force=True).outcomes))


def spend_willpower(play: Play, character: Character) -> None:
    def pay(now: Character) -> Character:
        if not now.willpower:
            raise Conflict("scholar.no_willpower")
        return now.edited(willpower=now.willpower - 1)

    before, after = play.change(character, pay)
    what = msg("scholar.willpower_of", name=character.name)
    play.say(change_note(what, before.willpower, after.willpower, character.audience))


def announce(play: Play, mark: Mark, audience: Audience = None) -> None:
    key = "scholar.verdict.margin" if mark.succeeded else "scholar.verdict.short"
    verdict = msg(key, result=mark.result.label, total=mark.total, margin=mark.margin)
    give_verdict(play, verdict, _TONES[mark.result], to=audience)


def roll_test(play: Play, attempt: Attempt, character: Character | None = None) -> Mark:
    """Throw, then offer one reroll for a point de Volonté; the better throw stands."""
    first = play.stage(throw, attempt)
    if character is None or not character.willpower:
        return first

    def ends_better(play: Play, again: bool) -> bool:
        if not again:
            return first.succeeded
        second = foresee(play, attempt)
        return second > first if first.succeeded else second.succeeded

    # The odds of a reroll would give away a modifier that the roller may not read.
    open_book = attempt.audience is None or character.owner in (GM, *attempt.audience)
    question = Question(
        msg("scholar.reroll.prompt", why=attempt.why, total=first.total, result=first.result.label),
        (
            Option("keep", msg("scholar.reroll.keep"), value=False),
            Option("reroll", msg("scholar.reroll.again"), value=True),
        ),
        default=False,
        always=True,
        topic=REROLL_SUCCESS if first.succeeded else REROLL_FAILURE,
        goes_well=ends_better if open_book else None,
    )
    # The card may wait on this question, and must say meanwhile how the test stands.
    provisional = not first.succeeded and attempt.needs == PASS_MARK
    if provisional:
        give_verdict(play, first.result.label, _TONES[first.result], to=attempt.audience)
    if not play.ask(character.owner, question):
        return first
    spend_willpower(play, character)
    best = max(first, play.stage(throw, attempt))
    tell(play, Role.DETAIL, "scholar.reroll.best", total=best.total, to=attempt.audience)
    if provisional and best.result is not first.result:
        give_verdict(play, best.result.label, _TONES[best.result], to=attempt.audience)
    return best


def judged_test(play: Play, attempt: Attempt, character: Character | None = None) -> Mark:
    mark = roll_test(play, attempt, character)
    witnesses = character.witnesses if character else None
    announce(play, mark, witnesses)
    if mark.critical < 0:
        tell(play, Role.REMINDER, "scholar.reminder.mishap", to=witnesses)
    return mark


class Foreseen(Rolling):
    """An action with a screen of its own. Its odds are never refused, since they are wanted before one's turn too."""

    in_menu = False

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        return odds_of(self.run, state, seat=seat, force=True)


class Tested(Foreseen):
    """An action that turns on one test, whose odds are therefore that test's.

    It is for those drawn by the dozen, or that go on to read a sheet which their sender may not.
    """

    def attempt(self, play: Play) -> Attempt:
        raise TypeError(f"{type(self).__name__} has no test")

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        return odds_for(prepared(self.attempt, state, seat))


class Unforeseen(Rolling):
    """Its dice only come up by the way, like the hours lost to a point de Destin: it takes real ones, without odds."""

    in_menu = False

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        raise BadInput("table.error.no_odds")


def mount_keeps_watch(play: Play, rider: Character) -> bool:
    """Whether it warns. The book gives a mount no Perception: ours is 3, and its Vigilance the gimmick's level."""
    if MountTrait.WATCHFUL not in rider.mount_traits:
        return False
    watch = bare_attempt(msg("scholar.die.mount"), 3 + rider.gifted("monture_fantastique"))
    warns = play.stage(throw, replace(watch, audience=(GM,))).succeeded
    if warns:
        tell_about(play, rider, Role.CHANGE, "scholar.mount.warns")
    return warns


class Setting(Model, domain="scholar"):
    """What the table says of one test."""

    modifier: Adjustment = 0
    using: Ticks = ()
    lacking: Score = 0
    """The malus for missing tools, which Bricolo lessens."""
    milieu: Score = 0
    """The malus of a hostile milieu, which Survivor lessens."""

    def modifiers(self, character: Character) -> tuple[Modifier, ...]:
        return (
            Modifier(msg("scholar.field.modifier"), self.modifier),
            Modifier(msg("scholar.field.lacking"), min(0, character.gifted("bricolo") - self.lacking)),
            Modifier(msg("scholar.field.milieu"), min(0, character.gifted("survivor") - self.milieu)),
        )


class Check(Setting, Tested, Concealable):
    """Without a skill, `second_carac` (by default the same carac) stands in for it, at -2."""

    action = "scholar.test"

    character: Actor
    skill: SkillRef | None = None
    carac: Carac | None = None
    second_carac: Carac | None = None
    difficulty: Difficulty = 0
    as_action: bool = False
    """In a fight, it takes one of the tour's actions."""

    @model_validator(mode="after")
    def _something_to_test(self) -> Self:
        if not (self.skill or self.carac) or (self.skill and self.second_carac):
            raise BadInput("scholar.skill_or_carac")
        return self

    def _attempt(self, character: Character, *, crowded: bool) -> Attempt:
        carac = self.carac or character.skill(self.skill or "").carac
        extra = [Modifier(msg("scholar.field.difficulty"), -self.difficulty), *self.modifiers(character)]
        if crowded:
            extra.append(crowding(character))
        tags: tuple[str, ...] = ()
        if not self.skill:
            second = self.second_carac or carac
            tags = (second.value,)
            extra[:0] = unskilled(character, second)
        return attempt_by(character, msg("scholar.die.test"), carac, self.skill, *extra, tags=tags, ticked=self.using)

    def attempt(self, play: Play) -> Attempt:
        character = ready_for(play.get(Character, self.character), play, self.skill)
        return self._attempt(character, crowded=self.as_action and bool(fight_of(play, character)))

    def run(self, play: Play) -> Outcome:
        character = ready_for(play.get(Character, self.character), play, self.skill)
        fight = fight_of(play, character) if self.as_action else None
        if fight:
            require_action(play, character, fight)
            use_action(play, character, fight)
        else:
            require_conscious(play, character)
        carac = self.carac or character.skill(self.skill or "").carac
        tested = skill_label(self.skill) if self.skill else (self.second_carac or carac).label
        tell(play, Role.TITLE, "scholar.test.title", name=character.name, carac=carac.label, skill=tested)
        mark = judged_test(play, self._attempt(character, crowded=bool(fight)), character)
        if self.skill == "athletisme" and not character.level(self.skill):
            confide(play, character, Role.REMINDER, "scholar.warning.cannot_swim")
        if self.skill == "vigilance":
            mount_keeps_watch(play, character)
        return mark.result.outcome
