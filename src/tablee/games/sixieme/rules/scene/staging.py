"""A prepared scene has no fight to start: it sets out its jauges, and the PNJs who lay in wait."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action
from tablee.engine.documents import GM_ONLY, Document, Someone
from tablee.engine.maps.looking import look_around
from tablee.engine.model import Line, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Finder, Play
from tablee.engine.presence import announce, open_scene_id
from tablee.engine.staging import Company, PreparedScene, S, ScenePart, Staging, Starter
from tablee.errors import Conflict
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.on_change import drop_rolls, gauge_goes
from tablee.games.sixieme.rules.rolls.calls import Call, Terms
from tablee.games.sixieme.rules.scene.foes import Foe
from tablee.games.sixieme.rules.scene.gauges import Gauge, GaugePlan
from tablee.locales import msg
from tablee.names import name_key

MOST_PLANNED = 20


class RollPlan(Terms):
    for_gauge: Line = ""
    """The name of a jauge, which may not be set out yet."""


class SceneStakes(ScenePart, domain="sixieme"):
    kind = "scene_stakes"

    gauges: Annotated[tuple[GaugePlan, ...], Field(max_length=MOST_PLANNED)] = ()
    rolls: Annotated[tuple[RollPlan, ...], Field(max_length=MOST_PLANNED)] = ()


def _yet_to_set_out(table: Finder, company: Company) -> tuple[list[GaugePlan], list[Someone]]:
    out = {name_key(gauge.name) for gauge in table.all(Gauge)}
    plans = [plan for plan in SceneStakes.of(table, company.scene).gauges if name_key(plan.name) not in out]
    scene = table.find(PreparedScene, company.scene)
    return plans, [who for who in company.cast if who.hidden and scene and who.id in scene.waiting]


def _tell_prepared(play: Play, scene: str) -> None:
    tell(play, Role.TITLE, "staging.prepared", name=play.get(PreparedScene, scene).name, to=GM_ONLY)


class PlanGauge(GaugePlan, Action):
    """Prepare a jauge for a scene. It replaces one of the same name."""

    action = "sixieme.plan_gauge"
    gm_only = True
    in_menu = False

    scene: Annotated[str, Reference("prepared_scene")]

    def run(self, play: Play) -> None:
        self.gauge()  # A palier past the objectif is refused now, not in the middle of the evening.
        plan = GaugePlan(**{name: getattr(self, name) for name in GaugePlan.model_fields})
        part = SceneStakes.of(play, self.scene)
        by_name = {name_key(each.name): each for each in (*part.gauges, plan)}
        play.add(part.edited(gauges=tuple(by_name.values())))
        _tell_prepared(play, self.scene)


class PlanRoll(RollPlan, Action):
    """Prepare a roll to ask for in a scene, with its seuil."""

    action = "sixieme.plan_roll"
    gm_only = True
    in_menu = False

    scene: Annotated[str, Reference("prepared_scene")]

    def run(self, play: Play) -> None:
        plan = RollPlan(**{name: getattr(self, name) for name in RollPlan.model_fields})
        part = SceneStakes.of(play, self.scene)
        play.add(part.edited(rolls=(*part.rolls, plan)))
        _tell_prepared(play, self.scene)


class SetOut(Action):
    """Set out the open scene's jauges, and show the PNJs who lay in wait."""

    action = "sixieme.set_out"
    gm_only = True
    in_menu = False

    def run(self, play: Play) -> None:
        plans, waiting = _yet_to_set_out(play, Company.on_stage(play, open_scene_id(play)))
        if not (plans or waiting):
            raise Conflict("sixieme.error.nothing_to_set_out")
        for plan in plans:
            plan.set_out(play)
        for who in waiting:
            play.change(who, lambda now: now.edited(hidden=False))
        look_around(play)
        announce(play, [play.get(Someone, who.id) for who in waiting])


class SixiemeStaging(Staging):
    part = SceneStakes

    def starters(self, table: Finder, company: Company) -> Sequence[Starter]:
        plans, waiting = _yet_to_set_out(table, company)
        label = msg("sixieme.staging.gauges" if plans else "sixieme.staging.foes")
        return [Starter(label, SetOut())] if plans or waiting else []

    def put_aside(self, play: Play) -> Sequence[Document]:
        unplayed = {sheet.id for sheet in play.all(Character) if sheet.offered}
        for call in play.all(Call):
            if unplayed.issuperset(call.waiting):
                play.remove(call)
        gauges = [gauge for gauge in play.all(Gauge) if not gauge.lasting]
        for gauge in gauges:
            gauge_goes(play, gauge)
        return gauges

    def leave(self, play: Play, who: Someone) -> None:
        if isinstance(who, Character):
            drop_rolls(play, who)

    def fresh(self, who: S) -> S:
        if isinstance(who, Foe):
            return who.edited(life=who.full_life, grosses_merdes=())
        return who.edited(grosses_merdes=())
