"""The adventure in each game's folder, at any table and as its demo."""

import json
import re

import pytest

from tablee.app import GAMES
from tablee.engine.documents import Sheet, Someone
from tablee.engine.maps.documents import Door, Map, Token, Walls
from tablee.engine.staging import PreparedScene
from tablee.engine.trial import Tally
from tablee.engine.written import Written
from tablee.features.cast.documents import description_id, notes_id
from tablee.features.exchange.adventures.starters import starter, starter_folder
from tablee.features.exchange.incoming import Incoming, Shape
from tablee.features.trial.set_up import set_up
from tablee.locales import LANGUAGES, catalogue, msg, translate
from tablee.table.files.delivery import deliver
from tablee.table.state.handouts import illustration_id
from tablee.table.state.links import links_of
from tests.features.exchange.porter import Porter, fates
from tests.features.scenes.stagehand import all_received, every_game
from tests.support import Party

every_language = pytest.mark.parametrize("language", LANGUAGES)
PARTY = {
    "ttgc": ["Maëlle", "Orphée", "Sacha"],
    "scholar": ["Nour", "Gaspard", "Élise"],
    "sixieme": ["Capucine", "Boulon", "Madame Zéphyr"],
}


def demo_of(host, game, language="fr"):
    return Party(host, game, {}, host.demo(GAMES[game], language))


def bring(table, game, language="fr"):
    """Through the ordinary import, which checks the pictures too."""
    incoming = Incoming(Shape.ADVENTURE, starter_folder(game), "adventure", game, language=language)
    return deliver(table.gm.session, incoming.read())[1]


def documents(game, language="fr", kind=object):
    found = (each for thing in starter(game, language).things for each in thing.documents)
    return [each for each in found if isinstance(each, kind)]


def on_offer(seat):
    with seat.session.look() as sight:
        return [each.name for each in sight.outlines("character") if each.offered]


@every_game
def test_it_has_five_linked_scenes_and_everyone_in_it_has_a_face(game):
    ids, scenes = {each.id for each in documents(game)}, documents(game, kind=PreparedScene)
    reached = {scenes[0].id}
    for _ in scenes:
        reached |= {id for scene in scenes if scene.id in reached for id in scene.next}
    assert (len(scenes), len(reached), sum(not scene.next for scene in scenes)) == (5, 5, 1)
    for scene in scenes:
        assert {illustration_id(scene.id), *scene.cast, *scene.handouts, *scene.next, scene.map or scene.id} <= ids
    for who in documents(game, kind=Someone):
        assert {illustration_id(who.id), description_id(who.id)} <= ids
        assert (notes_id(who.id) in ids) != (who.name in PARTY[game])
    for map in documents(game, kind=Map):
        assert map.picture
        assert all(any(part.map == map.id for part in documents(game, kind=kind)) for kind in (Walls, Door))
    placed = {(token.map, token.character) for token in documents(game, kind=Token)}
    assert {(scene.map, who) for scene in scenes if scene.map for who in scene.cast} <= placed


@every_game
@every_language
def test_it_imports_into_any_table_unseen_and_its_first_scene_opens(party, game, language):
    table = party(game)
    assert {line.fate.value for line in bring(table, game, language).lines} == {"added"}
    assert [each.name for each in Porter(table).all("folder") if not each.parent] == [
        translate(msg(f"{game}.demo.name"), language)
    ]
    assert not any(each.name in all_received(table.ana) for each in documents(game, language, Someone))
    table.gm.act("bring_on", character=PARTY[game][0])
    assert on_offer(table.ana) == PARTY[game][:1]
    table.ana.act("claim", character=PARTY[game][0])
    first = documents(game, language, PreparedScene)[0]
    table.gm.act("open_scene", scene=first.name, fight=True)
    assert (table.ana["scene"]["heading"], on_offer(table.bob)) == (first.name, [])


@every_game
def test_each_text_leads_to_the_same_things_in_both_languages(host, game):
    def targets(language):
        state = Porter(demo_of(host, game, language)).state
        pinned = {each.id: links_of(each.id, state).thing_by_key for each in documents(game, language, Written)}
        assert {each.id: each.targets for each in documents(game, language, Written)} == {
            id: set(pins) for id, pins in pinned.items()
        }
        return {id: set(pins.values()) for id, pins in pinned.items()}

    french = targets("fr")
    assert french == targets("en")
    assert all(set(scene.next) <= french[scene.id] for scene in documents(game, kind=PreparedScene))


@every_game
def test_both_languages_give_the_same_paragraphs_and_figures(game):
    def shape(text):
        lines = [line.partition(" ")[0] if line[:1] in "#->|" else bool(line) for line in text.split("\n")]
        return lines, re.findall(r"[+−]\d+|\d+d\d+", text)

    for french, english in zip(documents(game, "fr", Written), documents(game, "en", Written), strict=True):
        assert [*map(shape, french.texts.values())] == [*map(shape, english.texts.values())], french.title


@every_game
@every_language
def test_each_scene_teaches_buttons_that_exist(game, language):
    messages = (both for domain in ("web", "table", "staging", "trial", game) for both in catalogue(domain).values())
    labels = {re.sub(r" \{\w+\}$", "", both[LANGUAGES.index(language)]) for both in messages}
    for scene in documents(game, language, PreparedScene):
        _, tip = scene.notes.split("> [!tip]")
        named = set(re.findall(r"\*\*(.+?)\*\*", tip))
        assert named
        assert named - labels == set(), scene.name


