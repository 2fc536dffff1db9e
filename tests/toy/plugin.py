"""What Dare hands to the program."""

from pathlib import Path

from tablee.locales import msg
from tablee.plugin import GamePlugin
from tablee.plugin.paper import Figure, Figures, Paper
from tablee.plugin.recap_rules import Fact, RecapRules
from tablee.plugin.search_index import SHEET, SearchIndex
from tests.toy.discord import DareOnDiscord
from tests.toy.rules import GAME, NERVE


def _rules():
    return GAME


def _recap():
    return RecapRules(die=6, facts=lambda sheet, state: [Fact(NERVE, sheet.nerve, vital=True)], feat=lambda note: None)


def _paper(sheet, known):
    return Paper("#8a1c48", "", [], [Figures([Figure(NERVE, sheet.nerve if sheet else "")])])


def _printing():
    return _paper


def _search():
    def rolls(sight, sheet):
        return [(msg("dare.action.test"), {"action": "dare.test"})]

    return SearchIndex(places={"test": SHEET}, repeatable=("test",), rolls=rolls, articles=lambda sight: ())


def _discord():
    return DareOnDiscord


DARE = GamePlugin("dare", Path(__file__).parent, _rules, _recap, _printing, _search, _discord)
