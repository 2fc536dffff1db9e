"""What is done during play with what was prepared: scenes, draws, whispers, pages and the map."""

from io import BytesIO

import pytest
from PIL import Image

from tablee.app import GAMES
from tablee.features.maps.postcard import postcard
from tests.discord.simulator import labels, text


@pytest.mark.parametrize("game", GAMES)
def test_a_scene_is_opened_and_read_with_its_pages_and_preparing_posts_nothing(guild, game):
    gm, ana = guild.open(game).gm, guild.ana
    before = guild.text
    for name in ("Letter", "Poster"):
        gm.web.act("handout", name=name, text=f"Words of the {name}, see [[Plot|there]]")
    gm.web.act("prepare_scene", name="The port", description="Gulls. %%An ambush%%", handouts=["Letter", "Poster"])
    guild.wait()
    assert guild.text == before
    assert (list(gm.suggestions("scene", "scene")), ana.suggestions("scene", "scene")) == (["The port"], {})
    assert "GM" in ana.slash("scene", scene="The port").text
    gm.slash("scene", scene="the port")
    assert "The port" in guild.text
    scene = ana.press("Read the current scene")
    assert ("Gulls." in scene.text, "ambush" in scene.text, len(labels(scene.messages[0]))) == (True, False, 2)
    assert "Words of the Poster, see there" in ana.press(labels(scene.messages[0])[1], scene.messages[0]).text


def test_a_draw_posts_its_row_and_not_its_table(guild):
    gm, ana = guild.open("ttgc").gm, guild.ana
    gm.web.act("random_table", name="Forest", rows=[{"text": "Wolves", "weight": 3}, {"text": "Rain"}])
    assert ana.suggestions("draw", "table") == {}
    assert "75.00%" in gm.slash("draw", table="forest", odds=True).text
    gm.slash("draw", table="forest", dice="4")
    assert "Wolves" in gm.slash("draw", table="forest", dice="1", secret=True).text
    assert (guild.card.embeds[0].title, "Forest" in guild.text, "Wolves" in guild.text) == ("Rain", False, False)


def test_a_whisper_stays_out_of_the_channel_and_a_voice_is_heard_in_it(guild):
    gm, ana, bob = guild.open("ttgc").gm, guild.ana, guild.bob
    assert list(gm.suggestions("whisper", "to", "Ana, b")) == ["Ana, Bob"]
    assert "Whispered to Ana" in gm.slash("whisper", text="Behind you", to="ana").text
    assert "Behind you" in ana.slash("status").text
    assert "Behind you" not in bob.slash("status").text + guild.text
    ana.slash("whisper", text="I turn round")
    assert ("I turn round" in gm.web.text, "I turn round" in bob.web.text) == (True, False)
    gm.web.act("character", name="Morgane", npc=True)
    gm.slash("say", text="Halt!", character="morgane")
    assert text(guild.card).startswith("Morgane\nHalt!")


def test_a_page_is_shown_to_one_player_then_to_all(guild):
    gm, ana, bob = guild.open("ttgc").gm, guild.ana, guild.bob
    gm.web.act("handout", name="Letter", text="Come at dawn")
    gm.slash("show", page="letter", to="Ana")
    assert ("Letter" in ana.slash("status").text, "Letter" in bob.slash("status").text + guild.text) == (True, False)
    gm.slash("show", page="letter")
    assert "Come at dawn" in bob.press("Read", guild.card).text


def test_the_map_is_an_onlooker_s_even_for_the_gm_and_steps_are_not_posted(guild, monkeypatch):
    gm, ana = guild.open("ttgc").gm, guild.ana
    ana.web.act("character", name="Léa")
    gm.web.act("character", name="Spectre", npc=True, hidden=True)
    gm.web.act("blank_map", name="Crypt", columns=8, rows=4)
    for name, x in (("Léa", 1), ("Spectre", 6)):
        gm.web.act("token", character=name, map="Crypt", x=x, y=1)
    assert "No map is shown" in gm.slash("map").text
    gm.web.act("show_map", map="Crypt")
    guild.wait()
    before = guild.text
    ana.web.act("token", character="Léa", x=2, y=1)
    guild.wait()
    assert guild.text == before

    drawn = []
    monkeypatch.setattr(
        "tablee.features.maps.postcard.postcard", lambda *given: drawn.append(postcard(*given)) or drawn[-1]
    )
    (reply,) = gm.press("See the map").messages
    assert ([each.size for each in reply.attachments], reply.embeds[0].title) == ([len(drawn[0])], "Crypt")
    picture = Image.open(BytesIO(drawn[0]))
    lea, spectre, floor = (picture.getpixel((64 * x + 32, 64 + 10)) for x in (2, 6, 4))
    assert (lea[2] > lea[0] + 100, spectre) == (True, floor)


def test_a_second_gm_s_link_goes_with_their_seat(guild):
    gm, lea = guild.open("ttgc").gm, guild.member("Léa")
    gm.web.act("invite_gm", name="Léa")
    assert "You are Léa" in lea.slash("join", code=guild.doorway.code(guild.host.session(guild.table, "Léa"))).text
    lea.slash("roll", expression="1d1")
    lea.slash("undo")
    assert "Léa rolls 1d1" in guild.text
    gm.web.act("dismiss_gm", seat="Léa")
    assert "/join" in lea.slash("status").text
