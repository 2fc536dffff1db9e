"""The channel follows the journal, through whatever happens to either."""

import asyncio

import discord
import pytest
from simcord.backend.models import Overwrite

from tablee.discord.relay import Relay
from tests.discord.simulator import text

POSTING = "/channels/*/messages"


def said(guild):
    return [post.embeds[0].description for post in guild.posts if post.embeds and post.embeds[0].description]


def attempts(guild):
    return sum(request.path.endswith("/messages") for request in guild.env.http_requests)


def test_discord_and_the_web_are_one_table(guild, server):
    guild.open("ttgc").ana.slash("roll", expression="2d6+3", dice="3 4")
    web, path = server.client(guild.links.gm_token), f"/api/v1/tables/{guild.table}"
    assert "[3, 4] + 3 = 10" in web.get(f"{path}/journal").json()["entries"][-1]["text"]
    web.post(f"{path}/actions", json={"action": "roll", "expression": "1d20", "dice": [17]}).raise_for_status()
    guild.wait()
    assert [post.embeds[0].title for post in guild.posts[-2:]] == ["Total: 10", "Total: 17"]


def test_what_happens_while_the_bot_is_stopped_is_posted_once_and_in_order(guild):
    gm, words = guild.open("ttgc").gm.web, [f"Line {number}" for number in range(45)]
    for each in words:
        gm.act("say", text=each)
    for _ in range(3):
        guild.restart()
    guild.wait(2)
    assert said(guild) == words


def test_an_evening_played_without_the_bot_does_not_flood_the_channel(guild):
    gm = guild.open("ttgc").gm.web
    for number in range(101):
        gm.act("say", text=f"Line {number}")
    guild.wait(2)
    assert said(guild) == [f"Line {number}" for number in range(81, 101)]
    assert guild.text.count("the rest is on the web table") == 1


def test_an_undone_card_is_struck_through_until_it_is_restored(guild):
    guild.open("ttgc").ana.slash("roll", expression="1d6", dice="4")
    rank = len(guild.posts) - 1
    guild.gm.slash("undo")
    assert guild.posts[rank].embeds[0].title == "~~Total: 4~~"
    guild.gm.slash("undo", entry=next(iter(guild.gm.suggestions("undo", "entry"))))
    assert guild.posts[rank].embeds[0].title == "Total: 4"


def test_a_card_that_a_moderator_deleted_stays_deleted(guild):
    guild.open("ttgc").ana.slash("roll", expression="1d6", dice="4")
    card = guild.card
    guild.arrange(lambda: guild.env.backend.delete_message(guild.channel.id, card.id))
    guild.gm.slash("undo")
    assert ("Total" in guild.text, "Undone" in text(guild.card), guild.reports) == (False, True, [])


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [(403, 50_013, "can no longer write in #friday"), (503, 0, "Discord is not answering for #friday")],
)
def test_trouble_is_said_once_retried_ever_more_slowly_and_caught_up(guild, status, code, words):
    gm = guild.open("ttgc").gm.web
    guild.arrange(lambda: guild.env.inject_error("POST", POSTING, status=status, code=code, times=None))
    before = attempts(guild)
    gm.act("say", text="First")
    guild.wait(40)
    # At once, then after 2, 4, 8 and 16 seconds.
    assert attempts(guild) - before == 5
    reply = guild.ana.slash("action", action="say", options="text=Second")
    assert ("Second" in reply.text, words in reply.text.replace("\\", "")) == (True, True)
    assert [words in report for report in guild.reports] == [True]
    guild.env.backend.faults.clear()
    guild.wait(70)
    assert (said(guild), guild.doorway.ties(gm.session).binding.trouble) == (["First", "Second"], "")


def test_a_right_taken_away_is_named_in_the_gm_s_dialog(guild, server):
    guild.open("ttgc")
    muted = Overwrite(guild.guild.default_role.id, 0, allow=0, deny=discord.Permissions(send_messages=True).value)
    guild.arrange(lambda: guild.env.backend.set_overwrite(guild.channel.id, muted))
    guild.gm.web.act("say", text="Anyone?")
    guild.wait()
    assert "can no longer write" in server.client(guild.links.gm_token).get(f"/t/{guild.table}/dialog/discord").text


