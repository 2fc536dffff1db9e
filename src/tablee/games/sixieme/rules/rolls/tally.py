"""Score minus d20, and the d6 added to it ("Réussite", "Échec", "Critique", "Fumble")."""

from dataclasses import dataclass, replace

from tablee.engine.actions import Outcome
from tablee.engine.documents import Audience, SeatId
from tablee.engine.narration import give_verdict, tell
from tablee.engine.notes import Die, Note, Part, Role, Spot, Tone, shown
from tablee.engine.play import Play
from tablee.locales import Message, msg

FUMBLE_COST = 2


def steps(difference: int) -> int:
    """One réussite, or one échec, for each started five points."""
    count = -(-abs(difference) // 5)
    return count if difference > 0 else -count


def net_label(net: int) -> Message:
    if net == 0:
        return msg("sixieme.nothing", count=0)
    return msg("sixieme.successes" if net > 0 else "sixieme.failures", count=abs(net))


@dataclass(frozen=True)
class Tally:
    """Where a roll stands."""

    difference: int
    threshold: int
    fumble: bool = False
    critical_die: int = 0

    @property
    def net(self) -> int:
        """Réussites if positive, échecs if negative."""
        if self.critical_die:
            return self.threshold + self.critical_die
        return steps(self.difference) - FUMBLE_COST * self.fumble

    @property
    def succeeded(self) -> bool:
        return self.net >= self.threshold

    @property
    def outcome(self) -> Outcome:
        return Outcome(str(self.net), net_label(self.net), -self.net, self.succeeded)


@dataclass(frozen=True)
class Handful:
    """The d6 that a player rolls, and those that go to the pot."""

    own: int = 0
    drawn: int = 0
    given: int = 0
    story_only: bool = False

    @property
    def rolled(self) -> int:
        return self.own + self.drawn


def _throw(tally: Tally, parts: tuple[Part, ...], dice: tuple[Die, ...], tone: Tone, audience: Audience) -> Note:
    caption = msg("sixieme.throw.exact" if tone is Tone.GREAT else "sixieme.difference", difference=tally.difference)
    return Note(caption, tone=tone, audience=audience, dice=dice, parts=parts, spot=Spot.THROW)


def throw_d20(play: Play, score: int, threshold: int, fumbles: bool, by: SeatId, audience: Audience = None) -> Tally:
    """A difference of 0 is a critique, even on a 20."""
    (face,) = play.roll(msg("sixieme.die.test"), 20, by=by)
    tally = Tally(score - face, threshold, fumble=fumbles and face == 20 and score != 20)
    meaning = net_label(steps(tally.difference)) if tally.difference else msg("sixieme.critical")
    working = msg("sixieme.thrown", score=score, face=face, difference=tally.difference, meaning=meaning)
    parts = Part(msg("sixieme.throw.score"), score), Part("d20", -face)
    tone = Tone.AWFUL if tally.fumble else Tone.NEUTRAL if tally.difference else Tone.GREAT
    play.say(_throw(tally, parts, shown(20, [face]), tone, audience))
    play.say(Note(working, audience=audience))
    if tally.fumble:
        tell(play, Role.DETAIL, "sixieme.fumbled", net=net_label(tally.net), to=audience)
    if tally.difference:
        return tally
    (bonus,) = play.roll(msg("sixieme.die.critical"), 6, by=by)
    play.say(Note(msg("sixieme.surplus", count=bonus), dice=shown(6, [bonus]), audience=audience, spot=Spot.THROW))
    tell(play, Role.DETAIL, "sixieme.critical_die", face=bonus, to=audience)
    return replace(tally, critical_die=bonus)


def add_d6(play: Play, tally: Tally, count: int, by: SeatId, audience: Audience = None) -> Tally:
    """The pips join the difference. Reaching 0 this way is no critique, and a fumble's cost stays."""
    faces = play.roll(msg("sixieme.die.rescue"), 6, count, by=by, summed=True)
    after = replace(tally, difference=tally.difference + sum(faces))
    working = msg(
        "sixieme.added_fumbled" if tally.fumble else "sixieme.added",
        before=tally.difference,
        pips=sum(faces),
        count=count,
        difference=after.difference,
        net=net_label(after.net),
    )
    parts = Part(msg("sixieme.throw.before"), tally.difference), Part(f"{count}d6", sum(faces))
    play.say(_throw(after, parts, shown(6, faces), Tone.NEUTRAL, audience))
    play.say(Note(working, audience=audience))
    return after


def announce(play: Play, tally: Tally, *, veiled: bool = False) -> None:
    """Under a `veiled` seuil it cannot say whether réussites are enough."""
    verdict, tone = net_label(tally.net), Tone.GOOD if tally.succeeded else Tone.BAD
    if veiled and tally.critical_die:
        verdict = msg("sixieme.surplus", count=tally.critical_die)
    elif veiled and tally.net > 0:
        tone = Tone.NEUTRAL
    if tally.critical_die:
        verdict, tone = msg("sixieme.verdict.critical", net=verdict), Tone.GREAT
    elif tally.fumble:
        verdict, tone = msg("sixieme.verdict.fumble", net=verdict), tone if tally.succeeded else Tone.AWFUL
    if 0 < tally.net < tally.threshold:
        verdict = msg("sixieme.verdict.short", net=verdict, threshold=tally.threshold)
    give_verdict(play, verdict, tone)
