"""A crowd of NPCs: what a page lists of it, and what an action redraws."""

import re

import pytest

from tablee.web.ui.screen import Viewpoint, render
from tests.open_page import OpenPage


def crowded(party, game):
    table = party(game)
    for name, copies in (("Badaud", 20), ("Éclaireur", 2)):
        if game == "sixieme":
            table.gm.act("foe", name=name, copies=copies)
        else:
            table.gm.act("character", name=name, npc=True, copies=copies)
    return table


def scene(table, language="fr", **viewpoint):
    with table.gm.session.look() as sight:
        return render(sight, Viewpoint(**viewpoint), language).regions["scene"]


def listed(html):
    return re.findall(r'<span class="who">\s*<b>((?:Badaud|Éclaireur)[^<]*)</b>', html)


@pytest.mark.parametrize("game", ["ttgc", "scholar", "sixieme"])
def test_a_long_cast_shows_its_first_and_newest_and_can_be_searched_or_unfolded(party, game):
    table = crowded(party, game)
    short = listed(scene(table))
    assert (short[:4], short[-2:]) == ([f"Badaud {n}" for n in (1, 2, 3, 4)], ["Éclaireur 1", "Éclaireur 2"])
    assert "Badaud 10" not in short
    assert "Tout voir (22)" in scene(table)
    assert "Show all (22)" in scene(table, "en")
    name = "pnjs" if game == "sixieme" else "cast"
    assert len(listed(scene(table, picks={f"all-{name}": "1"}))) == 22
    assert listed(scene(table, forms={f"find-{name}": {"name": "eclai"}})) == ["Éclaireur 1", "Éclaireur 2"]


def test_a_fighter_is_listed_however_long_the_cast_and_its_turn_does_not_redraw_the_scene(party):
    table, page = crowded(party, "ttgc"), OpenPage(Viewpoint())

    def pushed():
        with table.gm.session.look() as sight:
            return page.catch_up(sight)

    pushed()
    table.gm.act("ttgc.fight", targets=["Badaud 10", "Badaud 11"])
    pushed()
    assert {"Badaud 10", "Badaud 11"} <= set(listed(page.regions["scene"]))
    with table.gm.session.look() as sight:
        turn = sight.documents["fight"].turn
    table.gm.act("ttgc.next", turn=turn, force=True)
    assert "scene" not in pushed()


def test_no_latecomer_is_ticked_in_advance_in_a_shortened_list(party):
    table = crowded(party, "scholar")
    table.gm.act("fight", characters=["Badaud 10", "Badaud 11"])
    with table.gm.session.look() as sight:
        page = render(sight, Viewpoint(picks={"page": "fight"}), "fr").regions["sheet"]
    boxes = re.findall(r'<input[^>]*name="characters\[\]"[^>]*>', page)
    assert len(boxes) >= 12
    assert [box for box in boxes if "checked" in box] == []
