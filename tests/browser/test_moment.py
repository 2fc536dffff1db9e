"""The roll as a moment, in each game."""

import re

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.evenings import HEROES, put_a_question
from tests.browser.measures import in_view
from tests.browser.rolls import FACES, roll_a_test, settle, switch_on_television
from tests.browser.screens import Screen

STATS = {"ttgc": "Force", "scholar": "Vigilance", "sixieme": "Mystiques"}

_NOTE_ANIMATIONS = """() => {
    window.tumbles = [];
    new MutationObserver(() => {
        const dice = document.querySelectorAll("#moment[data-tumbling] .die");
        for (const each of [...dice].flatMap((die) => die.getAnimations())) {
            tumbles.push(each.effect.getComputedTiming().endTime);
        }
    }).observe(document.body, {childList: true});
}"""


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def table(demo, game):
    table = demo(game)
    table.ana.act("claim", character=HEROES[game])
    return table


def stop_the_clock(screen):
    """From here only the test moves it, so that no moment ends under a slow machine."""
    screen.page.clock.install()
    screen.page.clock.pause_at(screen.page.evaluate("Date.now()") / 1_000 + 5)
    return screen


def faces(within):
    return [int(face) for face in within.locator(".obverse .die").all_text_contents()]


def test_dice_tumble_for_under_a_second_land_on_the_journal_s_faces_and_a_tap_skips_it(
    device, server, table, dice, game
):
    ana = stop_the_clock(device("phone").sit(server, table.ana))
    ana.page.emulate_media(reduced_motion="no-preference")
    ana.page.evaluate(_NOTE_ANIMATIONS)
    moment = ana.page.locator("#moment")

    roll_a_test(table, game, dice)
    expect(moment.locator("[data-spin]")).to_have_count(len(FACES[game]["good"]))
    expect(moment.locator(".decision")).to_have_css("opacity", "0")
    assert 0 < max(ana.page.evaluate("tumbles")) < 1_000
    ana.page.clock.run_for(999)
    assert ana.page.locator("[data-spin], [data-tumbling]").count() == 0
    journal = [die["face"] for note in table.ana.journal[-1]["notes"] for die in note["dice"]]
    assert faces(moment) == journal == FACES[game]["good"]

    settle(table)
    seq = table.ana.act("roll", expression="d20")
    expect(ana.page.locator(f"#card-{seq}")).to_be_attached()
    expect(moment.locator("[data-spin]")).to_have_count(1)
    ana.page.mouse.click(2, 2)
    assert ana.page.locator("[data-spin]").count() == 0
    expect(moment.locator(".verdict")).to_have_text(f"Total : {faces(moment)[0]}")
    ana.page.clock.run_for(6_000)
    expect(moment).to_have_count(0)


def test_with_reduced_motion_it_shows_at_once_spares_the_button_and_is_not_played_again(
    device, server, table, dice, game
):
    ana, bob = stop_the_clock(device("phone").sit(server, table.ana)), device("phone").sit(server, table.bob)
    moment, button = ana.page.locator("#moment"), ana.sheet.get_by_role("button", name=STATS[game]).first
    button.evaluate("(button) => button.scrollIntoView({block: 'end'})")
    dice.load(*FACES[game]["good"])
    button.click()
    expect(moment).to_be_visible()
    assert (faces(moment), ana.page.locator("[data-spin]").count()) == (FACES[game]["good"], 0)
    expect(moment.locator(".to-beat")).to_be_visible()
    if not table.ana.questions:
        over, under = moment.bounding_box(), button.bounding_box()
        assert over["y"] + over["height"] <= under["y"] or under["y"] + under["height"] <= over["y"]

    moment.get_by_text("Détail").click()
    expect(moment.locator(".working")).to_be_visible()
    ana.page.clock.run_for(20_000)
    ana.page.clock.resume()
    ana.assert_fits()
    expect(ana.sheet).to_be_visible()
    ana.tap("Ranger le résultat")
    expect(moment).to_have_count(0)

    expect(bob.card.locator(".die")).not_to_have_count(0)
    assert bob.page.locator("#moment").count() == 0
    ana.page.reload()
    assert ana.live().page.locator("#moment, .staged").count() == 0


def test_a_critical_and_a_fumble_have_shapes_of_their_own_on_the_laptop_and_the_television(
    device, server, table, dice, game
):
    ana, tv = device("laptop").sit(server, table.ana), stop_the_clock(switch_on_television(device, server, table))
    sigils = set()
    for tone in ("good", "great", "awful"):
        seq = roll_a_test(table, game, dice, tone)
        settle(table)
        for staged in (ana.page.locator(f"#card-{seq}.staged, #moment"), tv.page.locator("#moment")):
            expect(staged).to_have_class(re.compile(rf"\b{tone}\b"))
            expect(staged.locator(".sigil")).to_be_visible()
        sigils.add(tv.page.locator("#moment .sigil").inner_html())
    assert len(sigils) == 3
    assert tv.page.locator("#moment .verdict").bounding_box()["height"] >= 60
    tv.page.clock.run_for(12_000)
    expect(tv.page.locator("#moment")).to_have_count(0)


