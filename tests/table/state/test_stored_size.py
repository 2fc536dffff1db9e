"""An action stores what it touched, however many stand by."""

import json

import pytest

from benchmarks.fights import Fight
from tablee.app import GAMES
from tests.support import exported

pytestmark = pytest.mark.slow

MOST_BYTES = 8_000


def sizes(host, game, npcs):
    """What each request of a whole round adds to the export."""
    fight = Fight(host, game, npcs)
    seqs = [host.session(fight.table, each.seat).act(each.payload) for each in fight.requests(turns=8)]
    journal = json.loads(exported(host.session(fight.table)))["journal"]
    return [len(json.dumps(journal[seq - 1], ensure_ascii=False).encode()) for seq in seqs]


@pytest.mark.parametrize("npcs", [10, 300])
@pytest.mark.parametrize("game", GAMES)
def test_no_request_of_a_fight_stores_more_than_8_kb(host, game, npcs):
    stored = sizes(host, game, npcs)
    assert len(stored) >= 24
    assert max(stored) <= MOST_BYTES


def test_a_value_at_its_default_stays_so_when_its_era_would_fill_in_another(party):
    gm = party("scholar", era="medieval").gm
    default = party("scholar").gm["settings"]["currency"]
    assert gm["settings"]["currency"] != default
    gm.act("edit", document="settings", values={"currency": default})
    assert gm["settings"]["currency"] == default
