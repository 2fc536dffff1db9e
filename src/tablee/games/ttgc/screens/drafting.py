"""Where a character in the making stands, and which step is on screen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tablee.games.ttgc.rules.character.draft import Draft
from tablee.games.ttgc.rules.character.sheet import Character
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


def reserves(draft: Draft, form: Mapping[str, Any]) -> Reserves:
    faces = {str(index): face for index, face in enumerate(draft.reserve_dice)}
    indexes = (form.get("pv_dice") or ()) if form else draft.pv_dice
    ticked = [faces[str(index)] for index in indexes if str(index) in faces]
    return Reserves(len(ticked), sum(ticked), sum(draft.reserve_dice) - sum(ticked))
