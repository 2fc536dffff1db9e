import json

import pytest

from tablee.errors import BadInput, NotFound
from tablee.features.handouts import pictures
from tablee.table.files.imaging import prepare
from tablee.table.state.filing import folder_of, path_of
from tests.drawings import drawing
from tests.features.exchange.porter import Porter, fates
from tests.features.maps import cellar
from tests.features.scenes.stagehand import add_foe, all_received, every_game, listed, seated
from tests.support import exported, imported

NAMES = ("Le port", "La cave", "Lettre", "Varech", "Ragots", "Cellar", "Rat")


def prepared(party, game):
    """Two scenes in "Acte 1", which use a page, an NPC, a table and a map from other folders."""
    table = seated(party, game)
    gm = table.gm
    picture = pictures.add_picture(gm.session, prepare(drawing("blue")))
    gm.act("handout", name="Le traître", text="C’est le maire.", folder="Secrets")
    gm.act("handout", name="Lettre", text=f"Venez.\n\n![](picture:{picture})\n%%[[Le traître]]%%", folder="Courrier")
    Porter(table).rows("foe", "name,notes,model,folder\nVarech,Elle ment.,,Gens\nRat,,oui,Acte 1/Bêtes\nInconnu,,,Gens")
    pictures.set_picture(gm.session, "Varech", prepare(drawing("red")))
    Porter(table).rows("random_table", "name,text\nRagots,Le roi est mort\n,Il pleuvra")
    cellar.bring(table)
    gm.act("prepare_scene", name="La cave", cast=["Rat", "Rat"], map="Cellar", folder="Acte 1/Dessous")
    gm.act("token", character="Rat 1", x=8, y=2, map="Cellar")
    scene = {"notes": "Tirez [[Ragots]].", "cast": ["Varech"], "handouts": ["Lettre"], "next": ["La cave"]}
    gm.act("prepare_scene", name="Le port", description="La brume.\n\nUn cri.", folder="Acte 1", **scene)
    gm.act("prepare_scene", name="Épilogue", after="La cave", folder="Acte 2")
    return table


def play_a_little(table):
    table.gm.act("open_scene", scene="Le port")
    table.gm.act("show_handout", handout="Lettre")
    table.gm.act("open_scene", scene="La cave")
    table.ana.act("say", text="Sésame")


def place_of(porter, name):
    return path_of(porter.state, folder_of(porter.state, porter[name].id))


def path_to(files, name):
    (path,) = (path for path in files if f"/{name}-" in path and path.endswith(".json"))
    return path


def edited(files, name, change):
    content = json.loads(files[path_to(files, name)])
    change(content)
    return files | {path_to(files, name): content}


@every_game
def test_an_adventure_arrives_unshown_and_plays_the_same(party, game):
    source, target = prepared(party, game), seated(party, game)
    files, porter = Porter(source).adventure_of("acte 1"), Porter(target)
    assert sorted(fates(porter.adventure(files, dry_run=True))) == sorted((name, "added") for name in NAMES)
    assert porter.all("prepared_scene") == []
    porter.adventure(files, folder="Achats")
    assert not any(word in all_received(target.ana) for word in (*NAMES, "Acte 1", "brume"))
    places = [place_of(porter, name) for name in ("Le port", "La cave", "Varech")]
    assert places == ["Achats/Acte 1", "Achats/Acte 1/Dessous", "Achats/Acte 1/Annexes"]
    for table in (source, target):
        table.gm.act("open_scene", scene="Le port")
        assert (listed(table.ana), "Un cri." in all_received(table.ana)) == (["Léa", "Milo", "Varech"], True)
        assert pictures.portrait(table.ana.session, porter["Varech"].id) == prepare(drawing("red"))
        table.gm.act("open_scene", scene="La cave")
        assert cellar.places(table.gm)["Rat 1"] == (8, 2)
        assert [door.line for door in cellar.view(table.gm).doors] == [cellar.DOOR]
    assert [listed(table.gm) for table in (source, target)] == [["Léa", "Milo", "Rat 1", "Rat 2"]] * 2
    again = porter.adventure_of("Acte 1")
    assert json.loads(again.pop("adventure.json"))["sequence"] == json.loads(files.pop("adventure.json"))["sequence"]
    assert again == files


