"""What a tapped token says of itself."""

import pytest

from tests.features.maps import cellar
from tests.features.scenes.stagehand import drawn


@pytest.mark.parametrize(("game", "said"), [("ttgc", "à 2 cases d’Alba · C3"), ("scholar", "à 1 m d’Alba")])
def test_it_gives_the_distance_that_the_rules_count(party, game, said):
    table = party(game)
    table.ana.act("character", name="Alba")
    table.gm.act("foes", name="Goule")
    cellar.bring(table)
    for name, along in {"Alba": 1, "Goule": 2}.items():
        table.gm.act("token", character=name, x=along, y=along, map="Cellar")
    table.gm.act("show_map", map="Cellar")
    page = drawn(table.ana, **{"on-map": f"token:{table.gm['Goule']['id']}"})
    assert said in " ".join(page.split())