def test_a_deleted_channel_is_said_once_and_left_alone(guild):
    gm = guild.open("ttgc").gm.web
    guild.arrange(lambda: guild.env.backend.delete_channel(guild.channel.id))
    before = attempts(guild)
    for _ in range(2):
        gm.act("say", text="Anyone?")
        guild.wait(10)
        guild.restart()
    assert guild.reports == ["Discord: the channel #friday no longer exists. Bind another."]
    assert (attempts(guild) - before, gm.text.count("Anyone?")) == (1, 2)


def test_a_card_that_the_server_s_filter_refuses_holds_up_no_other(guild):
    gm = guild.open("ttgc").gm.web
    guild.arrange(lambda: guild.env.inject_error("POST", POSTING, status=400, code=200_000, message="Blocked"))
    for words in ("Rude", "Polite"):
        gm.act("say", text=words)
    guild.wait()
    assert (said(guild), ["Blocked" in report for report in guild.reports]) == (["Polite"], [True])


def test_a_card_sent_again_after_a_lost_answer_carries_the_same_nonce(guild):
    gm = guild.open("ttgc").gm.web
    guild.arrange(lambda: guild.env.inject_error("POST", POSTING, status=502))
    gm.act("say", text="Once")
    guild.wait(3)
    first, second = (each.json for each in guild.env.http_requests[-2:])
    assert (first, first["enforce_nonce"]) == (second, True)


@pytest.mark.parametrize("posted", [True, False])
def test_undone_words_leave_the_channel_until_they_are_restored(guild, posted):
    gm = guild.open("ttgc").gm.web
    entry = gm.act("say", text="The miller did it")
    if posted:
        guild.wait()
    for _ in range(2):
        undo = gm.act("undo", entry=entry)
        guild.wait()
        assert "miller" not in guild.text
        gm.act("undo", entry=undo)
        guild.wait()
        assert guild.text.count("miller") == 1
    sent = [each.json for each in guild.env.http_requests if each.path.endswith("/messages")]
    nonces = [each["nonce"] for each in sent if "miller" in str(each)]
    assert len(set(nonces)) == len(nonces) == 2 + posted


def test_words_undone_while_the_bot_was_far_behind_leave_too(guild):
    gm = guild.open("ttgc").gm.web
    entry = gm.act("say", text="The miller did it")
    guild.wait()
    gm.act("undo", entry=entry)
    for number in range(101):
        gm.act("say", text=f"Line {number}")
    guild.wait(2)
    assert said(guild) == [f"Line {number}" for number in range(81, 101)]


def test_a_card_whose_redrawing_the_filter_refuses_is_not_left_out_of_date(guild):
    guild.open("ttgc").ana.slash("roll", expression="1d6", dice="4")
    guild.arrange(lambda: guild.env.inject_error("PATCH", f"{POSTING}/*", status=400, code=200_000))
    guild.gm.web.act("undo")
    guild.wait()
    assert "Total: 4" not in guild.text


@pytest.mark.parametrize("locked", [False, True])
def test_an_archived_thread_is_reopened_to_redraw_its_card(guild, locked):
    gm, backend = guild.open("ttgc").gm.web, guild.env.backend
    thread = guild.thread()
    guild.gm.slash("bind", channel=thread, code=guild.doorway.code(gm.session))
    guild.ana.slash("roll", channel=thread, expression="1d6", dice="4")
    rank, state = len(thread.history()) - 1, backend.channels[thread.id].thread_metadata
    state.archived, state.locked = True, locked
    # The simulator lets a message of an archived thread be edited, and Discord does not.
    guild.arrange(lambda: guild.env.inject_error("PATCH", f"{POSTING}/*", status=400, code=50_083))
    gm.act("undo")
    guild.wait()
    assert (state.archived, ["is locked" in report for report in guild.reports]) == (locked, [True] * locked)
    state.locked = False
    guild.wait(5)
    assert thread.history()[rank].embeds[0].title == "~~Total: 4~~"


def test_a_reply_does_not_wait_for_a_channel_that_discord_slows_down(guild, monkeypatch):
    guild.open("ttgc")
    send = Relay._send

    async def after_a_long_rate_limit(relay, news):
        await asyncio.sleep(600)
        await send(relay, news)

    monkeypatch.setattr(Relay, "_send", after_a_long_rate_limit)
    reply = guild.ana.slash("roll", expression="1d6", dice="4")
    guild.wait(2)
    assert ("Total: 4" in text(reply.result.response.message), "Total: 4" in guild.text) == (True, False)
    guild.wait(600)
    assert guild.text.count("Total: 4") == 1
