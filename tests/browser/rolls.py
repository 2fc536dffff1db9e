"""Rolls with known dice in each game's demo, for the tests and the pictures of results."""

from tests.browser.evenings import HEROES

TESTS = {
    "ttgc": {"stats": ["force"]},
    "scholar": {"skill": "vigilance"},
    "sixieme": {"competence": "mystiques"},
}
FACES = {
    "ttgc": {"good": [38], "great": [3], "awful": [97]},
    "scholar": {"good": [5, 6], "great": [6, 6, 3], "awful": [1, 1]},
    "sixieme": {"good": [3], "great": [11, 4], "awful": [20, 4]},
}


def settle(table):
    """Give every question its first answer."""
    while questions := table.gm.questions:
        table.gm.answer(questions[-1]["choices"][0]["choice"])


def roll_a_test(table, game, dice, tone="good", **fields):
    """Ana's, up to its first question."""
    dice.load(*FACES[game][tone])
    return table.ana.act("test", character=HEROES[game], **TESTS[game], **fields)


def switch_on_television(device, server, table):
    tv = device("laptop")
    return tv.visit(server, f"/tv/{server.host.television_token(table.links.table)}").live()
