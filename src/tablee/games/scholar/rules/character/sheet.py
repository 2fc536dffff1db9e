"""The character sheet and its derived values ("Le personnage")."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, field_validator

from tablee.engine.documents import Audience, Sheet
from tablee.engine.model import Bookkeeping, GmOnly, Line, Model, derived
from tablee.games.scholar.rules.catalogue import (
    BARE_HANDS,
    GIMMICKS,
    INVENTED,
    SKILLS,
    SPELLS,
    Carac,
    Count,
    Family,
    Location,
    Score,
    Skill,
    label,
    spelt,
)
from tablee.games.scholar.rules.character.conditions import (
    Effect,
    Fatigue,
    Severity,
    Stance,
    Vitality,
    Wound,
    wound_malus,
    wound_threshold,
)
from tablee.games.scholar.rules.character.profile import HIGHEST_LEVEL, Gift, Profile, Training
from tablee.games.scholar.rules.character.row_ids import Row, free_id, identified
from tablee.games.scholar.rules.custom.inventions import Inventions, named
from tablee.games.scholar.rules.equipment.belongings import (
    Arm,
    Belonging,
    Carried,
    Holding,
    Item,
    Magazine,
    MountTrait,
    Receipt,
    fitted,
    numbered,
)
from tablee.games.scholar.rules.health.stamina import RESTED, Exerted
from tablee.locales import Message, Text, msg
from tablee.names import name_key

_CLAWS, _FISTS = Carried(weapon="griffes"), Carried(weapon=BARE_HANDS)


class Pools(Model, domain="scholar"):
    magic: Count = 0
    stolen: Count = 0
    energy: Count = 0
    influence: Count = 0
    statut: Count = 0
    contacts: Count = 0
    swarm: Count = 0


class Character(Profile, Sheet):
    people: Annotated[Line, Bookkeeping()] = ""
    """The name of a race of the table's own."""
    scale: Annotated[Score, GmOnly()] = 3
    load: Count = 0
    steady_magic: bool = False
    mount_traits: Annotated[tuple[MountTrait, ...], Field(max_length=5)] = ()
    willpower: Annotated[Score, GmOnly()] = 0
    destiny: Annotated[Score, GmOnly()] = 0
    sanity: Annotated[Score, GmOnly()] = 6
    power: Annotated[Score, GmOnly()] = 0
    horror: Annotated[Score, GmOnly()] = 0
    lift: Annotated[Score, GmOnly()] = 0
    """Added to caracs in secondary values, for lambda characters."""
    xp: Annotated[Count, GmOnly()] = 0
    xp_total: Annotated[int, Field(ge=-100, le=100_000), GmOnly()] = 0
    savings: Annotated[Count, GmOnly()] = 0
    vitality: Annotated[Vitality, GmOnly()] = Vitality.CONSCIOUS
    wounds: Annotated[tuple[Wound, ...], Field(max_length=200), GmOnly()] = ()
    effects: Annotated[tuple[Effect, ...], Field(max_length=200), GmOnly()] = ()
    fatigue: Annotated[Fatigue, GmOnly()] = Fatigue()
    pools: Annotated[Pools, GmOnly()] = Pools()
    drill: Annotated[int, Field(ge=0, le=HIGHEST_LEVEL), GmOnly()] = 0
    """A quick NPC's level with any weapon, mount or vehicle whose skill it does not list."""
    stride: Annotated[Count, GmOnly()] = 0
    """A mount's base move, in place of its échelle."""
    stride_die: Annotated[Score, GmOnly()] = 0
    """A mount's speed die, in place of the one that Agilité and Athlétisme give."""
    stands_for: Annotated[tuple[str, ...], Bookkeeping()] = ()
    """For a mount: its `origin` on a chase's track, or else its id there."""
    magazines: Annotated[tuple[Magazine, ...], Field(max_length=100), GmOnly()] = ()
    holdings: Annotated[tuple[Holding, ...], Field(max_length=40), Bookkeeping()] = ()
    cents: Annotated[int, Bookkeeping()] = 0
    xp_part: Annotated[str, Bookkeeping()] = "0"
    """The fraction of an XP left over from monsters."""
    outfitting: Annotated[bool, Bookkeeping()] = False
    """Still spending the PE and slots of creation."""
    receipts: Annotated[tuple[Receipt, ...] | None, Bookkeeping()] = None
    """None on a sheet stored without any, whose belongings were bought at their listed prices."""
    lost_fetish: Annotated[Carried | None, Bookkeeping()] = None
    improved: Annotated[tuple[str, ...], Bookkeeping()] = ()
    """What has been raised since the last end of a scenario."""
    rewarded: Annotated[bool, Bookkeeping()] = False
    """The scenario has ended with an award, and the next has yet to start."""
    exerted: Annotated[Exerted, Bookkeeping()] = RESTED
    retrained: Annotated[tuple[str, ...], Bookkeeping()] = ()
    retrainings: Annotated[int, Bookkeeping()] = 0
    rested: Annotated[int, Bookkeeping()] = 0
    """Seconds of rest towards clearing fatigue."""
    calm_days: Annotated[int, Bookkeeping()] = 0
    stance: Annotated[Stance, Bookkeeping()] = Stance()
    inventions: Annotated[Inventions, Bookkeeping()] = Inventions()

    @field_validator("weapons", "armours", "gear", "holdings", "effects")
    @classmethod
    def _with_ids(cls, rows: tuple[Row, ...]) -> tuple[Row, ...]:
        return identified(rows)

    @property
    def audience(self) -> Audience:
        return (self.owner,) if self.npc else self.witnesses

    @property
    def active(self) -> list[Effect]:
        return [effect for effect in self.effects if not effect.delay]

    def under(self, source: str) -> int:
        """The intensity of an effect at work, or 0."""
        if not self.effects:
            return 0
        return max((effect.intensity for effect in self.active if effect.source == source), default=0)

    def affected(self, effect: Effect) -> Self:
        earlier = next((each for each in self.effects if each.source == effect.source), None)
        if earlier is None or effect.rule.stacks:
            return self.edited(effects=(*self.effects, effect))
        return self.edited(effects=(*self.without(effect.source).effects, effect.over(earlier)))

    def ending(self, effect: Effect) -> Self:
        return self.edited(effects=tuple(each for each in self.effects if each.id != effect.id))

    def without(self, *sources: str) -> Self:
        return self.edited(effects=tuple(effect for effect in self.effects if effect.source not in sources))

    def posed(self, **changes: object) -> Self:
        return self.edited(stance=self.stance.edited(**changes))

    def carac(self, carac: Carac) -> int:
        if not self.effects:
            return self.caracs.of(carac)
        return max(0, self.caracs.of(carac) + sum(effect.rule.shifts.get(carac, 0) for effect in self.active))

    def secondary(self, carac: Carac) -> int:
        return min(20, self.carac(carac) + self.lift)

    @property
    def size(self) -> int:
        return next((effect.rule.scale for effect in self.active if effect.rule.scale), self.scale)

    def training(self, ref: str) -> Training | None:
        """With no subject named, the best of the family."""
        key, _, subject = ref.partition(":")
        known = (
            each
            for each in self.skills
            if each.skill == key and (not subject or name_key(each.subject) == name_key(subject))
        )
        return max(known, key=lambda each: each.level, default=None)

    def level(self, ref: str) -> int:
        if training := self.training(ref):
            return training.level
        return self.drill if self.drill and self.skill(ref).family in (Family.WEAPONS, Family.TRAVEL) else 0

    def skill(self, ref: str) -> Skill:
        key, _, subject = ref.partition(":")
        own = named(subject, self.inventions.skills) if key == INVENTED else None
        return Skill(carac=own.carac, family=own.family) if own else SKILLS[key]

    def gift(self, gimmick: str, choice: str | None = None) -> Gift | None:
        return next((g for g in self.gimmicks if g.gimmick == gimmick and g.level and choice in (None, g.choice)), None)

    def gifted(self, gimmick: str) -> int:
        gift = self.gift(gimmick)
        return gift.level if gift else 0

    @property
    def luck(self) -> int:
        """Chanceux's die."""
        gift = self.gift("chanceux")
        return gift.die if gift else 0

    def domain_for(self, spell: str) -> Gift | None:
        opening = (gift for gift in self.gimmicks if gift.level and gift.domain in SPELLS[spell].domains)
        return max(opening, key=lambda gift: gift.level, default=None)

    @property
    def castable(self) -> list[Training]:
        """Known spells, then those of an open domain that only a scroll holds."""
        written = (key for item in self.gear if item.item == "parchemin" for key in item.topics if key in SPELLS)
        read = [
            Training(skill=key, level=0)
            for key in dict.fromkeys(written)
            if self.domain_for(key) and not self.training(key)
        ]
        return [each for each in self.skills if each.skill in SPELLS] + read

    def belonging(self, shelf: str, id: str) -> Belonging | None:
        things: tuple[Belonging, ...] = getattr(self, shelf)
        return next((thing for thing in things if thing.id == id), None)

    def gaining(self, shelf: str, thing: Belonging) -> Self:
        """It comes last on its shelf, under an id that no magazine or hand still remembers."""
        things: tuple[Belonging, ...] = getattr(self, shelf)
        taken = {each.id for each in things} | {each.weapon for each in self.magazines}
        return self.edited(**{shelf: (*things, thing.edited(id=free_id(thing.stem, taken)))})

    def losing(self, shelf: str, thing: Belonging) -> Self:
        kept = tuple(each for each in getattr(self, shelf) if each.id != thing.id)
        magazines = tuple(each for each in self.magazines if shelf != "weapons" or each.weapon != thing.id)
        lost = self.fetish if thing == self.fetish and not self.outfitting else self.lost_fetish
        return self.edited(magazines=magazines, lost_fetish=lost, **{shelf: kept})

    @property
    def fetish(self) -> Carried | None:
        return next((each for each in self.weapons if each.traits or each.enchantments), None)

    def name_of(self, thing: Belonging) -> Text:
        """The second of a name is numbered."""
        owned: tuple[Belonging, ...] = (*self.weapons, *self.armours, *self.gear, *self.holdings)
        namesakes = [each for each in owned if each.label == thing.label]
        return numbered(thing.label, namesakes.index(thing) + 1 if thing in namesakes else 1)

    def item(self, key: str) -> Item | None:
        return next((item for item in self.gear if item.item == key), None)

    def supplies(self, key: str) -> int:
        return sum(max(0, item.supply - item.spent) for item in self.gear if item.item == key)

    def consuming(self, key: str, count: int) -> Self:
        gear = []
        for item in self.gear:
            taken = min(count, max(0, item.supply - item.spent)) if item.item == key else 0
            gear.append(item.edited(spent=item.spent + taken))
            count -= taken
        return self.edited(gear=tuple(gear))

    def arm(self, carried: Carried) -> Arm:
        return fitted(carried, named(carried.nickname, self.inventions.weapons), bool(self.gifted("interface")))

    @property
    @derived
    def arsenal(self) -> tuple[Arm, ...]:
        clawed = any(effect.rule.claws for effect in self.active)
        natural = [_CLAWS, _FISTS] if clawed else [_FISTS]
        arms: dict[str, Arm] = {}
        for carried in (*self.weapons, *natural):
            arm = self.arm(carried)
            number = 1 + sum(each.carried.label == carried.label for each in arms.values())
            arms.setdefault(arm.key, replace(arm, number=number))
        return tuple(arms.values())

    def weapon_named(self, typed: str) -> Arm | None:
        """By its id, or else by its name on the sheet, its own name or its kind's."""
        arms = {arm.key: arm for arm in self.arsenal}
        if key := spelt(typed, ((key, arm.label) for key, arm in arms.items())):
            return arms[key]
        for arm in arms.values():
            kind = arm.carried.weapon
            if spelt(typed, ((arm.carried.stem, arm.carried.label), (kind, label("weapon", kind)))):
                return arm
        return None

    @property
    @derived
    def held(self) -> Arm:
        """The weapon last used, or else the first carried."""
        arsenal = self.arsenal
        return next((arm for arm in arsenal if arm.key == self.stance.held), arsenal[0])

    def magazine(self, arm: Arm) -> Magazine:
        return next((each for each in self.magazines if each.weapon == arm.key), None) or Magazine(weapon=arm.key)

    def loaded(self, arm: Arm, **changes: object) -> Self:
        others = (each for each in self.magazines if each.weapon != arm.key)
        return self.edited(magazines=(*others, self.magazine(arm).edited(**changes)))

    def rounds(self, arm: Arm) -> int | None:
        return max(0, arm.stats.capacity - self.magazine(arm).spent) if arm.stats.capacity else None

    def protection(self, location: Location) -> int:
        """Only the best piece counts."""
        pieces = (worn.stats for worn in self.armours)
        return max((piece.protection for piece in pieces if location in piece.covers), default=0)

    @property
    @derived
    def malus(self) -> int:
        return max(0, wound_malus(self.wounds) - self.gifted("increvable"))

    @property
    def strain(self) -> int:
        return self.malus + self.fatigue.total

    @property
    def toughness(self) -> int:
        return self.secondary(Carac.CONSTITUTION)

    @property
    def thresholds(self) -> tuple[tuple[Severity, int], ...]:
        return tuple((severity, wound_threshold(severity, self.toughness)) for severity in Severity)

    @property
    @derived
    def initiative(self) -> int:
        martial = (
            each.level
            for each in self.skills
            if each.skill in ("corps_a_corps", "vigilance") or self.skill(each.ref).family is Family.WEAPONS
        )
        return self.secondary(Carac.PERCEPTION) + max(martial, default=0)

    @property
    def base_move(self) -> int:
        return self.stride or self.size

    @property
    def speed_die(self) -> int:
        if self.stride_die > 1:
            return self.stride_die
        return min(12, 4 + 2 * ((self.secondary(Carac.AGILITE) + self.level("athletisme")) // 3))

    @property
    def overload(self) -> int:
        """One per started 10 kg past ten times Force. A bag halves what it holds."""
        bagged = min(Fraction(self.load), sum((item.quantity for item in self.gear if item.item == "sac"), Fraction(0)))
        return max(0, -((10 * self.secondary(Carac.FORCE) - self.load + bagged / 2) // 10))

    @property
    def rank(self) -> int:
        """The book's Niveau."""
        return max(0, self.xp_total // 10)

    @property
    def up(self) -> bool:
        return self.vitality is Vitality.CONSCIOUS

    @property
    def is_living_hero(self) -> bool:
        return not self.npc and self.vitality is not Vitality.DEAD

    @property
    def able(self) -> bool:
        """Up, and neither frozen nor busy casting."""
        return self.up and not any(effect.rule.blocks or effect.delay for effect in self.effects)

    @property
    def is_down(self) -> bool:
        return not self.up

    @property
    def condition(self) -> Message:
        if not self.up:
            return self.vitality.label
        if not self.wounds:
            return msg("scholar.condition.unhurt")
        serious = any(wound.severity.degree > Severity.LIGHT.degree for wound in self.wounds)
        return msg("scholar.condition.badly_hurt" if serious else "scholar.condition.hurt")

    def faults(self) -> Iterator[Message]:
        for training in self.skills:
            # A native language is at Pouvoir, which may be higher.
            highest = max(HIGHEST_LEVEL, self.caracs.pouvoir) if training.skill == "langues" else HIGHEST_LEVEL
            if training.level > highest:
                yield msg("scholar.skill_too_high", skill=training.label, limit=highest)
            if training.skill in SPELLS:
                domain = self.domain_for(training.skill)
                limit = domain.level if domain else 0
                if training.level > limit:
                    yield msg("scholar.fault.spell", skill=training.label, limit=limit)
        for gift in self.gimmicks:
            rule = GIMMICKS.get(gift.gimmick)
            if rule and ((rule.choices and gift.choice not in rule.choices) or (rule.named and not gift.choice)):
                yield msg("scholar.fault.choice", name=gift.label)
        for names in ([each.label for each in self.skills], [gift.label for gift in self.gimmicks]):
            twins = (name for name in dict.fromkeys(names) if names.count(name) > 1)
            yield from (msg("scholar.listed_twice", name=name) for name in twins)
        yield from self._unpaid_traits()

    def _unpaid_traits(self) -> Iterator[Message]:
        taken = {
            "arme_fetiche": sum(len(carried.traits) for carried in self.weapons),
            "arme_magique": sum(len(carried.enchantments) for carried in self.weapons),
            "monture_fantastique": len(self.mount_traits),
        }
        for gimmick, count in taken.items():
            if count > self.gifted(gimmick):
                yield msg("scholar.fault.traits", name=label("gimmick", gimmick), limit=self.gifted(gimmick))
        if self.gifted("arme_magique") and not self.gifted("arme_fetiche"):
            yield msg("scholar.fault.magic_weapon")
        if sum(bool(carried.traits or carried.enchantments) for carried in self.weapons) > 1:
            yield msg("scholar.fault.one_fetish")
