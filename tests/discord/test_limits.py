"""The largest things that a table can send. The `guild` fixture measures every request."""

import random
import re
from contextlib import suppress

import pytest
from markdown_it import MarkdownIt

from tablee.app import GAMES
from tablee.discord.controls import Press, Verb
from tablee.discord.messages import literal
from tablee.errors import TableeError
from tablee.store.sqlite import SqliteDatabase
from tests.discord.rules import length
from tests.discord.simulator import controls, labels, text
from tests.table.monkey import any_request

CUT = "Too long for Discord"


def name(number):
    """As long as a name may be, and twice that once it is escaped and counted as Discord counts."""
    return f"{number:03}" + "🐉*" * 38 + "_"


def longest_sheet(game):
    if game == "ttgc":
        return {"race": name(1), "calling": name(2), "bonuses": [{"name": name(n), "value": 1} for n in range(50)]}
    if game == "scholar":
        skills = [{"skill": "autre", "subject": name(n), "level": 1} for n in range(150)]
        return {"concept": name(1), "skills": skills, "weapons": [{"weapon": "fusil_d_assaut"}] * 30}
    addons = [{"name": name(n), "value": 1, "competence": "perception"} for n in range(100)]
    return {"addons": addons, "trucs": [{"name": name(n)} for n in range(50)], "riches": "*\n" * 999}


def test_the_commands_are_in_both_languages_and_within_bounds(guild):
    (sync,) = (request.json for request in guild.env.http_requests if request.method == "PUT")
    assert {command["name"]: command["name_localizations"]["fr"] for command in sync} == {
        "roll": "lancer",
        "whisper": "chuchoter",
        "say": "dire",
        "scene": "scène",
        "draw": "tirer",
        "show": "montrer",
        "map": "carte",
        "odds": "chances",
        "test": "test",
        "attack": "attaquer",
        "sheet": "fiche",
        "status": "situation",
        "next": "suivant",
        "undo": "annuler",
        "action": "action",
        "bind": "lier",
        "join": "rejoindre",
        "leave": "quitter",
    }
    for command in sync:
        options = command["options"]
        assert len({option["name_localizations"]["fr"] for option in options}) == len(options) <= 25
        for each in (command, *options):
            for word in (each["name"], each["name_localizations"]["fr"]):
                assert re.fullmatch(r"[-\w]{1,32}", word.lower())[0] == word
            assert max(map(length, (each["description"], each["description_localizations"]["fr"]))) <= 100


@pytest.mark.parametrize("game", GAMES)
def test_the_longest_sheet_spills_over_a_few_messages(guild, game):
    ana = guild.open(game).ana
    guild.gm.web.act("character", name=name(0), owner="Ana", force=True, **longest_sheet(game))
    reply = ana.slash("sheet")
    assert 2 <= len(reply.messages) <= 3
    assert (CUT in reply.text, literal(name(49)) in reply.text) == (game != "ttgc", True)
    assert ana.suggestions("test", "what")
    assert list(ana.suggestions("sheet", "character").values()) == [ana.web[name(0)]["id"]]


@pytest.mark.parametrize("expression", ["10000d1000000", "20#400d100", "1d6" + "+1d6" * 249, "1d6 #" + "*" * 990])
def test_the_longest_roll_keeps_its_verdict_in_view(guild, expression):
    guild.open("ttgc").ana.slash("roll", expression=expression)
    (total,) = re.findall(r"Totals?: [\d, ]*\d", guild.gm.web.journal[-1]["text"])
    assert guild.card.embeds[0].title == total


def test_what_is_cut_says_where_the_rest_is(guild):
    guild.open("ttgc").ana.slash("action", action="say", options="text=" + "🐉*" * 2000)
    assert CUT in guild.card.embeds[0].footer.text


def test_a_crowd_fits_in_suggestions_menus_and_the_status(guild):
    ana, gm = guild.open("sixieme", demo=True).ana, guild.gm
    ana.slash("action", action="claim", options="character=Capucine")
    conteur = gm.web
    for number in range(140):
        conteur.act("foe", name=name(number))
    assert len(ana.suggestions("attack", "target")) == 25
    assert list(ana.suggestions("attack", "target", "139").values()) == [gm.web[name(139)]["id"]]
    assert CUT in gm.slash("status").text
    (choices, *_) = (each for each in ana.slash("test", what="perception", dice="2").messages if controls(each))
    assert (len(controls(choices)), len(labels(choices))) == (5, 125)
    assert any(label.startswith("Split") for label in labels(choices))
    ana.press("Strike 100")
    assert gm.web[name(100)]["life"] == 0


