"""Search, rules and favourites, through the API and the dialogs."""

import html
import json
import re
from urllib.parse import quote

import pytest

from tablee.app import GAMES
from tablee.errors import BadInput, Forbidden, NotFound
from tablee.features.search.results import gestures, hits
from tablee.locales import LANGUAGES, translate
from tablee.plugin.search_index import index_of
from tablee.web.ui.screen import Screen, Viewpoint
from tablee.web.ui.templating import game_files
from tests.support import DRAGON, exported, imported


@pytest.fixture
def get(server):
    def fetch(seat, path, language="fr", **query):
        client = server.client(seat.token, **{"Accept-Language": language})
        return client.get(path.format(table=seat.session.table), params=query or None)

    return fetch


@pytest.fixture
def find(get):
    def found(seat, typed, language="fr"):
        reply = get(seat, "/api/v1/tables/{table}/search", language, q=typed)
        return [(hit["kind"], hit["title"]) for hit in reply.json()["hits"]]

    return found


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


def test_one_box_finds_every_kind_of_thing(party, find):
    table = party("scholar")
    table.ana.act("character", name="Léa")
    table.ana.act("notes", text="Le trésor dort sous la chapelle")
    table.gm.act("handout", name="Lettre du baron", text="**Minuit**, au moulin")
    table.gm.act("show_handout", handout="Lettre du baron")
    for typed, best in {
        "lea": ("character", "Léa"),
        "vigil": ("roll", "Vigilance"),
        "acheter": ("action", "Acheter"),
        "epee courte": ("entry", "Épée courte"),
        "tresor": ("note", "Mes notes"),
        "minuit moulin": ("note", "Lettre du baron"),
        "enrayement": ("rule", "Enrayement et balle perdue"),
        "/r 2 d6 + 3": ("dice", "Lancer 2d6+3"),
    }.items():
        assert find(table.ana, typed)[0] == best, typed
    assert find(table.ana, "xyzzy") == find(table.ana, "  ") == []


@pytest.mark.parametrize("typed", ["coeur d'elan", " CŒUR  D’ÉLAN ", "e\u0301lan", "élan cœ", "\ufeffcoeur\u00a0d"])
def test_accents_case_apostrophes_and_order_do_not_matter(party, find, typed):
    table = party("ttgc")
    table.ana.act("character", name=DRAGON)
    assert find(table.bob, typed)[0] == ("character", DRAGON)


def test_the_books_french_words_work_in_english_and_plurals_work(party, find):
    ana = party("sixieme").ana
    assert ("rule", "Gauges") in find(ana, "jauge", "en")
    assert ("rule", "Le critique") in find(ana, "critiques")


def test_a_title_s_article_does_not_count_against_it(party, find):
    assert find(party("ttgc").ana, "karma")[0] == ("rule", "Le karma")


SECRETS = {
    "ttgc": [],
    "scholar": [],
    "sixieme": [
        {"action": "gauge", "name": "Zorglub s’éveille", "hidden": True},
        {"action": "foe", "name": "Zorglub junior", "hidden": True},
    ],
}


@pytest.mark.parametrize("game", GAMES)
def test_a_player_s_results_do_not_depend_on_a_secret(party, get, find, game):
    table = party(game)
    table.ana.act("character", name="Léa")
    table.gm.act("character", name="Garde 1", npc=True)

    def results():
        paths = ("/api/v1/tables/{table}/search", "/t/{table}/dialog/hits")
        return [get(table.ana, path, q=typed).text for path in paths for typed in ("zorglub", "garde", "z", "l", "e")]

    before = results()
    table.gm.act("character", name="Zorglub", npc=True, hidden=True)
    table.gm.act("character", name="Garde", npc=True, hidden=True, copies=20)
    table.gm.act("handout", name="Le plan de Zorglub", text="La garde est achetée")
    table.gm.act("show_handout", handout="Le plan de Zorglub", to=["Bob"])
    table.gm.act("notes", text="Zorglub est le roi")
    table.bob.act("notes", text="Zorglub me soudoie")
    for secret in SECRETS[game]:
        table.gm.session.act(secret)
    assert results() == before
    assert {("character", "Zorglub"), ("note", "Le plan de Zorglub")} <= set(find(table.gm, "zorglub"))
    assert (find(table.gm, "soudoie"), find(table.bob, "soudoie")) == ([], [("note", "Mes notes")])


