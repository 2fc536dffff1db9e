"""What a character owns, and what it is worth ("Équipement")."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, TypeVar

from pydantic import Field

from tablee.engine.model import Bookkeeping, Line, Model, OneOf, Term
from tablee.games.scholar.rules.catalogue import (
    ARMOURS,
    FITTINGS,
    GEAR,
    GOODS,
    INVENTED,
    WEAPONS,
    Armour,
    Count,
    FittingKey,
    Gear,
    GoodKey,
    Location,
    SkillKey,
    Weapon,
    WeaponKey,
    label,
)
from tablee.games.scholar.rules.character.row_ids import Row
from tablee.games.scholar.rules.custom.inventions import OwnArmour, OwnItem
from tablee.locales import Text, msg

T = TypeVar("T")

Quality = Annotated[int, Field(ge=-5, le=5)]
BURST_DICE = (3, 4, 6, 8, 10)


class Tech(Term, prefix="scholar.tech"):
    LASER = "laser"
    ION = "ion"
    FUSION = "fusion"
    STUN = "stun"
    CHAIN = "chain"


class Trait(Term, prefix="scholar.trait"):
    """Of an arme fétiche."""

    QUICK = "quick"
    FAR = "far"
    ACCURATE = "accurate"
    RAPID_FIRE = "rapid_fire"
    LOW_RECOIL = "low_recoil"
    LIGHT = "light"
    DEADLY = "deadly"
    ROOMY = "roomy"
    BARRELS = "barrels"
    RELIABLE = "reliable"
    BLESSED = "blessed"
    CURSED = "cursed"


class Enchantment(Term, prefix="scholar.enchantment"):
    FIRE = "fire"
    WATER = "water"
    AIR = "air"
    EARTH = "earth"
    LIFE = "life"
    DEATH = "death"


class MountTrait(Term, prefix="scholar.mount_trait"):
    WATCHFUL = "watchful"
    SWIFT = "swift"
    SEASONED = "seasoned"
    STURDY = "sturdy"
    FAITHFUL = "faithful"


def replaced(things: tuple[T, ...], old: T, *new: T) -> tuple[T, ...]:
    """With its first `old`, if any, giving way to `new`."""
    if old not in things:
        return things
    index = things.index(old)
    return things[:index] + new + things[index + 1 :]


def numbered(name: Text, number: int) -> Text:
    return name if number == 1 else msg("scholar.numbered", what=name, number=number)


def _cents(price: int, quality: int, extra: int = 0) -> int:
    """Each point of quality is 1 PE either way, down to half a PE."""
    return max(50, 100 * (price + quality + extra))


class Carried(Row):
    weapon: WeaponKey
    nickname: Line = ""
    quality: Quality = 0
    tech: Tech | None = None
    interfaced: bool = False
    traits: Annotated[tuple[Trait, ...], Field(max_length=12)] = ()
    enchantments: Annotated[tuple[Enchantment, ...], Field(max_length=6)] = ()

    @property
    def stem(self) -> str:
        return self.nickname or self.weapon

    @property
    def key(self) -> str:
        """Fists and claws are on no list, so they have no id."""
        return self.id or self.stem

    @property
    def label(self) -> Text:
        name = self.nickname or label("weapon", self.weapon)
        return msg("scholar.qualified", what=name, detail=self.tech.label) if self.tech else name


class Magazine(Model, domain="scholar"):
    """The state of one weapon."""

    weapon: Line
    """The id of a weapon on the same sheet."""
    spent: Annotated[int, Field(ge=-20, le=100_000)] = 0
    jam: Annotated[int, Field(ge=0, le=5)] = 0
    """Points of repair still needed."""
    stretched: bool = False
    """Barillets intarissables has served since the last reload."""

    @property
    def weapon_label(self) -> Text:
        stem = self.weapon.partition("#")[0]
        return label("weapon", stem) if stem in WEAPONS else stem


@dataclass(frozen=True)
class Arm:
    """A weapon as its bearer has it, with its options counted in."""

    carried: Carried
    stats: Weapon
    number: int = 1
    """Its place among the bearer's weapons of that name."""

    @property
    def key(self) -> str:
        return self.carried.key

    @property
    def label(self) -> Text:
        return numbered(self.carried.label, self.number)

    @property
    def cents(self) -> int:
        extras = int(self.carried.interfaced)
        if self.carried.tech is Tech.CHAIN:
            extras += 2
        return _cents(self.stats.price, self.carried.quality, extras)

    def has(self, trait: Trait) -> bool:
        return trait in self.carried.traits


@lru_cache(maxsize=1_024)
def fitted(carried: Carried, invented: Weapon | None, interface: bool) -> Arm:
    base = (invented or Weapon()) if carried.weapon == INVENTED else WEAPONS[carried.weapon]
    changes = {"accuracy": base.accuracy + carried.quality, "damage": base.damage}
    if Trait.QUICK in carried.traits:
        changes["initiative"] = base.initiative + 2
    if Trait.FAR in carried.traits:
        changes["reach"] = base.reach * 3 // 2
    if Trait.ACCURATE in carried.traits:
        changes["accuracy"] += 2
    if Trait.LIGHT in carried.traits:
        changes["strength"] = max(0, base.strength - 1)
    if Trait.DEADLY in carried.traits:
        changes["damage"] += 1
    if Trait.ROOMY in carried.traits and base.capacity:
        changes["capacity"] = base.capacity + 2
    if Trait.RAPID_FIRE in carried.traits:
        if base.cadence:
            changes["cadence"] = next((die for die in BURST_DICE if die > base.cadence), 12)
        elif base.shots:
            changes["shots"] = base.shots + 1
    if carried.interfaced and interface:
        changes["accuracy"] += 1
    if carried.tech in (Tech.LASER, Tech.FUSION):
        changes["damage"] -= 1
    if carried.tech is Tech.LASER:
        changes["piercing"] = base.piercing + 5
    return Arm(carried, base.model_copy(update=changes))


