"""What a game tells the search box: where each action is done, what can be rolled, and what can be looked up."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tablee.engine.documents import Sheet
from tablee.engine.game import Game
from tablee.locales import Text
from tablee.plugin import plugin_of
from tablee.table.views.sight import Sight


@dataclass(frozen=True)
class Place:
    """A dialog, a page or a tab; with none of them, the sheet. `{character}` in a dialog is the sheet on screen."""

    dialog: str = ""
    page: str = ""
    tab: str = ""


SHEET = Place()
SCENE = Place(tab="scene")


@dataclass(frozen=True)
class Article:
    """An entry of a catalogue."""

    id: str
    title: Text
    shelf: Text
    description: Text = ""
    figures: tuple[Text, ...] = ()
    place: Place | None = None
    """Where to get it or change it."""


@dataclass(frozen=True)
class SearchIndex:
    places: Mapping[str, Place | None]
    """By action, without the game's prefix. None is a step of another action, which cannot be started by itself."""
    repeatable: tuple[str, ...]
    """The rolls worth pinning, whose odds are quick to work out."""
    rolls: Callable[[Sight, Any], Iterable[tuple[Text, dict[str, Any]]]]
    """A sheet's plain tests, each with its name."""
    articles: Callable[[Sight], Iterable[Article]]
    spelt: Callable[[Any, str, str], Text] = lambda sheet, field, key: key
    """The words for a key held in a roll's text field, given the roller's sheet."""
    answers: str = ""
    """The field by which a roll names the request that it answers."""

    def for_keeps(self, roll: Mapping[str, Any]) -> dict[str, Any]:
        """A favourite outlives any request."""
        return {name: value for name, value in roll.items() if name != self.answers}

    def place_of(self, action: str, sheet: Sheet | None) -> Place | None:
        """An action with no screen of its own has the generic form."""
        place = self.places.get(action.partition(".")[2] or action, Place(f"action/{action}"))
        if place and "{character}" in place.dialog:
            return Place(place.dialog.format(character=sheet.id)) if sheet else None
        return place


def index_of(game: Game) -> SearchIndex:
    return plugin_of(game).search()
