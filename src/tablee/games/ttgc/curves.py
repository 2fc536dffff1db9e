"""Its core test, on the odds page."""

from tablee.engine.play import Play
from tablee.games.ttgc.rules.rolls import d100
from tablee.games.ttgc.rules.settings import Edition, Rules
from tablee.plugin.curves import FOUR_RESULTS, Curve, Dial, bands


def _result(play: Play, target: int, karma: int, edition: int) -> str:
    return d100.bare_test(play, d100.Attempt(target, karma, Rules(edition=Edition(str(edition)))))[0].value


_SIX = bands("ttgc.result", super_critical_success="good3", **FOUR_RESULTS, super_critical_failure="bad3")
_EDITION = Dial("edition", range(3, 5), 4)

CURVES = (
    Curve("target", range(20, 86, 5), (Dial("karma", range(-10, 11), 0), _EDITION), _result, _SIX),
    Curve("karma", range(-10, 11), (Dial("target", range(20, 86, 5), 50), _EDITION), _result, _SIX),
)
