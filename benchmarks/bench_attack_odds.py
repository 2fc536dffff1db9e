"""A Scholar attack's odds, staged against plain enumeration, both cold."""

import sys
from functools import partial

from timing import best_times, report

from tablee.engine.odds import forget_stages, odds_of
from tablee.games.scholar.rules.fights.combat import Assault, attack

ASSAULT = Assault.bare(bonus=5, defence=4, damage=6, constitution=3, armour=2)

if __name__ == "__main__":
    odds = partial(odds_of, lambda play: attack(play, ASSAULT), max_runs=10**7)
    times = best_times(odds, partial(odds, staged=False), rounds=2, prepare=forget_stages)
    sys.exit(not report("A Scholar attack's odds", "plain", [("staged", *times, 50)]))
