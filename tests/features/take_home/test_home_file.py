import re
from datetime import UTC, datetime, timedelta

import pytest

from tablee.app import GAMES
from tablee.features.handouts.pictures import add_picture
from tablee.features.recap.build import every_recap, recap_of
from tablee.features.take_home import standalone
from tablee.features.take_home.home_file import home_file
from tablee.table.files.imaging import as_text, prepare
from tablee.table.state.ledger import Ledger
from tests.drawings import drawing

SHOWN, HIDDEN = prepare(drawing()), prepare(drawing("green"))


def played(table, secret):
    shown, hidden = (add_picture(table.gm.session, each) for each in (SHOWN, HIDDEN))
    table.ana.act("character", name="Léa")
    table.bob.act("character", name="Bruno")
    table.gm.act("handout", name="Port", text="Un quai")
    table.gm.act("handout", name=secret, text=secret)
    text = f"[[Port]] [[{secret}|un ami]] [[Léa]] [[/r 2d6]] <b>\n\n![Plan](picture:{shown})"
    table.gm.act("handout", name="Lettre", text=f"{text} %%![](picture:{hidden}) {secret}%%")
    for name in ("Port", "Lettre"):
        table.gm.act("show_handout", handout=name)
    table.gm.act("write_text", document="Port", text=secret)
    table.ana.act("handout", name="Mon carnet", text="Se méfier de [[Personne]]")
    table.ana.act("notes", text="Acheter <du> pain")
    table.bob.act("notes", text=secret)
    table.bob.act("handout", name=secret)
    table.ana.act("roll", expression="1d6", dice=[4])
    table.gm.act("roll", expression=f"1d6 # {secret}", secret=True)
    return table


@pytest.mark.parametrize("game", GAMES)
def test_it_holds_what_the_player_may_see_and_needs_nothing_else(party, server, game):
    table = played(party(game), "Zorglub")
    reply = server.client(table.ana.token).get(f"/api/v1/tables/{table.links.table}/home.html")
    html = reply.text
    assert reply.headers["content-disposition"].endswith("friday-ana.html")
    held = [
        "Léa",
        "Un quai",
        "Se méfier de Personne",
        "Acheter &lt;du&gt; pain",
        "Evening 1",
        "&lt;b&gt;",
        as_text(SHOWN),
    ]
    assert [each for each in held if each not in html] == []
    absent = ["Zorglub", as_text(HIDDEN), table.ana.token, table.links.table, "<script", "<button", "url("]
    assert [each for each in absent if each in html] == []
    addresses = re.findall(r'(?:href|src)="([^"]*)"', html)
    assert [each for each in addresses if not each.startswith("data:") and f'id="{each[1:]}"' not in html] == []
    assert '<a class="wikilink" href="#page-3">Port</a> un ami <a class="wikilink" href="#sheet-1">Léa</a>' in html


def test_two_tables_with_other_secrets_give_the_same_file(party):
    one, other = (home_file(played(party("ttgc"), secret).ana.session, "fr") for secret in ("Zorglub", "Fantômas"))
    assert one == other


def test_pictures_past_its_room_are_left_out_and_counted(party, monkeypatch):
    monkeypatch.setattr(standalone, "MOST_PICTURES", 2 * len(SHOWN))
    table = party("ttgc")
    table.gm.act("handout", name="Album", text=f"![Plan](picture:{add_picture(table.gm.session, SHOWN)}) " * 5)
    table.gm.act("show_handout", handout="Album")
    html = home_file(table.ana.session, "en")[1]
    assert (html.count(as_text(SHOWN)), "3 pictures did not fit" in html) == (2, True)


def test_each_evening_is_as_its_own_recap_tells_it(party, monkeypatch):
    clock = [datetime(2030, 1, 1, tzinfo=UTC)]
    monkeypatch.setattr("tablee.table.state.ledger.now", lambda: clock[0].isoformat(timespec="milliseconds"))
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    for karma in (1, 2, 3):
        clock[0] += timedelta(days=7)
        table.ana.act("roll", expression="1d6")
        table.gm.act("edit", document="Léa", values={"karma": karma})
    with table.ana.session.database.read() as records:
        recaps = list(every_recap(Ledger(records, table.links.table, table.ana.session.seat)))
    changes = [
        (line.before, line.after) for recap in recaps for line in recap.sheets[0].lines if line.before != line.after
    ]
    assert changes == [(2, 3), (1, 2), (0, 1)]
    assert [recap.sheets for recap in recaps] == [recap_of(table.ana.session, number).sheets for number in (3, 2, 1)]
