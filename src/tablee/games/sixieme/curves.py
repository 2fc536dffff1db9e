"""Its core test, on the odds page."""

from tablee.engine.play import Play
from tablee.games.sixieme.rules.rolls import checks
from tablee.plugin.curves import Curve, Dial, bands


def _result(play: Play, score: int, threshold: int, rescue: int) -> str:
    tally = checks.bare_roll(play, score, threshold, rescue)
    if tally.critical_die:
        return "critical"
    if tally.succeeded:
        return "success"
    return "failure" if tally.net < 0 else "miss"


_DIALS = Dial("threshold", range(1, 5), 1), Dial("rescue", range(9), 0)
_BANDS = bands("web.odds.band", critical="good2", success="good1", miss="flat", failure="bad1")

CURVES = (Curve("score", range(-3, 28), _DIALS, _result, _BANDS),)
