"""What the library sends to a page: little to the GM's, and nothing to a player's."""

import re

import pytest

from tablee.app import GAMES
from tablee.features.library.view import unfolding
from tablee.table.acting.running import perform
from tablee.table.state.filing import Filer
from tablee.table.state.handouts import Handout
from tablee.web.ui.screen import Viewpoint, draw_region
from tests.features.library.shelves import add_npc, write
from tests.open_page import OpenPage


def pushed(page, seat):
    with seat.session.look() as sight:
        return page.catch_up(sight)


def lines(gm, **viewpoint):
    with gm.session.look() as sight:
        return re.findall(r'id="called-\w+">([^<]*)', draw_region("library", sight, Viewpoint(**viewpoint), "fr"))


@pytest.mark.parametrize("game", GAMES)
def test_a_player_is_sent_nothing_of_the_library_even_when_they_ask(party, game):
    table = party(game)
    add_npc(table.gm, "Traître", hidden=True)
    write(table.gm, "Complot")
    asking = [
        Viewpoint(picks=dict.fromkeys(("open", "stage"), table.gm[name]["id"])) for name in ("Complot", "Traître")
    ]
    pages = [OpenPage(viewpoint) for viewpoint in (Viewpoint(), *asking)]
    for page in pages:
        pushed(page, table.ana)
    assert pages[0].regions == pages[1].regions == pages[2].regions
    before = table.ana.journal
    for action, fields in [
        ("file", {"things": ["Complot", "Traître"], "folder": "Fin/Secrets"}),
        ("rename", {"document": "Traître", "name": "Félon"}),
        ("duplicate", {"things": ["Secrets"]}),
        ("bin", {"things": ["Fin"]}),
        ("restore", {"things": ["Fin"]}),
        ("undo", {"preparation": True}),
        ("empty_bin", {}),
    ]:
        table.gm.act(action, **fields)
        assert [pushed(page, table.ana) for page in pages] == [set()] * 3, action
    assert table.ana.journal == before


def test_a_large_library_draws_and_redraws_only_what_is_in_view(party):
    gm = party("scholar").gm

    def fill(play):
        filer = Filer(play)
        for number in range(1, 601):
            filer.file(play.add(Handout(name=f"Page {number}")).id, "Lieux" if number <= 300 else None)

    gm.session.once(lambda ledger: perform(ledger, "fill", fill), None)
    folder = gm["Lieux"]["id"]
    assert lines(gm) == ["Lieux"]
    assert lines(gm, picks=unfolding(folder)) == ["Lieux", *(f"Page {number}" for number in range(1, 51))]
    assert len(lines(gm, forms={"library": {"find": "pag"}})) == 50
    page = OpenPage(Viewpoint(picks=unfolding(folder)))
    pushed(page, gm)
    gm.act("handout", handout="Page 1", name="Page 1", text="Réécrite")
    gm.act("rename", document="Page 299", name="Page 299 bis")
    assert "library" not in pushed(page, gm)
    gm.act("rename", document="Page 2", name="Page 2 bis")
    assert "library" in pushed(page, gm)


def test_whatever_a_tab_asks_for_is_drawn(party):
    gm = party("scholar").gm
    write(gm, "<b>Quai</b>", folder="<i>Port")
    odd = {f"unfold-{gm['<i>Port']['id']}": "²", "unfold-": "-1", "sorting": "?", "open": "settings", "stage": "gm"}
    page = OpenPage(Viewpoint(picks=odd, forms={"library": {"find": ["quai"], "family": {}}}))
    assert "library" in pushed(page, gm)
    assert lines(gm, forms={"library": {"find": "qua"}}) == ["&lt;b&gt;Quai&lt;/b&gt;"]
