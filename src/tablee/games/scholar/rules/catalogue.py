"""The book's lists, read from `data/`."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field

from tablee.engine.model import Line, Model, OneOf, Term
from tablee.errors import BadInput
from tablee.games.scholar import data
from tablee.locales import LANGUAGES, Message, Text, msg, translate
from tablee.names import fold

M = TypeVar("M", bound=Model)

Score = Annotated[int, Field(ge=0, le=20)]
Adjustment = Annotated[int, Field(ge=-30, le=30)]
Count = Annotated[int, Field(ge=0, le=100_000)]

GIMMICK_DICE = (3, 4, 6, 8, 10, 12)
BARE_HANDS = "poings"
INVENTED = "autre"
"""The key of a skill, weapon, race or gimmick of the table's own, which goes by its name."""


class Carac(Term, prefix="scholar.carac"):
    AGILITE = "agilite"
    CHARISME = "charisme"
    CONSTITUTION = "constitution"
    DEXTERITE = "dexterite"
    FORCE = "force"
    INTELLIGENCE = "intelligence"
    PERCEPTION = "perception"
    POUVOIR = "pouvoir"
    SAVOIR = "savoir"
    VOLONTE = "volonte"


class Era(Term, prefix="scholar.era"):
    MEDIEVAL = "medieval"
    MODERN = "modern"
    OCCULT = "occult"
    CYBER = "cyber"
    SPACE = "space"


class Family(Term, prefix="scholar.family"):
    BASE = "base"
    TRAVEL = "travel"
    WEAPONS = "weapons"
    TECHNIQUE = "technique"
    LEARNING = "learning"
    OTHER = "other"
    SPELLS = "spells"


class Location(Term, prefix="scholar.location"):
    LIMB = "limb"
    """An arm or a leg, when nothing makes it matter which."""
    ARM = "arm"
    LEG = "leg"
    ABDOMEN = "abdomen"
    CHEST = "chest"
    HEAD = "head"

    @property
    def told(self) -> "Location":
        """As the table hears it: naming the limb would show that armour made it matter."""
        return Location.LIMB if self in (Location.ARM, Location.LEG) else self


class Pace(Term, prefix="scholar.pace"):
    STOPPED = "stopped"
    CAUTIOUS = "cautious"
    NORMAL = "normal"
    FAST = "fast"
    MAXIMUM = "maximum"

    @cached_property
    def degree(self) -> int:
        return list(Pace).index(self)

    @property
    def dice(self) -> int:
        return max(0, self.degree - Pace.NORMAL.degree)


def load(name: str, kind: type[M]) -> dict[str, M]:
    rows = data.read(name)
    return {key: kind.model_validate(row) for key, row in rows.items()}


class Skill(Model, domain="scholar"):
    carac: Carac
    family: Family
    era: Era = Era.MEDIEVAL
    by_subject: bool = False
    science: bool = False


class Spell(Model, domain="scholar"):
    domains: tuple[str, ...]
    time: Literal["none", "action", "tour", "d6", "minute", "by_level"] = "tour"
    tested: Literal["flat", "wound", "power", "will"] | None = None
    choices: tuple[str, ...] = ()


SPELLS = load("spells", Spell)
SKILLS = load("skills", Skill) | {key: Skill(carac=Carac.POUVOIR, family=Family.SPELLS) for key in SPELLS}
SkillKey = Annotated[str, OneOf("scholar.skill", SKILLS)]
SpellKey = Annotated[str, OneOf("scholar.skill", SPELLS)]


class Race(Model, domain="scholar"):
    shifts: dict[Carac, int] = Field(default_factory=dict)
    scale: int = 3
    green: bool = False


class Weapon(Model, domain="scholar"):
    skill: SkillKey = "armes_de_poing"
    damage: Adjustment = 0
    accuracy: Adjustment = 0
    initiative: Adjustment = 0
    piercing: Score = 0
    reach: Count = 0
    strength: Score = 0
    scale: Score = 0
    capacity: Count = 0
    """Rounds before reloading; 0 is not counted."""
    shots: Score = 0
    cadence: Annotated[int, Field(ge=0, le=12)] = 0
    area: Count = 0
    shards: Score = 0
    price: Count = 0
    melee: bool = False
    adds_force: bool = False
    firearm: bool = False
    slow: bool = False
    buckshot: bool = False

    @property
    def era(self) -> Era:
        return Era.MODERN if self.firearm or self.area else Era.MEDIEVAL


