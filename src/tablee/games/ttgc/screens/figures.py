"""The arithmetic behind a sheet's figures, in words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tablee.engine.fields import read
from tablee.engine.notes import Part
from tablee.errors import TableeError
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.perks import Scope
from tablee.games.ttgc.rules.character.stats import Stat, karma_die_sign
from tablee.games.ttgc.rules.character.techniques import Purpose, Sort, Technique
from tablee.games.ttgc.rules.combat.defence import DEFENDS_WITH
from tablee.games.ttgc.rules.rolls.checks import Check, Trial, foresee
from tablee.games.ttgc.rules.rolls.d100 import LUCKY, UNLUCKY, Attempt
from tablee.locales import Message, Text, is_known, msg


class Figure(NamedTuple):
    value: int
    working: tuple[Message, ...]


def _terms(parts: tuple[Part, ...]) -> tuple[Message, ...]:
    return tuple(
        msg("ttgc.means.term" if index else "ttgc.figure", what=part.label, value=part.value)
        for index, part in enumerate(parts)
    )


def _why_those_odds(hero: Hero, attempt: Attempt) -> Iterator[Message]:
    """What parts the chance from the target."""
    target = attempt.target
    if target >= UNLUCKY:
        yield msg("ttgc.means.unlucky")
    if target < LUCKY:
        yield msg("ttgc.means.lucky")
    if target >= attempt.high_band:
        yield msg("ttgc.means.high_band", band=attempt.high_band)
    if target < attempt.low_band:
        yield msg("ttgc.means.low_band", band=attempt.low_band)
    if sign := karma_die_sign(attempt.karma):
        yield msg("ttgc.means.karma_hinders" if sign > 0 else "ttgc.means.karma_helps", karma=attempt.karma)
    if attempt.forced:
        yield msg("ttgc.next_test", forced=attempt.forced.label)
    yield from (msg("ttgc.notice.omen", omen=omen.label) for omen in hero.sheet.omens)
    yield from (msg("ttgc.notice.hex", effect=msg(f"ttgc.aura.face.{face}")) for face in hero.sheet.hexes)


def _figure(hero: Hero, trial: Trial, about: Message) -> Figure:
    attempt, parts = foresee(hero, trial)
    added = (msg("ttgc.means.sum", terms=_terms(parts), total=attempt.target),) if parts[1:] else ()
    needed = msg("ttgc.means.needed", target=attempt.target)
    return Figure(attempt.target, (about, *added, needed, *_why_those_odds(hero, attempt)))


def of_test(hero: Hero, stat: Stat, options: Mapping[str, Any]) -> Figure:
    """What the d100 must not exceed, with the roll options as they are set: the figure that its result will show."""
    trial = Trial((stat,))
    if options:
        try:
            check = read(Check, {**options, "stats": [stat, *options.get("stats", ())]})
            trial = check.trial(tuple(dict.fromkeys(check.stats)))
        except (TableeError, TypeError):
            pass  # Half-typed options count for nothing yet.
    return _figure(hero, trial, msg(f"ttgc.means.{stat}"))


def of_defence(hero: Hero, way: str) -> Figure:
    scope = Scope(way)
    return _figure(hero, Trial((DEFENDS_WITH[scope],), scope=scope, passive=True), msg(f"ttgc.means.{way}"))


def of_armour(hero: Hero) -> Figure:
    """What comes off every blow, whatever its element."""
    parts = tuple(Part(each.label, each.value) for each in hero.of(Scope.REDUCTION) if each.element is None)
    amount = sum(part.value for part in parts)
    added = (msg("ttgc.means.sum", terms=_terms(parts), total=amount),) if parts else ()
    return Figure(amount, (msg("ttgc.means.reduction"), *added))


def meaning(fact: Text) -> Text:
    """Of one of the short facts that sum up an attack, a bonus or an item, if it needs any."""
    key = f"ttgc.means.{fact.key.rpartition('.')[2]}" if isinstance(fact, Message) else ""
    return msg(key) if key and is_known(key) else ""


def symbol(technique: Technique) -> str:
    if technique.sort is Sort.FINAL:
        return "sparkles"
    if Purpose.HEALING in technique.purposes:
        return "heart-pulse"
    if technique.sort is Sort.PASSIVE or not technique.hostile:
        return "shield-plus"
    if technique.magic:
        return "wand-sparkles"
    return "bow-arrow" if Stat.PRECISION in technique.stats else "sword"
