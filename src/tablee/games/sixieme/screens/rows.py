"""What each row of the screens that spend a result offers, and says under its name."""

from collections.abc import Sequence

from tablee.games.sixieme.rules.character.belongings import BOOSTS, ILLS, Held, Stock
from tablee.games.sixieme.rules.character.sheet import Character, Truc
from tablee.games.sixieme.rules.grid import Niveau
from tablee.games.sixieme.rules.outcomes.bills import Novelty
from tablee.games.sixieme.rules.outcomes.crafting import Extension
from tablee.games.sixieme.rules.outcomes.powas import Powa
from tablee.games.sixieme.rules.outcomes.prices import Scale
from tablee.games.sixieme.rules.scene.gauges import Gauge
from tablee.locales import Text, msg, number

MOST_NOVELTIES = 6
MOST_DRAINED = 99


def adjustment_note(held: Held, points: int, scale: Scale, sheet: Character, price_key: str) -> list[Text]:
    """Whose it is, its value so far, and the price of its next point."""
    size = held.size + points * scale.direction
    said: list[Text] = [] if held.bearer.id == sheet.id else [held.bearer.name]
    value = number(held.thing.value)
    if points:
        value += " → " + number(-size if held.thing.shelf == "desagrements" else size)
    said.append(value)
    if points < held.room(scale):
        said.append(msg(price_key, price=scale.next_point(size)))
    return said


def novelties(typed: Sequence[Novelty]) -> list[Novelty | None]:
    """The things named on the spot, and None for one more row once the last is in use."""
    rows: list[Novelty | None] = [*typed]
    if not typed or (typed[-1].points > 0 and typed[-1].name):
        rows.append(None)
    return rows[:MOST_NOVELTIES]


def novelty_size(new: Novelty | None, worsens: Character | None) -> int:
    """A désagrément adds to the one that its cell already has, on the sheet that it `worsens`."""
    if new is None:
        return 0
    old = worsens.desagrement(new.competence) if worsens else None
    return new.points - old.value if old else new.points


def healable(stock: Stock, sheet: Character) -> list[Held]:
    return [held for held in stock.own(sheet, ILLS) + stock.others(sheet, ILLS) if held.size]


def extendable(stock: Stock, sheet: Character) -> list[Held]:
    return [held for held in stock.own(sheet, BOOSTS) + stock.others(sheet, BOOSTS) if held.thing.shelf == "trucs"]


def extended(trucs: Sequence[Held], extension: Extension) -> Held:
    return next((held for held in trucs if held.key == extension.thing), trucs[0])


def raised(niveau: Niveau, columns: int) -> Niveau:
    return list(Niveau)[min(len(Niveau), niveau.rank + columns) - 1]


def columns_left(held: Held, powa: Powa) -> int:
    if powa is Powa.DUREE and isinstance(held.thing, Truc) and held.thing.permanent:
        return 0
    niveau: Niveau = getattr(held.thing, powa.value)
    return len(Niveau) - niveau.rank


def drainable(gauges: Sequence[Gauge], chosen: str | None) -> int:
    gauge = next((each for each in gauges if each.id == chosen), gauges[0])
    return min(MOST_DRAINED, gauge.points)
