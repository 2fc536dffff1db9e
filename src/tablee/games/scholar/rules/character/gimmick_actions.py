"""The gimmicks that have a test, a pool or a companion of their own ("Les gimmicks")."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Outcome, Target
from tablee.engine.documents import GM
from tablee.engine.model import GmOnly, OneOf, Term
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import give_verdict, rule_on, tell, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Option, Play, Question
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.calendar.occupations import take_time
from tablee.games.scholar.rules.catalogue import GIMMICKS, Carac, Count, choice_label, label
from tablee.games.scholar.rules.character.bonuses import own_ticks
from tablee.games.scholar.rules.character.conditions import Severity, Vitality, Wound
from tablee.games.scholar.rules.character.profile import Gift
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.aftermath import one_die
from tablee.games.scholar.rules.fights.order import require_conscious
from tablee.games.scholar.rules.health.wounds import reel, suffer, wound_label
from tablee.games.scholar.rules.occult.mana import shift_pool
from tablee.games.scholar.rules.rolls.checks import (
    Attempt,
    Foreseen,
    Tested,
    Ticks,
    Unforeseen,
    attempt_by,
    judged_test,
    throw,
)
from tablee.games.scholar.rules.units import DAY, HOUR, MINUTE, duration
from tablee.games.scholar.rules.witnesses import (
    heard_by,
    seeing_all,
)
from tablee.locales import msg

TestedGimmick = Annotated[str, OneOf("scholar.gimmick", [key for key, rule in GIMMICKS.items() if rule.tests])]
PoolGimmick = Annotated[str, OneOf("scholar.gimmick", [key for key, rule in GIMMICKS.items() if rule.pool])]


def _gift(character: Character, gimmick: str) -> Gift:
    gift = character.gift(gimmick)
    if gift is None:
        raise BadInput("scholar.gift.lacks", name=character.name, what=label("gimmick", gimmick))
    return gift


def gather_swarm(play: Play, character: Character, levels: int) -> None:
    if levels:
        shift_pool(
            play,
            character,
            "swarm",
            sum(play.roll(label("gimmick", "teigneux"), 3, levels, by=character.owner, summed=True)),
        )


class UseGimmick(Foreseen):
    """6° sens, Don pour les langues, the Scientifique's hidden test, or an order to the Teigneux."""

    action = "scholar.gimmick"

    character: Actor
    gimmick: TestedGimmick
    using: Ticks = ()

    def _attempt(self, play: Play) -> Attempt:
        character = play.get(Character, self.character)
        gift, carac = _gift(character, self.gimmick), GIMMICKS[self.gimmick].tests or Carac.INTELLIGENCE
        if self.gimmick == "teigneux":
            return attempt_by(character, msg("scholar.die.test"), carac, "teigneux", ticked=self.using)
        die = Modifier(gift.label, die=gift.die)
        return attempt_by(character, msg("scholar.die.test"), carac, None, die, ticked=self.using)

    def _reckon(self, play: Play, character: Character, attempt: Attempt) -> Outcome:
        """The GM is asked whatever the roll, or the wait itself would give the result away."""
        options = Option("fits", msg("scholar.gift.fits"), "fits"), Option("fishy", msg("scholar.gift.fishy"), "fishy")
        truth = play.ask(GM, Question(msg("scholar.gift.truth", name=character.name), options, "fits"))
        mark = play.stage(throw, replace(attempt, by=GM, audience=(GM,)))
        play.conclude(mark.result.outcome)
        give_verdict(play, msg(f"scholar.gift.{truth if mark.succeeded else 'nothing'}"), to=character.witnesses)
        take_time(play, character, 5 * MINUTE)
        return mark.result.outcome

    def run(self, play: Play) -> Outcome:
        character, attempt = play.get(Character, self.character), play.stage(self._attempt)
        require_conscious(play, character)
        tell_about(play, character, Role.TITLE, "scholar.gift.title", what=label("gimmick", self.gimmick))
        if self.gimmick == "scientifique":
            return self._reckon(play, character, attempt)
        mark = judged_test(play, attempt, character)
        band = 1 + mark.margin // 3
        if mark.succeeded and self.gimmick == "sixieme_sens":
            tell_about(play, character, Role.CHANGE, "scholar.gift.danger", count=band)
        elif mark.succeeded and self.gimmick == "teigneux":
            tell_about(
                play, character, Role.CHANGE, "scholar.gift.obey", count=min(character.pools.swarm, 1 + mark.margin)
            )
        elif mark.succeeded:
            tell_about(play, character, Role.CHANGE, f"scholar.gift.tongue_{min(3, band)}")
        return mark.result.outcome


class Circle(Term, prefix="scholar.circle"):
    ANYONE = "anyone"
    INSIDE = "inside"
    OUTSIDE = "outside"


