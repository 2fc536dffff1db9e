"""What is ticked on the sheet for the next roll, and so what each of its buttons sends."""

from dataclasses import dataclass
from typing import Any

from tablee.games.sixieme.rules.character.belongings import ASSETS, Held
from tablee.games.sixieme.rules.character.scores import MOST_FROM_TRUCS
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.grid import Competence
from tablee.games.sixieme.rules.rolls.calls import Call
from tablee.games.sixieme.screens.pending import calls_for
from tablee.games.sixieme.screens.splits import stock
from tablee.web.ui.screen import Screen

FREE = "free"
"""What the form holds, in place of a call, to leave asked rolls for later."""


def answering(call: Call | None) -> dict[str, Any]:
    """What overrides the sheet's form. An asked roll has its own stakes, and is made in the open."""
    if call is None:
        return {"call": None, "foe": None}
    return {"call": call.id, "foe": None, "threshold": 1, "gauge": None, "aim": "", "secret": False, "blind": False}


@dataclass(frozen=True)
class Intent:
    sheet: Character
    call: Call | None
    trucs: int
    bonus: int
    combo: list[Held]

    def call_for(self, competence: Competence | None) -> Call | None:
        """What the asked roll does not allow is a free roll. None is a combo."""
        return self.call if self.call and self.call.allows(self.sheet, competence) else None

    def shift_for(self, call: Call | None) -> int:
        return min(MOST_FROM_TRUCS, self.trucs) + self.bonus + (call.bonus if call else 0)

    @property
    def combo_score(self) -> int:
        call = self.call_for(None)
        return sum(held.size for held in self.combo) + self.bonus + (call.bonus if call else 0)


def intent(screen: Screen, sheet: Character) -> Intent:
    form, known = screen.form("test"), stock(screen.sight)
    usable = known.own(sheet, ASSETS) + known.borrowable(sheet)

    def ticked(keys: object) -> list[Held]:
        return [held for held in usable if isinstance(keys, list) and held.key in keys]

    calls = [] if form.get("call") == FREE else calls_for(screen.sight, sheet)
    call = next((call for call in calls if call.id == form.get("call")), calls[0] if calls else None)
    try:
        bonus = int(str(form.get("bonus", 0)))
    except ValueError:
        bonus = 0
    trucs = sum(held.size for held in ticked(form.get("trucs")))
    return Intent(sheet, call, trucs, bonus, ticked(screen.form("combo").get("combo")))


def combo_fields(screen: Screen, intent: Intent) -> dict[str, Any]:
    """A combo takes the roll menu's options, but none of the trucs ticked for a compétence."""
    options = {name: value for name, value in screen.form("test").items() if name != "trucs"}
    keys = [held.key for held in intent.combo]
    return options | answering(intent.call_for(None)) | {"action": "sixieme.test", "combo": keys}