@every_game
def test_players_get_no_secret_from_the_first_scene_to_the_last(host, game):
    table = demo_of(host, game)
    table.ana.act("claim", character=PARTY[game][0])
    scenes, written = documents(game, kind=PreparedScene), documents(game, kind=Written)
    handed_out = {id for scene in scenes for id in scene.handouts}
    secrets = [scene.notes for scene in scenes] + [each.gm_notes for each in written if each.kind == "gm_notes"]
    secrets += [each.text for each in written if each.kind == "handout" and each.id not in handed_out]
    secrets += [scene.description.partition("[!secret]")[2] for scene in scenes]
    phrases = [phrase for text in secrets for phrase in re.findall(r"[\w ,’]{40,}", text)]
    for place, scene in enumerate(scenes):
        table.gm.act("open_scene", scene=scene.id)
        received = all_received(table.ana) + all_received(table.bob)
        assert re.search(r"[\w ]{20,}", scene.description)[0] in received
        assert [phrase for phrase in phrases if phrase in received] == []
        assert [later.name for later in scenes[place + 1 :] if later.name in received] == []
        assert [id for id in scene.waiting if place == 0 and id in received] == []


@every_game
def test_a_player_with_no_character_reads_each_pitch(host, game):
    table = demo_of(host, game)
    assert on_offer(table.ana) == PARTY[game]
    for sheet in (each for each in documents(game, kind=Sheet) if each.offered):
        assert 100 < len(table.ana[description_id(sheet.id)]["public_description"]) < 200


@every_game
def test_it_goes_out_and_comes_back_the_same(party, game):
    table, other = party(game), party(game)
    bring(table, game)
    name = starter(game, "fr").manifest.name
    files = Porter(table).adventure_of(name)
    Porter(other).adventure(files)
    assert Porter(other).adventure_of(name) == files
    assert {line.fate.value for line in bring(other, game).lines} == {"same"}


@every_game
def test_a_character_who_was_taken_is_neither_exported_nor_overwritten(host, game):
    table, (taken, *free) = demo_of(host, game), PARTY[game]
    table.ana.act("claim", character=taken)
    files = Porter(table).adventure_of(starter(game, "fr").manifest.name)
    things = (json.loads(content)["body"] for path, content in files.items() if re.match(r"things/.*json", path))
    assert sorted(body["name"] for body in things if body.get("offered")) == sorted(free)
    table.gm.act("edit", document=taken, values={"name": "Zoé"})
    before = table.gm["Zoé"]
    assert (taken, "skipped") in [(line.name, line.fate.value) for line in bring(table, game).lines]
    assert (table.gm["Zoé"], on_offer(table.bob)) == (before, free)


def test_a_character_on_offer_travels_only_from_within_the_folder(host):
    table = demo_of(host, "scholar")
    report = Porter(Party(host, "scholar", {})).adventure(Porter(table).adventure_of("Cartes"))
    names = {name for name, _ in fates(report)}
    assert "Sbire 1" in names
    assert names.isdisjoint(PARTY["scholar"])


def test_its_races_and_talents_are_those_of_the_sample(party):
    table = party("ttgc")
    table.gm.act("sample", language="fr")
    lines = bring(table, "ttgc").lines
    assert {line.fate.value for line in lines if line.path == "Peuples et talents"} == {"same"}


def test_nobody_starts_the_gunfight_with_a_malus(host):
    sheets = Porter(demo_of(host, "scholar")).all("character")
    assert {sheet.stance.defences for sheet in sheets} == {0}


@pytest.mark.parametrize(
    ("game", "scene", "least", "rounds"),
    [
        ("ttgc", "Au pied du phare", 0.9, range(3, 9)),
        ("ttgc", "La chambre du feu", 0.8, range(9, 17)),
        ("scholar", "Hangar 12", 0.6, range(2, 6)),
        ("scholar", "La pesée", 0.6, range(3, 8)),
    ],
)
def test_its_fights_can_be_won(party, game, scene, least, rounds):
    table = party(game, **({"options": ["grid", "turn_order"], "skill_model": "progressive"} if game == "ttgc" else {}))
    bring(table, game)
    for name in PARTY[game]:
        table.gm.act("bring_on", character=name)
    tally = Tally(trial := set_up(table.gm.session, {"scene": scene, "seed": 1}))
    tally.add(map(trial.fight, range(20)))
    assert tally.chance >= least
    assert tally.length_at(50) in rounds


def test_together_they_keep_the_package_small():
    files = (file for game in PARTY for file in starter_folder(game).rglob("*.*"))
    assert sum(file.stat().st_size for file in files) < 3_000_000


def test_a_roll_that_waits_for_no_player_goes_with_its_scene(host):
    unplayed, played = demo_of(host, "sixieme"), demo_of(host, "sixieme")
    played.ana.act("claim", character="Madame Zéphyr")
    for table, left in ((unplayed, 0), (played, 1)):
        table.gm.act("open_scene", scene="Le wagon-restaurant")
        assert sum(each["kind"] == "call" for each in table.gm.view["documents"]) == left
