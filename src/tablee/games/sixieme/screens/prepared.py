"""What was prepared for a scene, as the conteur's screen offers it."""

from typing import Any

from tablee.engine.maps.tokens import of_the_party
from tablee.engine.overlay import Overlay
from tablee.engine.presence import open_scene_id
from tablee.errors import NotFound
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.scene.floor import Voice
from tablee.games.sixieme.rules.scene.gauges import Gauge
from tablee.games.sixieme.rules.scene.staging import RollPlan, SceneStakes
from tablee.names import name_key
from tablee.table.views.sight import Sight


def gauge_names(sight: Sight, scene: str) -> list[str]:
    return [plan.name for plan in SceneStakes.of(Overlay(sight.documents), scene).gauges]


def without(part: SceneStakes, field: str, place: int) -> dict[str, Any]:
    """The edit that takes one jauge or one roll out of a scene."""
    rows = part.model_dump(mode="json")[field]
    values = {field: rows[:place] + rows[place + 1 :]}
    return {"action": "edit", "document": part.id, "values": values, "seen": {field: rows}}


def party(sight: Sight) -> list[str]:
    """One character for each player who is here or, while nobody is, the whole party."""
    sheets = sight.all(Character)
    playing = [sheet.id for voice in sight.all(Voice) if voice.present and (sheet := voice.plays(sheets))]
    return playing or [sheet.id for sheet in sheets if of_the_party(sheet) and not sheet.veiled]


def rolls_to_ask(sight: Sight) -> list[tuple[RollPlan, dict[str, Any]]]:
    """The open scene's. One whose jauge is not set out yet waits for it."""
    table = Overlay(sight.documents)
    plans = SceneStakes.of(table, open_scene_id(table)).rolls
    if not plans:
        return []
    gauges: dict[str, str | None] = {"": None, **{name_key(gauge.name): gauge.id for gauge in sight.all(Gauge)}}
    ask = {"action": "sixieme.ask", "characters": party(sight)}
    return [
        (plan, ask | plan.model_dump(mode="json", exclude={"for_gauge"}) | {"gauge": gauges[name_key(plan.for_gauge)]})
        for plan in plans
        if name_key(plan.for_gauge) in gauges
    ]


def roll_ranked(sight: Sight, rank: str) -> tuple[RollPlan, dict[str, Any]]:
    by_rank = {str(place): each for place, each in enumerate(rolls_to_ask(sight))}
    if rank not in by_rank:
        raise NotFound("table.error.gone")
    return by_rank[rank]