@lru_cache(maxsize=1_024)
def _armour_like(own: OwnArmour | None) -> Armour:
    if own is None:
        return Armour()
    limbs = (Location.ARM, Location.LEG) if Location.LIMB in own.covers else ()
    covers = tuple(dict.fromkeys(each for each in (*own.covers, *limbs) if each is not Location.LIMB))
    return Armour(covers=covers, protection=own.protection, bulk=own.bulk, parry=own.parry, price=own.price)


@lru_cache(maxsize=1_024)
def _gear_like(own: OwnItem | None) -> Gear:
    if own is None:
        return Gear(price=0)
    return Gear(price=own.price, bonus=own.bonus, tags=frozenset([own.skill] if own.skill else []))


class Worn(Row):
    armour: Annotated[str, OneOf("scholar.armour", [*ARMOURS, INVENTED])]
    quality: Quality = 0
    nickname: Line = ""
    own: Annotated[OwnArmour | None, Bookkeeping()] = None
    """For the table's own armour, the sheet's copy of that name."""

    @property
    def stem(self) -> str:
        return self.nickname or self.armour

    @property
    def label(self) -> Text:
        return self.nickname or label("armour", self.armour)

    @property
    def stats(self) -> Armour:
        return ARMOURS.get(self.armour) or _armour_like(self.own)

    @property
    def bulk(self) -> int:
        piece = self.stats
        return piece.bulk if piece.parry else max(0, piece.bulk - self.quality)

    @property
    def parry(self) -> int:
        """From "Qualité": a shield serves in a roll, so its quality moves that roll rather than its bulk."""
        piece = self.stats
        return piece.parry and max(0, piece.parry + self.quality)

    @property
    def cents(self) -> int:
        return _cents(self.stats.price, self.quality)


class Item(Row):
    item: Annotated[str, OneOf("scholar.gear", [*GEAR, INVENTED])]
    quality: Quality = 0
    topics: Annotated[tuple[SkillKey, ...], Field(max_length=10)] = ()
    """The skill of a book, or the spells of a scroll or grimoire."""
    interfaced: bool = False
    spent: Count = 0
    nickname: Line = ""
    own: Annotated[OwnItem | None, Bookkeeping()] = None
    """For the table's own item, the sheet's copy of that name."""

    @property
    def stem(self) -> str:
        return self.nickname or self.item

    @property
    def stats(self) -> Gear:
        return GEAR.get(self.item) or _gear_like(self.own)

    @property
    def label(self) -> Text:
        name, topics = self.nickname or label("gear", self.item), tuple(label("skill", topic) for topic in self.topics)
        return msg("scholar.qualified", what=name, detail=topics) if topics else name

    def bonus(self, *, interface: bool = False) -> int:
        return self.stats.bonus + self.quality + (self.interfaced and interface)

    @property
    def quantity(self) -> Fraction:
        gear = self.stats
        return gear.quantity * (Fraction(1) if gear.bonus else max(Fraction(0), 1 + Fraction(self.quality, 4)))

    @property
    def supply(self) -> int:
        """Hours of oil or days of food, when full."""
        gear = self.stats
        return int(self.quantity) if gear.food else gear.oil

    @property
    def cents(self) -> int:
        copies = max(1, len(self.topics)) if self.item == "grimoire" else 1
        return _cents(self.stats.price * copies, self.quality, self.interfaced)


class Holding(Row):
    """A home, vehicle or other good that goes by niveau de vie."""

    good: GoodKey
    owned: bool = False
    grounds: bool = False
    amenities: bool = False
    antigrav: bool = False
    sharers: Annotated[int, Field(ge=1, le=12)] = 1
    fittings: Annotated[tuple[FittingKey, ...], Field(max_length=200)] = ()

    @property
    def stem(self) -> str:
        return self.good

    @property
    def label(self) -> Text:
        return label("good", self.good)

    @property
    def rented(self) -> bool:
        """A home with no rent in the book can only be owned."""
        good = GOODS[self.good]
        return good.group == "home" and good.living != good.owning and not self.owned

    @property
    def living(self) -> int:
        good = GOODS[self.good]
        if good.group == "home":
            return (good.owning if self.owned else good.living) + self.grounds + self.amenities
        return good.living + (self.antigrav and good.group == "vehicle")

    def slots(self, living: int) -> Fraction:
        """k levels above one's own take k + 1 of the four slots; k below, 1 / (k + 1)."""
        above = self.living - living
        return (Fraction(above + 1) if above >= 0 else Fraction(1, 1 - above)) / self.sharers

    @property
    def cents(self) -> int:
        good = GOODS[self.good]
        return 100 * (good.savings or good.base * self.living) // self.sharers

    @property
    def room_left(self) -> float:
        return GOODS[self.good].room - sum(FITTINGS[key].room for key in self.fittings)


Belonging = Carried | Worn | Item | Holding


class Receipt(Model, domain="scholar"):
    """What was paid for a belonging during creation, and so what returning it gives back."""

    shelf: str
    thing: str
    cents: int
