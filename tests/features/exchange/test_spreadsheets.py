from datetime import date
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tablee.app import GAMES
from tablee.errors import BadInput, Forbidden
from tablee.features.exchange import outgoing
from tablee.features.exchange.spreadsheets.grids import read_grids, write_grid
from tablee.features.exchange.spreadsheets.sections import sections_of
from tablee.table.state.filing import folder_of, path_of
from tests.features.exchange.porter import Porter, fates, faults, zipped
from tests.features.scenes.stagehand import all_received, every_game

PACKS = Path(__file__).parents[3] / "docs/packs"
FORMATS = ("csv", "xlsx", "ods")
WEAPONS = "name,damage,accuracy,reach,melee\nÉpée d’œuvre,6,-1,2,true\nArquebuse,8,1,1200,false\n"
FOES = {
    "ttgc": "Nom;PV;Autres stats;Agilité;Son attaque;Dégâts ou soins\nLoup;80;40;65;Morsure;2d10+5\nOurs;300;;;;\n",
    "scholar": "Nom;Caracs;Niveau de compétence;Arme;Force\nLoup;4;2;Couteau;5\nOurs;;;;\n",
    "sixieme": "Nom;Niveau;Seuil\nLoup;Amateur;3\nOurs;brutasse;\n",
}


@pytest.fixture
def porter(party):
    return lambda game="scholar": Porter(party(game))


def workbook(**tabs):
    with xlsxwriter.Workbook(file := BytesIO(), {"default_date_format": "d-mmm"}) as book:
        for name, rows in tabs.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def weapons(porter):
    return [(each.name, each.damage, each.accuracy, each.reach, each.melee) for each in shelved(porter, "weapon")]


def shelved(porter, section):
    game = GAMES[porter.gm.session.game_key()]
    return list(next(shelf for shelf in game.shelves if shelf.name == section).items(porter.state))


@pytest.mark.parametrize(
    "content",
    [
        WEAPONS,
        "\ufeff" + WEAPONS.replace(",", "\t").replace("\n", "\r\n"),
        (
            "Armurerie du port;;;;\r\n;;;;\r\nNOM;Dégats;précision;Portée (m);melee;#Remarque\r\n"
            "Épée d’œuvre;6,0;-1;2;VRAI;à revoir\r\n;;;;\r\n Arquebuse ;8;+1;1\u00a0200,00;non\r\n"
        ).encode("cp1252"),
        "```csv\n" + WEAPONS.replace("1200", "1.2E+03") + "Total,14,0,1202,\n```",
        workbook(
            Notes=[["À faire"]],
            Armes=[
                [],
                ["", "Nom", "Damage", "accuracy", "reach", "melee"],
                ["", "Épée d’œuvre", 6, "−1", 2.0, True],
                ["", "Arquebuse", 8, 1, 1200, False],
            ],
        ),
    ],
    ids=["clean", "pasted", "French Excel", "from a chat", "workbook"],
)
def test_a_file_as_people_save_it_gives_what_a_clean_one_does(porter, content):
    table = porter()
    table.rows("weapon", content)
    assert weapons(table) == [("Épée d’œuvre", 6, -1, 2, True), ("Arquebuse", 8, 1, 1200, False)]


def test_every_fault_is_named_by_row_and_column_and_nothing_changes(porter):
    table = porter()
    before = table.state
    content = (
        "Armes\nNom;damage;melee;Porté du tir\nBonne;3;oui\nDague;beaucoup;peut-être\n\n"
        "Arc;999\n;2\nbonne;1\nPique;2,5;;4;oups\nFaux;1,200"
    )
    assert faults(table.rows("weapon", content, dry_run=True)) == [
        (2, "Porté du tir"),
        (4, "damage"),
        (4, "melee"),
        (6, "damage"),
        (7, "Nom"),
        (8, "Nom"),
        (9, "E"),
        (9, "damage"),
        (10, "damage"),
    ]
    with pytest.raises(BadInput) as refusal:
        table.rows("weapon", content)
    assert "Row 4, Dague — column “damage”: “beaucoup” is not a number." in refusal.value.text("en")
    assert table.state == before


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ("", "table.file.empty"),
        ("Épée;6\nArc;3", "exchange.sheet.no_header"),
        (WEAPONS.encode("utf-16"), "exchange.sheet.encoding"),
        (workbook(Armes=[["name"], ["Arc"]])[:-200], "table.bundle.not_a_zip"),
        (zipped({"a.md": "?"}), "exchange.sheet.unreadable"),
        ('name,damage\nArc,3\n"Dague,2\nPique,4', "table.delivery.faults"),
        ("name\n" + "x\n" * 50_001, "exchange.sheet.too_many_rows"),
    ],
    ids=["empty", "no header", "UTF-16", "cut short", "another zip", "open quote", "too long"],
)
def test_a_file_that_cannot_be_read_says_why(porter, content, key):
    with pytest.raises(BadInput) as refusal:
        porter().rows("weapon", content)
    assert refusal.value.key == key
    assert refusal.value.text("fr") != refusal.value.text("en")


