"""What the forms that pay or give pouvoir start from."""

from dataclasses import dataclass
from typing import Any

from tablee.engine.documents import GM, Sheet
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.rolls.calls import Call
from tablee.games.sixieme.rules.scene.foes import Foe
from tablee.games.sixieme.screens.pending import calls_for
from tablee.games.sixieme.screens.splits import stock
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Screen


@dataclass(frozen=True)
class Forgoing:
    """Paying instead of rolling: réussites for an asked roll, or échecs for any action."""

    payer: Sheet
    call: Call | None
    failing: bool

    @property
    def bought(self) -> str:
        return "failures" if self.failing else "successes"

    @property
    def start(self) -> int:
        return self.call.stakes.open_threshold if self.call and not self.failing else 1

    @property
    def least(self) -> int:
        """Short of its seuil, a payment only serves to soften an attack."""
        return 1 if self.call and self.call.stakes.attack else self.start

    @property
    def form_id(self) -> str:
        return f"forgo-{self.payer.id}-{self.call.id if self.call else ''}-{self.bought}"

    def request(self, screen: Screen) -> dict[str, Any]:
        untouched = {"character": self.payer.id, "call": self.call.id if self.call else None, self.bought: self.start}
        return (screen.fields(self.form_id) or untouched) | {"action": "sixieme.forgo"}


def forgoing(screen: Screen) -> Forgoing | None:
    """None once the payer is gone, or the asked roll answered."""
    payer = next((sheet for sheet in screen.sheets if sheet.id == screen.pick("payer")), None)
    if not isinstance(payer, Character):
        return None
    call = next((call for call in calls_for(screen.sight, payer) if call.id == screen.pick("call")), None)
    if screen.pick("call") and not call:
        return None
    return Forgoing(payer, call, failing=screen.pick("buys") == "failures" or not call)


def recipients(sight: Sight, giver: Character) -> list[Character]:
    """A player gives nothing to another character of their own."""
    return [each for each in stock(sight).companions(giver) if giver.owner == GM or each.owner != giver.owner]


def shares(sight: Sight, foe: Foe, price: int | None) -> list[tuple[Foe, int]]:
    """The allies who can pay to lift a grosse merde. Each in turn gives all that it has, until the price is met."""
    if not price:
        return []
    found, owed = [], price
    for ally in sight.all(Foe):
        if ally.id != foe.id and ally.pouvoir and ally.life:
            share = min(owed, ally.pouvoir)
            found.append((ally, share))
            owed -= share
    return found
