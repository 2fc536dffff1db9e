"""The table's own content. The books leave races, classes, talents, genes and skills to other documents."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, TypeVar, cast

from pydantic import Field

from tablee.engine.documents import Document, Named, Readers
from tablee.engine.model import Line, Model, Reference, Term, derived
from tablee.games.ttgc.rules.character.perks import Perks
from tablee.games.ttgc.rules.character.stats import Karma, Score, Small, Stat
from tablee.games.ttgc.rules.character.techniques import Blurb, School, Technique
from tablee.names import fold, matching, name_key

Rank = Annotated[int, Field(ge=0, le=5)]
TalentId = Annotated[str, Reference("talent")]
AffiliationId = Annotated[str, Reference("affiliation")]
GeneId = Annotated[str, Reference("gene")]
SkillId = Annotated[str, Reference("skill")]


class Point(Term, prefix="ttgc.point"):
    LIGHT = "light"
    DARK = "dark"


class Alignment(Term, prefix="ttgc.alignment"):
    NEUTRAL = "neutral"
    ORDER = "order"
    CHAOS = "chaos"


class Power(Term, prefix="ttgc.power"):
    MINOR = "minor"
    INTERMEDIATE = "intermediate"
    MAJOR = "major"
    SUPERIOR = "superior"
    TRANSCENDENT = "transcendent"


class GeneSort(Term, prefix="ttgc.gene_sort"):
    NORMAL = "normal"
    NEGATIVE = "negative"
    INNATE = "innate"
    SPECIAL = "special"


class Limit(Model, domain="ttgc"):
    on_stat: Stat
    at_least: Score = 20
    at_most: Score = 85


class Lore(Named, domain="ttgc"):
    read_by = Readers.EVERYONE

    perks: Perks = ()
    description: Blurb = ""

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return self.hidden


class Race(Lore):
    kind = "race"

    limits: Annotated[tuple[Limit, ...], Field(max_length=len(Stat))] = ()
    base_karma: Karma = 0
    max_sanity: Annotated[int, Field(ge=50, le=150)] = 100
    racial_point: Point | None = None
    has_aura: bool = False
    humanoid: bool = True


class Calling(Lore):
    kind = "calling"

    limits: Annotated[tuple[Limit, ...], Field(max_length=len(Stat))] = ()


class Affiliation(Lore):
    kind = "affiliation"

    top_rank: Rank = 5
    binding_rank: Rank = 3


class Talent(Lore):
    kind = "talent"

    for_race: Line = ""
    for_calling: Line = ""
    for_affiliation: AffiliationId | None = None
    rank: Rank = 0
    natural: bool = False
    astral_licence: bool = False


class Gene(Lore):
    """Its perks count once for each active allele; a négatif gene's, for each inactive one."""

    kind = "gene"

    gene_sort: GeneSort = GeneSort.NORMAL
    parents: Annotated[tuple[GeneId, ...], Field(max_length=10)] = ()
    excludes: Annotated[tuple[GeneId, ...], Field(max_length=10)] = ()
    most_points: Annotated[int | None, Field(ge=2, le=100)] = None

    def rules_out(self, other: "Gene") -> bool:
        return other.id != self.id and (other.id in self.excludes or self.id in other.excludes)

    @property
    def top(self) -> int:
        return (self.most_points or 100) if self.gene_sort is GeneSort.SPECIAL else 2


class Skill(Technique, Lore):
    """A skill of the progressive tree or, with a `group`, of a fixed sheet."""

    kind = "skill"

    group: Line = ""
    power: Power = Power.MINOR
    second_school: School | None = None
    deity: Line = ""
    alignment: Alignment = Alignment.NEUTRAL
    parents_needed: Annotated[tuple[SkillId, ...], Field(max_length=10)] = ()
    price: Small = 1
    from_level: Annotated[int, Field(ge=1, le=100)] = 1
    prerequisite: Line = ""
    improvement: bool = False
    """It replaces its parents on the sheet."""

    @property
    def divine(self) -> bool:
        return School.DIVINE in (self.school, self.second_school)


KINDS: tuple[type[Lore], ...] = (Race, Calling, Affiliation, Talent, Gene, Skill)

# All that edition 3 says of races. A table's own race of the same name replaces it.
BOOK_RACES = (
    Race(name="Humain"),
    Race(name="Élémentaire"),
    Race(name="Magical Girl", racial_point=Point.LIGHT, max_sanity=50),
    Race(name="Gardien", racial_point=Point.LIGHT, max_sanity=50),
    Race(name="Succube", racial_point=Point.DARK, max_sanity=150),
    Race(name="Onikaosu", racial_point=Point.DARK, max_sanity=150),
)

L = TypeVar("L", bound=Lore)


class Shelved(tuple[Lore, ...]):
    """A table's content, sorted by kind once for all the rules that read it."""

    @cached_property
    def by_kind(self) -> dict[type, list[Lore]]:
        return {kind: [each for each in self if isinstance(each, kind)] for kind in KINDS}


@derived
def _last_shelved(first: Lore) -> list[tuple[tuple[Lore, ...], Shelved]]:
    return [((), Shelved())]


def shelved(lore: tuple[Lore, ...]) -> Shelved:
    if not lore:
        return Shelved()
    kept = _last_shelved(lore[0])
    was, result = kept[0]
    if was is not lore and was != lore:
        result = Shelved(sorted(lore, key=lambda each: KINDS.index(type(each))))
        kept[0] = lore, result
    return result


def only(kind: type[L], things: Iterable[object]) -> list[L]:
    """The list must not be changed."""
    if isinstance(things, Shelved) and kind in things.by_kind:
        return cast("list[L]", things.by_kind[kind])
    return [each for each in things if isinstance(each, kind)]


def linked(known: Sequence[L], name: str, id: str = "") -> L | None:
    """The one with this id. A sheet written before it was defined holds its name alone."""
    if id:
        # If that one was deleted, only its very name can stand in for it.
        heirs = (each for each in known if name_key(each.name) == name_key(name))
        return next((each for each in known if each.id == id), None) or next(heirs, None)
    return next(iter(matching(name, known, lambda each: each.name)), None) if name else None


def designates(typed: str, name: str, known: Iterable[Lore]) -> bool:
    """Whether `typed` means this name, and not a closer one: "Golem+" is not "Golem" where both exist."""
    return fold(typed) == fold(name) and name in matching(typed, (name, *(each.name for each in known)), str)
