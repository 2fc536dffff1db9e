"""PNJs as the rows of a spreadsheet."""

from tablee.engine.foe_rows import FoeRows
from tablee.engine.play import Play
from tablee.games.sixieme.rules.scene.foes import Figures, Foe
from tablee.games.sixieme.rules.settings import Rules


def _sketch(play: Play, name: str, figures: Figures) -> Foe:
    return figures.foe(name, play.get(Rules, "settings"))


FOE_ROWS = FoeRows(
    Foe,
    Figures,
    _sketch,
    decides={"niveau": ("life", "full_life", "threshold")},
    usual=("niveau", "life", "threshold", "pouvoir"),
    gauges=(("life", "full_life"),),
)