@every_game
def test_an_adventure_holds_no_player_no_play_and_nothing_that_it_does_not_use(party, game):
    table = prepared(party, game)
    porter = Porter(table)
    unplayed = porter.adventure_of("Acte 1")
    play_a_little(table)
    files = porter.adventure_of("Acte 1")
    assert files == unplayed
    text = b"".join(files.values()).decode(errors="ignore")
    people = (table.ana.session.seat, table.links.table, table.links.invite, porter["Léa"].id, porter["Épilogue"].id)
    assert [word for word in (*people, "Léa", "Sésame", "maire", "Inconnu", "Épilogue") if word in text] == []
    assert b"La brume.\n\nUn cri.\n" in files.values()


@every_game
def test_a_second_import_updates_what_differs_and_keeps_what_was_played(party, game):
    source, target = prepared(party, game), seated(party, game)
    porter = Porter(target)
    porter.adventure(Porter(source).adventure_of("Acte 1"))
    play_a_little(target)
    target.gm.act("rename", document=porter["Acte 1"].id, name="Vendredi")
    played = porter.state
    assert porter.adventure(Porter(source).adventure_of("Acte 1")).seq is None
    source.gm.act("handout", handout="Lettre", name="Lettre", text="Fuyez.")
    source.gm.act("prepare_scene", name="Le phare", folder="Acte 1/Dessus")
    report = porter.adventure(Porter(source).adventure_of("Acte 1"))
    assert sorted(pair for pair in fates(report) if pair[1] != "same") == [("Le phare", "added"), ("Lettre", "changed")]
    assert (place_of(porter, "Le phare"), target.ana["Lettre"]["text"]) == ("Vendredi/Dessus", "Fuyez.")
    assert porter["Rat 1"].presence == "on_stage"
    target.gm.act("undo", preparation=True)
    assert porter.state == played


def test_an_adventure_goes_back_to_its_own_table_unchanged(party):
    table = prepared(party, "sixieme")
    play_a_little(table)
    porter = Porter(table)
    assert porter.adventure(porter.adventure_of("Acte 1")).seq is None


def test_what_was_binned_comes_again_and_restoring_it_makes_no_twin(party):
    table = prepared(party, "sixieme")
    porter = Porter(table)
    files = porter.adventure_of("Acte 1")
    table.gm.act("bin", things=["Varech"])
    assert ("Varech", "added") in fates(porter.adventure(files))
    table.gm.act("restore", things=[porter.all("binned")[0].id])
    assert porter["Varech"].presence == "off_stage"


def test_content_comes_hidden_with_its_npc_unless_the_table_has_its_own(party):
    source, target = party("ttgc"), party("ttgc")
    Porter(source).rows("race", "name,max_sanity,hidden\nOndin,80,non\nGnome,90,non")
    Porter(source).rows("talent", "name,hidden\nPied marin,non")
    Porter(source).rows("foe", "name,race,talents,folder\nVarech,ondin,Pied marin,Acte 1")
    porter = Porter(target)
    porter.rows("race", "name,max_sanity\nONDIN,60")
    files = Porter(source).adventure_of("Acte 1")
    assert sorted(fates(porter.adventure(files))) == [
        ("Ondin", "skipped"),
        ("Pied marin", "added"),
        ("Varech", "added"),
    ]
    assert (porter["Varech"].race_id, porter["Varech"].talents) == (porter["ONDIN"].id, (porter["Pied marin"].id,))
    assert "Pied marin" not in all_received(target.ana)
    assert porter.adventure(files).seq is None


ITEMS = {"ttgc": "item", "scholar": "weapon", "sixieme": "item"}


@every_game
def test_loot_and_pins_come_with_what_they_name_and_as_if_nobody_had_taken_any(party, game):
    source, target = prepared(party, game), seated(party, game)
    Porter(source).rows(ITEMS[game], "name\nHarpon\nFilet")
    source.gm.act("lay_out", item="Harpon", quantity=2, scene="Le port")
    source.gm.act("map_pin", document="Le traître", x=1, y=1, map="Cellar")
    files = Porter(source).adventure_of("Acte 1")
    for table in (source, target):
        Porter(table).adventure(files)
        table.gm.act("open_scene", scene="Le port")
        table.gm.act("show_loot")
        table.ana.act("take_loot", character="Léa", lot="Harpon")
        assert "Harpon" in str(table.ana["Léa"])
    assert Porter(source).adventure_of("Acte 1") == files
    assert ("Filet" in str(target.gm.view), Porter(target)["Le traître"].shown) == (False, ())