class Armour(Model, domain="scholar"):
    covers: tuple[Location, ...] = ()
    protection: int = 0
    bulk: int = 0
    parry: int = 0
    price: int = 0
    era: Era = Era.MEDIEVAL


class Gimmick(Model, domain="scholar"):
    tags: frozenset[str] = frozenset()
    conditional: bool = False
    choices: tuple[str, ...] = ()
    named: bool = False
    """Its owner says in their own words what it applies to."""
    tests: Carac | None = None
    pool: bool = False
    domain: str | None = None
    era: Era = Era.MEDIEVAL


class EffectRule(Model, domain="scholar"):
    tags: frozenset[str] = frozenset()
    value: int = 0
    die: bool = False
    per_level: bool = False
    shifts: dict[Carac, int] = Field(default_factory=dict)
    scale: int = 0
    claws: bool = False
    initiative: int = 0
    fastest: Pace = Pace.MAXIMUM
    blocks: bool = False
    spell: bool = False
    chosen: bool = False
    """Its bearer may end it at will, as they may a spell."""
    upkeep: bool = False
    stacks: bool = False
    """Each one has its own subject, so several run side by side."""
    then: str | None = None


class Gear(Model, domain="scholar"):
    price: int = 1
    tags: frozenset[str] = frozenset()
    bonus: int = 0
    quantity: int = 0
    conditional: bool = False
    mount: bool = False
    oil: int = 0
    food: bool = False
    about: Family | None = None
    era: Era = Era.MEDIEVAL


class Good(Model, domain="scholar"):
    group: Literal["home", "fortune", "staff", "vehicle", "ship"]
    living: int
    owning: int = 0
    base: int = 0
    savings: int = 0
    crew: int = 0
    room: float = 0
    rides: tuple[str, ...] = ()
    """Our figures for it in a chase."""
    era: Era = Era.MEDIEVAL


class Fitting(Model, domain="scholar"):
    room: float
    price: int
    weapon: bool = False


RACES = load("races", Race)
WEAPONS = load("weapons", Weapon)
ARMOURS = load("armours", Armour)
GIMMICKS = load("gimmicks", Gimmick)
EFFECTS = load("effects", EffectRule)
GEAR = load("gear", Gear)
GOODS = load("goods", Good)
FITTINGS = load("fittings", Fitting)

RaceKey = Annotated[str, OneOf("scholar.race", [*RACES, INVENTED])]
WeaponKey = Annotated[str, OneOf("scholar.weapon", [*WEAPONS, INVENTED])]
ArmourKey = Annotated[str, OneOf("scholar.armour", ARMOURS)]
GimmickKey = Annotated[str, OneOf("scholar.gimmick", [*GIMMICKS, INVENTED])]
EffectKey = Annotated[str, OneOf("scholar.effect", EFFECTS)]
GearKey = Annotated[str, OneOf("scholar.gear", GEAR)]
GoodKey = Annotated[str, OneOf("scholar.good", GOODS)]
FittingKey = Annotated[str, OneOf("scholar.fitting", FITTINGS)]


def label(catalogue: str, key: str) -> Message:
    return Message(f"scholar.{catalogue}.{key}")


def spelt(typed: str, labels: Iterable[tuple[str, Text]]) -> str | None:
    """The key that someone means, by itself or by its label in either language."""
    pairs = list(labels)
    if typed in dict(pairs):
        return typed
    wanted = fold(typed)
    spellings = ((key, (key, *(translate(text, lang) for lang in LANGUAGES))) for key, text in pairs)
    return next((key for key, names in spellings if wanted in map(fold, names)), None)


def choice_label(choice: str) -> Message:
    return label("skill" if choice in SKILLS else "choice", choice)


def skill_label(ref: str) -> Text:
    key, _, subject = ref.partition(":")
    if key == INVENTED and subject:
        return subject
    return msg("scholar.qualified", what=label("skill", key), detail=subject) if subject else label("skill", key)


def skill_ref(key: str, subject: str) -> str:
    return f"{key}:{subject}" if subject and SKILLS[key].by_subject else key


def _read_skill(typed: str) -> str:
    name, _, subject = (part.strip() for part in typed.partition(":"))
    key = name if name in SKILLS else spelt(name, ((key, label("skill", key)) for key in SKILLS))
    if key is None:
        raise BadInput("scholar.no_such_skill", name=name)
    return skill_ref(key, subject)


SkillRef = Annotated[Line, AfterValidator(_read_skill)]
"""A skill's key or label, then its subject if it has one: `vigilance`, `sciences:Biologie`."""
