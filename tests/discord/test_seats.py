"""Binding a channel and taking a seat, on both databases."""

import time

import discord
import pytest
from simcord.backend.models import Overwrite

from tablee.app import GAMES
from tablee.errors import Forbidden, NotFound
from tests.store.conftest import database_url, location, postgres  # noqa: F401


def code_of(guild, table, seat="gm"):
    return guild.doorway.code(guild.host.session(table, seat))


def test_a_channel_says_how_to_get_in_at_each_step(guild, party):
    table = party("ttgc")
    guild.table = table.links.table
    table.ana.act("say", text="Before the channel")
    assert "bound to no table" in guild.ana.slash("roll", expression="1d6").text
    assert guild.ana.suggestions("test", "what") == {}
    assert "you are its GM" in guild.gm.slash("bind", code=code_of(guild, table.links.table)).text
    assert "Type /join" in guild.ana.slash("roll", expression="1d6").text
    assert "“Ana” is already at this table" in guild.ana.slash("join").text
    assert "You are Ana at" in guild.ana.slash("join", code=code_of(guild, table.links.table, "Ana")).text
    assert "You are Robert at" in guild.bob.slash("join", name=" Robert ").text
    assert guild.ana.web.session.seat == table.ana.session.seat
    assert "Robert joins the table" in table.gm.text
    assert "Before the channel" not in guild.text


def test_a_code_is_read_as_people_type_it_and_works_once(guild, party):
    table = party("ttgc").links.table
    replaced, code = code_of(guild, table), code_of(guild, table)
    assert "That code is wrong" in guild.bob.slash("bind", code=replaced).text
    assert "you are its GM" in guild.gm.slash("bind", code=f" {code.lower().replace('-', ' ')} ").text
    assert "That code is wrong" in guild.bob.slash("join", code=code).text


def test_a_code_lasts_a_quarter_of_an_hour(guild, party, monkeypatch):
    code, made = code_of(guild, party("ttgc").links.table), int(time.time())
    monkeypatch.setattr("tablee.table.channel.doorway._now", lambda: made + 15 * 60)
    assert "more than 15 minutes old" in guild.gm.slash("bind", code=code).text
    monkeypatch.setattr("tablee.table.channel.doorway._now", lambda: made + 14 * 60)
    assert "you are its GM" in guild.gm.slash("bind", code=code).text


def test_a_code_in_the_wrong_place_is_refused_and_not_spent(guild, party):
    guild.open("ttgc")
    other = party("scholar").links.table
    players, gms = code_of(guild, guild.table, "Ana"), code_of(guild, other)
    assert "a player’s code" in guild.ana.slash("bind", code=players).text
    assert "another table" in guild.bob.slash("join", code=gms).text
    assert "already serves another table" in guild.bob.slash("bind", code=gms).text
    assert "You are Ana at" in guild.member("Second account").slash("join", code=players).text
    assert "you are its GM" in guild.gm.slash("bind", code=gms).text


def test_binding_asks_first_for_the_right_to_write(guild, party):
    muted = {guild.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    channel = guild.arrange(lambda: guild.guild.create_text_channel("plain", overwrites=muted))
    code = code_of(guild, party("ttgc").links.table)
    assert "the bot: Embed Links. Your code is still good" in guild.gm.slash("bind", channel=channel, code=code).text
    assert "you are its GM" in guild.gm.slash("bind", code=code).text


def test_in_a_thread_the_missing_right_is_that_of_threads(guild, party):
    denied = discord.Permissions(send_messages_in_threads=True).value
    muted, thread = Overwrite(guild.guild.default_role.id, 0, allow=0, deny=denied), guild.thread()
    guild.arrange(lambda: guild.env.backend.set_overwrite(guild.channel.id, muted))
    reply = guild.gm.slash("bind", channel=thread, code=code_of(guild, party("ttgc").links.table))
    assert "the bot: Send Messages in Threads. Your code" in reply.text


def test_a_table_moves_to_another_channel_with_its_players(guild):
    guild.open("ttgc")
    channel = guild.arrange(lambda: guild.guild.create_text_channel("saturday"))
    guild.gm.slash("bind", channel=channel, code=code_of(guild, guild.table), language="fr")
    assert "bound to no table" in guild.ana.slash("status").text
    guild.ana.slash("roll", channel=channel, expression="1d6", dice="4")
    assert channel.last_message.embeds[0].title.replace("\u00a0", " ") == "Total : 4"


def test_an_old_button_does_nothing_to_the_channel_s_next_table(guild):
    guild.open("ttgc").ana.slash("roll", expression="1d6", real_dice=True)
    old, links = guild.card, guild.host.create("Saturday", GAMES["ttgc"])
    guild.gm.slash("bind", code=code_of(guild, links.table))
    guild.table = links.table
    for member in (guild.ana, guild.bob):
        member.slash("join")
    guild.ana.slash("roll", expression="1d20", real_dice=True)
    assert "already been settled" in guild.ana.press("Roll for me", on=old).text
    assert len(guild.ana.web.questions) == 1


def test_who_leaves_finds_their_seat_again_and_the_gm_s_leaving_frees_the_channel(guild):
    seat = guild.open("ttgc").ana.web.session.seat
    guild.ana.slash("leave")
    assert "Type /join" in guild.ana.slash("status").text
    guild.ana.slash("join")
    assert guild.ana.web.session.seat == seat
    guild.gm.slash("leave")
    assert "bound to no table" in guild.ana.slash("status").text


def test_what_shuts_someone_out_on_the_web_does_on_discord(guild):
    gm = guild.open("ttgc").gm.web
    gm.act("sign_out", seat="Ana")
    assert "Type /join" in guild.ana.slash("status").text
    assert "already at this table" in guild.ana.slash("join").text
    gm.act("renew_invite")
    assert "takes no new players" in guild.member("Eve").slash("join").text
    gm.act("dismiss", seat="Bob")
    assert "Type /join" in guild.bob.slash("status").text
    guild.host.gm_links(guild.table, renew=True)
    assert "bound to no table" in guild.gm.slash("status").text


def test_a_player_sees_and_cuts_only_their_own_link(guild):
    ana, doorway = guild.open("ttgc").ana.web.session, guild.doorway
    assert [each.name for each in doorway.ties(ana).members] == ["Ana"]
    with pytest.raises(NotFound):
        doorway.unlink(ana, str(guild.bob.actor.id))
    with pytest.raises(Forbidden):
        doorway.unbind(ana)
    doorway.unlink(guild.gm.web.session, str(guild.bob.actor.id))
    assert "Type /join" in guild.bob.slash("status").text
