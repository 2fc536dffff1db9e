import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from tablee.app import GAMES
from tablee.features.handouts.pictures import set_picture
from tablee.features.printing.pdf import pdf_of
from tablee.features.printing.sheets import blank_sheet, sheet_of
from tablee.games.ttgc.rules.settings import Addon
from tablee.locales import LANGUAGES
from tablee.table.files import imaging
from tests.drawings import drawing

pytestmark = pytest.mark.slow


def drawn(seat, name, language="fr"):
    with seat.session.look() as sight:
        return sheet_of(sight, name, language)


def parts(value, kind):
    if isinstance(value, dict) and value.get("kind") == kind:
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from parts(each, kind)


def figures(sheet):
    return {each["label"]: each["value"] for each in parts(sheet, "figure")}


def rows(sheet):
    return {
        row[0]["text"]: [cell["text"] for cell in row[1:]] for table in parts(sheet, "table") for row in table["rows"]
    }


def pages(pdf):
    return PdfReader(BytesIO(pdf)).pages


def words_on_paper(pdf):
    """A PDF can hold text that is drawn past the foot of its page, so each line's height is checked."""

    def on_the_page(operator, _, matrix, text_matrix):
        if operator in (b"Tj", b"TJ"):
            assert 0 < text_matrix[4] * matrix[1] + text_matrix[5] * matrix[3] + matrix[5] < 842

    return " ".join(
        word for page in pages(pdf) for word in page.extract_text(visitor_operand_before=on_the_page).split()
    )


def test_a_scholar_sheet_works_out_its_totals_and_wounds(party):
    table = party("scholar")
    skills = [
        {"skill": key, "level": level} for key, level in (("athletisme", 3), ("vigilance", 3), ("armes_d_epaule", 4))
    ]
    table.ana.act(
        "character", name="Léa", caracs={"dexterite": 4}, skills=skills, weapons=[{"weapon": "fusil_d_assaut"}]
    )
    table.gm.act("edit", document="Léa", values={"wounds": [{"severity": "light"}] * 2})
    sheet = drawn(table.ana, "lea")
    assert {"Dextérité": 4, "Initiative": 7, "Vitesse": "3+d8"}.items() <= figures(sheet).items()
    assert (rows(sheet)["Armes d’épaule"][1:], rows(sheet)["Fusil d’assaut"][0]) == ([4, 8], "+8")
    bands = [rows(sheet)[wound][0] for wound in ("superficielle", "légère", "sérieuse", "grave", "mortelle")]
    assert bands == ["10–11", "12–13", "14–15", "16–17", "18+"]
    assert [cell["ticked"] for cell in parts(sheet, "cell") if cell["boxes"]] == [0, 2, 0, 0, 0]


def test_a_sixieme_sheet_adds_up_each_cell_and_keeps_notes_from_other_players(party):
    table = party("sixieme")
    addons = [{"name": name, "value": value, "competence": "perception"} for name, value in (("Elfe", 9), ("Yeux", 5))]
    myope = {"name": "Myope", "value": -2, "competence": "perception"}
    table.ana.act("character", name="Léa", addons=addons, desagrements=[myope], notes="Bob is a traitor")
    squares = {each["name"]: each for each in parts(drawn(table.ana, "Léa"), "square")}
    assert len(squares) == 24
    assert [squares["Perception"][part] for part in ("score", "above", "below")] == [12, "3d6", "3 powas"]
    assert ["traitor" in str(drawn(seat, "Léa")) for seat in (table.ana, table.gm, table.bob)] == [True, True, False]


def test_a_great_cosmos_sheet_follows_the_table_s_options(party):
    def tracks(**rules):
        table = party("ttgc", **rules)
        table.ana.act("character", name="Léa")
        table.gm.act("karma", character="Léa", shift=-6)
        return {each["label"]: each["at"] for each in parts(drawn(table.ana, "Léa"), "track")}

    assert tracks(options=[]) == {"Karma": -6}
    assert tracks(options=["endurance"]) == {"Karma": -6, "FP": 0, "FM": 0}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_blank_sheet_holds_no_value_and_fits_one_leaf(game, language):
    sheet = blank_sheet(GAMES[game], language)
    assert {each["value"] for kind in ("figure", "blank") for each in parts(sheet, kind)} == {""}
    pdf = pdf_of(sheet)
    assert len(pages(pdf)) == 2
    assert re.search("appartient à ses auteurs|belongs to its authors", words_on_paper(pdf))


@pytest.mark.parametrize("edition", ["3", "4"])
def test_a_table_s_blank_sheet_has_room_for_its_optional_rules(party, edition):
    sheet = drawn(party("ttgc", edition=edition, options=[Addon.INVENTORY]).ana, None)
    assert "slots sur" in words_on_paper(pdf_of(sheet))


@pytest.mark.parametrize("game", GAMES)
def test_every_sheet_of_a_demo_prints(host, game):
    with host.session(host.demo(GAMES[game], "fr").table).look() as sight:
        sheets = [sheet_of(sight, each.id, "en") for each in sight.of_kind("character")]
    assert len(sheets) >= 3
    for sheet in sheets:
        assert sheet["title"] in words_on_paper(pdf_of(sheet))


