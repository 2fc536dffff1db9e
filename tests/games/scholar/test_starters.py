"""The builder's examples are legal characters, in every era."""

import pytest

from tablee.games.scholar.rules.catalogue import Era
from tablee.games.scholar.rules.character.creation import Build, Plan, warnings
from tablee.games.scholar.rules.custom.inventions import Inventions
from tablee.games.scholar.rules.settings import Rules
from tablee.games.scholar.screens.starters import starters


@pytest.mark.parametrize("era", Era)
def test_each_example_is_legal_and_spends_the_usual_20_pcp(era):
    rules = Rules(era=era, half_price=(), lambdas="off")
    for starter in starters(rules):
        plan = Plan(
            archetype="average",
            shifts=starter.shifts,
            gimmicks=[{"gimmick": key, "level": level} for key, level in starter.gimmicks.items()],
            skills=[{"skill": key, "level": level} for key, level in starter.skills.items()],
        )
        build = Build(plan, rules, Inventions())
        assert (sum(build.costs.values()), [*build.faults(), *warnings(build.sheet)]) == (20, []), starter.key
