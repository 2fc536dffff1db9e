"""Where a character in the making stands, and which step is on screen."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any, NamedTuple

from tablee.games.ttgc.rules.character.draft import Draft
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.character.table_content import Limit
from tablee.web.ui.screen import Screen


def shown(screen: Screen) -> Draft | None:
    """The one picked, or else this seat's newest. A conversion follows the sheet that it converts."""
    sight = screen.sight
    drafts = sight.all(Draft)
    picked = [draft for draft in drafts if draft.id == screen.pick("draft")]
    own = [draft for draft in drafts if draft.owner == sight.seat]
    if not (picked or own):
        return None
    draft = (picked or own)[-1]
    living = sight.documents.get(draft.source.id) if draft.source else None
    return draft.upon(living) if isinstance(living, Character) else draft


def steps(draft: Draft) -> list[str]:
    first = [] if draft.source else ["identity"]
    if draft.afresh:
        first.append("reserves")
    return [*first, "stats", "finish", "review"]


def _step_reached(draft: Draft) -> str:
    if not draft.has_reserves:
        return "reserves"
    if not draft.assigned:
        return "stats"
    if not draft.submitted:
        return "finish"
    return "review"


def open_steps(draft: Draft) -> list[str]:
    every = steps(draft)
    return every[: every.index(_step_reached(draft)) + 1]


def step_shown(draft: Draft, picked: str) -> str:
    return picked if picked in open_steps(draft) else _step_reached(draft)


@dataclass(frozen=True)
class Reserves:
    """The ten dice, shared out as they are ticked."""

    ticked: int
    pv: int
    pm: int


class Split(NamedTuple):
    name: str
    pv_dice: tuple[int, ...]
    pv: int
    pm: int


def splits(draft: Draft) -> list[Split]:
    """The most even share of the ten dice, the one with the most PV, and the one with the most PM."""
    dice, whole = draft.reserve_dice, sum(draft.reserve_dice)
    pv = {five: sum(dice[index] for index in five) for five in combinations(range(len(dice)), 5)}
    picked = {
        "even": min(pv, key=lambda five: (abs(2 * pv[five] - whole), -pv[five])),
        "sturdy": max(pv, key=pv.__getitem__),
        "magic": min(pv, key=pv.__getitem__),
    }
    return [Split(name, five, pv[five], whole - pv[five]) for name, five in picked.items()]


def pv_dice(draft: Draft) -> tuple[int, ...]:
    return draft.pv_dice or splits(draft)[0].pv_dice


def suggested_stats(draft: Draft, limits: Iterable[Limit]) -> dict[Stat, int]:
    """In the order rolled, but for the fewest changes that come nearest to what the race and the class ask."""
    stats, asked = draft.rolled_stats, [each for each in limits if each.on_stat in draft.rolled_stats]

    def distance(faces: tuple[int, ...]) -> tuple[int, int]:
        scores = ((each, faces[stats.index(each.on_stat)]) for each in asked)
        missing = sum(max(0, each.at_least - score, score - each.at_most) for each, score in scores)
        return missing, sum(face != rolled for face, rolled in zip(faces, draft.stat_dice, strict=True))

    best = min(permutations(draft.stat_dice), key=distance) if asked else draft.stat_dice
    return dict(zip(stats, best, strict=True))


def reserves(draft: Draft, form: Mapping[str, Any]) -> Reserves:
    faces = {str(index): face for index, face in enumerate(draft.reserve_dice)}
    indexes = (form.get("pv_dice") or ()) if form else pv_dice(draft)
    ticked = [faces[str(index)] for index in indexes if str(index) in faces]
    return Reserves(len(ticked), sum(ticked), sum(draft.reserve_dice) - sum(ticked))