def test_a_blind_or_secret_roll_gives_no_moment_to_those_who_cannot_read_it(device, server, party, dice):
    table = party("ttgc")
    ana, tv = device("phone").sit(server, table.ana), switch_on_television(device, server, table)
    table.ana.act("roll", expression="d20", blind=True)
    table.bob.act("roll", expression="d20", secret=True)
    table.gm.act("say", text="Bien")
    for screen in (ana, tv):
        expect(screen.card).to_contain_text("Bien")
        assert screen.page.locator("#moment, .staged, .slip .die").count() == 0


def test_a_roll_made_during_a_cut_is_not_played_on_coming_back(device, server, party):
    table = party("scholar")
    ana = device("phone").sit(server, table.ana)
    stop_the_clock(ana).page.evaluate("dispatchEvent(new Event('offline'))")
    table.ana.act("roll", expression="d20")
    ana.page.evaluate("dispatchEvent(new Event('online'))")
    expect(ana.latest).to_contain_text("Total")
    assert ana.page.locator("#moment").count() == 0


def test_a_question_that_follows_my_roll_stands_under_it_until_i_answer(device, server, demo, dice):
    table = demo("scholar")
    table.ana.act("claim", character="Nour")
    ana = stop_the_clock(device("phone").sit(server, table.ana))
    moment = ana.page.locator("#moment")
    dice.load(1, 2)
    table.ana.act("test", character="Nour", skill="vigilance")
    expect(moment).to_be_visible()
    ana.page.clock.run_for(30_000)
    box = moment.bounding_box()
    assert 0 <= ana.asks.bounding_box()["y"] - (box["y"] + box["height"]) < 20
    assert in_view(ana.asks.get_by_role("button", name="Relancer"))
    dice.load(5, 6)
    ana.answer("Relancer")
    expect(moment).to_contain_text("Réussite")
    assert faces(moment)[-2:] == [5, 6]


def test_a_foe_s_blow_is_no_good_news_and_leaves_me_the_screen_to_answer(device, server, demo, dice):
    table = demo("ttgc")
    table.ana.act("claim", character="Maëlle")
    ana = stop_the_clock(device("phone").sit(server, table.ana))
    put_a_question(table, "ttgc", dice)
    expect(ana.page.locator("#moment.good .verdict")).to_be_visible()
    expect(ana.page.locator("#moment .sigil")).to_be_hidden()
    ana.page.clock.run_for(9_000)
    expect(ana.page.locator("#moment")).to_have_count(0)
    expect(ana.asks.locator(".question")).to_be_visible()


def test_a_wound_floats_by_the_gauge_and_the_gm_undoes_it_from_the_moment(device, server, demo):
    table = demo("ttgc")
    table.ana.act("claim", character="Maëlle")
    ana, gm = (stop_the_clock(device("phone").sit(server, seat)) for seat in (table.ana, table.gm))
    before = table.ana["Maëlle"]["pv"]
    table.gm.act("damage", targets=["Maëlle"], amount="24", piercing=True)
    lost = before - table.ana["Maëlle"]["pv"]
    expect(ana.page.locator(".difference.worse").first).to_have_attribute("data-by", f"−{lost}")
    expect(ana.page.locator("#moment .outcome").first).to_contain_text(str(lost))
    ana.page.clock.run_for(3_000)
    expect(ana.page.locator(".difference")).to_have_count(0)

    gm.tap("Annuler", gm.page.locator("#moment"))
    expect(ana.page.locator(".difference.better").first).to_have_attribute("data-by", f"+{lost}")
    expect(ana.page.locator("#moment")).to_have_count(0)


def test_a_finger_on_the_moment_puts_it_away_and_rolls_nothing_under_it(browser, server, demo):
    table = demo("ttgc")
    table.ana.act("claim", character="Maëlle")
    options = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "reduced_motion": "reduce"}
    with browser.new_context(**options) as context:
        ana = Screen(context.new_page()).sit(server, table.ana)
        seq = table.ana.act("roll", expression="d20")
        ana.page.locator("#moment .die").tap()
        expect(ana.page.locator("#moment")).to_have_count(0)
    assert table.ana.journal[-1]["seq"] == seq


def test_an_arrival_takes_a_third_of_a_result_s_room_at_most(device, server, table, dice, game):
    roll_a_test(table, game, dice)
    table.join("Cléo")
    cards = device("laptop").sit(server, table.bob).page.locator(".card")
    arrival = cards.filter(has_text="Cléo rejoint").bounding_box()["height"]
    assert 3 * arrival <= cards.filter(has=cards.page.locator(".die")).first.bounding_box()["height"]
