"""The channel reads what someone with no seat would, and a member what their seat does."""

import json

import pytest

from tests.discord.simulator import labels


def sent_to_channels(guild):
    return json.dumps([each.json for each in guild.env.http_requests if each.path.startswith("/channels")])


def test_a_secret_roll_is_for_its_sender_and_the_gm_until_it_is_revealed(guild):
    before = guild.open("ttgc").text
    reply = guild.ana.slash("roll", expression="1d1000 # pickpocket", dice="777", secret=True)
    guild.wait()
    assert ("Total: 777" in reply.text, guild.text) == (True, before)
    assert "pickpocket" not in guild.bob.slash("status").text
    assert "Total: 777" in guild.gm.slash("status").text
    assert "pickpocket" in guild.gm.press("Read: Ana").text
    assert "pickpocket" not in sent_to_channels(guild)
    guild.ana.press("Reveal")
    assert guild.card.embeds[0].title == "Total: 777"


def test_a_blind_roll_is_for_the_gm_alone(guild, dice):
    before = guild.open("ttgc").text
    dice.load(777)
    reply = guild.ana.slash("roll", expression="1d1000", blind=True)
    assert "777" not in reply.text + guild.ana.slash("status").text + guild.ana.press("Read").text
    assert (labels(reply.messages[0]), guild.text) == ([], before)
    assert "777" in guild.gm.slash("status").text


@pytest.mark.parametrize("route", ["/interactions/*", "/webhooks/*"])
def test_a_secret_that_cannot_be_delivered_never_falls_back_to_the_channel(guild, route):
    before = guild.open("ttgc").text
    guild.arrange(lambda: guild.env.inject_error("*", route, times=None))
    guild.run(guild.ana.actor.slash(guild.channel, "roll", expression="1d6 # pickpocket", secret=True))
    guild.wait(60)
    assert guild.text == before
    # Unacknowledged, the command shows as failed, so it must do nothing.
    assert ("pickpocket" in guild.gm.web.text) == (route == "/webhooks/*") == bool(guild.reports)


def test_a_secret_roll_s_real_dice_are_asked_in_private(guild):
    before = guild.open("ttgc").text
    guild.ana.slash("roll", expression="1d1000", secret=True, real_dice=True)
    assert "Total: 777" in guild.ana.fill(guild.ana.press("Enter my dice"), {"dice": "777"}).text
    assert guild.text == before


@pytest.mark.parametrize("options", ["text=I lie; secret=yes", "text=I lie secret=oui", "Secret ; text = I lie"])
def test_a_whisper_stays_one_however_it_is_typed(guild, options):
    guild.open("ttgc").ana.slash("action", action="say", options=options)
    assert ("I lie" in guild.gm.web.text, "I lie" in guild.bob.web.text + guild.text) == (True, False)


def test_an_action_that_cannot_be_secret_is_refused_rather_than_shown(guild):
    before = guild.open("ttgc").text
    assert "secret" in guild.ana.slash("action", action="character", options="name=Spy", secret=True).text
    assert guild.text == before


def test_an_npc_s_dice_and_a_hidden_one_s_name_reach_only_the_gm(guild):
    ana, gm = guild.open("scholar", demo=True).ana, guild.gm
    ana.slash("action", action="claim", options="character=Nour")
    hidden = next(each for each in gm.web.view["documents"] if each.get("hidden"))
    assert "Dexterity +3" in gm.slash("attack", character="Thug 1", target="Nour", dice="5 4", options="force").text
    gm.slash("test", character=hidden["name"], what="vigilance")
    gm.slash("undo")
    heard = [guild.text, ana.slash("status").text, *ana.suggestions("attack", "target")]
    heard += ana.suggestions("action", "options", "target=", action="scholar.attack")
    assert [words for words in (hidden["name"], "Dexterity +3") if words in "\n".join(heard)] == []
    for command, option in (("attack", "target"), ("sheet", "character")):
        unknown, known = (ana.slash(command, **{option: name}).text for name in ("Nobody", hidden["id"]))
        assert known == unknown.replace("Nobody", hidden["id"])


