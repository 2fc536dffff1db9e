"""The twelve elements ("Forces et faiblesses élémentaires")."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from math import prod
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from tablee.engine.model import Term
from tablee.locales import Message, Text, msg
from tablee.names import fold

_OTHER_NAMES = {
    "elec": ("electrique", "electric", "foudre", "lightning"),
    "dark": ("tenebres", "darkness", "obscurite", "ombre"),
    "light": ("lumiere",),
}


class Element(Term, prefix="ttgc.element"):
    FEU = "feu"
    AIR = "air"
    EAU = "eau"
    TERRE = "terre"
    GLACE = "glace"
    METAL = "metal"
    ELEC = "elec"
    SANG = "sang"
    POISON = "poison"
    PLANTE = "plante"
    DARK = "dark"
    LIGHT = "light"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        named = (cls(key) for key, names in _OTHER_NAMES.items() if fold(str(value)) in names)
        return super()._missing_(value) or next(named, None)


Elements = Annotated[tuple[Element, ...], Field(max_length=len(Element))]

# In percent. A row is the element struck; its columns are the striking elements, in the order above.
_TABLE = {
    Element.FEU: (100, 150, 200, 125, 0, 50, 100, 125, 100, 0, 75, 100),
    Element.AIR: (50, 100, 50, 100, 125, 100, 100, 100, 100, 50, 100, 100),
    Element.EAU: (0, 150, 100, 150, 175, 50, 200, 100, 125, 150, 100, 100),
    Element.TERRE: (75, 0, 75, 100, 100, 125, 75, 75, 100, 125, 100, 75),
    Element.GLACE: (200, 75, 25, 100, 100, 100, 100, 25, 0, 50, 100, 100),
    Element.METAL: (150, 50, 150, 75, 100, 100, 200, 75, 0, 0, 100, 75),
    Element.ELEC: (100, 100, 150, 100, 100, 50, 100, 100, 100, 50, 100, 100),
    Element.SANG: (75, 100, 100, 125, 175, 125, 200, 100, 125, 100, 100, 100),
    Element.POISON: (100, 100, 100, 100, 200, 100, 100, 75, 100, 100, 100, 100),
    Element.PLANTE: (200, 150, 50, 125, 150, 200, 150, 100, 150, 100, 125, 75),
    Element.DARK: (125, 100, 100, 100, 100, 100, 125, 100, 100, 75, 100, 200),
    Element.LIGHT: (100, 100, 100, 100, 100, 100, 100, 100, 100, 125, 200, 100),
}


def effectiveness(striking: Element, struck: Element) -> int:
    return _TABLE[struck][list(Element).index(striking)]


class Coefficient(NamedTuple):
    """A creature's own percentage for an element. It replaces the table's, but a gene's only scales it."""

    element: Element
    percent: int
    gene: Text | None = None


def _factors(element: Element, struck: Iterable[Element], own: list[Coefficient]) -> list[tuple[int, Message]]:
    label = element.label
    replacing = [(c.percent, msg("ttgc.harm.override", element=label, percent=c.percent)) for c in own if not c.gene]
    genetic = [(c.percent, msg("ttgc.harm.gene_factor", gene=c.gene, percent=c.percent)) for c in own if c.gene]
    # Two reasons to absorb an element must not cancel out.
    if absorbing := [factor for factor in replacing + genetic if factor[0] < 0]:
        return [min(absorbing, key=lambda factor: factor[0])]
    percents = {other: effectiveness(element, other) for other in struck}
    usual = [(p, msg("ttgc.harm.factor", element=label, on=other.label, percent=p)) for other, p in percents.items()]
    return (replacing or usual) + genetic


def through_elements(
    amount: int, striking: Iterable[Element], struck: Collection[Element], own: Collection[Coefficient] = ()
) -> tuple[int, list[Message]]:
    """Coefficients multiply, and the product is rounded once, toward zero. Also gives the working."""
    factors: list[tuple[int, Message]] = []
    for element in dict.fromkeys(striking):
        factors += _factors(element, struck, [each for each in own if each.element is element])
    product = prod(Fraction(abs(percent), 100) for percent, _ in factors)
    absorbed = any(percent < 0 for percent, _ in factors)
    return int(amount * (-product if absorbed else product)), [reason for _, reason in factors]