def long_history(table):
    table.ana.act("character", name="Léa", history="\n".join(f"mark{n}" for n in range(200)))


def long_techniques(table):
    table.ana.act("character", name="Léa")
    for start in range(0, 200, 40):
        told = " et un long détour qui remplit la case, ".join(f"mark{n}" for n in range(start, start + 40))
        table.gm.act("technique", character="Léa", written={"name": f"Botte {start}", "description": told})


def crowded_cell(table):
    table.ana.act("character", name="Léa", notes=" ".join(f"mark{n}" for n in range(100, 200)))
    addons = [{"name": f"mark{n}", "value": 1, "competence": "perception"} for n in range(100)]
    table.gm.act("edit", document="Léa", values={"addons": addons})


@pytest.mark.parametrize(
    ("game", "fill"), [("scholar", long_history), ("ttgc", long_techniques), ("sixieme", crowded_cell)]
)
def test_a_long_sheet_flows_onto_further_pages_and_loses_nothing(party, game, fill):
    table = party(game)
    fill(table)
    pdf = pdf_of(drawn(table.ana, "Léa"))
    assert len(pages(pdf)) > 2
    assert set(re.findall(r"mark(\d+)", words_on_paper(pdf))) == set(map(str, range(200)))


def test_users_words_stay_words_in_the_pdf_and_the_page(party, server):
    table = party("sixieme")
    name = '#panic("x") *a* $b$ <i> \\ @c //'
    table.ana.act("character", name=name, notes='] #read("sheet.typ") <script>')
    client, asked = server.client(table.ana.token), {"character": name}
    text = words_on_paper(client.get(f"/api/v1/tables/{table.links.table}/sheet.pdf", params=asked).content)
    assert (name in text, '] #read("sheet.typ") <script>' in text) == (True, True)
    page = client.get(f"/t/{table.links.table}/print", params=asked).text
    assert ("&lt;script&gt;" in page, "<script>" in page, "<i>" in page) == (True, False, False)


def test_the_pdf_is_named_after_its_character_and_has_their_portrait(party, server):
    table = party("ttgc")
    table.ana.act("character", name="Cœur d’Élan 🐉")
    client, path = (
        server.client(table.ana.token),
        f"/api/v1/tables/{table.links.table}/sheet.pdf?character=coeur d'elan",
    )
    assert len(pages(client.get(path).content)[0].images) == 0
    set_picture(table.ana.session, "coeur d'elan", imaging.prepare(drawing(size=(60, 40))))
    reply = client.get(path)
    assert [each.image.size for each in pages(reply.content)[0].images] == [(60, 40)]
    assert reply.headers["content-type"] == "application/pdf"
    assert reply.headers["content-disposition"].endswith("coeur-d-elan.pdf")


def test_a_sheet_that_a_seat_cannot_read_is_refused_like_one_that_does_not_exist(party, server):
    table = party("scholar")
    paths = [f"/t/{table.links.table}/print", f"/api/v1/tables/{table.links.table}/sheet.pdf"]

    def replies():
        asked = (server.client(table.bob.token).get(path, params={"character": "Léa"}) for path in paths)
        return [(reply.status_code, reply.text) for reply in asked]

    before = replies()
    table.ana.act("character", name="Léa")
    assert replies() == before
    assert [status for status, _ in before] == [404, 404]


def test_without_the_extra_the_page_still_prints_and_says_how_to_get_pdfs(party, server, monkeypatch):
    monkeypatch.setattr("tablee.features.printing.pdf.find_spec", lambda name: None)
    table = party("ttgc")
    client = server.client(table.gm.token)
    page, refused = (
        client.get(f"/t/{table.links.table}/print"),
        client.get(f"/api/v1/tables/{table.links.table}/sheet.pdf"),
    )
    assert ('id="print"' in page.text, "sheet.pdf" in page.text, "make install" in page.text) == (True, False, True)
    assert (refused.status_code, "make install" in refused.text) == (503, True)


def test_a_player_s_paper_holds_none_of_the_gm_s_own_passages(party, server):
    table = party("ttgc")
    pack = 'game = "ttgc"\n[[talent]]\nname = "Don %%du meunier%%"\ndescription = "Un cadeau. %%Maudit.%%"'
    table.gm.session.import_pack(pack.encode())
    table.ana.act("character", name="Léa", talents=["Don"])
    pdf, page = f"/api/v1/tables/{table.links.table}/sheet.pdf", f"/t/{table.links.table}/print"
    for seat, told in ((table.ana, False), (table.gm, True)):
        client, asked = server.client(seat.token), {"character": "Léa"}
        for text in (words_on_paper(client.get(pdf, params=asked).content), client.get(page, params=asked).text):
            assert ("Un cadeau." in text, "Maudit" in text, "meunier" in text) == (True, told, told)
