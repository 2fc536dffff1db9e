"""An action's odds, worked out again only when a document that they read has changed."""

from dataclasses import dataclass
from functools import lru_cache

from tablee.engine.actions import Outcome, Rolling, ranked
from tablee.engine.documents import SeatId
from tablee.engine.odds import Odds
from tablee.engine.read_tracking import Answers, Indexed, Watched, still_true
from tablee.errors import TableeError

REMEMBERED_ACTIONS = 2_048


@dataclass(frozen=True, eq=False)
class KnownOdds:
    result: Odds[Outcome] | TableeError
    read: Answers


@dataclass
class _Latest:
    odds: KnownOdds | None = None


@lru_cache(maxsize=REMEMBERED_ACTIONS)
def _latest(action: Rolling, seat: SeatId) -> _Latest:
    return _Latest()


def known_odds(action: Rolling, seat: SeatId, documents: Indexed) -> KnownOdds:
    latest = _latest(action, seat)
    known = latest.odds
    if known is None or not still_true(known.read, documents):
        state = Watched(documents)
        try:
            known = KnownOdds(ranked(action.odds(state, seat)), state.read)
        except TableeError as refusal:
            known = KnownOdds(refusal, state.read)
        latest.odds = known
    return known
