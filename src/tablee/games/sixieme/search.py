"""What the search box finds in Sixième Monde. It has no catalogue but what the table writes."""

from collections.abc import Iterator
from typing import Any

from tablee.games.sixieme.rules.character.sheet import Artefact, Character
from tablee.games.sixieme.rules.grid import GRID, Category, Competence
from tablee.games.sixieme.rules.scene.gauges import Gauge
from tablee.games.sixieme.rules.settings import Rules
from tablee.games.sixieme.screens.pending import calls_for
from tablee.locales import Text, msg
from tablee.plugin.search_index import SCENE, SHEET, Article, Place, SearchIndex
from tablee.table.views.sight import Sight

_PLACES: dict[str, Place | None] = {
    **{a: Place(f"game/{a}") for a in ("character", "create", "ask", "price", "artefact", "evening", "gauge")},
    **dict.fromkeys(("move", "amend", "erase", "use", "pass"), Place(page="kit")),
    **dict.fromkeys(("arrive", "floor", "fill", "lift"), SCENE),
    **dict.fromkeys(("place", "activate", "commit", "release", "withdraw", "spend", "suffer")),
    "ready_made": Place("menu"),
    "write": Place("game/write?character={character}"),
    "test": SHEET,
    "buy": Place(page="buy"),
    "forgo": Place(page="buy"),
    "give": Place(page="give"),
    "grant": Place("game/pouvoir"),
    "foe": Place("game/foes"),
}


def _rules(sight: Sight) -> Rules:
    assert isinstance(sight.settings, Rules)
    return sight.settings


def _rolls(sight: Sight, sheet: Character) -> Iterator[tuple[Text, dict[str, Any]]]:
    """An addon's name finds its compétence. As on the sheet, it answers the conteur's request if it can."""
    for competence in Competence:
        if competence not in GRID[Category.ACOLYTES] or sheet.acolyte(competence):
            label = sheet.label(competence, _rules(sight))
            addons = tuple(addon.name for addon in sheet.addons if addon.competence is competence)
            name = msg("sixieme.index.cell", competence=label, addons=addons) if addons else label
            calls = [{"call": call.id} for call in calls_for(sight, sheet) if call.allows(sheet, competence)]
            yield name, {"action": "sixieme.test", "competence": competence.value, **(calls[0] if calls else {})}


def _figure(field: str, value: int | Text) -> Text:
    return msg("table.labelled", label=msg(f"sixieme.field.{field}"), value=value)


def _articles(sight: Sight) -> Iterator[Article]:
    for each in sight.in_play:
        if isinstance(each, Artefact):
            bearer = sight.documents.get(each.bearer or "")
            figures = (_figure("value", each.value), *([_figure("bearer", bearer.title)] if bearer else ()))
            yield Article(each.id, each.name, msg("sixieme.field.artefact"), figures=figures)
        elif isinstance(each, Gauge):
            figures = (
                _figure("points", each.points),
                *([_figure("objective", each.objective)] if each.objective else ()),
            )
            yield Article(each.id, each.name, msg("sixieme.field.gauge"), figures=figures, place=SCENE)
        elif isinstance(each, Character):
            for number, truc in enumerate(each.trucs):
                life = msg("sixieme.field.permanent") if truc.permanent else _figure("uses", truc.uses)
                figures = (_figure("value", truc.value), life, _figure("bearer", each.name))
                yield Article(f"{each.id}.{number}", truc.name, msg("sixieme.field.truc"), figures=figures)


def _spelt(sheet: Character | None, field: str, key: str) -> Text:
    """A thing's key is its bearer, shelf, name and cell. An artefact's ends in its id."""
    parts = key.split(":")
    if len(parts) == 2:
        return msg("sixieme.field.artefact")
    return msg("sixieme.index.new") if (field, key) == ("aim", "new") else ":".join(parts[2:-1]) or key


INDEX = SearchIndex(_PLACES, ("test",), _rolls, _articles, _spelt, answers="call")
