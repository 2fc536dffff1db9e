"""The adventure that comes with a game. Its demo is a new table at which that adventure's first scene is open."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from tablee.engine.documents import Sheet
from tablee.engine.game import Game
from tablee.engine.indexed import Indexed
from tablee.engine.play import Play
from tablee.engine.presence import bring_on
from tablee.engine.staging import PreparedScene
from tablee.features.exchange.adventures.arrival import Adventure
from tablee.features.exchange.adventures.contents import is_ready_made
from tablee.features.exchange.adventures.reading import read_adventure
from tablee.features.scenes.changing import change_scene
from tablee.locales import Language
from tablee.plugin import installed
from tablee.table.files.bundles import open_bundle
from tablee.table.files.delivery import Preview
from tablee.table.state.handouts import Showing

FOLDER = "adventure"
"""Within a game's own."""
_WITH_THE_TABLE = Showing(seat=None, entry=1)


def starter_folder(game: str) -> Path:
    return next(plugin.folder for plugin in installed().games if plugin.key == game) / FOLDER


@cache
def starter(game: str, language: Language) -> Adventure:
    with open_bundle(source := starter_folder(game)) as bundle:
        return read_adventure(bundle, source, game, language=language, checking_pictures=False)


def _pictures(game: str) -> list[tuple[str, bytes]]:
    """Both languages have the same."""
    return list(starter(game, "fr").read_pictures())


def _demo(game: Game, play: Play, language: Language) -> None:
    plan = starter(game.key, language).plan_for(Indexed({}), game)
    Preview(plan.lines).check()
    plan.rule(play)
    for sheet in filter(is_ready_made, play.every(Sheet)):
        bring_on(play, sheet)
    for page in change_scene(play, play.all(PreparedScene)[0]).pages:
        play.add(page.edited(shown=(_WITH_THE_TABLE,)))
    game.demo(play, language)


def with_starter(game: Game, folder: Path) -> Game:
    """A game with no adventure in its folder keeps its own demo."""
    if not (folder / FOLDER).is_dir():
        return game
    return replace(game, demo=partial(_demo, game), demo_pictures=partial(_pictures, game.key))
