"""What every action that strikes shares: its weapon, and whom it may put to a defence."""

from abc import abstractmethod

from tablee.engine.actions import Action
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.scholar.rules.catalogue import WEAPONS, label, spelt
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm, Carried
from tablee.locales import msg


def arm_named(play: Play, character: Character, typed: str | None) -> Arm:
    if not typed:
        return character.held
    if arm := character.weapon_named(typed):
        return arm
    key = spelt(typed, ((key, label("weapon", key)) for key in WEAPONS))
    if key is None:
        raise BadInput("scholar.attack.not_carried", name=character.name, weapon=typed)
    play.forbid(msg("scholar.attack.not_carried", name=character.name, weapon=label("weapon", key)))
    return character.arm(Carried(weapon=key))


class Striking(Action):
    """It may put a defence to someone. Two at once on one person would count the same tour twice."""

    @property
    @abstractmethod
    def involved(self) -> frozenset[str]:
        """The ids of those who strike or may have to defend."""

    def awaits(self, other: Action) -> bool:
        return bool(self.involved & involved(other))


def involved(action: Action) -> frozenset[str]:
    return action.involved if isinstance(action, Striking) else frozenset()
