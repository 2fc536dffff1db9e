"""What the templates of Sixième Monde need worked out. It reads only what the seat may see."""

from tablee.engine.documents import Document
from tablee.errors import NotFound
from tablee.games.sixieme.rules.character.artefacts import player_of
from tablee.games.sixieme.rules.character.belongings import ASSETS, BOOSTS, ILLS, Held, pick
from tablee.games.sixieme.rules.character.items import Traits
from tablee.games.sixieme.rules.character.scores import MOST_FROM_TRUCS
from tablee.games.sixieme.rules.character.sheet import ADDONS_PER_CELL, Character
from tablee.games.sixieme.rules.character.sheet_actions import price_to_move
from tablee.games.sixieme.rules.grid import GRID, Competence, Niveau
from tablee.games.sixieme.rules.outcomes.powas import Powa
from tablee.games.sixieme.rules.outcomes.prices import IMPROVE, WEAR, WORSEN, healing
from tablee.games.sixieme.rules.rolls.pot import dice_for_arrival
from tablee.games.sixieme.rules.rolls.shortcuts import headline, is_offensive, needs_a_counter, shortcuts_of
from tablee.games.sixieme.rules.scene.floor import Voice
from tablee.games.sixieme.rules.scene.foes import Foe, standing
from tablee.games.sixieme.rules.scene.gauges import Gauge, Unit, duration, halved
from tablee.games.sixieme.rules.settings import FROM_THE_BOOK, Mode
from tablee.games.sixieme.screens import payments, prepared, rows, tiles
from tablee.games.sixieme.screens.intents import answering, combo_fields, intent
from tablee.games.sixieme.screens.pending import (
    advice,
    awaits_the_gm,
    calls_for,
    requests,
    result_picked,
    results,
    suggested,
)
from tablee.games.sixieme.screens.splits import blows, blows_at, buying, falls_short, spending, stock, suffering
from tablee.locales import Text, msg
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Screen

__all__ = [
    "ADDONS_PER_CELL",
    "ASSETS",
    "BOOSTS",
    "FROM_THE_BOOK",
    "GRID",
    "ILLS",
    "IMPROVE",
    "MOST_FROM_TRUCS",
    "WEAR",
    "WORSEN",
    "Competence",
    "Mode",
    "Niveau",
    "Powa",
    "Traits",
    "Unit",
    "advice",
    "answering",
    "awaits_the_gm",
    "blows",
    "blows_at",
    "buying",
    "calls_for",
    "combo_fields",
    "dice_for_arrival",
    "duration",
    "falls_short",
    "halved",
    "headline",
    "healing",
    "intent",
    "is_offensive",
    "needs_a_counter",
    "payments",
    "player_of",
    "prepared",
    "price_to_move",
    "requests",
    "result_picked",
    "results",
    "rows",
    "shortcuts_of",
    "spending",
    "standing",
    "stock",
    "suffering",
    "suggested",
    "tiles",
]


def voices(sight: Sight) -> list[Voice]:
    """The players, the one silent longest first."""
    found = (each for each in sight.all(Voice) if each.seat in sight.seats)
    return sorted(found, key=lambda voice: voice.turn)


def speaker(sight: Sight) -> Voice | None:
    return next((voice for voice in reversed(voices(sight)) if voice.turn), None)


def floor_note(sight: Sight, voice: Voice) -> Text:
    speaking = speaker(sight)
    if not voice.present:
        return msg("sixieme.screen.absent")
    if voice == speaking:
        return msg("sixieme.screen.speaking")
    if speaking and voice.turn == min(each.turn for each in voices(sight) if each.present):
        return msg("sixieme.screen.silent")
    return ""


def in_play(sight: Sight) -> list[Character]:
    """One character for each player who is here."""
    sheets = stock(sight).sheets
    playing = {sheet.id for voice in voices(sight) if voice.present and (sheet := voice.plays(sheets))}
    return [sheet for sheet in sheets if sheet.id in playing]


def has_the_floor(sight: Sight) -> list[str]:
    """The id of the character that the speaker plays, if any."""
    voice = speaker(sight)
    return [sheet.id for sheet in in_play(sight) if voice and sheet.owner == voice.seat]


def benched(sight: Sight, sheet: Character) -> bool:
    voice = next((voice for voice in voices(sight) if voice.seat == sheet.owner), None)
    playing = voice.plays(stock(sight).sheets) if voice else None
    return playing is not None and playing.id != sheet.id


def unfinished(sight: Sight) -> list[Gauge]:
    """The jauges that réussites can still fill or hasten."""
    return [each for each in sight.all(Gauge) if each.room or each.seconds]


def attackers(sight: Sight) -> list[Foe]:
    return [foe for foe in sight.all(Foe) if foe.life]


def rolls_freely(screen: Screen) -> bool:
    """The grid is on screen, and no asked roll sets its stakes."""
    sheet = screen.sheet
    return isinstance(sheet, Character) and not (screen.page or sheet.unplaced or calls_for(screen.sight, sheet))


def named_in(sight: Sight, query: dict[str, str], kind: str, parameter: str | None = None) -> Document:
    """The document that a dialog was opened on."""
    document = sight.documents.get(query.get(parameter or kind, ""))
    if document is None or document.kind != kind:
        raise NotFound("table.error.gone")
    return document


def sheet_in(sight: Sight, query: dict[str, str]) -> Character:
    sheet = named_in(sight, query, "character")
    assert isinstance(sheet, Character)
    return sheet


def held_in(sight: Sight, query: dict[str, str]) -> Held:
    sheet, known = sheet_in(sight, query), stock(sight)
    return pick(query.get("key", ""), known.own(sheet, ASSETS + ILLS), known.borrowable(sheet))