def test_what_was_not_suggested_is_checked_all_the_same(guild):
    ana, gm = guild.open("scholar", demo=True).ana, guild.gm
    journal, thug = gm.web.journal, gm.web["Thug 1"]["id"]
    assert "scholar.end_fight" not in ana.suggestions("action", "action", "fight").values()
    assert ana.slash("action", action="scholar.end_fight").text == ana.slash("undo").text == "Only the GM can do that."
    assert "None of your characters" in ana.slash("test", what="force", character=thug).text
    assert ana.slash("action", action="test", options=f"character={thug}; carac=force").text
    assert gm.web.journal == journal


def test_choices_that_list_a_bag_are_not_shown_in_the_channel(guild):
    ana, bob = guild.open("ttgc").ana, guild.bob
    ana.web.act("character", name="Léa", money=4321)
    bob.web.act("character", name="Tom")
    bob.slash("action", action="take", options="holder=Léa")
    ana.press("Answer")
    ana.press("Yes")
    assert "4321 gold" in bob.press("Answer").text
    assert "4321 gold" not in sent_to_channels(guild)


def test_a_secret_seuil_stays_with_the_conteur(guild, dice):
    ana = guild.open("sixieme", demo=True).ana
    ana.slash("action", action="claim", options="character=Capucine")
    guild.gm.web.act("ask", characters=["Capucine"], competence="perception", threshold=17, secret_threshold=True)
    dice.load(2)
    heard = ana.slash("test", what="perception").text + ana.press("Leave it there").text
    assert "17" not in heard + ana.slash("status").text + guild.text
    assert "17" in guild.gm.slash("status").text


def test_a_handout_is_read_by_those_it_is_shown_to_for_as_long_as_it_is(guild):
    gm, ana, bob = guild.open("ttgc").gm.web, guild.ana, guild.bob
    gm.act("handout", name="Letter", text="# Come\n\nAt **midnight**,\nalone, @everyone")
    gm.act("show_handout", handout="Letter", to=["Ana"])
    assert "Letter" not in bob.slash("status").text
    ana.slash("status")
    assert ana.press("Read: Letter").text == "Letter\nCome\n\nAt midnight,\nalone, @\u200beveryone"
    guild.wait()
    assert "Letter" not in guild.text
    gm.act("show_handout", handout="Letter")
    guild.wait()
    assert "midnight" in bob.press("Read", on=guild.card).text
    gm.act("show_handout", handout="Letter")
    guild.wait()
    assert "midnight" in bob.press("Read", on=guild.card).text
    bob.slash("status")
    gm.act("hide_handout", handout="Letter")
    assert "taken that handout back" in bob.press("Read: Letter").text


@pytest.mark.parametrize("missed", [0, 101])
def test_a_handout_s_title_leaves_the_channel_when_it_is_taken_back(guild, missed):
    gm = guild.open("ttgc").gm.web
    gm.act("handout", name="The miller’s confession")
    gm.act("show_handout", handout="The miller’s confession")
    guild.wait()
    assert "miller" in guild.text
    hidden = gm.act("hide_handout", handout="The miller’s confession")
    for number in range(missed):
        gm.act("say", text=f"Line {number}")
    guild.wait()
    assert "miller" not in guild.text
    gm.act("undo", entry=hidden)
    guild.wait()
    assert guild.text.count("miller") == 1


@pytest.mark.parametrize("game", ["ttgc", "scholar", "sixieme"])
def test_the_gm_s_own_passages_reach_neither_the_channel_nor_a_player(guild, game):
    gm, ana = guild.open(game).gm.web, guild.ana
    note = "---\nculprit: the miller\n---\nCome tonight. %%The miller waits.%%"
    gm.act("say", text=note)
    gm.act("edit", document="scene", values={"heading": "The bridge %%of the miller%%", "description": note})
    gm.act("handout", name="Letter %%from the miller%%", text=note)
    gm.act("show_handout", handout="Letter %%from the miller%%")
    guild.wait()
    assert "Come tonight." in guild.text
    assert ana.press("Read", on=guild.card).text == "Letter\nCome tonight."
    assert "miller" not in sent_to_channels(guild) + ana.slash("status").text
