"""A table where everything is going on at once: every screen draws, for every seat, and nothing is lost."""

import html
import re
from urllib.parse import parse_qsl

import pytest

from tablee.app import GAMES
from tablee.errors import TableeError
from tablee.plugin.things import thing_kinds
from tablee.web.ui.screen import Viewpoint, render
from tablee.web.ui.templating import game_files, game_view, templates
from tests.support import Seated, exported, imported

GAME = GAMES["sixieme"]
JUNK = {
    "trucs": 3,
    "combo": {},
    "bonus": [],
    "threshold": "x",
    "gauge": [],
    "call": {},
    "text": [],
    "fill": "-",
    "successes": "x",
}


@pytest.fixture
def busy(table):
    table.give("Léa", 9, 0)
    ills = {"grosses_merdes": [{"name": "Charm"}], "desagrements": [{"name": "Cut", "competence": "perception"}]}
    for name in ("Léa", "Tom"):
        table.set(name, trucs=[{"name": "Lamp", "zone": "amateur"}, {"name": "Ward", "permanent": True}], **ills)
    table.ana.act("create", name="Nova")
    table.gm.act("artefact", name="Grail", to="Léa")
    table.gm.act("artefact", name="Ring", to="Nova")
    table.gm.act("gauge", name="Door", delay=2, progress_only=True)
    table.gm.act("gauge", name="Alarm", hidden=True)
    table.gm.act("foe", name="Orc", copies=2, pouvoir=3)
    table.ana.act("buy", character="Léa", successes=2, foes=["Orc 1"], inflicts="Sleep", gauge="Door", fill=1)
    for aim in ({"gauge": "Door"}, {"aim": "new"}, {"aim": "Cut"}, {"aim": "Lamp"}, {"threshold": 9}):
        table.win(3, **aim)
    table.ana.act("forgo", character="Léa", failures=3)
    for _ in range(3):
        table.gm.act("ask", characters=["Léa", "Tom"], gauge="Alarm", category="observations", reason="Look")
    table.roll(12, 1, call=table.call)
    table.roll(12, 1, who="Tom", call=table.call)
    table.bob.act("commit", result=table.result["id"])
    table.roll(0, 9, who="Tom")
    return table


def draw(sight, viewpoint, language):
    return "".join(render(sight, viewpoint, language).regions.values())


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_page_and_dialog_draws_without_a_raw_key(busy, language):
    opened = set()
    for seat in (busy.gm, busy.ana, busy.bob):
        looks = [
            Viewpoint(character=sheet["id"], picks={"page": page})
            for sheet in busy.all("character")
            for page in ("", "buy", "kit", "give")
        ]
        looks += [
            Viewpoint(picks={"page": "forgo", "payer": payer, "call": call["id"], "buys": buys})
            for call in busy.all("call")
            for payer in call["waiting"]
            for buys in ("successes", "failures")
        ]
        looks += [
            Viewpoint(picks={"page": page, "result": each["id"]})
            for each in busy.all("result")
            for page in ("spend", "suffer")
        ]
        with seat.session.look() as sight:
            pages = [draw(sight, viewpoint, language) for viewpoint in looks]
            links = set()
            if sight.is_gm:
                pages.append(templates(language).get_template("sixieme/setup.html").render(sight=sight))
                pages += [f'<button data-open="{kind.new}">' for kind in thing_kinds(GAME) if kind.new]
            for page in pages:
                for link in set(re.findall(r'data-open="game/([^"]*)"', page)) - links:
                    links.add(link)
                    name, _, query = html.unescape(link).partition("?")
                    template = templates(language).get_template(f"sixieme/dialogs/{name}.html")
                    pages.append(template.render(sight=sight, view=game_view(GAME), query=dict(parse_qsl(query))))
                    opened.add(f"dialogs/{name}.html")
        assert re.findall(r"sixieme\.\w+\.\w+|Message\(", re.sub(r"<[^>]*>", "", "".join(pages))) == []
    assert {name for name in game_files(GAME) if name.startswith("dialogs/")} - opened <= {
        "dialogs/create.html",
        "dialogs/planned.html",
        "dialogs/character.html",
    }


def test_half_typed_forms_and_a_removed_character_break_no_screen(busy):
    lea = busy.gm["Léa"]["id"]
    results = [each["id"] for each in busy.all("result")]
    for removed in (False, True):
        if removed:
            busy.gm.act("remove", document="Léa")
            busy.gm.act("remove", document="Door")
        for seat in (busy.gm, busy.ana):
            with seat.session.look() as sight:
                pages = dict.fromkeys(("", "buy", "give", "forgo"), "") | {"spend": results[0], "suffer": results[5]}
                for page, result in pages.items():
                    junk = JUNK | {"character": lea, "result": result}
                    forms = dict.fromkeys(("test", "combo", "find", "split", "give", f"forgo-{lea}--failures"), junk)
                    picks = {"page": page, "result": result, "payer": lea}
                    assert "Pot" in draw(sight, Viewpoint(picks=picks, forms=forms), "fr")


def test_a_dialog_on_something_gone_is_refused_in_words(busy):
    for name in ("thing", "edit", "pass", "foe"):
        with busy.ana.session.look() as sight, pytest.raises(TableeError):
            templates("en").get_template(f"sixieme/dialogs/{name}.html").render(
                sight=sight, view=game_view(GAME), query={}
            )


def test_all_of_it_comes_back_from_an_export(busy, host):
    copy = imported(host, exported(busy.gm.session)).table
    for seat, original in (("gm", busy.gm), ("Ana", busy.ana)):
        assert Seated(host.session(copy, seat), None).view["documents"] == original.view["documents"]