class Recognise(Tested):
    """From "Renommée": does `target` know of the character? `circle` is for a fame limited to some people."""

    action = "scholar.renown"

    character: Actor
    target: Target
    circle: Circle = Circle.ANYONE
    using: Annotated[Ticks, GmOnly()] = ()
    """What applies to the stranger."""

    def attempt(self, play: Play) -> Attempt:
        """It rests on the stranger's sheet, so only those who may read that get the odds."""
        gift = _gift(play.get(Character, self.character), "renommee")
        extra = (
            Modifier(gift.label, gift.level),
            Modifier(self.circle.label, {Circle.INSIDE: 2, Circle.OUTSIDE: -1}.get(self.circle, 0)),
        )
        stranger = play.get(Character, self.target)
        ticked = own_ticks(stranger, self.using)
        return attempt_by(stranger, msg("scholar.die.test"), Carac.SAVOIR, "puissants", *extra, ticked=ticked)

    def run(self, play: Play) -> Outcome:
        star, stranger = play.get(Character, self.character), play.get(Character, self.target)
        gift = _gift(star, "renommee")
        play = heard_by(play, seeing_all(star, stranger))
        tell_about(play, stranger, Role.TITLE, "scholar.gift.meets", star=star.name)
        mark = throw(play, self.attempt(play))
        known = mark.succeeded
        rule_on(play, msg("scholar.gift.known" if known else "scholar.gift.unknown"), good=known, to=stranger.witnesses)
        if known:
            tell_about(
                play,
                stranger,
                Role.REMINDER,
                "scholar.gift.fame",
                star=star.name,
                skill=choice_label(gift.choice or "credit"),
            )
        return mark.result.outcome


class Favour(Term, prefix="scholar.favour"):
    INFORMATION = "information"
    INQUIRY = "inquiry"
    JAIL = "jail"
    RELEASE = "release"
    SUPPLIES = "supplies"

    def cost(self, amount: int) -> int:
        if self is Favour.SUPPLIES:
            return max(1, -(-amount // 2))
        return max(1, amount) if self is Favour.RELEASE else 1 + list(Favour).index(self) + amount


def favours_of(gimmick: str) -> list[Favour]:
    return [Favour.INFORMATION, Favour.SUPPLIES] if gimmick == "contacts" else list(Favour)[:-1]


def delivery(result: int) -> tuple[int, int]:
    """A die's sides (1 for none) and its unit, for 1d6 less the price."""
    rows = ((6, DAY), (3, DAY), (1, DAY), (6, HOUR), (3, HOUR), (1, HOUR), (1, 0))
    return rows[min(6, max(0, (result + 10) // 3))]


class CallFavour(Foreseen):
    """`amount` is the target's Influence or Statut, the people to free, or the PE of the goods.

    Its odds are those of the wait, in seconds.
    """

    action = "scholar.favour"

    character: Actor
    gimmick: PoolGimmick
    favour: Favour
    amount: Count = 0

    def _delay(self, play: Play, character: Character) -> int:
        why = msg("scholar.die.delay")
        if self.favour is Favour.SUPPLIES:
            sides, unit = delivery(one_die(play, why, character) - self.amount)
            return unit * (one_die(play, why, character, sides) if sides > 1 else 1)
        return 0 if self.gimmick == "contacts" else 10 * MINUTE * one_die(play, why, character)

    def run(self, play: Play) -> Outcome:
        character = play.get(Character, self.character)
        gift, cost = _gift(character, self.gimmick), self.favour.cost(self.amount)
        if self.favour not in favours_of(self.gimmick):
            raise BadInput("table.error.not_an_option", options=tuple(each.value for each in favours_of(self.gimmick)))
        require_conscious(play, character)
        left = getattr(character.pools, self.gimmick)
        if cost > left:
            play.forbid(msg("scholar.gift.too_dear", cost=cost, left=left))
        tell_about(play, character, Role.TITLE, "scholar.gift.favour", what=gift.label, favour=self.favour.label)
        shift_pool(play, character, self.gimmick, -cost)
        seconds = self._delay(play, character)
        outcome = Outcome(str(seconds), duration(seconds) if seconds else msg("scholar.odds.no_wait"), seconds)
        play.conclude(outcome)
        verdict = msg("scholar.gift.within", time=duration(seconds)) if seconds else msg("scholar.gift.at_once")
        rule_on(play, verdict, good=True, to=character.witnesses)
        tell_about(play, character, Role.REMINDER, "scholar.gift.gm_tells")
        # Pulling strings takes the caller's own time; goods come while the story goes on.
        if seconds and self.favour is not Favour.SUPPLIES:
            take_time(play, character, seconds)
        return outcome


class Drain(Unforeseen):
    """From "Parasite": take points de Magie from a victim, who is wounded by as much. The GM agrees first."""

    action = "scholar.drain"

    character: Actor
    target: Target
    points: Annotated[int, Field(ge=1, le=4)] = 1

    def awaits(self, other: Action) -> bool:
        """Or two draughts would each be measured against the same room in the pool."""
        return isinstance(other, Drain) and other.character == self.character

    def run(self, play: Play) -> None:
        character, victim = play.get(Character, self.character), play.get(Character, self.target)
        room = 2 * _gift(character, "parasite").level - character.pools.stolen
        if victim.id == character.id:
            raise BadInput("scholar.attack.oneself")
        if victim.vitality is Vitality.DEAD:
            raise Conflict("scholar.gift.no_life", name=victim.name)
        require_conscious(play, character)
        if self.points > room:
            play.forbid(msg("scholar.gift.sated", room=max(0, room)))
        tell(
            play,
            Role.TITLE,
            "scholar.gift.drains",
            to=seeing_all(character, victim),
            name=character.name,
            target=victim.name,
            points=self.points,
        )
        options = Option("no", msg("scholar.gift.cannot"), False), Option("yes", msg("scholar.gift.can"), True)
        if play.seat != GM and not play.ask(GM, Question(msg("scholar.gift.may_drain"), options, False)):
            rule_on(play, msg("scholar.gift.cannot"), good=False, to=seeing_all(character, victim))
            return
        shift_pool(play, character, "stolen", self.points)
        wound = Wound(severity=list(Severity)[self.points])
        rule_on(play, wound_label(wound), good=True, to=victim.witnesses)
        if suffer(play, victim, wound):
            reel(play, victim)