def test_a_range_that_a_spreadsheet_took_for_a_date_is_refused(porter):
    report = porter().rows("random_table", workbook(T=[["d6", "Texte"], [date(2026, 3, 1), "Pluie"]]), dry_run=True)
    assert faults(report) == [(2, "d6")]


def test_a_second_import_changes_only_its_columns_and_one_undo_takes_it_back(porter):
    table = porter()
    table.gm.act("say", text="Bonsoir")
    table.rows("weapon", WEAPONS)
    first = table.state
    assert (table.rows("weapon", WEAPONS).seq, table.state) == (None, first)
    report = table.rows("weapon", "name;damage\nepee d'oeuvre;7\nArquebuse;8\nDague;2")
    assert fates(report) == [("Épée d’œuvre", "changed"), ("Arquebuse", "same"), ("Dague", "added")]
    assert [(each.column, each.text) for each in report.lines[0].remarks] == [("damage", "6 → 7")]
    assert weapons(table)[0] == ("Épée d’œuvre", 7, -1, 2, True)
    table.gm.act("undo", preparation=True)
    assert table.state == first
    assert "Import" not in table.gm.text


def test_things_name_each_other_in_any_order_and_a_loop_is_refused_at_its_row(porter):
    table = porter("ttgc")
    table.rows(
        "gene",
        'name;parents;perks\nAbysses;"""Ouïes, fines"", branchies";"10, stat=Agilité\n-5, scope=esquive"'
        "\nBranchies\nOuïes, fines",
    )
    assert table["Abysses"].parents == (table["Ouïes, fines"].id, table["Branchies"].id)
    assert [(each.value, each.scope, each.stat) for each in table["Abysses"].perks] == [
        (10, "tests", "agilite"),
        (-5, "esquive", None),
    ]
    assert faults(table.rows("gene", "name;parents\nAiles;\nBranchies;Abysses\nCrocs;", dry_run=True)) == [(3, "")]
    assert faults(table.rows("gene", "name;parents\nAiles;Plumes", dry_run=True)) == [(2, "parents")]


@every_game
def test_npcs_go_to_the_library_and_players_learn_nothing(party, game):
    table = party(game)
    porter = Porter(table)
    porter.rows("foe", FOES[game], folder="Bêtes")
    wolf, bear = porter["Loup"], porter["Ours"]
    assert (wolf.presence, path_of(porter.state, folder_of(porter.state, wolf.id))) == ("off_stage", "Bêtes")
    assert not any(word in all_received(table.ana) for word in ("Loup", "Ours", "Bêtes", "Import"))
    if game == "ttgc":
        (bite,) = wolf.techniques
        assert (wolf.pv, wolf.max_pv, wolf.stats.force, wolf.stats.agilite) == (80, 80, 40, 65)
        assert (bite.name, bite.amount, bear.max_pv, bear.techniques) == ("Morsure", "2d10+5", 300, ())
    elif game == "scholar":
        assert (wolf.caracs.agilite, wolf.caracs.force, wolf.level("vigilance")) == (4, 5, 2)
        assert ([each.weapon for each in wolf.weapons], bear.caracs.force) == (["couteau"], 3)
    else:
        assert (wolf.life, wolf.threshold, bear.life, bear.full_life, bear.threshold) == (5, 3, 15, 15, 4)
    assert fates(porter.rows("foe", FOES[game])) == [("Loup", "same"), ("Ours", "same")]


def test_an_npc_is_found_again_renamed_and_in_play_but_a_player_s_character_never(party):
    table = party("ttgc")
    porter = Porter(table)
    table.ana.act("character", name="Ours")
    porter.rows("foe", "name;pv;notes;model\nLoup;80;Il boite;\nOurs;300;;oui")
    table.gm.act("bring_on", character="Loup")
    table.gm.act("edit", document="Loup", values={"name": "Croc-Blanc", "pv": 30})
    assert fates(porter.rows("foe", "name;pv;force\nLoup;80;70")) == [("Croc-Blanc", "changed")]
    wolf = porter["Croc-Blanc"]
    assert (wolf.presence, wolf.pv, wolf.stats.force, porter.all("gm_notes")[0].gm_notes) == (
        "on_stage",
        30,
        70,
        "Il boite",
    )
    bears = [(each.max_pv, each.presence) for each in porter.all("character") if each.name == "Ours"]
    assert bears == [(250, "on_stage"), (300, "model")]


