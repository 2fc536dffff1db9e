"""A backup put back under a bound channel, on both databases."""

from tablee.table.channel.doorway import Doorway
from tablee.table.host import Host, Location
from tests.store.conftest import database_url, location, postgres  # noqa: F401
from tests.table.test_frozen import facts_of, released


def test_a_restore_lets_no_one_back_in_who_was_shut_out(guild):
    gm = guild.open("ttgc").gm.web
    guild.host.database.back_up("manual")
    gm.act("sign_out", seat="Ana")
    gm.act("sign_out", seat="Bob")
    guild.doorway.code(guild.host.session(guild.table, "Bob"))
    guild.host.location.restore()
    shut_out = ["Type /join" in member.slash("status").text for member in (guild.gm, guild.ana, guild.bob)]
    assert shut_out == [False, True, True]


def test_the_channel_follows_the_restored_journal_and_a_later_member_sits_again(guild):
    gm, eve = guild.open("ttgc").gm.web, guild.member("Eve")
    guild.host.database.back_up("manual")
    gm.act("say", text="Lost words")
    eve.slash("join")
    guild.host.location.restore()
    gm.act("say", text="New words")
    guild.wait()
    assert ("Lost words" in guild.text, "New words" in guild.text) == (True, True)
    assert "Type /join" in eve.slash("status").text
    eve.slash("join")
    assert "Eve" in eve.slash("status").text


def test_a_restore_after_the_database_is_lost_links_no_one_again_and_rebinds_no_channel(tmp_path):
    place, table = Location.of(tmp_path), facts_of("ttgc")["table"]
    place.file.write_bytes(released("ttgc.sqlite3"))
    with Host(place) as host:
        Doorway(host).unlink(host.session(table), "1002")
        Doorway(host).unbind(host.session(table))
    place.file.unlink()
    place.restore()
    with Host(place) as host:
        ties = Doorway(host).ties(host.session(table))
    assert (ties.binding, [each.member for each in ties.members]) == (None, ["1001"])
