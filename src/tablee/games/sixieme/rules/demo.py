"""The starter adventure's first scene, under way, and its characters for any table."""

from tablee.engine.actions import Action
from tablee.engine.documents import Presence
from tablee.engine.model import Term
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.engine.presence import open_scene_id
from tablee.games.sixieme.rules.character.items import Item
from tablee.games.sixieme.rules.character.sheet import Artefact, Character
from tablee.games.sixieme.rules.rolls.calls import AskRoll, Terms
from tablee.games.sixieme.rules.rolls.pot import Pot
from tablee.games.sixieme.rules.scene.staging import SceneStakes
from tablee.locales import Language, msg

_POT = 5
"""Left by the échecs of earlier scenes."""


class Tongue(Term, prefix="sixieme.tongue"):
    FR = "fr"
    EN = "en"


class ReadyMade(Action):
    """Offer the three sample characters to this table's players."""

    action = "sixieme.ready_made"
    gm_only = True
    in_menu = False

    language: Tongue = Tongue.FR

    def run(self, play: Play) -> None:
        from tablee.games.sixieme.ready_made import ready_made  # It needs these rules.

        party = list(ready_made("fr" if self.language is Tongue.FR else "en"))
        names = tuple(sheet.name for sheet, _ in party)
        if any(sheet.name in names for sheet in play.all(Character)):
            play.forbid(msg("sixieme.error.already_offered"))
        for sheet, pitch in party:
            copy = play.add(sheet.edited(id="", presence=Presence.ON_STAGE, hidden=False, fresh=True))
            play.add(pitch.edited(id=pitch.id.replace(sheet.id, copy.id), of=copy.id))
        tell(play, Role.TITLE, "table.introduced", names=names, count=len(names))


def demo(play: Play, language: Language) -> None:
    capucine, _, zephyr = play.all(Character)
    watch = next(item for item in play.all(Item) if item.artefact)
    play.add(Artefact(name=watch.name, value=watch.value, bearer=zephyr.id))
    stakes = SceneStakes.of(play, open_scene_id(play))
    boarding, suspicion = (plan.gauge() for plan in stakes.gauges)
    boarding = play.add(boarding.moved(capucine, 2))
    play.add(suspicion)
    # A roll is waiting and the pot has dice, so that the first tap shows the game even with nobody seated.
    play.change(Pot(), lambda pot: pot.edited(dice=_POT))
    bluff = {name: getattr(stakes.rolls[0], name) for name in Terms.model_fields}
    AskRoll(characters=(zephyr.id,), gauge=boarding.id, **bluff).run(play)
