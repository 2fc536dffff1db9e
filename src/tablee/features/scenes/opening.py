"""Put a prepared scene on every screen, or go back to improvising."""

from typing import Annotated, ClassVar, Self

from pydantic.json_schema import SkipJsonSchema

from tablee.engine.actions import Action, Rolling
from tablee.engine.model import Bookkeeping, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.engine.presence import announce, open_scene_id
from tablee.engine.staging import Company, PreparedScene
from tablee.errors import Conflict
from tablee.features.scenes.changing import change_scene
from tablee.table.state.games import game_of
from tablee.table.state.handouts import Showing

SceneName = Annotated[str, Reference(PreparedScene.kind)]


class ChangingScene(Action, domain="staging"):
    gm_only: ClassVar[bool] = True
    in_menu = False
    minds_the_game = True

    def awaits(self, other: Action) -> bool:
        """A game's action that waits may rest on the fight or the cast that would be put away."""
        return "." in other.action or isinstance(other, ChangingScene)


class OpenScene(ChangingScene, Rolling):
    """Put a scene on stage, as it was prepared or as it was left. With `fight`, start its fight too.

    On the scene that is already open, it brings what has been prepared since.
    """

    action = "open_scene"

    scene: SceneName
    fight: bool = False
    entry: Annotated[SkipJsonSchema[int], Bookkeeping()] = 0
    """Pages remember the entry that showed them."""

    def as_entry(self, seq: int) -> Self:
        return self.edited(entry=seq)

    def _fight(self, play: Play) -> Action | None:
        starters = game_of(play).staging.starters(play, Company.on_stage(play, self.scene)) if self.fight else ()
        return next((each.action.edited(force=self.force) for each in starters if each.on_opening), None)

    def run(self, play: Play) -> None:
        scene = play.get(PreparedScene, self.scene)
        tell(play, Role.TITLE, "staging.opened", name=scene.name)
        opened = change_scene(play, scene)
        announce(play, opened.entered, Role.CHANGE)
        pages = [page for page in opened.pages if not page.showing_to(None)]
        for page in pages:
            play.change(page, lambda now: now.edited(shown=(Showing(seat=None, entry=self.entry),)))
        if pages:
            # Their titles stay out of the journal, which players go on reading once a page is taken back.
            tell(play, Role.CHANGE, "staging.handed_out", count=len(pages))
        if fight := self._fight(play):
            fight.run(play)

    def on_close(self, play: Play) -> None:
        if fight := self._fight(play):
            fight.on_close(play)


class Improvise(ChangingScene):
    """Leave the prepared scene for the improvised one, as it was left."""

    action = "improvise"

    def run(self, play: Play) -> None:
        if not open_scene_id(play):
            raise Conflict("staging.error.already_improvising")
        tell(play, Role.TITLE, "staging.improvised")
        announce(play, change_scene(play, None).entered, Role.CHANGE)
