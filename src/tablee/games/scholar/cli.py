"""`tablee scholar`."""

from collections.abc import Callable

from tablee.cli.output import Lang, MaybeWhole, Whole
from tablee.cli.resolving import LARGEST, resolve, within


def scholar_test(*, bonus: Whole, dice: str | None = None, odds: bool = False, json: bool = False, lang: Lang) -> None:
    from tablee.games.scholar.rules.rolls.checks import bare_attempt, judged_test
    from tablee.locales import msg

    within(-LARGEST, LARGEST, bonus=bonus)
    resolve(
        lambda play: judged_test(play, bare_attempt(msg("scholar.die.test"), bonus)),
        lambda mark: mark.result.outcome,
        lambda mark: {"outcome": mark.result.value, "total": mark.total, "margin": mark.margin},
        (dice, odds, json, lang),
    )


def scholar_attack(
    *,
    bonus: Whole,
    damage: Whole,
    constitution: Whole,
    defence: MaybeWhole = None,
    armour: Whole = 0,
    dice: str | None = None,
    odds: bool = False,
    json: bool = False,
    lang: Lang,
) -> None:
    from tablee.games.scholar.rules.fights.combat import Assault, attack

    within(-LARGEST, LARGEST, bonus=bonus, damage=damage, defence=defence)
    within(0, LARGEST, constitution=constitution, armour=armour)
    assault = Assault.bare(bonus, defence, damage, constitution, armour)
    resolve(
        lambda play: attack(play, assault),
        lambda outcome: outcome,
        lambda outcome: {"wound": outcome.key},
        (dice, odds, json, lang),
    )


COMMANDS: dict[str, Callable[..., None]] = {"scholar test": scholar_test, "scholar attack": scholar_attack}
