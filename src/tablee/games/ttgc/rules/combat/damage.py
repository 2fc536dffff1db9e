"""How much an attack or a skill deals or heals ("Mode de combat", "Light & Dark Points").

The books say that postures raise or lower damage, and never by how much. So the GM is asked, with a figure to accept.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor, prod
from typing import NamedTuple

from tablee.engine.documents import GM
from tablee.engine.narration import confide
from tablee.engine.notes import Note, Part, Role, Spot, total
from tablee.engine.play import Amount, Play
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.perks import Scope
from tablee.games.ttgc.rules.character.states import Cause, Omen, Posture
from tablee.games.ttgc.rules.character.stats import MOST
from tablee.games.ttgc.rules.character.table_content import Point
from tablee.games.ttgc.rules.character.techniques import Technique
from tablee.games.ttgc.rules.combat.harm import amount_of
from tablee.games.ttgc.rules.prompts import confirm
from tablee.games.ttgc.rules.rolls.checks import aura_strips
from tablee.games.ttgc.rules.rolls.d100 import Result
from tablee.locales import Message, msg


class Sway(NamedTuple):
    """Something that changes damage, and the factor that we suggest for it."""

    why: Message
    factor: Fraction


OFFENSIVE = Sway(msg("ttgc.hint.offensive"), Fraction(5, 4))
GUARDED = Sway(msg("ttgc.hint.guarded"), 1 / OFFENSIVE.factor)
SEPULCRALE = Sway(msg("ttgc.hint.dark"), Fraction(3, 2))
BACKLASH = Sway(msg("ttgc.hint.backlash"), Fraction(1, 4))
SECOND_ACTIONS = {
    Cause.AFTER_LIGHT: Sway(msg("ttgc.hint.after_light"), Fraction(1, 2)),
    Cause.AFTER_DARK: Sway(msg("ttgc.hint.after_dark"), Fraction(3, 2)),
}


def _offensive(hero: Hero) -> bool:
    return not hero.stance and hero.sheet.posture is Posture.OFFENSIVE


def _sways(hero: Hero, cause: Cause | None, *, written: bool) -> Iterator[Sway]:
    """A `written` amount may hold the posture already: a foe's is that of its usual one, and a bonus gives a figure."""
    sheet = hero.sheet
    fierce_foe = written and sheet.npc and sheet.default_posture is Posture.OFFENSIVE
    if hero.stance is Point.DARK:
        yield SEPULCRALE
    elif _offensive(hero) and not (fierce_foe or (written and hero.of(Scope.OFFENSIVE_DAMAGE))):
        yield OFFENSIVE
    elif fierce_foe and not _offensive(hero) and not hero.of(Scope.OFFENSIVE_DAMAGE):
        yield GUARDED
    if hero.reeling(Point.DARK):
        yield BACKLASH
    if cause in SECOND_ACTIONS:
        yield SECOND_ACTIONS[cause]


def _switched(play: Play, hero: Hero) -> Hero:
    """Edition 3's double 1: the other posture, for this action alone."""
    sheet = hero.sheet
    other = Posture.OFFENSIVE if sheet.posture is Posture.DEFENSIVE else Posture.DEFENSIVE
    if Omen.SWITCH in sheet.omens and confirm(play, sheet.owner, msg("ttgc.ask.switch", posture=other.label)):
        return replace(hero, sheet=sheet.edited(posture=other))
    return hero


def _bonuses(hero: Hero, technique: Technique) -> Iterator[Part]:
    fierce = hero.stance is Point.DARK or _offensive(hero)
    stripped = bool(technique.stats) and aura_strips(hero.sheet)
    scopes = [Scope.DAMAGE, Scope.OFFENSIVE_DAMAGE] if fierce else [Scope.DAMAGE]
    for scope in scopes:
        for effect in hero.of(scope):
            if effect.element in (None, *technique.elements) and not (stripped and effect.value > 0):
                yield Part(effect.label, effect.value)


def _swayed(play: Play, hero: Hero, amount: int, sways: list[Sway]) -> Part:
    factor = prod(sway.factor for sway in sways)
    suggested = min(MOST, ceil(amount * factor) if factor > 1 else floor(amount * factor))
    question = msg("ttgc.ask.swayed", name=hero.sheet.name, amount=amount, hints=tuple(sway.why for sway in sways))
    chosen = play.ask_amount(GM, question, Amount(0, MOST, suggested))
    return Part(msg("ttgc.harm.swayed"), chosen - amount)


def amount_dealt(
    play: Play, hero: Hero, technique: Technique, result: Result, cause: Cause | None, *, announced: bool
) -> int:
    """`hero` is as it was before its test, with the dice that waited on it."""
    sheet, sways, bonuses = hero.sheet, [], []
    if technique.harmful:
        hero = _switched(play, hero)
        sways = list(_sways(hero, cause, written=bool(technique.amount)))
        bonuses = list(_bonuses(hero, technique))
    for sway in sways:
        confide(play, sheet, Role.DETAIL, "ttgc.reminder.damage", hint=sway.why)
    if technique.amount:
        base = amount_of(play, technique.amount, sheet.owner, sheet.audience)
    else:
        key = "ttgc.ask.damage" if technique.harmful else "ttgc.ask.healing"
        base = play.ask_amount(GM, msg(key, hints=(result.label, *(sway.why for sway in sways))), Amount(0, MOST, 0))
    parts = (Part(msg("ttgc.harm.damage" if technique.harmful else "ttgc.harm.healing"), base), *bonuses)
    if technique.amount and sways:
        parts += (_swayed(play, hero, max(0, total(parts)), sways),)
    amount = max(0, total(parts))
    key = "ttgc.harm.verdict_damage" if technique.harmful else "ttgc.harm.verdict_healing"
    said = msg(key, amount=amount, elements=tuple(each.label for each in technique.elements))
    spot = Spot.EFFECT if announced else None
    play.say(Note(said, audience=sheet.audience, parts=parts if parts[1:] else (), spot=spot))
    return amount
