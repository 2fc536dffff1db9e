"""The d100 of both editions, and its six results ("Statistiques de base", "Karma")."""

from dataclasses import dataclass, field
from functools import cached_property

from tablee.engine.actions import Outcome
from tablee.engine.documents import GM, Audience, SeatId
from tablee.engine.model import Term
from tablee.engine.narration import spotlight, tell
from tablee.engine.notes import Note, Role, Spot, Tone, change_note, shown
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.states import Forced
from tablee.games.ttgc.rules.character.stats import KARMA_LIMIT, Karma, karma_die_sign
from tablee.games.ttgc.rules.rolls.karma import shifted
from tablee.games.ttgc.rules.settings import Rules
from tablee.locales import Message, msg

LUCKY, UNLUCKY = 42, 66


class Result(Term, prefix="ttgc.result"):
    SUPER_CRITICAL_FAILURE = "super_critical_failure"
    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical_success"
    SUPER_CRITICAL_SUCCESS = "super_critical_success"

    @property
    def succeeded(self) -> bool:
        return self.endswith("success")

    @property
    def tier(self) -> int:
        return list(Result).index(self)

    @property
    def tone(self) -> Tone:
        tones = (Tone.GREAT, Tone.GOOD) if self.succeeded else (Tone.AWFUL, Tone.BAD)
        return tones[self not in KARMA_SHIFT]

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome(self.value, self.label, -self.tier, self.succeeded)


KARMA_SHIFT = {
    Result.SUPER_CRITICAL_FAILURE: 2,
    Result.CRITICAL_FAILURE: 1,
    Result.CRITICAL_SUCCESS: -1,
    Result.SUPER_CRITICAL_SUCCESS: -2,
}
FORCES = {Result.SUPER_CRITICAL_SUCCESS: Forced.SUCCESS, Result.SUPER_CRITICAL_FAILURE: Forced.FAILURE}


@dataclass(frozen=True)
class Attempt:
    """All that a d100 depends on."""

    target: int
    karma: Karma
    rules: Rules
    forced: Forced | None = None
    # Who rolls and who watches change no odds, so all tables share those worked out.
    by: SeatId = field(default=GM, compare=False)
    audience: Audience = field(default=None, compare=False)
    called: Message | None = field(default=None, compare=False)
    """What tells its die from another test's on the same card."""
    wider_low: int = 0
    wider_high: int = 0
    no_fumble: bool = False
    """Annulation critique."""

    @property
    def low_band(self) -> int:
        return (9 if self.rules.v3 else 10) + self.wider_low

    @property
    def high_band(self) -> int:
        return 91 - self.wider_high


def judge(attempt: Attempt, score: int, *, natural: bool) -> tuple[Result, Message]:
    """The result and its reason. The bands beat the target, and an adjusted 42 or 66 counts by default."""
    damned, blessed = attempt.karma == -KARMA_LIMIT, attempt.karma == KARMA_LIMIT
    special = natural or not attempt.rules.natural_super_criticals
    low, high = score <= attempt.low_band, score >= attempt.high_band
    plain = Result.SUCCESS if score <= attempt.target else Result.FAILURE
    reason = msg("ttgc.why.within" if plain.succeeded else "ttgc.why.beyond", score=score, target=attempt.target)
    if attempt.no_fumble and (high or score == UNLUCKY):
        return plain, msg("ttgc.why.no_fumble", reason=reason)
    if special and score == LUCKY:
        if damned:
            return Result.CRITICAL_SUCCESS, msg("ttgc.why.demoted", score=score, karma=attempt.karma)
        return Result.SUPER_CRITICAL_SUCCESS, msg("ttgc.why.special", score=score)
    if special and score == UNLUCKY:
        if blessed:
            return Result.CRITICAL_FAILURE, msg("ttgc.why.demoted", score=score, karma=attempt.karma)
        return Result.SUPER_CRITICAL_FAILURE, msg("ttgc.why.special", score=score)
    if low and not damned:
        return Result.CRITICAL_SUCCESS, msg("ttgc.why.low_band", score=score, band=attempt.low_band)
    if high and not blessed:
        return Result.CRITICAL_FAILURE, msg("ttgc.why.high_band", score=score, band=attempt.high_band)
    return plain, msg("ttgc.why.void_band", reason=reason, karma=attempt.karma) if low or high else reason


def _obey(play: Play, attempt: Attempt, result: Result) -> Result:
    """Edition 3: only a new super-critique escapes a forced test."""
    if attempt.forced is None or result in FORCES:
        return result
    must_succeed = attempt.forced is Forced.SUCCESS
    if result.succeeded != must_succeed:
        tell(play, Role.DETAIL, "ttgc.why.forced", forced=attempt.forced.label, to=attempt.audience)
        return Result.SUCCESS if must_succeed else Result.FAILURE
    if result in KARMA_SHIFT:
        tell(play, Role.REMINDER, "ttgc.reminder.matching_critical", to=attempt.audience)
    return result


def throw_d100(play: Play, attempt: Attempt) -> tuple[Result, int]:
    """Roll and judge. Gives the result and the score."""
    (natural,) = play.roll(msg("ttgc.die.test"), 100, by=attempt.by)
    score, dice = natural, shown(100, [natural])
    caption = msg("ttgc.rolled", face=natural)
    # A natural 42 or 66 stands, whatever the karma.
    sign = karma_die_sign(attempt.karma)
    if sign and natural not in (LUCKY, UNLUCKY):
        play.say(Note(caption, audience=attempt.audience))
        (pull,) = play.roll(msg("ttgc.die.karma"), 10, by=attempt.by)
        score += sign * pull
        dice += shown(10, [pull])
        pulled = msg("ttgc.karma.die", karma=attempt.karma, pull=sign * pull, score=score)
        play.say(Note(pulled, audience=attempt.audience))
        caption = msg("ttgc.throw.with_karma", face=natural, pull=sign * pull, score=score)
    result, reason = judge(attempt, score, natural=score == natural)
    if attempt.called:
        caption = msg("ttgc.throw.called", what=attempt.called, score=score)
    tone = result.tone if result in KARMA_SHIFT else Tone.NEUTRAL
    play.say(Note(caption, tone=tone, audience=attempt.audience, dice=dice, spot=Spot.THROW))
    play.say(Note(reason, audience=attempt.audience))
    return _obey(play, attempt, result), score


def roll_result(play: Play, attempt: Attempt) -> Result:
    return throw_d100(play, attempt)[0]


def say_result(play: Play, result: Result, role: Role = Role.VERDICT, audience: Audience = None) -> None:
    play.say(Note(result.label, role, result.tone, audience))
    if result in KARMA_SHIFT and role is Role.VERDICT:
        key = "ttgc.reminder.boon" if result.succeeded else "ttgc.reminder.mishap"
        tell(play, Role.REMINDER, key, to=audience)


def karma_after(karma: int, result: Result) -> int:
    return shifted(karma, KARMA_SHIFT.get(result, 0))


def bare_test(play: Play, attempt: Attempt) -> tuple[Result, int]:
    """Away from a table there is no sheet, so karma's move is only told."""
    spotlight(play, Spot.TARGET, msg("ttgc.target", target=attempt.target))
    result, score = throw_d100(play, attempt)
    say_result(play, result)
    karma = karma_after(attempt.karma, result)
    if karma != attempt.karma:
        play.say(change_note(msg("ttgc.field.karma"), attempt.karma, karma))
    return result, score