def test_a_button_s_id_holds_whatever_it_must():
    largest = Press("f" * 10, Verb.STEP, 16**15, 999, "an imported id")
    assert Press.read(str(largest)) == largest
    assert Press.read(str(Press("f" * 10, Verb.STEP, 16**15, 999, "x" * 80))).target == ""


HOSTILE = (
    "@everyone <@1> <#1> <t:1> **b** _i_ ~~s~~ ||s|| `c` [a](https://x.test) \\* :smile:\n# h\n> q\n- l\n1. l\n```"
)


def test_a_user_s_words_format_nothing_and_ping_nobody(guild):
    guild.open("ttgc").ana.web.act("say", text=HOSTILE)
    guild.wait()
    sent = guild.card.embeds[0].description
    (paragraph,) = (each for each in MarkdownIt().enable("strikethrough").parse(sent) if each.type == "inline")
    assert {part.type for part in paragraph.children} == {"text", "softbreak"}
    assert "".join(part.content or "\n" for part in paragraph.children).replace("\u200b", "") == HOSTILE
    assert re.findall(r"@\w|(?<!\\)[<|]|(?<!\\)://|(?<!\\):smile:", sent) == []


def test_a_name_formats_nothing_in_the_line_that_calls_its_turn(guild):
    guild.open("ttgc", options=["turn_order"]).ana.web.act("character", name="@everyone *x*")
    guild.gm.slash("action", action="fight")
    assert "@\u200beveryone \\*x\\*" in guild.posts[-1].content


def test_a_command_is_acknowledged_before_the_table_is_read(guild, monkeypatch):
    guild.open("ttgc").ana.web.act("character", name="Léa")
    guild.ana.slash("roll", expression="1d6", real_dice=True)
    read, acknowledged = SqliteDatabase.read, []

    def watched(database):
        acknowledged.append(guild.env.backend.interactions[int(guild.last_interaction["id"])].responded)
        return read(database)

    monkeypatch.setattr(SqliteDatabase, "read", watched)
    guild.ana.press("Roll for me")
    required = {"expression": "1d6", "what": "force", "target": "Léa", "action": "say", "code": "wrong"}
    required |= {"text": "psst", "table": "Forest", "page": "Letter"}
    (sync,) = (request.json for request in guild.env.http_requests if request.method == "PUT")
    for command in sync:
        guild.ana.slash(
            command["name"], **{it["name"]: required[it["name"]] for it in command["options"] if it["required"]}
        )
    assert set(acknowledged) == {True}


def test_what_must_be_read_before_answering_gives_up_in_time(guild, monkeypatch):
    guild.open("ttgc").ana.slash("roll", expression="1d6", real_dice=True)
    monkeypatch.setattr("tablee.discord.interaction.PATIENCE", 0)
    assert guild.ana.suggestions("action", "action") == {}
    assert "took too long" in guild.ana.press("Enter my dice").text


def test_a_member_who_goes_too_fast_is_told_to_wait(guild):
    before = guild.open("ttgc").text
    guild.rate.spend(str(guild.ana.actor.id), cost=299)
    assert "Too many" in guild.ana.slash("roll", expression="1d6").text
    assert guild.text == before
    guild.bob.slash("roll", expression="1d6", dice="4")
    assert "Total: 4" in text(guild.card)


@pytest.mark.parametrize("game", GAMES)
def test_random_play_meets_no_fault_and_no_limit(guild, game):
    source, members = random.Random(8), [guild.gm, guild.ana, guild.bob]
    guild.open(game, demo=True, language="fr")
    for member in members[1:]:
        member.press(labels(member.slash("status").messages[-1])[0])
    for _ in range(12):
        member = source.choice(members)
        for _ in range(3):
            with member.web.session.look() as sight:
                request = any_request(sight, source)
            with suppress(TableeError):
                member.web.session.act(request)
        guild.wait()
        who = source.choice([*member.suggestions("sheet", "character").values(), ""])
        command, option = source.choice([("test", "what"), ("attack", "target"), ("sheet", "character")])
        value = source.choice(
            [*member.suggestions(command, option, **{"character": who} if option != "character" else {}).values(), "?"]
        )
        member.slash(command, **{"character": who} | {option: value})
        for message in member.slash("status").messages[-1:]:
            disabled = [each.label.replace("\u00a0", " ") for each in controls(message) if each.disabled]
            if usable := [label for label in labels(message) if not any(each.startswith(label) for each in disabled)]:
                member.press(source.choice(usable), on=message)
    assert (len(guild.posts) > 12, guild.reports) == (True, [])
