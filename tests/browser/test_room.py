"""On a phone, the open tab keeps three quarters of the screen, and the one line shows what is most urgent."""

import re

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.evenings import HEROES, put_a_question, take_a_hero
from tests.browser.measures import in_view, room

THREE_QUARTERS = 555
ALL_BUT_THE_BARS = 740 - 48 - 50
WITH_TURNS = ("ttgc", "scholar")
ANSWERS = {"ttgc": "Parade", "scholar": "Esquiver", "sixieme": "Manipulation"}
HEALTH = {"ttgc": ({"pv": 123}, "123"), "scholar": ({"willpower": 1}, "1"), "sixieme": ({"pouvoir": 17}, "17")}


def show(screen, tab):
    screen.page.locator(f".tabs [data-show={tab}]").click()


@pytest.fixture
def busy(device, server, demo):
    def sit(game):
        table = demo(game)
        take_a_hero(table, game)
        return table, device("phone").sit(server, table.ana)

    return sit


@pytest.mark.parametrize("game", GAMES)
def test_a_handout_my_turn_and_a_question_leave_three_quarters_and_the_answer_is_one_tap(busy, dice, game):
    table, ana = busy(game)
    rooms = {"before the question": room(ana)}
    put_a_question(table, game, dice)
    answer = ana.asks.get_by_role("button", name=ANSWERS[game]).first
    expect(answer).to_contain_text("%")
    expect(ana.page.locator("#unfold .count")).to_have_text("+2" if game in WITH_TURNS else "+1")
    for tab in ("journal", "scene", "notes", "sheet"):
        show(ana, tab)
        rooms[tab] = room(ana)
        assert in_view(answer)
    print(game, rooms)
    assert min(rooms.values()) >= THREE_QUARTERS
    assert answer.bounding_box()["height"] >= 44
    ana.assert_fits()

    question = ana.asks.locator(".question").first.get_attribute("id")
    ana.answer(ANSWERS[game])
    expect(ana.page.locator(f"#{question}")).to_have_count(0)
    assert ana.taps == 1


@pytest.mark.parametrize("game", GAMES)
def test_my_name_and_health_stay_in_the_bar(busy, game):
    table, ana = busy(game)
    values, shown = HEALTH[game]
    ana.sheet.evaluate("(sheet) => sheet.scrollTo(0, 5000)")
    table.gm.act("edit", document=HEROES[game], values=values)
    bar = ana.page.locator(".bar")
    assert in_view(bar.get_by_text(HEROES[game]))
    assert in_view(bar.get_by_text(shown, exact=True))
    assert bar.bounding_box()["height"] == 48


@pytest.mark.parametrize("game", WITH_TURNS)
def test_my_turn_lights_the_screen_on_every_tab_until_it_ends(busy, game):
    _, ana = busy(game)
    glow, turn = ana.page.locator(".my-turn"), ana.page.locator("#turn")
    show(ana, "journal")
    expect(glow).to_be_visible()
    assert in_view(turn)
    turn.locator(".next").click()
    expect(glow).to_be_hidden()
    # The page to read now comes first, and whose turn it is after it.
    assert in_view(ana.page.get_by_role("button", name="À lire"))
    ana.tap("Plus tard")
    assert in_view(turn)
    assert room(ana) >= THREE_QUARTERS


@pytest.mark.parametrize("game", GAMES)
def test_someone_with_no_character_loses_no_room_to_the_fight_or_the_journal(device, server, demo, game):
    table = demo(game)
    bob = device("phone").sit(server, table.bob)
    bob.tap("Plus tard")
    table.gm.act("say", text="Installez-vous.")
    expect(bob.latest).to_contain_text("Installez-vous.")
    assert room(bob) >= ALL_BUT_THE_BARS
    title = bob.page.locator("h1")
    assert title.evaluate("(h1) => h1.scrollWidth <= h1.clientWidth && h1.scrollHeight <= h1.clientHeight + 2")


def test_a_handout_that_is_put_off_stays_unread_and_the_next_one_shows(device, server, party):
    table = party("ttgc")
    for name in ("La lettre", "Le plan"):
        table.gm.act("handout", name=name, text="…")
    table.gm.act("show_handout", handout="La lettre")
    ana = device("phone").sit(server, table.ana)
    banner = ana.page.get_by_role("button", name="À lire")
    expect(banner).to_contain_text("La lettre")
    ana.tap("Plus tard")
    ana.page.reload()
    expect(ana.live().page.locator("#handouts .unread")).to_contain_text("La lettre")
    expect(banner).to_be_hidden()
    show(ana, "notes")
    ana.page.get_by_label("Mes notes").fill("J’écris")
    table.gm.act("show_handout", handout="Le plan")
    expect(banner).to_contain_text("Le plan")


