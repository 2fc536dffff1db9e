"""Its core test, on the odds page."""

from tablee.engine.play import Play
from tablee.games.scholar.rules.rolls import checks
from tablee.locales import msg
from tablee.plugin.curves import FOUR_RESULTS, Curve, bands


def _result(play: Play, bonus: int) -> str:
    return checks.judged_test(play, checks.bare_attempt(msg("scholar.die.test"), bonus)).result.value


CURVES = (Curve("bonus", range(-6, 11), (), _result, bands("scholar.result", **FOUR_RESULTS)),)
