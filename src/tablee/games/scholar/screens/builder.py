"""What the screens that make a character offer."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from tablee.engine.fields import read
from tablee.errors import TableeError
from tablee.games.scholar.rules import catalogue
from tablee.games.scholar.rules.catalogue import GIMMICKS, INVENTED, SKILLS, Family
from tablee.games.scholar.rules.character import creation
from tablee.games.scholar.rules.character.profile import Gift, Training
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.rolls.checks import attempt_by, odds_for
from tablee.games.scholar.screens.seen import all_in, own_lists, rules_in
from tablee.locales import Message, msg
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Screen


def gimmicks_on_offer(sight: Sight) -> list[Gift]:
    """One entry for each gimmick, or for each of its choices where it can be had several times."""
    rules, offered = rules_in(sight), []
    for key, rule in GIMMICKS.items():
        choices = (
            rule.choices
            if key == "magie" or (key == "points_de_magie" and rules.offers(catalogue.Era.CYBER))
            else ("",)
        )
        offered += [Gift(gimmick=key, choice=choice, level=0) for choice in choices if rules.offers(rule.era)]
    offered = [gift.edited(choice="magic") if gift.ref == "points_de_magie" else gift for gift in offered]
    return offered + [Gift(gimmick=INVENTED, choice=own.name, level=0) for own in own_lists(sight).gimmicks]


def _listed(gift: Gift) -> Gift:
    """As a list offers it: without its level, or a choice in its owner's own words."""
    named = gift.gimmick in GIMMICKS and GIMMICKS[gift.gimmick].named
    return Gift(gimmick=gift.gimmick, choice="" if named else gift.choice, level=0)


def every_gimmick(sight: Sight, held: Iterable[Gift] = ()) -> list[Gift]:
    """The same, with an entry for each of the book's choices, and for those `held` though out of the era."""
    offered = [
        gift.edited(choice=choice)
        for gift in gimmicks_on_offer(sight)
        for choice in ((gift.choice,) if gift.choice else GIMMICKS[gift.gimmick].choices or ("",))
    ]
    return list(dict.fromkeys([*offered, *map(_listed, held)]))


def as_offered(row: Mapping[str, Any]) -> str:
    return _listed(Gift(**row)).ref if row else ""


def asks_subject(ref: str) -> bool:
    return ref in SKILLS and (SKILLS[ref].by_subject or ref in ("equitation", "sens_special"))


def build(screen: Screen) -> creation.Build:
    """The plan being typed or, until the page has reported it, the one last saved."""
    sight = screen.sight
    saved = next((draft.plan for draft in all_in(sight, creation.Draft) if draft.seat == sight.seat), creation.Plan())
    for fields in (screen.fields("create") or dict(saved), dict(saved)):
        try:
            typed = creation.Build(read(creation.Plan, fields), rules_in(sight), own_lists(sight))
            if typed.sheet:
                return typed
        except (TableeError, ValueError):
            continue
    return creation.Build(creation.Plan(), rules_in(sight), own_lists(sight))


def skill_rows(plan: creation.Plan, ref: str) -> list[Training]:
    """A skill's lines in the builder. One bought by subject always ends with a blank line."""
    key, _, name = ref.partition(":")
    rows = [each for each in plan.skills if each.skill == key and (key != INVENTED or each.subject == name)]
    if name or not SKILLS[key].by_subject:
        return rows[:1] or [Training(skill=key, subject=name, level=0)]
    filled = [index for index, each in enumerate(rows) if each.level or each.subject]
    return [*rows[: filled[-1] + 1 if filled else 0], Training(skill=key, level=0)]


def skills_to_build(sight: Sight, draft: Character) -> dict[Family, list[str]]:
    def open_to(key: str) -> bool:
        if SKILLS[key].family is Family.SPELLS:
            return bool(draft.domain_for(key) or draft.level(key))
        return (
            key != INVENTED
            and rules_in(sight).offers(SKILLS[key].era)
            and (key != "teigneux" or bool(draft.gifted(key)))
        )

    refs = {key: SKILLS[key].family for key in SKILLS if open_to(key)}
    refs |= {f"{INVENTED}:{own.name}": own.family for own in own_lists(sight).skills}
    return {family: found for family in Family if (found := [ref for ref in refs if refs[ref] is family])}


def skills_to_learn(sight: Sight, sheet: Character) -> dict[Family, list[str]]:
    """Those that it lacks. A family bought by subject always has more."""
    known = {each.ref for each in sheet.skills if each.level}
    offered = skills_to_build(sight, sheet).items()
    return {family: new for family, refs in offered if (new := [ref for ref in refs if ref not in known])}


def race_gives(key: str) -> Message:
    """One of the book's: how it differs from a human."""
    race = catalogue.RACES[key]
    shifts = sorted(race.shifts.items(), key=lambda pair: -pair[1])
    parts = [msg("scholar.means.part", what=catalogue.label("carac", carac), value=shift) for carac, shift in shifts]
    if race.scale != catalogue.RACES["humain"].scale:
        parts.append(msg("scholar.fact.scale", value=race.scale))
    return msg("scholar.create.race", about=catalogue.label("about.race", key), parts=tuple(parts))


def chance_with(draft: Character, ref: str) -> Fraction:
    """Of passing a test of ordinary difficulty."""
    attempt = attempt_by(draft, msg("scholar.die.test"), draft.skill(ref).carac, ref)
    return odds_for(attempt).chance(lambda outcome: bool(outcome and outcome.success))


def senses() -> list[tuple[str, Message]]:
    return [(key, catalogue.label("effect", key)) for key in catalogue.SPELLS["sens_special"].choices]


def planned(plan: creation.Plan, offer: Gift) -> Gift:
    same = (each for each in plan.gimmicks if each.gimmick == offer.gimmick and offer.choice in ("", each.choice))
    return next(same, offer)