def test_a_player_is_offered_neither_the_gm_s_actions_nor_another_s_rolls(party, find):
    table = party("sixieme")
    table.ana.act("character", name="Léa")
    assert ("action", "Demander un jet") in find(table.gm, "demander")
    assert ("action", "Demander un jet") not in find(table.ana, "demander")
    assert [("roll", "Perception") in find(seat, "lea percep") for seat in (table.gm, table.bob)] == [True, False]


def test_a_roll_from_the_box_has_its_chance_and_the_tab_s_secrecy(party, get):
    ana = party("ttgc").ana
    ana.act("character", name="Léa", stats={"force": 60})
    page = get(ana, "/t/{table}/dialog/hits", q="force", secrecy="secret")
    assert "Force Lancer · Secret · Léa 60 %" in words(page)
    assert json.loads(re.search(r"data-send='([^']*)'", page.text)[1])["secret"] is True


def test_a_roll_from_the_box_answers_the_conteur_s_request_and_its_favourite_does_not(party, get):
    table = party("sixieme")
    table.ana.act("character", name="Léa")
    table.gm.act("ask", characters=["Léa"], competence="perception")

    def buttons(typed):
        page = get(table.ana, "/t/{table}/dialog/hits", q=typed).text
        return [json.loads(found) for found in re.findall(r"data-send='([^']*)'", page)]

    (roll, pin), (other, _) = buttons("perception"), buttons("intuition")
    assert ["call" in each for each in (roll, pin["roll"], other)] == [True, False, False]


def test_users_text_stays_text_and_a_long_query_is_refused(party, get):
    ana = party("ttgc").ana
    ana.act("character", name="<img src=x>")
    ana.act("pin", name="<img src=y>", roll={"action": "roll", "expression": "d6"})
    for path, typed in (("dialog/hits", "img"), ("dialog/hits", "<img zz"), ("dialog/hits", ""), ("favourites", "")):
        page = get(ana, "/t/{table}/" + path, q=typed).text
        assert ("&lt;img" in page, "<img" in page) == (True, False)
    reply = get(ana, "/api/v1/tables/{table}/search", "en", q="a" * 201)
    assert (reply.status_code, reply.json()["detail"]) == (422, "A search takes 200 characters at most.")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_action_rule_and_entry_is_found_by_its_name_and_opens(host, server, game):
    links = host.demo(game, "fr")
    client, index = server.client(links.gm_token), index_of(game)
    dialogs = set()
    with host.authenticate(links.table, links.gm_token).recall(documents=True) as recall:
        screen = Screen(sight := recall.sight, Viewpoint())
        for name, kind in sight.requests.items():
            if "." in name and (place := index.place_of(name, screen.sheet)):
                assert not place.page or f"pages/{place.page}.html" in game_files(game), name
                assert name in [hit.id for hit in hits(recall, screen, translate(kind.label(), "fr"), "fr")], name
        for letter in "acdjlnrt":
            found = hits(recall, screen, letter, "fr")
            dialogs |= {gestures(screen, hit, letter).get("open") for hit in found if not hit.roll}
        entries = list(index.articles(sight))
        for entry in entries:
            texts = (entry.title, entry.shelf, entry.description, *entry.figures)
            assert all("".join(translate(text, language) for text in texts) for language in LANGUAGES)
        dialogs |= {index.place_of(name, screen.sheet).dialog for name in index.places if index.places[name]}
        dialogs |= {f"entry?id={quote(entry.id)}" for entry in entries[::10]}
    assert entries
    assert set(index.places) <= {kind.action.partition(".")[2] for kind in game.actions}
    paths = sorted((dialogs | {"rules", "shortcuts"}) - {None, "", "favourites"})
    assert [path for path in paths if client.get(f"/t/{links.table}/dialog/{path}").status_code != 200] == []


