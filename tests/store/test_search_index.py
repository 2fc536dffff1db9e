"""Searching the journal and the pages, on both databases."""

import random
from contextlib import suppress

import pytest
from sqlalchemy import text

from tablee.app import GAMES
from tablee.errors import BadInput, NotFound, TableeError
from tablee.features.search.finder import search
from tablee.locales import LANGUAGES
from tablee.names import fold
from tablee.table.host import Host
from tablee.table.recall.searching import Query
from tablee.table.views import as_json
from tests.random_play import RandomTable
from tests.support import Seated, exported, imported
from tests.table.monkey import any_request


def found(seat, words="", **filters):
    with seat.session.recall() as recall:
        return [as_json.entry(card, "en")["text"] for card in recall.page(Query(words, **filters))]


def pages(seat, words):
    with seat.session.recall(documents=True) as recall:
        return [hit.title for hit in search(recall, words, "en") if hit.kind in ("note", "thing")]


def indexed(host):
    with host.database.transaction(writing=False) as connection:
        return connection.scalar(text("SELECT count(*) FROM search_terms"))


def test_words_are_found_whatever_their_case_accents_and_order(party):
    table = party("ttgc")
    table.ana.act("say", text="L’Épée du CŒUR brisé, 42 pièces")
    table.bob.act("say", text="Une épée rouillée")
    party("ttgc").ana.act("say", text="L’épée d’une autre table")
    for typed in ("coeur epee", "ÉPÉES brisé", "l'épée", "bri", "42", "ana épée", '"cœur" (epee)* -'):
        assert found(table.bob, typed) == ["Ana: L’Épée du CŒUR brisé, 42 pièces"], typed
    assert len(found(table.gm, "epee")) == 2
    assert [found(table.gm, typed) for typed in ("4", "pee", "epee dragon", "🐉", "' OR 1 --", "\x00", "NEAR")] == [
        []
    ] * 7
    with pytest.raises(BadInput):
        found(table.gm, "x" * 201)


