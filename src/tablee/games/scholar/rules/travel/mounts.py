"""A mount as a character, so that it can fight and be hurt ("Monture", "Monture fantastique")."""

from tablee.engine.actions import Action, Actor, introduce
from tablee.engine.model import Name
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.catalogue import GEAR, GearKey, label
from tablee.games.scholar.rules.character.conditions import Effect
from tablee.games.scholar.rules.character.foes import Figures
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import MountTrait
from tablee.games.scholar.rules.travel.vehicles import mount_of, swift


class CallMount(Action):
    """Give a mount a sheet, so that it can fight and be hurt."""

    action = "scholar.mount"
    in_menu = False

    character: Actor
    item: GearKey
    name: Name

    def run(self, play: Play) -> None:
        rider = play.get(Character, self.character)
        item = rider.item(self.item)
        if item is None or not GEAR[self.item].mount:
            raise BadInput("scholar.gift.lacks", name=rider.name, what=label("gear", self.item))
        if any(sheet.name == self.name and sheet.owner == rider.owner for sheet in play.all(Character)):
            raise Conflict("scholar.moved_on")
        ride = mount_of(rider, item)
        mount = Figures(constitution=ride.constitution, scale=ride.scale).sheet(self.name, rider.inventions)
        if MountTrait.SEASONED in rider.mount_traits:
            mount = mount.affected(Effect(source="seasoned"))
        gait = {"stride": swift(ride.speed, rider), "stride_die": ride.speed_die, "drill": 0}
        introduce(play, mount.edited(owner=rider.owner, hidden=rider.hidden, **gait), 1)
