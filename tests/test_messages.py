"""No raw key can reach a screen: every message exists, in both languages, with the same arguments."""

import re
import string
from pathlib import Path

import pytest

import tablee
from tablee.app import GAMES
from tablee.engine.fields import describe
from tablee.engine.model import Term
from tablee.locales import _Formatter, catalogue, is_known, msg, percent, system_language, translate
from tablee.table.acting.requests import requests_of
from tablee.table.state.documents import editable_kinds

SOURCE = Path(tablee.__file__).parent
DOMAINS = sorted({path.name.partition(".")[0] for path in SOURCE.rglob("locales/*.toml")})


@pytest.mark.parametrize("domain", DOMAINS)
def test_both_languages_take_the_same_arguments(domain):
    for key, (french, english) in catalogue(domain).items():
        names = [{name for _, name, _, _ in string.Formatter().parse(text) if name} for text in (french, english)]
        assert key.startswith(f"{domain}.")
        assert names[0] == names[1], key


def test_every_key_written_in_the_source_exists():
    actions = {name for game in GAMES.values() for name in requests_of(game)}
    written = {
        key
        for path in (*SOURCE.rglob("*.py"), *SOURCE.rglob("*.html"))
        for key in re.findall(rf"""["']((?:{"|".join(DOMAINS)})\.[\w.]*[a-z\d])["']""", path.read_text("utf-8"))
    }
    prefixes = {key.rpartition(".")[0] for domain in DOMAINS for key in catalogue(domain)}
    prefixes |= {prefix.removesuffix(".field") for prefix in prefixes}
    assert len(written) > 300
    assert sorted(key for key in written - actions - prefixes if not is_known(key)) == []


def labels(fields):
    for field in fields:
        yield field.label
        yield from (label for _, label in field.choices)
        yield from labels(field.members)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_action_field_and_choice_has_a_label(game):
    requests = requests_of(game).values()
    needed = [label for model in (*requests, *editable_kinds(game)) for label in labels(describe(model))]
    needed += [kind.label() for kind in requests] + [msg(topic.key) for topic in game.topics]
    needed += [term.label for kind in Term.__subclasses__() for term in kind]
    assert sorted({label.key for label in needed if not is_known(label.key)}) == []


def test_zero_is_singular_in_french_and_plural_in_english():
    said = [translate(msg("sixieme.successes", count=count), lang) for lang in ("fr", "en") for count in (0, 1, 2)]
    assert said == ["0 réussite", "1 réussite", "2 réussites", "0 successes", "1 success", "2 successes"]


@pytest.mark.parametrize(("name", "said"), [("Alba", "d’Alba"), ("Éloi", "d’Éloi"), ("Hugues", "de Hugues")])
def test_french_elides_before_a_vowel(name, said):
    assert _Formatter("fr").format("Sac {name:de}", name=name) == f"Sac {said}"


def test_a_user_s_braces_stay_text():
    assert translate(msg("table.joins", name="{name.__class__}"), "en") == "{name.__class__} joins the table"


def test_a_percentage_never_promises_what_is_not_certain():
    assert [percent(p, "en") for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


@pytest.mark.parametrize(
    ("name", "language"), [("fr_BE.UTF-8", "fr"), ("C.UTF-8", "fr"), ("en_GB", "en"), ("de_DE", "en")]
)
def test_the_default_language_is_the_system_s(monkeypatch, name, language):
    monkeypatch.setenv("LC_ALL", name)
    assert system_language() == language
