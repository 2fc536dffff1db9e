"""A perk, a technique or a character's state in a few words, for every door that shows a sheet."""

from collections.abc import Iterable, Iterator

from tablee.engine.documents import Glance
from tablee.games.ttgc.rules.character.hero import Effect, Hero
from tablee.games.ttgc.rules.character.perks import Perk, Scope
from tablee.games.ttgc.rules.character.states import Omen
from tablee.games.ttgc.rules.character.table_content import Point
from tablee.games.ttgc.rules.character.techniques import Technique
from tablee.games.ttgc.rules.settings import Addon, Rules
from tablee.locales import Message, Text, msg


def perk_text(perk: Perk | Effect) -> Message:
    about = tuple(term.label for term in (perk.stat, perk.element) if term)
    if perk.scope is Scope.TESTS and perk.stat:
        return msg("ttgc.perk.stat", value=perk.value, stat=perk.stat.label)
    told = msg(f"ttgc.perk.{perk.scope}", value=perk.value)
    return msg("ttgc.perk.about", perk=told, about=about) if about else told


def summary(technique: Technique, rules: Rules) -> list[Text]:
    told: list[Text] = [each.label for each in technique.stats]
    told += filter(None, [technique.amount, *(each.label for each in technique.elements)])
    figures = ("pm_cost", "pv_cost", "karma_shift", "cast", "cooldown", "reach", "area", "recoil", "knockback")
    for name in figures:
        value = getattr(technique, name)
        if value and name not in rules.absent:
            told.append(msg(f"ttgc.brief.{name}", value=value))
    told += (msg(f"ttgc.field.{flag}") for flag in ("unparryable", "undodgeable") if getattr(technique, flag))
    return told + [perk_text(perk) for perk in technique.perks]


def notices_among(hero: Hero, known: Iterable[Glance]) -> Iterator[Message]:
    """What weighs on the character just now."""
    sheet = hero.sheet
    names = {each.id: each.name for each in known}
    if sheet.forced:
        yield msg("ttgc.next_test", forced=sheet.forced.label)
    if hero.unconscious:
        yield msg("ttgc.condition.down")
    if sheet.ultimate:
        yield sheet.ultimate.label
    if sheet.surge and hero.stance:
        revive = msg("ttgc.notice.revive_spent" if sheet.surge.revived else "ttgc.notice.revive_ready")
        extra = revive if hero.stance is Point.DARK else sheet.surge.omen.label
        yield msg("ttgc.notice.surge", posture=hero.posture_label, tour=sheet.surge.tour, extra=extra)
    elif sheet.surge:
        yield msg("ttgc.notice.unlocked")
    if sheet.backlash:
        yield msg(f"ttgc.notice.backlash_{sheet.backlash.point}", rounds=sheet.backlash.rounds)
        if sheet.backlash.omen not in (Omen.NOTHING, Omen.BANE):
            yield sheet.backlash.omen.label
    if sheet.provoked_by in names:
        yield msg("ttgc.notice.provoked", by=names[sheet.provoked_by])
    for opening in sheet.openings:
        against = names.get(opening.against)
        yield msg("ttgc.notice.opening", cause=opening.cause.label, against=against) if against else opening.cause.label
    yield from (msg("ttgc.notice.omen", omen=omen.label) for omen in sheet.omens)
    yield from (msg("ttgc.notice.hex", effect=msg(f"ttgc.aura.face.{face}")) for face in sheet.hexes)
    if sheet.casting:
        key = "ttgc.refused.casting" if sheet.casting.rounds else "ttgc.notice.ready"
        yield msg(key, skill=sheet.casting.name, rounds=sheet.casting.rounds)
    if hero.overload:
        yield msg("ttgc.notice.overload", slots=hero.overload, agility=-5 * hero.overload)
    if hero.needs_long_rest:
        yield msg("ttgc.notice.long_rest")
    if hero.on(Addon.SANITY) and sheet.sanity_points <= 0:
        yield msg("ttgc.notice.mad")
    if sheet.routine.invigorated or sheet.routine.drunk:
        yield msg("ttgc.notice.masked")
    if sheet.routine.focused:
        yield msg("ttgc.notice.focused")