def test_a_kept_roll_comes_along_unless_no_screen_could_show_it(party):
    source, porter = prepared(party, "ttgc"), Porter(party("ttgc"))
    source.gm.act("ask", scene="Le port", stats=["force"], reason="La grille")
    files = Porter(source).adventure_of("Acte 1")

    def spoil(content):
        next(part for part in content["parts"] if part["kind"] == "roll_call")["body"]["about"]["key"] = "ttgc.nonsense"

    with pytest.raises(BadInput):
        porter.adventure(edited(files, "le-port", spoil))
    porter.adventure(files)
    assert [call.reason for call in porter.all("roll_call")] == ["La grille"]


def test_files_edited_by_hand_are_read_from_a_zipped_folder(party):
    porter = Porter(party("scholar"))
    page = {
        "kind": "handout",
        "body": {
            "id": "3fa85f6457",
            "name": "Avis",
            "text": {"file": "avis.md"},
            "shown": [{"seat": None, "entry": 1}],
        },
    }
    porter.adventure(
        {
            "Le port/adventure.json": {"format": "tablee.adventure", "version": 1, "game": "scholar", "name": "Port"},
            "Le port/things/avis.json": page,
            "Le port/things/avis.md": "\ufeffRécompense.\r\n\r\nMille écus.\r\n",
            "Le port/README.md": "Notre aventure",
        }
    )
    assert (porter["Avis"].text, porter["Avis"].shown) == ("Récompense.\n\nMille écus.", ())


def a_part(kind, **body):
    return lambda content: content.setdefault("parts", []).append({"kind": kind, "body": body})


def test_a_bad_adventure_names_its_file_and_changes_nothing(party):
    files, table = Porter(prepared(party, "sixieme")).adventure_of("Acte 1"), seated(party, "sixieme")
    porter = Porter(table)
    lea, before, varech = porter["Léa"].id, porter.state, path_to(files, "varech")
    id = json.loads(files[varech])["body"]["id"]
    portrait = next(each for each in json.loads(files[varech])["parts"] if each["kind"] == "illustration")["body"][
        "picture"
    ]
    spoilt = [
        files | {varech: files[varech][:50]},
        files | {f"pictures/{portrait}.webp": b"not a picture"},
        {path: content for path, content in files.items() if portrait not in path},
        edited(files, "varech", lambda content: content["body"].update(life=-1)),
        edited(files, "varech", lambda content: content.update(kind="seat", body={"id": "gm", "name": "Eve"})),
        edited(files, "varech", lambda content: content.update(body={"id": lea, "name": "Léa"}, parts=[])),
        edited(files, "varech", a_part("gm_notes", id="settings", of=id)),
        edited(files, "varech", a_part("gm_notes", id=f"gm-notes-{lea}", of=lea)),
        edited(files, "varech", lambda content: content["body"].update(name={"file": "../../adventure.json"})),
    ]
    for bad in spoilt:
        with pytest.raises(BadInput) as refusal:
            porter.adventure(bad)
        assert varech in refusal.value.text("en")
    with pytest.raises(BadInput, match=r"sixieme"):
        Porter(party("ttgc")).adventure(files)
    with pytest.raises(BadInput) as refusal:
        porter.adventure(files | {"adventure.json": json.loads(files["adventure.json"]) | {"version": 2}})
    assert "newer" in refusal.value.text("en")
    assert porter.state == before
    with pytest.raises(NotFound):
        porter.adventure_of("Acte 9")


@every_game
def test_a_campaign_s_file_and_its_backups_hold_the_whole_library(party, host, location, game):
    table = prepared(party, game)
    add_foe(table, "Passant")
    files = Porter(table).adventure_of("Acte 1")
    assert any(path.startswith("maps/") for path in files)
    copy = Porter(table)
    copy.gm = type(table.gm)(host.session(imported(host, exported(table.gm.session)).table), None)
    assert (copy.state, copy.adventure_of("Acte 1")) == (Porter(table).state, files)
    host.database.back_up_if_changed()
    table.gm.act("bin", things=[Porter(table)["Acte 1"].id])
    location.restore()
    assert Porter(table).adventure_of("Acte 1") == files


def test_a_character_s_file_says_nothing_of_where_it_stands(party):
    table = seated(party, "scholar")
    table.gm.act("presence", character="Léa", presence="absent")
    text = table.gm.session.export_character("Léa")[1]
    assert ("presence" in text, "in_sight_of" in text) == (False, False)
