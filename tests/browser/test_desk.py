"""The GM's screen: what it shows with no scrolling, the sheet that comes to hand, and the map's lettering."""

import json
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.evenings import HEROES, put_a_question
from tests.browser.map_gestures import MapScreen
from tests.browser.measures import in_view
from tests.browser.rolls import settle
from tests.features.scenes.stagehand import add_foe, games_with_fights, listed, seated

PLAYING = "#order [aria-current=step]"
SIDES = (("left", "right"), ("top", "bottom"))


def area(element):
    box = element.bounding_box()
    return box["width"] * box["height"]


@pytest.mark.parametrize("game", GAMES)
def test_the_people_the_story_the_tools_and_the_journal_are_all_in_view(device, server, demo, game):
    table = demo(game)
    gm = device("laptop", fresh=True).sit(server, table.gm)
    for name in listed(table.gm):
        row = gm.scene.locator(".person").filter(has=gm.page.get_by_text(name, exact=True)).first
        assert in_view(row), name
        assert row.locator("progress").count() or row.locator(".vitals").inner_text().strip(), name
    assert game == "sixieme" or in_view(gm.scene.locator(PLAYING).first)
    for part in ("#setting h2", ".composer", *(["#setting img"] if gm.scene.locator("#setting img").count() else [])):
        assert in_view(gm.page.locator(part)), part
    assert in_view(gm.card)
    tools = gm.scene.locator("#play-tools button").all()
    assert all(map(in_view, tools))
    assert len({tool.bounding_box()["y"] for tool in tools}) == 1
    assert not [name for name in ("Réglages", "Atelier", "Nouvelle partie") if name in gm.scene.inner_text()]
    gm.assert_fits()


def test_the_map_is_large_and_grows_with_the_window_up_to_all_of_it(device, server, demo):
    gm = device("laptop", fresh=True).sit(server, demo("ttgc").gm)
    view = MapScreen(gm).ready().view
    assert area(view) > 0.27 * 1440 * 900
    gm.page.set_viewport_size({"width": 1920, "height": 1080})
    assert area(view) > 0.36 * 1920 * 1080
    gm.tap("Carte", gm.page.locator("#views"))
    expect(gm.scene.locator("#wings")).to_be_hidden()
    assert area(view) > 0.55 * 1920 * 1080
    gm.tap("Plein écran")
    width, height = gm.page.evaluate("[innerWidth, innerHeight]")
    assert area(view) > 0.8 * width * height
    assert in_view(gm.page.locator("#turn"))
    gm.tap("Quitter le plein écran")
    assert in_view(gm.card)


def test_the_notes_of_the_open_scene_are_at_hand_with_a_map_or_without(device, server, party):
    table = seated(party, "sixieme")
    table.gm.act("blank_map", name="Cave")
    table.gm.act("prepare_scene", name="Le gué", notes="Il ment sur le prix.", map="Cave")
    table.gm.act("open_scene", scene="Le gué")
    gm = device("laptop", fresh=True).sit(server, table.gm)
    notes = gm.scene.get_by_text("Il ment sur le prix.")
    assert in_view(notes)
    table.gm.act("hide_map")
    expect(gm.page.locator(".map-board")).to_have_count(0)
    assert in_view(notes)


def pass_turns_until(table, gm, name):
    for _ in range(8):
        order = gm.page.locator("#order")
        moment = order.get_attribute("data-moment")
        table.gm.session.act(json.loads(gm.page.locator("#turn .next").get_attribute("data-send")))
        expect(order).not_to_have_attribute("data-moment", moment)
        if name in gm.page.locator(PLAYING).first.inner_text():
            return
    pytest.fail(f"{name} never played")


@games_with_fights
def test_the_sheet_of_the_npc_who_plays_comes_to_hand_unless_the_gm_is_busy_there(device, server, party, game):
    table = seated(party, game)
    if game == "ttgc":
        table.gm.act("edit", document="settings", values={"options": ["turn_order"]})
    add_foe(table, "Loup")
    table.gm.act("handout", name="Indices", text="Une plume.")
    table.gm.act("fight")
    gm = device("laptop").sit(server, table.gm)
    pass_turns_until(table, gm, "Léa")
    gm.tap("Milo", gm.scene)
    expect(gm.sheet.get_by_role("heading", name="Milo").first).to_be_visible()
    gm.page.locator(".composer [name=text]").fill("Le loup gro")
    pass_turns_until(table, gm, "Loup")
    expect(gm.sheet.locator(".sheet > header h2")).to_have_text("Loup")
    expect(gm.page.locator(".composer [name=text]")).to_have_value("Le loup gro")
    expect(gm.page.locator(".composer [name=text]")).to_be_focused()

    gm.tap("Indices", gm.page.locator("#library"))
    expect(gm.sheet).to_contain_text("Une plume.")
    pass_turns_until(table, gm, "Loup")
    assert gm.page.evaluate("async () => (await import('/static/js/live.js')).picked('open')")
    expect(gm.sheet).to_contain_text("Une plume.")


def test_no_lettering_on_a_crowded_map_lies_over_another_or_over_someone_else(device, server, party):
    table = seated(party, "ttgc")
    add_foe(table, "Wyverne des marais", copies=7)
    table.gm.act("blank_map", name="Cave", columns=6, rows=5)
    table.gm.act("show_map", map="Cave")
    for index, name in enumerate(listed(table.gm)):
        table.gm.act("token", character=name, x=1 + index % 3, y=1 + index // 3)
    gm = device("laptop", fresh=True).sit(server, table.gm)
    MapScreen(gm).ready()
    boxes = gm.page.locator(".map-token :is(.body, .map-name text)").evaluate_all(
        "(parts) => parts.map((part) => [part.closest('[data-token]').id, part.getBoundingClientRect().toJSON()])"
    )
    assert len(boxes) == 9 * 2 + 3

    def overlap(one, other):
        return all(min(one[far], other[far]) - max(one[near], other[near]) > 1 for near, far in SIDES)

    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if a != b and overlap(one, other)] == []


@pytest.mark.parametrize(
    ("game", "foe", "values"),
    [
        ("ttgc", "Loup de suie 1", {"pv": 0}),
        ("scholar", "Sbire 1", {"vitality": "dead"}),
        ("sixieme", "Bagagiste 1", {"life": 0}),
    ],
)
def test_a_fallen_foe_is_crossed_out_on_every_map(device, server, demo, game, foe, values):
    table = demo(game)
    table.ana.act("claim", character=HEROES[game])
    screens = [device("laptop", fresh=True).sit(server, seat) for seat in (table.gm, table.ana)]
    table.gm.act("edit", document=foe, values=values)
    for screen in screens:
        expect(screen.page.locator(".map-token:has(.fallen)")).to_have_attribute("data-token", table.gm[foe]["id"])


@pytest.mark.parametrize("game", ["ttgc", "scholar"])
def test_a_foe_s_blow_reads_as_bad_news_and_its_question_leaves_the_map_its_room(device, server, demo, dice, game):
    table = demo(game)
    put_a_question(table, game, dice)
    gm = device("laptop", fresh=True).sit(server, table.gm)
    assert gm.page.locator(".dock").bounding_box()["height"] < 200
    assert MapScreen(gm).ready().view.bounding_box()["height"] > 380
    dice.load(6, 5, 6)
    settle(table)
    expect(gm.card).to_have_class(re.compile(r"\bbad\b"))
