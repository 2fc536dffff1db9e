"""Odds outcome by outcome, for the rolls that one percentage does not sum up."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any

from tablee.engine.actions import Outcome, ranked
from tablee.engine.documents import Glance
from tablee.engine.fields import read
from tablee.engine.odds import Odds
from tablee.errors import TableeError
from tablee.games.scholar.rules.catalogue import Pace
from tablee.games.scholar.rules.character.conditions import Vitality
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.attacks import Attack
from tablee.locales import Text, msg
from tablee.web.ui.screen import Screen


@dataclass(frozen=True)
class Spread:
    rows: tuple[tuple[Text, Fraction], ...]
    estimated: bool = False

    @classmethod
    def of(cls, odds: Odds[Outcome]) -> "Spread":
        return cls(tuple((outcome.label, chance) for outcome, chance in odds.outcomes.items() if chance), odds.sampled)

    @property
    def at_least(self) -> "Spread":
        rows = self.rows[::-1]
        sums = zip((said for said, _ in rows), accumulate(chance for _, chance in rows), strict=True)
        return Spread(tuple(sums)[::-1], self.estimated)


def spread(screen: Screen, action: str, fields: dict[str, Any]) -> Spread | None:
    """None while the form is incomplete, or if the seat may not know."""
    try:
        return Spread.of(screen.sight.odds(fields | {"action": action}))
    except TableeError:
        return None


def of_moves(screen: Screen, sheet: Character) -> dict[Pace, Spread | None]:
    """How far each pace would take it."""
    fields = screen.form("move") | {"character": sheet.id}
    return {pace: spread(screen, "scholar.move", fields | {"pace": pace.value}) for pace in Pace if pace.degree}


def _on_ordinary_people(screen: Screen, fields: dict[str, Any]) -> Spread | None:
    """With each target that the seat cannot read played by someone average, unarmoured and helpless."""
    state = {document.id: document for document in screen.sight.in_play}
    try:
        attack = read(Attack, fields)
        for id in (id for id in (attack.target, *attack.others) if id not in state):
            state[id] = Character(id=id, name="?", npc=True, vitality=Vitality.UNCONSCIOUS)
        return Spread.of(ranked(attack.odds(state, screen.sight.seat)))
    except TableeError:
        return None


def of_attack(screen: Screen, sheet: Character, foes: Sequence[Glance]) -> list[tuple[Text, Spread]]:
    """The attack as it is set, on each foe whose sheet is in view; or else on the likeliest one."""
    fields = screen.form("attack") | {"character": sheet.id}
    read_in_full = [foe for foe in foes if foe.id in screen.sight.documents]
    alike: dict[Spread, list[str]] = {}
    for foe in read_in_full:
        if found := spread(screen, Attack.action, fields | {"target": foe.id}):
            alike.setdefault(found, []).append(foe.name)
    if alike or not foes:
        return [(msg("scholar.odds.against", names=tuple(names)), found) for found, names in alike.items()]
    foe = next((foe for foe in foes if foe.id == sheet.stance.target), foes[0])
    fields |= {"target": foe.id}
    # Asked first, so that only targets which this seat may name go any further.
    own = spread(screen, Attack.action, fields)
    bullets = [(msg("scholar.odds.bullets_on", name=foe.name), own)] if own and fields.get("burst") else []
    ordinary = own and _on_ordinary_people(screen, fields)
    return [*bullets, *([(msg("scholar.odds.ordinary", name=foe.name), ordinary)] if ordinary else [])]
