"""Localisation, damage and armour ("Les dégâts", "Armures et protections")."""

from dataclasses import dataclass, replace

from tablee.engine.documents import GM, Audience, SeatId
from tablee.engine.model import Term
from tablee.engine.modifiers import Modifier, settle
from tablee.engine.narration import tell
from tablee.engine.notes import Note, Part, Role, Spot, shown, total
from tablee.engine.play import Play
from tablee.games.scholar.rules.catalogue import Location, label
from tablee.games.scholar.rules.character.conditions import Severity, Wound, wound_threshold
from tablee.games.scholar.rules.character.sheet import Character
from tablee.locales import msg

MARGIN_PER_STEP = 3
_TRUNK = {4: Location.ABDOMEN, 5: Location.CHEST, 6: Location.HEAD}


class Intent(Term, prefix="scholar.intent"):
    """What an attacker does with their margin."""

    HARM = "harm"
    SPARE = "spare"
    HEAD = "head"
    CHEST = "chest"
    ABDOMEN = "abdomen"
    LIMB = "limb"


_WANTED = {Intent.HEAD: 6, Intent.CHEST: 5, Intent.ABDOMEN: 4}


@dataclass(frozen=True)
class Blow:
    """What is added to the two damage dice, and who rolls them."""

    bonuses: tuple[Modifier, ...]
    by: SeatId = GM
    audience: Audience = None
    piercing: int = 0
    intent: Intent = Intent.HARM
    stuns: bool = False
    at: Location | None = None
    """Where it lands whatever the location die, which still counts in the damage."""
    repeated: bool = False
    """One of several hits: its card shows their wounds first, and folds their dice."""

    @property
    def bare(self) -> "Blow":
        """Its numbers alone, so that equal blows share their odds."""
        flat = Modifier("", sum(bonus.value for bonus in self.bonuses))
        dice = (Modifier("", die=bonus.die) for bonus in self.bonuses if bonus.die)
        return replace(self, bonuses=(flat, *dice), by=GM, audience=None, repeated=False)


@dataclass(frozen=True)
class Body:
    constitution: int
    armour: tuple[tuple[Location, int], ...]
    audience: Audience = None
    endurance: int = 0

    @classmethod
    def of(cls, character: Character, *, armoured: bool = True) -> "Body":
        armour = tuple((location, armoured * character.protection(location)) for location in Location)
        return cls(character.toughness, armour, character.audience, character.under("endurance_surhumaine"))

    @classmethod
    def evenly_armoured(cls, constitution: int, armour: int) -> "Body":
        return cls(constitution, tuple((location, armour) for location in Location))


def wound_level(damage: int, constitution: int) -> Severity | None:
    reached = [severity for severity in Severity if damage >= wound_threshold(severity, constitution)]
    return reached[-1] if reached else None


def which_limb(play: Play, by: SeatId, audience: Audience) -> Location:
    (face,) = play.roll(msg("scholar.die.limb"), 6, by=by)
    limb = Location.ARM if face <= 3 else Location.LEG
    play.say(Note(msg("scholar.damage.limb", face=face, limb=limb.label), audience=audience, dice=shown(6, [face])))
    return limb


def roll_damage(
    play: Play, blow: Blow, body: Body, steps: int, *, located: bool = True
) -> tuple[Severity | None, int, Location]:
    """The wound, the location die as moved, and where that is. Each step of margin moves a die by one."""
    aimed, force = play.roll(msg("scholar.die.damage"), 6, 2, by=blow.by)
    armour = {location: max(0, points - blow.piercing) for location, points in body.armour}
    reach = range(max(1, aimed - steps), min(6, aimed + steps) + 1)
    limb = Location.LIMB
    if armour[Location.ARM] == armour[Location.LEG]:
        armour[limb] = armour[Location.ARM]
    elif reach[0] not in _TRUNK and not blow.at:
        # That this die is needed at all tells of the armour, so it is as secret as the sheet.
        limb = which_limb(play, blow.by if body.audience is None else GM, body.audience)

    def pushed(spot: int) -> int:
        left = steps - abs(spot - aimed)
        return -min(left, force - 1) if blow.intent is Intent.SPARE else left

    def appeal(spot: int) -> tuple[int, int, int]:
        harm = spot + pushed(spot) - armour[_TRUNK.get(spot, limb)]
        off = max(0, spot - 3) if blow.intent is Intent.LIMB else abs(spot - _WANTED.get(blow.intent, spot))
        return -off, -harm if blow.intent is Intent.SPARE else harm, -abs(spot - aimed)

    spot = max(reach, key=appeal)
    location = blow.at or _TRUNK.get(spot, limb)
    parts = [Part(msg("scholar.damage.location_die"), aimed), Part(msg("scholar.damage.damage_die"), force)]
    if spot != aimed:
        parts.append(Part(msg("scholar.damage.moved"), spot - aimed))
    if pushed(spot):
        parts.append(Part(msg("scholar.damage.margin"), pushed(spot)))
    bonuses, bonus_dice = settle(play, blow.bonuses, blow.by)
    net = total([*parts, *bonuses])
    dealt = (
        msg("scholar.damage.dealt", damage=net, location=location.told.label)
        if located
        else msg("scholar.damage.total", damage=net)
    )
    dice, featured = shown(6, (aimed, force)) + bonus_dice, None if blow.repeated else Spot.THROW
    play.say(Note(dealt, audience=blow.audience, dice=dice, parts=(*parts, *bonuses), spot=featured))
    for what, points in (
        (msg("scholar.damage.armour"), armour[location]),
        (label("effect", "endurance_surhumaine"), body.endurance),
    ):
        if points:
            tell(
                play,
                Role.DETAIL,
                "scholar.damage.absorbed",
                what=what,
                raw=net,
                armour=points,
                net=net - points,
                to=body.audience,
            )
            net -= points
    severity = wound_level(net, body.constitution)
    band = msg(
        "scholar.damage.band" if severity else "scholar.damage.under",
        damage=net,
        constitution=body.constitution,
        wound=(severity or Severity.SUPERFICIAL).label,
        threshold=wound_threshold(severity or Severity.SUPERFICIAL, body.constitution),
    )
    if located:
        play.say(Note(band, audience=body.audience))
    return severity, spot, location


def deal_damage(play: Play, blow: Blow, body: Body, steps: int) -> Wound | None:
    return place_hit(play, blow, body, steps)[0]


def place_hit(play: Play, blow: Blow, body: Body, steps: int) -> tuple[Wound | None, Location]:
    """A hit lands somewhere even when it makes no wound."""
    severity, _, location = roll_damage(play, blow, body, steps)
    return Wound(severity=severity, location=location) if severity else None, location
