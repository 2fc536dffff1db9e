"""NPCs as the rows of a spreadsheet."""

from tablee.engine.foe_rows import FoeRows
from tablee.engine.play import Play
from tablee.games.scholar.rules.character.foes import Figures
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.on_sheets import supplied


def _sketch(play: Play, name: str, figures: Figures) -> Character:
    return figures.sheet_at(play, name)


def _fitted(play: Play, sheet: Character) -> Character:
    return supplied(sheet, play)


FOE_ROWS = FoeRows(
    Character,
    Figures,
    _sketch,
    decides={
        "score": ("caracs",),
        "training": ("skills", "drill"),
        "weapon": ("weapons", "skills", "inventions"),
        "armour": ("armours",),
    },
    usual=("score", "training", "weapon", "armour", "scale", "power", "horror", "caracs"),
    fitted=_fitted,
)