def test_a_whisper_outlasts_the_talk_that_follows_it(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    ana = device("phone").sit(server, table.ana)
    table.gm.act("say", text="On vous suit.", secret=True, to=["Ana"])
    table.bob.act("say", text="Des chips ?")
    expect(ana.latest).to_contain_text("Des chips")
    banner = ana.page.locator("#new-whisper")
    assert in_view(banner.get_by_text("On vous suit."))
    ana.assert_fits()
    ana.tap("Répondre", banner)
    expect(ana.page.get_by_label("Chuchoter au MJ")).to_be_checked()
    show(ana, "sheet")
    expect(banner).to_be_hidden()


def test_typed_dice_unfold_for_whoever_asked_for_them_and_fold_back(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    ana, other = (device("phone").sit(server, table.ana) for _ in range(2))
    ana.sheet.get_by_text("Options du jet").first.click()
    ana.sheet.get_by_label("Je lance de vrais dés").first.check()
    ana.tap("Force", ana.sheet)
    assert in_view(ana.asks.locator("input.face"))
    expect(other.page.get_by_role("button", name="Répondre")).to_be_visible()
    assert room(other) >= THREE_QUARTERS

    ana.asks.locator("input.face").fill("42")
    ana.tap("Replier")
    assert room(ana) >= THREE_QUARTERS
    ana.tap("Répondre")
    expect(ana.asks.locator("input.face")).to_have_value("42")
    ana.assert_fits()
    ana.tap("Valider", ana.asks)
    expect(ana.card).to_contain_text("super-critique")
    expect(ana.page.locator(".dock")).to_have_attribute("data-state", "folded")


def test_the_second_half_of_a_double_tap_does_not_end_the_turn_that_takes_an_answer_s_place(busy, dice):
    table, ana = busy("ttgc")
    put_a_question(table, "ttgc", dice)
    ana.page.clock.set_fixed_time(2_000_000_000)
    ana.answer("Encaisser")
    end = ana.page.locator("#turn .next")
    expect(end).to_be_visible()
    end.dispatch_event("pointerdown", {"pointerType": "touch"})
    assert end.evaluate("(button) => (button.click(), button.hasAttribute('aria-busy'))") is False
    ana.page.clock.set_fixed_time(2_000_000_001)
    show(ana, "journal")
    end.dispatch_event("pointerdown", {"pointerType": "touch"})
    end.dispatch_event("click")
    expect(ana.page.locator(".my-turn")).to_be_hidden()


def test_a_laptop_folds_nothing(device, server, demo, dice):
    table = demo("ttgc")
    take_a_hero(table, "ttgc")
    put_a_question(table, "ttgc", dice)
    ana = device("laptop").sit(server, table.ana)
    for name in ("Parade", "À lire", "J’ai fini"):
        assert in_view(ana.page.locator(".dock").get_by_role("button", name=name))
    assert in_view(ana.page.locator("h1"))


@pytest.mark.parametrize("game", WITH_TURNS)
def test_the_gm_on_a_phone_asks_for_a_roll_which_each_answers_in_one_tap(device, server, demo, game):
    table = demo(game)
    other = {"ttgc": "Sacha", "scholar": "Gaspard"}[game]
    table.ana.act("claim", character=HEROES[game])
    table.bob.act("claim", character=other)
    gm, ana = device("phone").sit(server, table.gm), device("phone").sit(server, table.ana)
    assert in_view(gm.page.get_by_role("button", name="Demander un jet"))
    gm.tap("Demander un jet")
    if game == "ttgc":
        gm.dialog.get_by_label("Esprit").check()
    gm.dialog.get_by_label("En secret").check()
    gm.assert_fits()
    gm.tap("Demander", gm.dialog)
    assert in_view(gm.asks.locator(".answers"))

    expect(ana.asks).to_contain_text("Secret")
    assert room(ana) >= THREE_QUARTERS
    ana.answer(re.compile(f"Lancer pour {HEROES[game]}.*%"))
    assert ana.taps == 1
    expect(ana.asks.locator(".asked")).to_have_count(0)
    while table.ana.questions:
        table.ana.answer()
    expect(gm.asks.locator(".answers li", has_text=HEROES[game]).locator("b")).to_be_visible()
    expect(gm.asks).to_contain_text("Jets attendus : 1")
    gm.assert_fits()
    gm.tap("Replier")
    assert room(gm) >= THREE_QUARTERS
    gm.answer("Clore")
    expect(gm.asks).to_be_empty()


def test_a_whisper_shows_even_on_my_turn_and_counts_those_before_it(busy):
    table, ana = busy("ttgc")
    for words in ("Derrière vous.", "Non, devant."):
        table.gm.act("say", text=words, secret=True, to=["Ana"])
    banner = ana.page.locator("#new-whisper")
    expect(banner).to_contain_text("+1")
    assert in_view(banner.get_by_text("Non, devant."))
    ana.tap("Plus tard", banner)
    assert in_view(ana.page.locator("#turn"))
