"""Which page of the manual each screen links to."""

from tablee.engine.game import Game
from tablee.features.manual.book import folders

_SCREENS = {
    "prepare": "library npc new-scene scenes write picture pictures random-table import export",
    "invite": "invite access assign deputy discord television join",
    "fight": "trial",
    "explore": "new-map",
    "keep": "files manage memory recap print backups",
}
_PAGES = {screen: page for page, screens in _SCREENS.items() for screen in screens.split()}


def of_game(game: Game) -> str:
    return f"/manual/{game.key}" if game.key in folders() else "/manual/play"


def about(path: str, game: Game | None) -> str:
    """The address of the page about the screen or dialog at this path."""
    steps = path.split("/")
    if game and "game" in steps:
        return of_game(game)
    if page := next((_PAGES[step] for step in steps if step in _PAGES), None):
        return f"/manual/{page}"
    return "/manual/play" if game or "odds" in steps else "/manual"