def test_why_gives_the_chapter_and_tells_the_book_from_our_ruling(party, get):
    ana = party("ttgc").ana
    ana.act("character", name="Léa")
    root = ana.act("test", character="Léa", stats=["force"], dice=[42])
    rule = get(ana, f"/api/v1/tables/{{table}}/why/{root}", "en").json()["rules"][0]
    assert (rule["id"], rule["chapter"]) == ("super_criticals", "Statistiques de base")
    page = words(get(ana, f"/t/{{table}}/dialog/why/{root}", "en"))
    assert f"The book’s rule {rule['book']} Tablée’s ruling {rule['ruling']} At this table" in page
    assert "Chapter “Statistiques de base”" in page
    assert rule["id"] in [each["id"] for each in get(ana, "/api/v1/tables/{table}/rules").json()["rules"]]


def favourites(seat):
    with seat.session.look() as sight:
        return sight.me.favourites


def test_a_favourite_keeps_its_options_and_its_chance_follows_the_sheet(party, get):
    table = party("ttgc")
    table.gm.act("character", name="Ogre", npc=True, stats={"force": 60})
    roll = {"action": "test", "character": "ogre", "stats": ["force"], "modifier": -10, "secret": True, "dice": [42]}
    table.gm.act("pin", roll=roll)
    assert words(get(table.gm, "/t/{table}/favourites")) == "1 Ogre · Force · −10 · Secret 50 %"
    assert "dice" not in json.loads(favourites(table.gm)[0].roll)
    table.gm.act("edit", document="Ogre", values={"stats.force": 80})
    assert words(get(table.gm, "/t/{table}/favourites")).endswith("69 %")  # Of 70 faces, 66 fails.
    table.gm.act("remove", document="Ogre")
    assert 'aria-disabled="true"' in get(table.gm, "/t/{table}/favourites").text
    assert "Ogre" not in json.dumps(table.ana.view["documents"])
    assert words(get(table.ana, "/t/{table}/favourites")) == ""


def test_favourites_are_renamed_dropped_exported_and_kept_out_of_the_journal(party, host, get):
    table = party("scholar")
    journal = table.gm.journal
    table.gm.act("pin", roll={"action": "roll", "expression": "2D6"})
    table.gm.act("pin", roll={"action": "roll", "expression": "d20>=16"})
    table.gm.act("pin", roll={"action": "roll", "expression": " 2 d6"}, name="Rencontre")
    assert words(get(table.gm, "/t/{table}/favourites")) == "1 Rencontre moy. 7 2 1d20>=16 25 %"
    table.gm.act("unpin", favourite=favourites(table.gm)[1].id)
    copy = imported(host, exported(table.gm.session))
    with host.session(copy.table, "gm").look() as sight:
        assert [each.name for each in sight.me.favourites] == ["Rencontre"]
    assert table.gm.journal == journal


def test_only_a_roll_that_the_seat_could_make_is_pinned_and_nine_at_most(party):
    table = party("ttgc")
    table.bob.act("character", name="Tom")
    table.gm.act("character", name="Ogre", npc=True, hidden=True)
    for refusal, roll in (
        (BadInput, {"action": "say", "text": "Hello"}),
        (BadInput, {"action": "roll", "expression": "2d"}),
        (Forbidden, {"action": "test", "character": "Tom", "stats": ["force"]}),
        (NotFound, {"action": "test", "character": "Ogre", "stats": ["force"]}),
    ):
        with pytest.raises(refusal):
            table.ana.act("pin", roll=roll)
    for count in range(1, 10):
        table.ana.act("pin", roll={"action": "roll", "expression": f"{count}d6"})
    with pytest.raises(BadInput):
        table.ana.act("pin", roll={"action": "roll", "expression": "10d6"})
    with pytest.raises(BadInput):
        table.bob.act("unpin", favourite=favourites(table.ana)[0].id)
    assert len(favourites(table.ana)) == 9


def test_the_dialog_offers_the_tab_s_recent_rolls_and_nothing_else(party, server):
    ana = party("ttgc").ana
    ana.act("pin", roll={"action": "roll", "expression": "d4"})
    sent = [{"action": "roll", "expression": each} for each in ("d4", "d8", "1D8", "2d")]
    sent += [{"action": "say", "text": "d6"}, {"action": "test", "character": "gone", "stats": ["force"]}, {}]
    page = server.client(ana.token).post(f"/t/{ana.session.table}/dialog/favourites", json=sent)
    assert re.findall(r'aria-label="Pin: ([^"]*)"', page.text) == ["1d8"]
