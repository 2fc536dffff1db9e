"""A page that is sent only pieces ends up as a reloaded one."""

import pytest

from tablee.app import GAMES
from tablee.web.ui.screen import Viewpoint
from tests.open_page import OpenPage

pytestmark = pytest.mark.slow

RASH = {"name": "Rash", "stats": ["force"], "karma_shift": 7}


def caught_up(page, session, unsent=None):
    with session.look() as sight:
        return page.catch_up(sight, unsent)


@pytest.fixture
def hero(party):
    table = party("ttgc")
    table.ana.act("character", name="Alba", stats={"force": 55})
    page = OpenPage(Viewpoint())
    caught_up(page, table.ana.session)
    return table, page, table.ana["Alba"]["id"]


def test_karma_redraws_the_sheet_but_not_the_scene(hero):
    table, page, id = hero
    table.gm.act("ttgc.karma", character="Alba", shift=4)
    assert caught_up(page, table.ana.session) - {f"vitals-{id}"} == {"sheet", "latest"}


def test_a_region_that_comes_back_to_what_it_was_before_an_inset_is_sent_again(hero):
    table, page, _ = hero
    table.gm.act("ttgc.karma", character="Alba", shift=1)
    caught_up(page, table.ana.session)
    table.gm.act("undo")
    table.host.join(table.links.invite, "Cléo")
    assert "sheet" in caught_up(page, table.ana.session)


def test_a_slow_socket_gets_a_region_after_its_older_inset(hero):
    table, page, _ = hero
    unsent = None
    for shift in (5, 1):
        table.gm.act("ttgc.karma", character="Alba", shift=shift)
        with table.ana.session.look() as sight:
            unsent = page.news(sight).after(unsent) if unsent else page.news(sight)
    table.gm.act("ttgc.karma", character="Alba", shift=4)
    assert "sheet" in caught_up(page, table.ana.session, unsent)


@pytest.mark.parametrize(
    ("settings", "skills"),
    [({"edition": "3"}, []), ({"extension": "xyord"}, []), ({}, [RASH])],
    ids=["edition 3", "aura", "a skill that moves karma"],
)
def test_a_sheet_follows_karma_from_end_to_end(party, settings, skills):
    table = party("ttgc", **settings)
    table.gm.act("character", name="Alba", owner="Ana", karma=-10, stats={"force": 55, "esprit": 30})
    for skill in skills:
        table.gm.act("technique", character="Alba", written=skill)
    pages = {seat: OpenPage(Viewpoint()) for seat in (table.gm, table.ana)}
    for _ in range(21):
        for seat, page in pages.items():
            caught_up(page, seat.session)
        table.gm.act("ttgc.karma", character="Alba", shift=1)
    assert table.ana["Alba"]["karma"] == 10


def test_the_demo_s_fight_follows_karma_from_end_to_end(host):
    gm = host.session(host.demo(GAMES["ttgc"], "fr").table)
    gm.act({"action": "edit", "document": "Maëlle", "values": {"karma": -10}})
    pages = [OpenPage(Viewpoint(picks={"page": page})) for page in ("", "fight")]
    for _ in range(20):
        gm.act({"action": "ttgc.karma", "character": "Maëlle", "shift": 1})
        assert all(caught_up(page, gm) for page in pages)
