"""NPCs as the rows of a spreadsheet."""

from tablee.engine.foe_rows import FoeRows
from tablee.engine.model import Model
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.lineage import tied
from tablee.games.ttgc.rules.character.quick_foe import Figures
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Container, Item
from tablee.games.ttgc.rules.character.table_content import Calling, Race, SkillId
from tablee.games.ttgc.rules.character.techniques import Technique


class _Belongings(Model, domain="ttgc.row"):
    techniques: tuple[Technique, ...] = ()
    learnt: tuple[SkillId, ...] = ()
    items: tuple[Item, ...] = ()
    containers: tuple[Container, ...] = ()


def _sketch(play: Play, name: str, figures: Figures) -> Character:
    return figures.sheet(name)


def _fitted(play: Play, sheet: Character) -> Character:
    """Its row names its race and its class, whatever it had before."""
    return tied(sheet.edited(race_id="", calling_id=""), (*play.every(Race), *play.every(Calling)))


FOE_ROWS = FoeRows(
    Character,
    Figures,
    _sketch,
    decides={
        "other_stats": ("stats",),
        "weapon": ("techniques",),
        "amount": ("techniques",),
        "reach": ("techniques",),
        "posture": ("default_posture",),
    },
    usual=("pv", "other_stats", "weapon", "amount", "reach", "actions", "elements", "posture", "stats"),
    gauges=(("pv", "max_pv"), ("pm", "max_pm")),
    more=_Belongings,
    fitted=_fitted,
)
