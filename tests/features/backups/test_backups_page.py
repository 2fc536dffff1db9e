"""The host's page of backups."""

import html
import re

import pytest

from tablee.errors import Unauthorized
from tests.store.conftest import database_url, location, postgres  # noqa: F401
from tests.support import hear, live_screen

only_sqlite = pytest.mark.parametrize("database_url", [None])


@pytest.fixture
def laptop(server, host):
    client = server.client(Accept="text/html")
    client.follow_redirects = True
    client.get(f"/host/{host.host_token()}")
    return client


def back_up(laptop):
    return laptop.post("/backups").url.params["made"]


def restore(laptop, name, key=None):
    return laptop.post("/backups/restore", data={"name": name, "key": key or name})


def words(reply):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", reply.text)).split())


def test_a_restore_asks_first_and_can_be_undone(laptop, party, host, location):  # noqa: F811
    friday, quiet = party("ttgc"), party("scholar")
    host.keeper.rename(quiet.links.table, "<b>Quiet")
    name = back_up(laptop)
    friday.gm.act("say", text="Afterwards")
    later = party("sixieme")
    host.keeper.rename(later.links.table, "Later")

    listing = words(laptop.get("/backups"))
    assert re.search(r"Today \d\d:\d\d Made by you \d+ kB", listing)
    assert ("PostgreSQL" in listing) == bool(location.url)
    assert words(laptop.get("/backups/tables", params={"name": name})) == "Friday <b>Quiet"
    question = words(laptop.get("/backups/restore", params={"name": name}))
    for fate in ("Later Disappears", "Friday Becomes what it was", "<b>Quiet Does not change"):
        assert fate in question
    assert "Afterwards" in friday.gm.text

    done, again = restore(laptop, name), restore(laptop, name)
    assert ("Afterwards" in friday.gm.text, len(host.tables()), again.url) == (False, 2, done.url)
    assert "Undo the restore" in words(done)
    kept = done.url.params["replaced"]
    assert "Later Comes back" in words(laptop.get("/backups/restore", params={"name": kept}))
    restore(laptop, kept)
    assert "Afterwards" in friday.gm.text
    assert host.authenticate(later.links.table, later.ana.token)


@only_sqlite
def test_no_revoked_link_comes_back_and_a_later_player_sits_down_again(laptop, party, host, server):
    table = party("ttgc")
    name = back_up(laptop)
    zoe = table.join("Zoé")
    table.gm.act("sign_out", seat="Ana")
    table.gm.act("renew_invite")
    invite = table.gm.view["invite"]
    restore(laptop, name)
    with pytest.raises(Unauthorized):
        host.authenticate(table.links.table, table.ana.token)
    assert server.client().get(table.links.invite_path).status_code == 401
    phone = server.client(Cookie=f"tablee_{table.links.table}={zoe.token}")
    assert "Take a seat" in phone.get(f"/join/{invite}").text


@only_sqlite
def test_open_pages_follow_even_to_a_journal_of_the_same_length(laptop, party, server):
    table = party("ttgc")
    start = back_up(laptop)
    table.gm.act("say", text="One evening")
    one_evening = restore(laptop, start).url.params["replaced"]
    table.gm.act("say", text="Another evening")
    with live_screen(server.url, table.links.table, table.ana.token) as screen:
        screen.send("{}")
        hear(screen, "Another evening")
        restore(laptop, one_evening)
        assert "Another evening" not in hear(screen, "One evening")


@only_sqlite
def test_the_host_stays_the_host_with_no_table_to_their_name(host, server, party):
    table = party("ttgc")
    name = host.database.back_up("manual").name
    host.keeper.delete(table.links.table)
    host.keeper.erase(table.links.table)
    laptop = server.client()
    laptop.get(f"/host/{host.host_token()}")
    restore(laptop, name)
    assert (laptop.get("/backups").status_code, len(host.tables())) == (200, 1)


@only_sqlite
@pytest.mark.parametrize("spoil", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: b"Dear diary"])
def test_a_damaged_backup_is_refused_and_changes_nothing(laptop, party, host, spoil):
    table = party("ttgc")
    file = host.database.backups.folder / back_up(laptop)
    assert "Friday" in laptop.get("/backups/tables", params={"name": file.name}).text
    file.write_bytes(spoil(file.read_bytes()))
    table.gm.act("say", text="Afterwards")
    assert "Damaged" in laptop.get("/backups/tables", params={"name": file.name}).text
    for reply in (laptop.get("/backups/restore", params={"name": file.name}), restore(laptop, file.name)):
        assert (reply.status_code, "is damaged. Nothing has changed" in words(reply)) == (422, True)
    assert ("Afterwards" in table.gm.text, host.database.backups.all()) == (True, [file])


@only_sqlite
def test_only_a_file_of_the_list_is_restored_whatever_its_name(laptop, party, host):
    table = party("ttgc")
    file = host.database.back_up("manual")
    copied = file.rename(file.with_name("Ma campagne #2 & co.sqlite3.gz"))
    table.gm.act("say", text="Afterwards")
    for name in ("../tablee.sqlite3", str(host.location.file), "gone.sqlite3.gz"):
        assert restore(laptop, name).status_code == 404
    link = re.search(r'href="(/backups/restore[^"]+)"', laptop.get("/backups").text)[1]
    assert "Copied here" in words(laptop.get(html.unescape(link)))
    restore(laptop, copied.name)
    assert "Afterwards" not in table.gm.text
