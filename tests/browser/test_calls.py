"""A player knows when they are needed, and the GM whom the table waits for."""

import re

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.evenings import HEROES
from tests.browser.rolls import roll_a_test

_SPIES = """
window.rings = {tones: 0, buzzes: 0};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { rings.tones++; start.call(this, when); };
navigator.vibrate = () => Boolean(++rings.buzzes);
"""
TONES = 2
CALLED = re.compile("^● ")


def listening(device, server, seat, path=None):
    screen = device("phone")
    screen.page.add_init_script(_SPIES)
    screen.sit(server, seat)
    if path:
        screen.visit(server, path).live()
    # No browser makes a sound before a first tap.
    screen.page.mouse.click(2, 2)
    return screen


def assert_rang(screen, table, times):
    """Once all that came before has been drawn."""
    seq = table.gm.act("say", text="…")
    expect(screen.page.locator(f"#card-{seq}")).to_be_attached()
    assert screen.page.evaluate("rings.buzzes") == times
    screen.page.wait_for_function("(tones) => rings.tones >= tones", arg=times * TONES)
    assert screen.page.evaluate("rings.tones") == times * TONES


def give_her_the_turn(table, game):
    """The demo is waiting for that character."""
    table.gm.act("assign", character=HEROES[game], seat="Ana")


@pytest.mark.parametrize("game", GAMES)
def test_my_turn_calls_once_and_the_gm_can_nudge_me(device, server, demo, game):
    table = demo(game)
    ana, gm = listening(device, server, table.ana), device("laptop", fresh=True).sit(server, table.gm)
    assert ana.page.evaluate("isSecureContext") is False
    expect(ana.page).not_to_have_title(CALLED)
    give_her_the_turn(table, game)
    expect(ana.page).to_have_title(CALLED)
    assert_rang(ana, table, 1)

    waited_for = gm.page.locator("#waited-for")
    gm.tap(re.compile("Ana.*Relancer"), waited_for)
    expect(ana.page.get_by_text("Le MJ vous attend")).to_be_visible()
    expect(waited_for.get_by_text("Relance envoyée")).to_be_visible()
    assert_rang(ana, table, 2)
    gm.assert_fits()

    ana.page.reload()
    expect(ana.live().page).to_have_title(CALLED)
    assert_rang(ana, table, 0)
    ana.page.goto("about:blank")
    gm.page.reload()
    expect(waited_for.get_by_text("Aucune page ouverte")).to_be_visible()


def test_a_whisper_and_a_page_call_their_reader_until_the_device_is_silenced(device, server, party):
    table = party("sixieme")
    ana, gm = listening(device, server, table.ana), listening(device, server, table.gm)
    borrowed = listening(device, server, table.gm, f"/t/{table.links.table}~{table.ana.session.seat}")
    table.bob.act("say", text="Psst", to=["Ana"])
    expect(ana.page).to_have_title(re.compile("Bob\\s: un mot pour vous"))
    assert_rang(ana, table, 1)
    assert_rang(gm, table, 0)
    table.gm.act("handout", name="Le billet", text="Minuit")
    table.gm.act("show_handout", handout="Le billet")
    expect(ana.page).to_have_title(re.compile("À lire.*Le billet"))
    assert_rang(ana, table, 2)
    assert_rang(borrowed, table, 0)
    expect(ana.dialog).to_contain_text("Minuit")
    ana.page.keyboard.press("Escape")
    expect(ana.page).not_to_have_title(CALLED)

    ana.tap("Menu")
    ana.tap("Son et vibration", ana.dialog)
    ana.page.reload()
    ana.live().tap("Menu")
    expect(ana.dialog.get_by_text("Coupés sur cet appareil")).to_be_visible()
    table.gm.act("say", text="Psst", to=["Ana"])
    expect(ana.page).to_have_title(CALLED)
    assert_rang(ana, table, 0)
    ana.tap("Son et vibration", ana.dialog)
    assert_rang(ana, table, 1)


def test_a_question_rings_unless_my_own_roll_has_just_brought_it(device, server, demo, dice):
    table = demo("scholar")
    give_her_the_turn(table, "scholar")
    ana = listening(device, server, table.ana)
    roll_a_test(table, "scholar", dice, "awful")
    expect(ana.page).to_have_title(re.compile("Une question pour vous"))
    assert_rang(ana, table, 0)
    table.ana.answer("keep")
    table.gm.act("ask", characters=["Nour"], skill="vigilance")
    expect(ana.page).to_have_title(re.compile("Le MJ demande un jet"))
    assert_rang(ana, table, 1)
    dice.load(5, 6)
    table.gm.act("attack", character="Sbire 1", target="Nour", force=True)
    expect(ana.page).to_have_title(re.compile("Une question pour vous"))
    assert_rang(ana, table, 2)
