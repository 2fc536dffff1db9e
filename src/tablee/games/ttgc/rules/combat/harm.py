"""PV and PM lost and regained. The books have no damage formula: the table gives the amount."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Outcome, Rolling, Target
from tablee.engine.documents import GM, GM_ONLY, Audience
from tablee.engine.expressions import roll_expression
from tablee.engine.narration import confide, give_verdict, spotlight, tell, tell_about
from tablee.engine.notes import Note, Part, Role, Spot, total
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.ttgc.rules.character.elements import Element, Elements
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, refreshed
from tablee.games.ttgc.rules.character.perks import Scope
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Cause, Opening
from tablee.games.ttgc.rules.character.stats import MOST
from tablee.games.ttgc.rules.character.table_content import Point
from tablee.games.ttgc.rules.character.techniques import Formula
from tablee.games.ttgc.rules.combat.waiting import Combat
from tablee.games.ttgc.rules.endurance.fatigue import hundreds, tire
from tablee.games.ttgc.rules.sheet_changes import shift, tell_change, update
from tablee.locales import msg

Targets = Annotated[tuple[Target, ...], Field(max_length=60)]


@dataclass(frozen=True)
class Blow:
    amount: int
    elements: tuple[Element, ...] = ()
    healing: bool = False
    psychic: bool = False
    piercing: bool = False
    source: str = ""
    announced: bool = False
    """Its amount already stands out on the card, for everyone."""


def amount_of(play: Play, formula: str, by: str, audience: Audience) -> int:
    if formula.isdecimal():
        return min(int(formula), MOST)
    rolled = roll_expression(play, msg("ttgc.field.amount"), formula, by=by, audience=audience, spot=Spot.THROW)
    return max(0, min(MOST, rolled))


def halve_life(play: Play, sheet: Character) -> None:
    """Revive and Apocalypse: no unconsciousness, and no PV lost as far as endurance goes."""
    tell_change(play, *play.change(sheet, lambda now: now.edited(pv=now.max_pv // 2)), "pv")


def lose_pv(play: Play, hero: Hero, amount: int) -> None:
    before = refreshed(play, hero).sheet
    after = shift(play, before, "pv", -amount, -MOST)
    if tiring := hundreds(play, hero, "pv_lost", amount):
        tire(play, hero, msg("ttgc.fatigue.pv_lost"), tiring, tiring)
    if after.down and hero.stance is Point.DARK and after.surge and not after.surge.revived:
        tell_about(play, after, Role.CHANGE, "ttgc.surge.revive")
        halve_life(play, update(play, after, surge=after.surge.edited(revived=True)))
    elif after.down and not before.down:
        spotlight(play, Spot.FATAL, msg("ttgc.harm.down", name=after.name), to=after.witnesses)
        tell(play, Role.REMINDER, "ttgc.reminder.death", to=GM_ONLY)
        tire(play, hero, msg("ttgc.condition.down"), fm=3)


def spend_pm(play: Play, hero: Hero, amount: int) -> None:
    shift(play, hero.sheet, "pm", -amount)
    if tiring := hundreds(play, hero, "pm_spent", amount):
        tire(play, hero, msg("ttgc.fatigue.pm_spent"), fm=tiring)


def heal(play: Play, sheet: Character, amount: int) -> None:
    shift(play, sheet, "pv", amount, high=sheet.max_pv)


def _weighed(play: Play, hero: Hero, blow: Blow) -> int:
    """The element first, then flat reductions. Negative is a gain of PV."""
    sheet = hero.sheet
    amount, reasons = hero.through_elements(blow.amount, blow.elements)
    if reasons:
        confide(
            play, sheet, Role.DETAIL, "ttgc.harm.elements", before=blow.amount, reasons=tuple(reasons), after=amount
        )
    if amount != blow.amount and sheet.npc:
        tell_about(play, sheet, Role.CHANGE, "ttgc.harm.effective" if amount > blow.amount else "ttgc.harm.ineffective")
    amount = -amount if blow.healing else amount
    shields = [each for each in hero.of(Scope.REDUCTION) if each.element in (None, *blow.elements)]
    if amount > 0 and shields and not blow.piercing:
        parts = (Part(msg("ttgc.harm.damage"), amount), *(Part(each.label, -each.value) for each in shields))
        amount = max(0, total(parts))
        play.say(Note(msg("ttgc.harm.reduced", name=sheet.name, amount=amount), audience=sheet.audience, parts=parts))
    return amount


def suffer(play: Play, hero: Hero, blow: Blow) -> int:
    """Gives the PV lost."""
    sheet = hero.sheet
    amount = _weighed(play, hero, blow)
    taken = msg("ttgc.harm.healed" if amount < 0 else "ttgc.harm.takes", name=sheet.name, amount=abs(amount))
    spot = None if blow.announced and sheet.npc else Spot.EFFECT
    play.say(Note(taken, Role.CHANGE, audience=sheet.audience, spot=spot))
    if amount < 0:
        heal(play, sheet, -amount)
    elif amount:
        lose_pv(play, hero, amount)
        if hero.stance is Point.DARK:
            grant(play, sheet, Opening(cause=Cause.COUNTER, against=blow.source))
    if blow.psychic:
        tire(play, hero, msg("ttgc.field.psychic"), fm=2)
    if sheet.npc:
        now = refreshed(play, hero).sheet
        if not now.down:
            state = msg("ttgc.harm.condition", name=sheet.name, condition=now.condition)
            spotlight(play, Spot.EFFECT, state, to=sheet.witnesses)
    return max(0, amount)


def sees(play: Play, sheet: Character, id: str) -> bool:
    """Whether its player knows of that character. If not, even the id must stay off the sheet."""
    other = play.find(Character, id)
    return other is None or other.known_to(sheet.owner)


def grant(play: Play, sheet: Character, opening: Opening) -> None:
    if opening.against and not sees(play, sheet, opening.against):
        tell_about(play, sheet, Role.CHANGE, "ttgc.opening_blind", cause=opening.cause.label)
        return
    earned = opening.edited(fresh=opening.cause in (Cause.RIPOSTE, Cause.COUNTER))
    play.change(sheet, lambda now: now.edited(openings=(*now.openings, earned)[-10:]))
    tell_about(play, sheet, Role.CHANGE, "ttgc.opening", cause=opening.cause.label)


class Harm(Combat, Rolling):
    """Damage or healing that no attack carries: a fall, a trap, a night at the infirmary."""

    action = "ttgc.damage"
    gm_only = True
    in_menu = False

    targets: Targets
    amount: Formula
    elements: Elements = ()
    healing: bool = False
    psychic: bool = False
    piercing: bool = False

    def run(self, play: Play) -> Outcome:
        """The outcome is the amount, before elements and reductions."""
        if not (self.targets and self.amount):
            raise BadInput("ttgc.refused.targets_and_amount")
        heroes = [hero_of(play, id) for id in dict.fromkeys(self.targets)]
        audience = GM_ONLY if all(hero.sheet.veiled for hero in heroes) else None
        names = tuple(hero.sheet.name for hero in heroes if audience == GM_ONLY or not hero.sheet.veiled)
        key = "ttgc.harm.title_healing" if self.healing else "ttgc.harm.title"
        tell(play, Role.TITLE, key, names=names, to=audience)
        amount = amount_of(play, self.amount, GM, audience)
        outcome = Outcome(str(amount), str(amount), amount)
        play.conclude(outcome)
        for hero in heroes:
            suffer(play, hero, Blow(amount, self.elements, self.healing, self.psychic, self.piercing, announced=True))
        key = "ttgc.harm.verdict_healing" if self.healing else "ttgc.harm.verdict_damage"
        verdict = msg(key, amount=amount, elements=tuple(each.label for each in self.elements))
        give_verdict(play, verdict, to=audience)
        return outcome
