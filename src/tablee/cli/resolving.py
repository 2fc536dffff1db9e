"""What the games' own commands share. They need no table, and run the very rules that a table runs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from tablee.cli.output import emit, real_dice, show_odds
from tablee.errors import BadInput
from tablee.locales import Language

if TYPE_CHECKING:
    from tablee.engine.actions import Outcome
    from tablee.engine.play import Play

T = TypeVar("T")

LARGEST = 1_000


def within(low: int, high: int, **options: int | None) -> None:
    for option, value in options.items():
        if value is not None and not low <= value <= high:
            raise BadInput("cli.error.out_of_range", option=f"--{option}", value=value, low=low, high=high)


def resolve(
    rule: Callable[["Play"], T],
    outcome: Callable[[T], "Outcome"],
    facts: Callable[[T], dict[str, object]],
    request: tuple[str | None, bool, bool, Language],
) -> None:
    from tablee.engine.actions import ranked
    from tablee.engine.notes import explain
    from tablee.engine.odds import odds_of
    from tablee.engine.without_table import run_alone

    dice, odds, json, lang = request
    faces = real_dice(dice, odds=odds)
    if odds:
        show_odds(ranked(odds_of(lambda play: outcome(rule(play)))), lang, as_json=json)
        return
    result, notes = run_alone(rule, faces)
    if json:
        emit(facts(result) | {"text": explain(notes, lang)})
    else:
        print(explain(notes, lang))
