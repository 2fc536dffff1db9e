"""The score that is tested: a compétence with trucs, or a combo of two things ("Scores", "Combinaison")."""

from dataclasses import dataclass

from tablee.engine.notes import Part, total
from tablee.errors import BadInput
from tablee.games.sixieme.rules.character.belongings import ASSETS, BOOSTS, Held, Stock, pick
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.grid import Competence
from tablee.locales import Text, msg

MOST_FROM_TRUCS = 9
COMBO_LIMIT = 2


@dataclass(frozen=True)
class Score:
    label: Text
    parts: tuple[Part, ...]
    used: tuple[Held, ...]
    dice_limit: int
    powa_limit: int

    @property
    def value(self) -> int:
        return total(self.parts)


def _chosen(typed: tuple[str, ...], own: list[Held], borrowable: list[Held]) -> tuple[Held, ...]:
    return tuple(dict.fromkeys(pick(each, own, borrowable) for each in typed))


def competence_score(stock: Stock, sheet: Character, competence: Competence, trucs: tuple[str, ...]) -> Score:
    """The limits follow the bare compétence, where the sheet prints them."""
    used = _chosen(trucs, stock.own(sheet, BOOSTS), stock.borrowable(sheet)) if trucs else ()
    label, bare = sheet.label(competence, stock.rules), sheet.score(competence)
    boosts = [Part(held.thing.name, held.size) for held in used]
    if total(boosts) > MOST_FROM_TRUCS:
        boosts.append(Part(msg("sixieme.test.capped", limit=MOST_FROM_TRUCS), MOST_FROM_TRUCS - total(boosts)))
    limits = stock.rules.limits(bare)
    return Score(label, (Part(label, bare), *boosts), used, limits.dice_limit, limits.powa_limit)


def combo_score(stock: Stock, sheet: Character, things: tuple[str, ...]) -> Score:
    """No désagrément counts, and two trucs may pass +9."""
    used = _chosen(things, stock.own(sheet, ASSETS), stock.borrowable(sheet))
    if len(used) != 2 or not all(held.size for held in used):
        raise BadInput("sixieme.error.combo")
    parts = tuple(Part(held.thing.name, held.size) for held in used)
    label = msg("sixieme.test.combo", names=tuple(part.label for part in parts))
    return Score(label, parts, used, COMBO_LIMIT, COMBO_LIMIT)