def test_new_content_is_hidden_unless_its_row_shows_it(party):
    table = party("ttgc")
    Porter(table).rows("talent", "name,hidden\nPied marin,non\nSang royal,")
    assert [name in str(table.ana.view) for name in ("Pied marin", "Sang royal")] == [True, False]


def test_random_tables_take_weights_or_the_ranges_of_a_book(porter):
    table = porter()
    table.rows("random_table", "Table;Texte;Poids\nMétéo;Pluie;3\n;Soleil;\nRumeurs;Le roi est mort;1")
    assert [(row.text, row.weight) for row in table["Météo"].rows] == [("Pluie", 3), ("Soleil", 1)]
    report = table.rows("random_table", "2d6,Résultat\n2–6,Loups\n8 à 12,Marchands")
    assert (table["Rencontres"].expression, [row.faces for row in table["Rencontres"].rows]) == ("2d6", ["2-6", "8-12"])
    assert "7" in report.lines[0].remarks[-1].text
    assert fates(table.rows("random_table", "name,text\nmeteo,Neige")) == [("Météo", "changed")]
    assert len(table.all("random_table")) == 3


@every_game
@pytest.mark.parametrize(("extension", "language"), [("csv", "fr"), ("xlsx", "en"), ("ods", "fr")])
def test_every_section_of_the_example_pack_comes_back_the_same(porter, game, extension, language):
    source, copy = porter(game), porter(game)
    source.gm.session.import_pack((PACKS / f"{game}.toml").read_bytes())
    source.rows("foe", FOES[game])
    source.rows("foe", 'name;description;notes;folder\nLoup;"Gris.\n\nEt maigre.";=1+1;Bêtes/Forêt')
    source.rows("random_table", "name,faces,text\nMétéo,1-5,-Pluie\nMétéo,6,Soleil\nVide,,")
    foes, *others = (section.name for section in sections_of(GAMES[game]))
    for section in (*others, foes):
        file = source.sheet_of(section, extension, language)
        assert {fate for _, fate in fates(source.rows(section, file))} <= {"same"}, section
        copy.rows(section, file)
        assert copy.cells_of(section) == source.cells_of(section), section
    assert copy["Loup"].model_dump(exclude={"id"}) == source["Loup"].model_dump(exclude={"id"})


@every_game
@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_template_is_in_words_and_is_read_back_as_its_section(porter, game, language):
    table = porter(game)
    for section in sections_of(GAMES[game]):
        (header,) = table.cells_of(section.name, template=True, language=language)
        assert [len(section.columns.meant_by(each)) for each in header] == [1] * len(header)
        assert [each for each in header if "_" in each or each[0].islower()] == [], section.name
        assert table.rows("", table.sheet_of(section.name, "xlsx", language, template=True)).lines == []


def test_text_that_looks_like_a_formula_stays_text(porter):
    table, names = porter(), ["=SUM(A1)", "+33", "@home", "-1+1", "'=2"]
    table.rows("weapon", write_grid([["name"], *([name] for name in names)], "Armes", "xlsx"))
    assert [each[0] for each in weapons(table)] == names
    lines = table.sheet_of("weapon").decode("utf-8-sig").splitlines()[1:]
    assert [line.partition(",")[0] for line in lines] == [f'"\'{name}"' for name in names]
    assert b"<f>" not in ZipFile(BytesIO(table.sheet_of("weapon", "xlsx"))).read("xl/worksheets/sheet1.xml")
    assert b"table:formula=" not in ZipFile(BytesIO(table.sheet_of("weapon", "ods"))).read("content.xml")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.text("aé’=+-@'\";,\n 🐉_x0", min_size=1).map(str.strip).filter(bool), min_size=2, max_size=4),
    st.sampled_from(FORMATS),
)
def test_any_text_is_read_as_it_was_written(tmp_path, texts, extension):
    (file := tmp_path / "file").write_bytes(write_grid([texts], "Tab", extension))
    assert [(1, texts)] in [grid.rows for grid in read_grids(file)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["É", "Œil", "Épée d’été…", "«Ça» €", "Maïs"])
def test_a_short_french_file_is_read_in_either_encoding(tmp_path, name, encoding):
    (file := tmp_path / "file").write_bytes(f"Nom\n{name}".encode(encoding))
    assert read_grids(file)[0].rows[1] == (2, [name])


def test_a_player_neither_imports_nor_exports(party):
    table = party("scholar")
    porter = Porter(table)
    porter.gm = table.ana
    for attempt in (
        lambda: porter.rows("weapon", WEAPONS),
        lambda: outgoing.spreadsheet(table.ana.session, "foe", "csv", "fr"),
    ):
        with pytest.raises(Forbidden):
            attempt()
