"""A mount as a character, so that it can fight and be hurt ("Monture", "Monture fantastique")."""

from tablee.engine.actions import Action, Actor
from tablee.engine.model import Line, Name
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.catalogue import GEAR, GearKey, label
from tablee.games.scholar.rules.character.conditions import Effect, Severity, Vitality, Wound
from tablee.games.scholar.rules.character.foes import Figures
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Inventions
from tablee.games.scholar.rules.equipment.belongings import MountTrait
from tablee.games.scholar.rules.fights.damage import Blow, roll_damage
from tablee.games.scholar.rules.health.wounds import reel, suffer, wound_label
from tablee.games.scholar.rules.travel.vehicles import (
    Vehicle,
    damage_vehicle,
    keep_on_track,
    mount_of,
    mount_sheet,
    swift,
)
from tablee.names import name_key


def _give_sheet(play: Play, rider: Character, mount: Vehicle) -> Character:
    sheet = Figures(constitution=mount.constitution, scale=mount.scale, power=0).sheet(mount.name, Inventions())
    if MountTrait.SEASONED in rider.mount_traits:
        sheet = sheet.affected(Effect(source="seasoned"))
    gait = {"stride": swift(mount.speed, rider), "stride_die": mount.speed_die, "drill": 0}
    link = mount.origin or (mount.id,)
    return play.add(sheet.edited(owner=rider.owner, hidden=rider.hidden, stands_for=link, **gait))


def _take_over_dents(play: Play, sheet: Character, mount: Vehicle) -> None:
    """Those that were pencilled on the track, or stored there, become wounds that can heal."""
    if not mount.dents:
        return
    wounds = tuple(Wound(severity=dent.severity) for dent in mount.dents)
    if mount.dead:
        fallen = Vitality.DEAD
    elif mount.stranded:
        fallen = Vitality.UNCONSCIOUS
    else:
        fallen = None

    def wounded(now: Character) -> Character:
        vitality = fallen if fallen and now.vitality is not Vitality.DEAD else now.vitality
        return now.edited(wounds=(now.wounds + wounds)[:200], vitality=vitality)

    play.change(sheet, wounded)
    play.change(mount, lambda now: now.edited(dents=()))


def damage_ride(play: Play, rider: str, vehicle: Vehicle, blow: Blow, steps: int = 0) -> Severity | None:
    """A mount gets a sheet with its first wound, to bleed, heal and be treated as anyone is."""
    if not vehicle.alive:
        return damage_vehicle(play, vehicle, blow, steps)
    severity, _, location = roll_damage(play, blow, vehicle.body, steps, located=True)
    if severity is None:
        tell(play, Role.CHANGE, "scholar.vehicle.unscathed", name=vehicle.name)
        return None
    mount, wound = play.get(Vehicle, vehicle.id), Wound(severity=severity, location=location)
    sheet = mount_sheet(mount, play.every(Character)) or _give_sheet(play, play.get(Character, rider), mount)
    _take_over_dents(play, sheet, mount)
    tell(play, Role.CHANGE, "scholar.wound.takes", name=mount.name, wounds=wound_label(wound))
    if suffer(play, sheet, wound):
        reel(play, sheet)
    keep_on_track(play, play.get(Vehicle, mount.id))
    return severity


class CallMount(Action):
    """Give a mount a sheet, so that it can fight and be hurt. `belonging` is its id, among several of its kind."""

    action = "scholar.mount"
    in_menu = False

    character: Actor
    item: GearKey
    name: Name
    belonging: Line = ""

    def run(self, play: Play) -> None:
        rider = play.get(Character, self.character)
        owned = [each for each in rider.gear if each.item == self.item and self.belonging in ("", each.id)]
        if not (owned and GEAR[self.item].mount):
            raise BadInput("scholar.gift.lacks", name=rider.name, what=label("gear", self.item))
        sheets = [
            sheet
            for sheet in play.every(Character)
            if sheet.owner == rider.owner and (sheet.listed or sheet.stands_for)
        ]
        links = {sheet.stands_for for sheet in sheets}
        item = next((each for each in owned if (rider.id, each.id, each.item) not in links), None)
        if item is None or any(name_key(sheet.name) == name_key(self.name) for sheet in sheets):
            raise Conflict("scholar.mount.has_sheet")
        origin = (rider.id, item.id, item.item)
        sheet = _give_sheet(play, rider, Vehicle(name=self.name, origin=origin, **dict(mount_of(rider, item))))
        for ridden in (each for each in play.all(Vehicle) if each.origin == origin):
            _take_over_dents(play, sheet, ridden)
        tell(play, Role.TITLE, "table.introduced", to=sheet.witnesses, names=(sheet.name,), count=1)
