"""`tablee ttgc`."""

import re
from collections.abc import Callable
from typing import Literal

from tablee.cli.output import Lang, Whole, emit
from tablee.cli.resolving import LARGEST, resolve, within
from tablee.errors import BadInput
from tablee.locales import msg, translate


def ttgc_test(
    *,
    target: Whole,
    karma: Whole = 0,
    edition: Literal["3", "4"] = "4",
    dice: str | None = None,
    odds: bool = False,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.games.ttgc.rules.character.stats import KARMA_LIMIT
    from tablee.games.ttgc.rules.rolls.d100 import Attempt, bare_test, karma_after
    from tablee.games.ttgc.rules.settings import Edition, Rules

    within(-LARGEST, LARGEST, target=target)
    within(-KARMA_LIMIT, KARMA_LIMIT, karma=karma)
    attempt = Attempt(target, karma, Rules(edition=Edition(edition)))
    resolve(
        lambda play: bare_test(play, attempt),
        lambda thrown: thrown[0].outcome,
        lambda thrown: {"outcome": thrown[0].value, "score": thrown[1], "karma": karma_after(karma, thrown[0])},
        (dice, odds, json, lang),
    )


def ttgc_damage(*, amount: Whole, element: str, against: str, json: bool = False, lang: Lang) -> None:
    from tablee.games.ttgc.rules.character.elements import Element, through_elements
    from tablee.games.ttgc.rules.character.stats import MOST

    def elements(typed: str) -> list[Element]:
        try:
            return [Element(name) for name in re.split("[,+]", typed)]
        except ValueError:
            known = tuple(each.label for each in Element)
            raise BadInput("ttgc.refused.no_element", name=typed[:40], known=known) from None

    within(0, MOST, amount=amount)
    damage, reasons = through_elements(amount, elements(element), elements(against))
    text = translate(msg("ttgc.harm.working", before=amount, reasons=tuple(reasons), after=damage), lang)
    if json:
        emit({"damage": damage, "text": text})
    else:
        print(text)


COMMANDS: dict[str, Callable[..., None]] = {"ttgc test": ttgc_test, "ttgc damage": ttgc_damage}
