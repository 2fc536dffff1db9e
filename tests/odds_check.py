"""Compare the odds on a button with what comes of pressing it many times."""

import random
from collections import Counter
from math import sqrt

from tablee.dice.faces import drawing_from
from tablee.engine.documents import GM
from tablee.engine.live import Live
from tablee.engine.without_table import Unattended

SIGMAS = 4.5


def frequencies(action, state, *, seat=GM, plays=1_500):
    """How often each outcome comes of really playing it, with seeded dice and every question's default."""
    hands = Unattended(drawing_from(random.Random(1)))
    runs = (Live(state, hands, seat=seat, force=action.force).run(action.run) for _ in range(plays))
    return Counter(run.result and run.result.key for run in runs)


def assert_odds_are_the_play(action, state, *, seat=GM, plays=1_500):
    """`state` is documents, as a list or by id. Gives the odds by outcome key, to pin their exact values."""
    state = state if isinstance(state, dict) else {document.id: document for document in state}
    odds = action.odds(state, seat)
    chances = Counter()
    for outcome, chance in odds.outcomes.items():
        chances[outcome and outcome.key] += chance
    seen = frequencies(action, state, seat=seat, plays=plays)
    assert not odds.sampled, f"the odds of {action.action} are estimates"
    assert abs(sum(chances.values()) - 1) <= odds.error
    for key in chances.keys() | seen.keys():
        chance = float(chances[key])
        # One more play either way, since the normal law is a poor guide to rare outcomes.
        margin = SIGMAS * sqrt(plays * chance * (1 - chance)) + plays * odds.error + (0 < chance < 1)
        assert abs(seen[key] - plays * chance) <= margin, f"{key}: {chance:.1%} shown, {seen[key] / plays:.1%} played"
    return dict(chances)
