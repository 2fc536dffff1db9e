"""Options as people type them, and suggestions that read back."""

import pytest

from tablee.app import GAMES
from tablee.discord.option_parser import fitting, read_options
from tablee.discord.suggestions import action_picks
from tablee.engine.fields import describe
from tablee.errors import BadInput
from tablee.locales import translate
from tablee.table.acting.requests import requests_of

SHOT = describe(requests_of(GAMES["scholar"])["scholar.attack"])


@pytest.mark.parametrize(
    "typed",
    [
        "modifier=-2; target=Sbire 1; force=true",
        " MODIFICATEUR = − 2 ;; cible= Sbire 1 ; force = Oui ; ",
        "modificateur=-2 cible=Sbire 1; force",
        "modifier=-2\u00a0;\u00a0Target=Sbire 1\u00a0; force=vrai",
    ],
)
def test_options_are_read_by_key_or_label_in_either_language(typed):
    options = read_options(typed, SHOT)
    assert options.pop("force") in (True, "true")
    assert options == {"modifier": "-2", "target": "Sbire 1"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Sbire 1", "Write name=value"), ("cible=A; target=B", "given twice"), ("couleur=rouge", "couleur")],
)
def test_what_cannot_be_read_is_named(typed, cause):
    with pytest.raises(BadInput) as refusal:
        read_options(typed, SHOT)
    assert cause in refusal.value.text("en")


def test_a_semicolon_in_a_sentence_stays_in_it():
    assert read_options("text=Wait; listen", describe(requests_of(GAMES["ttgc"])["say"])) == {"text": "Wait; listen"}


@pytest.mark.parametrize("game", GAMES)
def test_every_action_is_found_by_its_own_words(guild, game):
    gm = guild.open(game, language="fr").gm
    with gm.web.session.look() as sight:
        kinds = list(sight.requests.values())
        found = {kind.action: fitting(translate(kind.label(), "fr"), action_picks(sight))[:25] for kind in kinds}
    assert [name for name, picks in found.items() if name not in (pick.value for pick in picks)] == []
    assert "say" in gm.suggestions("action", "action", "PARLÉ").values()


def test_suggestions_alone_write_an_action(guild):
    ana = guild.open("scholar", demo=True, language="fr").ana
    (name,) = ana.suggestions("action", "options", "pers", action="claim").values()
    (whole,) = ana.suggestions("action", "options", f"{name}eli", action="claim").values()
    ana.slash("action", action="Prendre un personnage", options=whole)
    assert ana.web["Élise"]["owner"] == ana.web.session.seat


def test_a_suggestion_sent_as_its_label_is_understood(guild):
    ana = guild.open("ttgc").ana
    ana.web.act("character", name="Léa", stats={"agilite": 70})
    (label,) = ana.suggestions("test", "what", "agilité")
    ana.slash("test", what=label, dice="70")
    assert guild.card.embeds[0].title == "Success"


def test_the_gm_has_suggestions_before_saying_who_acts(guild):
    gm = guild.open("ttgc").gm
    for name in ("Wolf", "Bear"):
        gm.web.act("foes", name=name)
    assert list(gm.suggestions("test", "what", "agi")) == ["Agility"]
    assert list(gm.suggestions("attack", "target")) == ["Wolf", "Bear"]
    assert "Say who acts" in gm.slash("test", what="agilite").text
