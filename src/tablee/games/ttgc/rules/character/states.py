"""What the rules keep on a sheet between two actions."""

import operator
from typing import Annotated

from pydantic import Field

from tablee.engine.model import Bookkeeping, Line, Model, Name, Term
from tablee.games.ttgc.rules.character.stats import Reserve
from tablee.games.ttgc.rules.character.table_content import Point
from tablee.games.ttgc.rules.character.techniques import Blurb, Technique
from tablee.games.ttgc.rules.row_ids import short_key


class Forced(Term, prefix="ttgc.forced"):
    """What an edition 3 super-critique imposes on the next test."""

    SUCCESS = "success"
    FAILURE = "failure"


class Posture(Term, prefix="ttgc.posture"):
    DEFENSIVE = "defensive"
    OFFENSIVE = "offensive"


class Omen(Term, prefix="ttgc.omen"):
    """An effect of a chance, malchance, avantage or désavantage die."""

    NOTHING = "nothing"
    FREE = "free"
    COSTLY = "costly"
    BOON = "boon"
    FINAL_BOON = "final_boon"
    BANE = "bane"
    PLUS_10 = "plus_10"
    PLUS_20 = "plus_20"
    MINUS_10 = "minus_10"
    MINUS_20 = "minus_20"
    EXTRA = "extra"
    CANCELLED = "cancelled"
    TWO_ACTIONS = "two_actions"
    LONGER = "longer"
    SWITCH = "switch"
    UNPARRYABLE = "unparryable"
    SWAP = "swap"
    REROLL = "reroll"
    SAFE = "safe"


OMEN_VALUES = {Omen.PLUS_10: 10, Omen.PLUS_20: 20, Omen.MINUS_10: -10, Omen.MINUS_20: -20}


class Surge(Model, domain="ttgc"):
    """A Light or Dark point at work: in edition 4, Illumination or Sépulcrale."""

    point: Point
    karma_before: int
    tour: int = 1
    omen: Omen = Omen.NOTHING
    revived: bool = False


class Backlash(Model, domain="ttgc"):
    """A contre-coup. `rounds` counts the one under way."""

    point: Point
    rounds: int
    omen: Omen = Omen.NOTHING


class Cause(Term, prefix="ttgc.cause"):
    RIPOSTE = "riposte"
    COUNTER = "counter"
    GRANTED = "granted"
    LUCK = "luck"
    AFTER_LIGHT = "after_light"
    AFTER_DARK = "after_dark"


class Opening(Model, domain="ttgc"):
    """An action outside the turn order, until the round ends."""

    cause: Cause
    against: str = ""
    fresh: bool = False
    """Earned in the turn under way, so the end of this round spares it."""


class Countdown(Model, domain="ttgc"):
    """A skill being cast, or cooling down."""

    id: str = ""
    name: str
    rounds: int

    def is_for(self, technique: Technique) -> bool:
        return self.id == technique.key if self.id else self.name == technique.name


class Routine(Model, domain="ttgc"):
    """Endurance's counters."""

    pv_lost: int = 0
    pm_spent: int = 0
    meals: int = 0
    pauses: int = 0
    hours_rested: int = 0
    slept: bool = False
    """A full rest was taken today."""
    hungry_days: int = 0
    sleepless_days: int = 0
    invigorated: int = 0
    """Rounds left; each stands for three minutes outside a fight."""
    minutes_invigorated: int = 0
    """What has run of the first of those rounds."""
    drunk: bool = False
    minutes_drunk: int = 0
    focusing: bool = False
    focused: bool = False


class Gear(Term, prefix="ttgc.gear"):
    THING = "thing"
    HELMET = "helmet"
    BREASTPLATE = "breastplate"
    LEGWEAR = "legwear"
    TWO_HANDED = "two_handed"


class Potion(Term, prefix="ttgc.potion"):
    HEALING = "healing"
    HEALING_PLUS = "healing_plus"
    HEALING_MAX = "healing_max"
    STRONG_HEALING = "strong_healing"
    STRONG_HEALING_PLUS = "strong_healing_plus"
    STRONG_HEALING_MAX = "strong_healing_max"
    MANA = "mana"
    MANA_PLUS = "mana_plus"
    MANA_MAX = "mana_max"
    STRONG_MANA = "strong_mana"
    STRONG_MANA_PLUS = "strong_mana_plus"
    STRONG_MANA_MAX = "strong_mana_max"
    PHOENIX = "phoenix"
    INVIGORATING = "invigorating"
    ENERGISING = "energising"
    ALCOHOL = "alcohol"


Count = Annotated[int, Field(ge=1, le=10_000)]
Slots = Annotated[int, Field(ge=1, le=6)]
_IF_ANY = Field(exclude_if=operator.not_)
"""Left out when empty, since an item's `key` is made of its fields."""


class Item(Model, domain="ttgc"):
    name: Name
    count: Count = 1
    slots: Slots = 1
    stack: Count = 1
    """How many go together for that weight."""
    gear: Gear = Gear.THING
    container: Line = ""
    protection: Reserve = 0
    potion: Potion | None = None
    restores_pv: Reserve = 0
    restores_pm: Reserve = 0
    description: Annotated[Blurb, _IF_ANY] = ""
    attack: Annotated[Technique | None, Bookkeeping(), _IF_ANY] = None
    """A weapon's, from the library."""

    @property
    def key(self) -> str:
        """Equal for the same thing, wherever it is kept and however many there are. Namesakes differ."""
        return short_key(self.model_dump_json(exclude={"count", "container"}))

    @property
    def weight(self) -> int:
        return self.slots * -(-self.count // self.stack)

    @property
    def drinkable(self) -> bool:
        return bool(self.potion or self.restores_pv or self.restores_pm)


class Container(Model, domain="ttgc"):
    name: Name
    room: int


class Alleles(Model, domain="ttgc"):
    gene: str
    active: int


class Grade(Term, prefix="ttgc.grade"):
    MINOR = "minor"
    LASTING = "lasting"
    MAJOR = "major"


class Symptom(Term, prefix="ttgc.symptom"):
    SLIGHT = "slight"
    SLIGHT_SIDE = "slight_side"
    STRONG = "strong"
    MODERATE_SIDE = "moderate_side"
    STRONG_SIDE = "strong_side"
    BOTH = "both"


class Mutation(Model, domain="ttgc"):
    gene: str
    grade: Grade
    positive: bool
    symptom: Symptom
    value: int = 0
    """How much better it makes the gene's first perk."""
    times: int = 1


class Ultimate(Term, prefix="ttgc.ultimate"):
    ABOMINATION = "abomination"
    FATAL = "fatal"
    ZOMBIE = "zombie"
    WITHERED = "withered"
