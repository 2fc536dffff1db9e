"""What an attack or a skill is made of ("Fiche compétences")."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from tablee import dice
from tablee.engine.model import Line, Model, Name, Prose, Term
from tablee.games.ttgc.rules.character.elements import Element
from tablee.games.ttgc.rules.character.perks import Bonus, Perks
from tablee.games.ttgc.rules.character.stats import Karma, Reserve, Small, StatList
from tablee.games.ttgc.rules.row_ids import short_key


def _readable(text: str) -> str:
    if text:
        dice.parse(text)
    return text


Formula = Annotated[Line, BeforeValidator(lambda v: str(v) if isinstance(v, int) else v), AfterValidator(_readable)]
"""An amount or a dice expression. Left empty, the GM is asked."""
Blurb = Annotated[Prose, StringConstraints(max_length=12_000)]
Push = Annotated[int, Field(ge=-30, le=30)]


class Sort(Term, prefix="ttgc.sort"):
    ATTACK = "attack"
    ACTIVE = "active"
    PASSIVE = "passive"
    FINAL = "final"


class Purpose(Term, prefix="ttgc.purpose"):
    OFFENSIVE = "offensive"
    DEFENSIVE = "defensive"
    HINDERING = "hindering"
    HEALING = "healing"
    STRENGTHENING = "strengthening"
    UTILITY = "utility"


class School(Term, prefix="ttgc.school"):
    PHYSICAL = "physical"
    ELEMENTAL = "elemental"
    ASTRAL = "astral_magic"
    EXPLOSIVE = "explosive_magic"
    DIVINE = "divine"
    OTHER = "other"


class Technique(Model, domain="ttgc"):
    id: str = ""
    name: Name
    sort: Sort = Sort.ATTACK
    school: School = School.PHYSICAL
    purposes: Annotated[tuple[Purpose, ...], Field(max_length=len(Purpose))] = (Purpose.OFFENSIVE,)
    stats: StatList = ()
    """With none, it works without a test."""
    amount: Formula = ""
    elements: Annotated[tuple[Element, ...], Field(max_length=2)] = ()
    pm_cost: Reserve = 0
    pv_cost: Reserve = 0
    karma_shift: Karma = 0
    cast: Small = 0
    cooldown: Small = 0
    reach: Small | None = None
    area: Small = 0
    recoil: Push = 0
    knockback: Push = 0
    unparryable: bool = False
    undodgeable: bool = False
    psychic: bool = False
    perks: Perks = ()
    """A passive's own; otherwise given to each target, for `duration` rounds."""
    duration: Annotated[int, Field(ge=1, le=100)] = 1
    punchline: Line = ""
    conditions: Line = ""
    description: Blurb = ""

    @property
    def key(self) -> str:
        """What it is known by. A sheet's own attack needs no `id` until its name changes."""
        return self.id or short_key(self.name)

    @property
    def harmful(self) -> bool:
        return Purpose.OFFENSIVE in self.purposes

    @property
    def hostile(self) -> bool:
        return self.harmful or Purpose.HINDERING in self.purposes

    @property
    def magic(self) -> bool:
        return self.school not in (School.PHYSICAL, School.OTHER)

    def gave(self, bonus: Bonus) -> bool:
        if bonus.source:
            return bonus.source == self.key
        return bool(bonus.rounds) and bonus.name == self.name