def test_a_result_is_found_in_either_language(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa", stats={"force": 60})
    table.ana.act("test", character="Léa", stats=["force"], dice=[30])
    table.ana.act("test", character="Léa", stats=["force"], dice=[80])
    success, failure = (entry["text"] for entry in table.bob.journal[-2:])
    assert found(table.bob, "lea réussite") == found(table.bob, "success Léa") == [success]
    assert found(table.bob, "echec") == found(table.bob, "failure") == [failure]


def test_a_player_finds_only_what_they_read(party):
    table = party("ttgc")
    table.gm.act("say", text="licorne one", secret=True)
    table.gm.act("say", text="licorne two", to=["Bob"])
    table.gm.act("say", text="Nothing here %%licorne three%%")
    table.gm.act("undo", entry=table.gm.act("say", text="licorne four"))
    table.ana.act("roll", expression="1d1+776", blind=True)
    table.gm.act("character", name="Licorne", npc=True, hidden=True)
    table.gm.act("say", text="Boo", character="Licorne")
    assert (found(table.ana, "licorne"), found(table.ana, "777")) == ([], [])
    assert found(table.bob, "licorne") == ["GM: licorne two"]
    assert (len(found(table.gm, "licorne")), len(found(table.gm, "777"))) == (7, 1)
    with pytest.raises(NotFound):
        found(table.ana, character="Licorne")


def test_secrets_take_no_place_on_a_page_and_pages_follow_each_other(party):
    table = party("ttgc")
    for number in range(70):
        table.gm.act("say", text=f"dragon {number}")
        table.gm.act("say", text="Nothing %%dragon%%")
    said, before = [], None
    with table.ana.session.recall() as recall:
        while page := recall.page(Query("dragon", before=before)):
            said.insert(0, [card.notes[0].text for card in page])
            before = page[0].seq
        assert recall.page(Query("dragon", after=0))[0].notes[0].text == "dragon 0"
    assert said == [[f"dragon {number}" for number in range(*ends)] for ends in ((0, 10), (10, 40), (40, 70))]


def test_a_character_is_followed_through_a_new_name_and_told_from_a_near_namesake(party):
    table = party("ttgc")
    for name in ("Loup", "Loup gris"):
        table.gm.act("character", name=name, npc=True)
        table.gm.act("say", text=f"I am {name}", character=name)
    table.gm.act("edit", document="Loup", values={"name": "Fenrir"})
    table.gm.act("say", text="Grr", character="Fenrir")
    assert found(table.ana, character="Fenrir") == ["Loup enters the scene", "Loup: I am Loup", "Fenrir: Grr"]
    assert found(table.ana, "grr", character="Fenrir") == ["Fenrir: Grr"]


@pytest.mark.parametrize("game", GAMES)
def test_a_search_finds_what_reading_the_whole_journal_does(host, game):
    table, source = RandomTable(host, game), random.Random(0)
    sessions = [table.session(seat) for seat in ("gm", "Ana", "Bob")]
    for session in source.choices(sessions, k=80):
        with session.look() as sight:
            request = any_request(sight, source)
        with suppress(TableeError):
            session.act(request)
    for session in sessions[:2]:
        with session.look() as sight:
            cards = [card for card in sight.journal(0) if card.has_card]
        journals = [[as_json.entry(card, language) for card in cards] for language in LANGUAGES]
        words = {fr["seq"]: fold(f"{fr['text']} {en['text']}").split() for fr, en in zip(*journals, strict=True)}
        vocabulary = sorted({word for each in words.values() for word in each if word.isalpha() and len(word) > 3})
        for word in source.sample(vocabulary, 30):
            start = word.removesuffix("s")
            expected = [seq for seq, each in words.items() if any(it.startswith(start) for it in each)]
            with session.recall() as recall:
                assert [card.seq for card in recall.steps(Query(word), latest_first=False)] == expected, word


def test_a_page_is_found_by_its_present_words_and_never_by_its_secrets(party):
    table = party("ttgc")
    table.gm.act("handout", name="Le port", text="Des mouettes.\n\n> [!secret]\n> Un contrebandier")
    table.ana.act("handout", name="Carnet", text="Des mouettes partout")
    assert (pages(table.gm, "MOUETTE"), pages(table.bob, "mouette")) == (["Le port"], [])
    table.gm.act("show_handout", handout="Le port")
    assert sorted(pages(table.ana, "mouette")) == ["Carnet", "Le port"]
    assert (pages(table.gm, "contreband"), pages(table.ana, "contreband")) == (["Le port"], [])
    table.gm.act("handout", handout="Le port", name="Le port", text="Des goélands")
    assert (pages(table.bob, "mouette"), pages(table.bob, "goeland")) == ([], ["Le port"])


def test_an_import_is_indexed_and_an_erased_table_leaves_nothing(party, host):
    table = party("ttgc")
    table.ana.act("say", text="Rendez-vous au phare")
    before = indexed(host)
    copy = imported(host, exported(table.gm.session)).table
    assert indexed(host) > before
    assert found(Seated(host.session(copy, "Bob"), None), "phare") == ["Ana: Rendez-vous au phare"]
    host.keeper.delete(copy)
    host.keeper.erase(copy)
    assert indexed(host) == before


def test_a_restore_forgets_what_came_after_its_backup(party, host, location):
    table = party("ttgc")
    table.ana.act("say", text="phare before")
    assert found(table.ana, "phare")
    backup = host.database.back_up("manual")
    table.ana.act("say", text="phare after")
    assert len(found(table.ana, "phare")) == 2
    location.restore(backup)
    table.ana.act("say", text="lanterne instead")
    assert (found(table.ana, "phare"), found(table.ana, "lanterne")) == (
        ["Ana: phare before"],
        ["Ana: lanterne instead"],
    )


def test_a_database_of_schema_0004_has_its_old_entries_found(party, host, location):
    table = party("ttgc")
    for number in range(210):
        table.ana.act("say", text=f"phare {number}")
    with host.database.transaction(writing=True) as connection:
        for name in ("search_terms", "search_progress", "search_text"):
            connection.execute(text(f"DROP TABLE IF EXISTS {name}"))
        connection.execute(text("UPDATE alembic_version SET version_num = '0004'"))
    with Host(location) as upgraded:
        upgraded.keeper.index()
        assert indexed(upgraded) > 210
        assert found(Seated(upgraded.session(table.links.table, "Bob"), None), "phare 7") == ["Ana: phare 7"]
