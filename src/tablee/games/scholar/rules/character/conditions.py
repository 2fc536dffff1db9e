"""What passes over a sheet: wounds, timed effects, and where one stands in a tour."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from tablee.engine.model import Line, Model, Term
from tablee.games.scholar.rules.catalogue import EFFECTS, Count, EffectKey, EffectRule, Location, Score, label
from tablee.games.scholar.rules.character.row_ids import Row
from tablee.locales import Message, Text

Seconds = Annotated[int, Field(ge=0, le=10**10)]


class Severity(Term, prefix="scholar.severity"):
    SUPERFICIAL = "superficial"
    LIGHT = "light"
    SERIOUS = "serious"
    GRAVE = "grave"
    MORTAL = "mortal"

    @property
    def degree(self) -> int:
        return _DEGREES[self]

    @property
    def malus(self) -> int:
        return (0, 1, 2, 4, 4)[self.degree]

    def lowered(self, levels: int) -> "Severity | None":
        return list(Severity)[self.degree - levels] if levels <= self.degree else None


_DEGREES = {severity: degree for degree, severity in enumerate(Severity)}


class Vitality(Term, prefix="scholar.vitality"):
    CONSCIOUS = "conscious"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


class Wound(Model, domain="scholar"):
    severity: Severity
    location: Location = Location.LIMB
    treated: bool = False
    stable: bool = False
    """It does not bleed, though it may still need treating."""
    age: Annotated[int, Field(ge=-3_600, le=10**10)] = 0
    """Time towards its healing, or its next aggravation. Below 0, care is still being given."""

    @property
    def needs_care(self) -> bool:
        return self.severity in (Severity.SERIOUS, Severity.GRAVE) and not self.treated

    @property
    def bleeds(self) -> bool:
        return self.needs_care and not self.stable


def wound_threshold(severity: Severity, constitution: int) -> int:
    """The least damage that makes such a wound."""
    return 7 + constitution + 2 * severity.degree


def wound_malus(wounds: Iterable[Wound]) -> int:
    """One superficial wound alone costs nothing."""
    levels = [wound.severity for wound in wounds]
    return levels.count(Severity.SUPERFICIAL) // 2 + sum(level.malus for level in levels)


class Effect(Row):
    source: EffectKey
    intensity: Score = 1
    left: Seconds | None = None
    delay: Seconds = 0
    """Casting time still to pass before it works."""
    for_scene: bool = False
    subject: Line = ""

    @property
    def stem(self) -> str:
        return self.source

    @property
    def rule(self) -> EffectRule:
        return EFFECTS[self.source]

    @property
    def label(self) -> Message:
        return label("effect", self.source)

    @property
    def subject_label(self) -> Text:
        """A summoning holds its creature's id, and a regeneration its wound's level."""
        if self.source == "regeneration" and self.subject in list(Severity):
            return Severity(self.subject).label
        return "…" if self.source == "invocation" else self.subject

    def over(self, earlier: "Effect") -> "Effect":
        """A spell cast again starts afresh. Anything else is never weakened or cut short by a second dose."""
        if self.rule.spell:
            return self
        left = None if self.left is None or earlier.left is None else max(self.left, earlier.left)
        return self.edited(intensity=max(self.intensity, earlier.intensity), left=left)


class Fatigue(Model, domain="scholar"):
    winded: Count = 0
    tired: Count = 0
    exhausted: Count = 0

    @property
    def total(self) -> int:
        return self.winded + self.tired + self.exhausted


class Cover(Term, prefix="scholar.cover"):
    NONE = "none"
    QUARTER = "quarter"
    HALF = "half"
    MOST = "most"

    @property
    def malus(self) -> int:
        return (0, -1, -2, -4)[list(Cover).index(self)]


class Bearing(Model, domain="scholar"):
    """What is remembered of one target. None leaves it to the fight's own figure."""

    target: str
    distance: int | None = None
    cover: Cover | None = None


_LASTING = ("usual", "two_weapons", "held", "off_hand", "slung", "aim", "target", "bearings")


class Stance(Model, domain="scholar"):
    """One character's tour: what was declared, and what of it is gone."""

    usual: tuple[int, int] = (1, 0)
    """Actions and reserved defences, as declared for every tour."""
    actions: int = 1
    defences: int = 0
    acted: int = 0
    defended: int = 0
    two_weapons: bool = False
    fired: tuple[str, ...] = ()
    charged: bool = False
    moved: bool = False
    covered: float = 0
    """The metres gone on a map, where a move can be made in several legs."""
    gained: int = 0
    """What speed dice have added to it."""
    aimed: bool = False
    """The aim is this tour's, in a fight or not."""
    disengaged: bool = False
    braced: bool = False
    """Volonté was paid this tour to stay up."""
    held: str = ""
    off_hand: str = ""
    """The second of two weapons."""
    slung: bool = False
    """The shield is put away."""
    aim: int = 0
    target: str = ""
    bearings: tuple[Bearing, ...] = ()

    @property
    def fresh(self) -> bool:
        return not (self.acted or self.defended)

    def renewed(self) -> "Stance":
        kept = {name: getattr(self, name) for name in _LASTING}
        return Stance(actions=self.usual[0], defences=self.usual[1], aimed=self.aimed and self.aim > 0, **kept)

    def later(self, *, one_tour: bool) -> "Stance":
        """An aim serves in the tour that follows it, and no later."""
        return self.edited(aim=self.aim if one_tour and self.aimed else 0, aimed=False)

    def bearing(self, target: str) -> Bearing:
        return next((known for known in self.bearings if known.target == target), Bearing(target=target))

    def noting(self, target: str, distance: int | None, cover: Cover | None) -> "Stance":
        if distance is None and cover is None:
            return self
        known = self.bearing(target)
        new = known.edited(distance=known.distance if distance is None else distance, cover=cover or known.cover)
        return self.edited(bearings=(*(other for other in self.bearings[-60:] if other.target != target), new))
