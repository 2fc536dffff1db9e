"""The roll's moment, the journal, the calls and the television."""

import pytest
from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.evenings import HEROES, put_a_question, take_a_hero
from tests.browser.rolls import roll_a_test, settle, switch_on_television

_KEEP_MOMENTS = """() => {
    const later = setTimeout;
    window.setTimeout = (then, delay, ...rest) => (delay > 5000 && delay < 20000 ? 0 : later(then, delay, ...rest));
}"""


def kept(screen):
    """A moment would end by itself before its last picture."""
    screen.page.evaluate(_KEEP_MOMENTS)
    return screen


def shown(screen, seq):
    expect(screen.page.locator(f"#card-{seq}")).to_be_attached()
    return screen


@pytest.mark.parametrize("game", GAMES)
def tour_moment(album, device, server, demo, dice, game):
    table = demo(game)
    take_a_hero(table, game)
    ana = kept(device("phone").sit(server, table.ana))
    for tone in ("good", "great", "awful"):
        seq = roll_a_test(table, game, dice, tone)
        album.take(shown(ana, seq), f"{game}/moment-{tone}")
        settle(table)
    ana.page.keyboard.press("Escape")
    table.join("Cléo")
    table.gm.act("say", text="La porte grince.")
    seq = table.bob.act("roll", expression="d4+d6+d8+d10+d12+d20+d100+2dF")
    shown(ana, seq).page.locator(".tabs [data-show=journal]").click()
    album.take(ana, f"{game}/journal")


BLOWS = {
    "ttgc": ([38], {"action": "use", "technique": "Espadon", "targets": ["Loup de suie 1"]}),
    "scholar": ([6, 5, 6, 6, 6, 6, 6], {"action": "attack", "target": "Sbire 1"}),
}


@pytest.mark.parametrize("game", BLOWS)
def tour_blow(album, device, server, demo, dice, game):
    table, (faces, blow) = demo(game), BLOWS[game]
    table.ana.act("claim", character=HEROES[game])
    ana, tv = kept(device("phone").sit(server, table.ana)), kept(switch_on_television(device, server, table))
    dice.load(*faces)
    table.ana.session.act(blow | {"character": HEROES[game]})
    settle(table)
    for screen in (ana, tv):
        expect(screen.page.locator("#moment .outcome").first).to_be_visible()
    album.take(ana, f"{game}/moment-blow")
    album.take(tv, f"{game}/television-blow")


@pytest.mark.parametrize("game", GAMES)
def tour_television(album, device, server, demo, dice, game):
    table = demo(game)
    table.ana.act("claim", character=HEROES[game])
    tv = kept(switch_on_television(device, server, table))
    album.take(tv, f"{game}/television")
    album.take(shown(tv, roll_a_test(table, game, dice, "great")), f"{game}/television-moment")


@pytest.mark.parametrize("game", GAMES)
def tour_waiting(album, device, server, demo, dice, game):
    table = demo(game)
    take_a_hero(table, game)
    gm, ana = device("laptop", fresh=True).sit(server, table.gm), device("phone").sit(server, table.ana)
    put_a_question(table, game, dice)
    gm.tap("Relancer", gm.page.locator("#waited-for"))
    expect(ana.page.locator(".nudged")).to_be_visible()
    album.take(ana, f"{game}/nudged")
    album.take(gm, f"{game}/waiting")
