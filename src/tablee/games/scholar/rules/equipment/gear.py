"""Gear that is used, not only carried: traps, the lantern and gadgets ("Équipement")."""

from dataclasses import replace

from tablee.engine.actions import Action, Actor, Outcome, Target
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import confide, rule_on, tell, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.catalogue import Carac, GearKey, label
from tablee.games.scholar.rules.character.bonuses import own_ticks
from tablee.games.scholar.rules.character.conditions import Effect
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Item, replaced
from tablee.games.scholar.rules.equipment.trade import require_funds, shift_purse
from tablee.games.scholar.rules.fights.aftermath import afflict, one_die
from tablee.games.scholar.rules.fights.damage import Blow
from tablee.games.scholar.rules.fights.order import require_conscious
from tablee.games.scholar.rules.health.wounds import batter
from tablee.games.scholar.rules.rolls.checks import (
    Attempt,
    Foreseen,
    Tested,
    Ticks,
    announce,
    attempt_by,
    judged_test,
    roll_test,
)
from tablee.games.scholar.rules.settings import rules_of
from tablee.games.scholar.rules.units import HOUR
from tablee.locales import msg

REFILL_CENTS = 100


def _owned(character: Character, key: str) -> Item:
    """The best of its kind."""
    item = max((each for each in character.gear if each.item == key), key=lambda each: each.quality, default=None)
    if item is None:
        raise BadInput("scholar.gift.lacks", name=character.name, what=label("gear", key))
    return item


class SetTrap(Foreseen):
    """From "Pièges": the margin is the malus to spot it. It snaps at once on a critical failure."""

    action = "scholar.trap"

    character: Actor
    using: Ticks = ()

    def _attempt(self, play: Play) -> Attempt:
        trapper = play.get(Character, self.character)
        return attempt_by(trapper, msg("scholar.die.test"), Carac.INTELLIGENCE, "survie", ticked=self.using)

    def run(self, play: Play) -> Outcome:
        trapper = play.get(Character, self.character)
        trap = _owned(trapper, "pieges")
        require_conscious(play, trapper)
        tell_about(play, trapper, Role.TITLE, "scholar.trap.title")
        mark = judged_test(play, play.stage(self._attempt), trapper)
        play.conclude(mark.result.outcome)
        if mark.critical < 0:
            batter(play, trapper, Blow((Modifier(trap.label, trap.bonus()),), trapper.owner, trapper.audience))
        elif mark.succeeded:
            tell_about(play, trapper, Role.REMINDER, "scholar.trap.set", margin=mark.margin, damage=trap.bonus())
        return mark.result.outcome


class LightLamp(Action):
    """From "Lampe": an hour's oil, during which darkness costs nothing within its radius."""

    action = "scholar.light"
    in_menu = False

    character: Actor

    def run(self, play: Play) -> None:
        bearer = play.get(Character, self.character)
        lamp = _owned(bearer, "lampe")
        require_conscious(play, bearer)
        if bearer.under("lamplit"):
            raise Conflict("scholar.moved_on")
        if not bearer.supplies("lampe"):
            play.forbid(msg("scholar.lamp.dry"))
        tell_about(play, bearer, Role.TITLE, "scholar.lamp.lights", metres=int(lamp.quantity))
        play.change(bearer, lambda now: now.consuming("lampe", 1))
        afflict(play, bearer, Effect(source="lamplit", intensity=int(lamp.quantity), left=HOUR))


class Refill(Action):
    """Fill a lantern with oil, or a survival kit with food, for 1 PE."""

    action = "scholar.refill"
    in_menu = False

    character: Actor
    item: GearKey

    def run(self, play: Play) -> None:
        sheet = play.get(Character, self.character)
        used = next((item for item in sheet.gear if item.item == self.item and item.supply and item.spent), None)
        if used is None:
            raise Conflict("scholar.moved_on")
        cents = REFILL_CENTS * rules_of(play).equipment_points
        require_funds(play, sheet, cents)
        play.change(sheet, lambda now: now.edited(gear=replaced(now.gear, used, used.edited(spent=0))))
        confide(play, sheet, Role.TITLE, "scholar.shop.refills", what=used.label)
        shift_purse(play, sheet, -cents)


class Smuggle(Foreseen):
    """From "Mallette mystère": what it hides sets off a metal detector one time in six."""

    action = "scholar.smuggle"

    character: Actor

    def run(self, play: Play) -> Outcome:
        carrier = play.get(Character, self.character)
        tell_about(play, carrier, Role.TITLE, "scholar.detector.title", what=_owned(carrier, "mallette_mystere").label)
        rings = one_die(play, msg("scholar.die.detector"), carrier) == 1
        key = "rings" if rings else "silent"
        verdict = msg(f"scholar.detector.{key}")
        rule_on(play, verdict, good=not rings, to=carrier.witnesses)
        return Outcome(key, verdict, int(rings), success=not rings)


class Wiretap(Tested):
    """From "Cellulaire brouillé": `target` tries to listen in on the character's phone, who is not told."""

    action = "scholar.wiretap"
    gm_only = True

    character: Actor
    target: Target
    using: Ticks = ()
    """What applies to the listener."""

    def attempt(self, play: Play) -> Attempt:
        phone, hacker = (
            _owned(play.get(Character, self.character), "cellulaire_brouille"),
            play.get(Character, self.target),
        )
        scrambling = Modifier(phone.label, -phone.bonus())
        why, ticked = msg("scholar.die.test"), own_ticks(hacker, self.using)
        attempt = attempt_by(hacker, why, Carac.INTELLIGENCE, "informatique", scrambling, ticked=ticked)
        return replace(attempt, audience=(hacker.owner,))

    def run(self, play: Play) -> Outcome:
        owner, hacker = play.get(Character, self.character), play.get(Character, self.target)
        attempt = self.attempt(play)
        tell(play, Role.TITLE, "scholar.wiretap.title", to=attempt.audience, name=hacker.name, target=owner.name)
        mark = roll_test(play, attempt, hacker)
        announce(play, mark, attempt.audience)
        return mark.result.outcome
