"""What the server draws of a map, for each seat."""

import random
import re

import pytest

from tablee.engine.maps import masks
from tablee.features.map_screen.outlines import bounds, mask_path
from tablee.web.live.pushes import Shown
from tablee.web.ui.screen import CardCache, Viewpoint
from tests.features.maps import cellar
from tests.features.scenes.stagehand import add_foe, drawn, every_game, of_kind, seated


@pytest.mark.parametrize("seed", range(5))
def test_a_path_covers_each_bit_of_its_area_once(seed):
    source = random.Random(seed)
    area = masks.union(
        masks.disc((source.uniform(10, 22), source.uniform(10, 22)), source.uniform(1, 4)) for _ in "abc"
    )
    rectangles = [list(map(int, each)) for each in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", mask_path(area))]
    covered = sorted((x + dx, y + dy) for x, y, wide, tall in rectangles for dx in range(wide) for dy in range(tall))
    assert covered == [(x, y) for x in range(256) for y in range(256) if ((x + 0.5) / 8, (y + 0.5) / 8) in area]


def test_the_box_around_an_area_spans_its_chunks():
    assert bounds(masks.polygon([(3.5, 14), (20, 14), (20, 17.25), (3.5, 17.25)])) == (3.5, 14, 16.5, 3.25)
    assert bounds(masks.Mask()) == ()


@every_game
@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_panel_is_drawn_for_the_gm_and_only_some_for_a_player(party, game, language):
    table = seated(party, game)
    add_foe(table, "Wolf")
    cellar.bring(table)
    table.gm.act("show_map", map="Cellar")
    table.gm.act("put_on_map", documents=["Léa", "Milo", "Wolf"], x=4, y=2)
    table.gm.act("map_pin", document="Léa", x=1, y=1)
    table.ana.act("area", shape="line", x=1, y=1, to_x=3, to_y=3)
    for_all = [f"token:{table.gm[name]['id']}" for name in ("Léa", "Milo", "Wolf")]
    for_all += ["list", "pin:1-1", f"door:{cellar.door_of(table)}", f"area:{of_kind(table.gm, 'map_area')[0].id}"]

    def shown_to(seat):
        asked = [*for_all, "place", "pins", "settings", "token:gone", "../stage"]
        return [panel for panel in asked if 'class="map-panel"' in drawn(seat, language, **{"on-map": panel})]

    assert shown_to(table.ana) == for_all
    assert shown_to(table.gm) == [*for_all, "place", "pins", "settings"]


def test_a_player_cannot_pick_their_way_to_what_they_do_not_see(party):
    table = cellar.set_up(party("sixieme"), secret_door=0)
    table.gm.act("blank_map", name="Attic")
    attic, ghoul = table.gm["Attic"]["id"], table.gm["Ghoul"]["id"]
    for panel in (f"token:{ghoul}", f"door:{cellar.door_of(table)}", "list"):
        page = drawn(table.ana, stage=attic, map=attic, actor=ghoul, **{"on-map": panel})
        assert "Cellar" in page
        assert not re.search("Attic|Ghoul|data-door", page)


def test_each_player_lands_on_the_map_of_their_character(party):
    table = cellar.set_up(party("sixieme"))
    table.gm.act("blank_map", name="Attic")
    table.gm.act("show_map", map="Attic", also=True)
    table.gm.act("token", character="Basile", map="Attic", x=0, y=0)

    def in_view(seat, **picks):
        return re.findall(r'data-map="\w+" data-name="(\w+)"', drawn(seat, **picks))

    assert (in_view(table.ana), in_view(table.bob), in_view(table.gm)) == (["Cellar"], ["Attic"], ["Attic"])
    assert in_view(table.ana, map=table.gm["Attic"]["id"]) == ["Attic"]


def test_the_list_says_how_far_things_are_and_which_way(party):
    table = cellar.set_up(party("sixieme"))
    panel = drawn(table.ana, "en", **{"on-map": "list"})
    assert re.search(r"Basile</b><small>2 squares south", panel)
    assert re.search(r"Door, closed</b><small>4 squares east", panel)


def test_a_step_sends_the_gm_neither_the_walls_nor_the_toolbar(party):
    table, tab = cellar.set_up(party("sixieme")), Shown()

    def pushed():
        with table.gm.session.look() as sight:
            return "".join(tab.update(sight, Viewpoint(), "fr", CardCache()).regions.values())

    assert "map-walls" in pushed()
    table.ana.act("token", character="Alba", x=2, y=1)
    news = pushed()
    assert 'data-x="2" data-y="1"' in news
    assert not re.search("map-walls|map-bar", news)
