"""`tablee sixieme`."""

from collections.abc import Callable

from tablee.cli.output import Lang, Whole
from tablee.cli.resolving import LARGEST, resolve, within


def sixieme_test(
    *,
    score: Whole,
    threshold: Whole = 1,
    rescue: Whole = 0,
    dice: str | None = None,
    odds: bool = False,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.games.sixieme.rules.rolls.checks import bare_roll

    within(-LARGEST, LARGEST, score=score)
    within(1, LARGEST, threshold=threshold)
    within(0, 100, rescue=rescue)
    resolve(
        lambda play: bare_roll(play, score, threshold, rescue),
        lambda tally: tally.outcome,
        lambda tally: {
            "net": tally.net,
            "success": tally.succeeded,
            "critical": bool(tally.critical_die),
            "fumble": tally.fumble,
        },
        (dice, odds, json, lang),
    )


COMMANDS: dict[str, Callable[..., None]] = {"sixieme test": sixieme_test}
