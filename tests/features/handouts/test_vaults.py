import pytest

from tablee.errors import BadInput
from tablee.features.handouts.vaults import read_vault, write_vault
from tablee.table.files.bundles import open_bundle, write_folder, write_zip
from tablee.table.files.delivery import deliver, preview
from tablee.table.state.ledger import Ledger
from tests.drawings import drawing, opened
from tests.features.handouts.reading import get, words

VAULT = {
    "Index.md": "---\ntags: [plan]\n---\n[[Acte 1/Port]], [[Acte 2/Port|l’autre]] et [[Qui \uff1f]].\n",
    "Qui \uff1f.md": "Le meunier. ![[plan.png|300]] %%![[aveu.jpg]]%%\n",
    "Acte 1/Port.md": "Premier\n",
    "Acte 2/Port.md": "Second\n",
    "Acte 2/Arrivée.md": "Au [[port#Quai]].\n",
    "images/plan.png": drawing(),
    "images/aveu.jpg": drawing("green"),
}


def encoded(files):
    return [(path, data.encode() if isinstance(data, str) else data) for path, data in files.items()]


@pytest.fixture
def table(party, server):
    table = party("sixieme")
    table.read = lambda seat, name: get(server, seat, name).json()
    return table


@pytest.fixture
def vault(tmp_path_factory):
    def read(files, folder="", *, zipped=False):
        path = tmp_path_factory.mktemp("vault") / "v"
        if zipped:
            with path.open("wb") as file:
                write_zip(encoded(files), file)
        else:
            write_folder(encoded(files), path)
        with open_bundle(path) as bundle:
            return read_vault(bundle, folder)

    return read


def fates(table, vault):
    return {line.path: line.fate.value for line in deliver(table.gm.session, vault)[1].lines}


def written(table):
    with table.gm.session.database.read() as records:
        return dict(write_vault(Ledger(records, table.links.table, "gm")))


def pages(table):
    return sorted(each["name"] for each in table.gm.view["documents"] if each["kind"] == "handout")


def test_a_vault_comes_in_with_its_folders_links_and_pictures_in_one_undo(table, vault, server):
    before = table.gm.view
    brought = vault(VAULT | {".obsidian/notes.md": "x", "Acte 1/.trash/vieux.md": "x", "règles.pdf": "%PDF"})
    assert [line.fate.value for line in preview(table.gm.session, brought).lines] == ["added"] * 5 + ["skipped"]
    assert table.gm.view == before
    deliver(table.gm.session, brought)
    assert pages(table) == ["Arrivée", "Index", "Port", "Port", "Qui ?"]
    assert table.read(table.gm, "Index")["links"] == ["Port", "Port", "Qui ?"]
    assert [table.read(table.gm, f"Acte {act}/Port")["backlinks"] for act in (1, 2)] == [
        ["Index"],
        ["Arrivée", "Index"],
    ]

    plan, confession = (html.split('"')[0] for html in table.read(table.gm, "Qui ?")["html"].split('<img src="')[1:])
    ana = server.client(table.ana.token)
    assert ana.get(plan).status_code == 404
    shown = table.gm.act("show_handout", handout="Qui ?")
    assert [ana.get(picture).status_code for picture in (plan, confession)] == [200, 404]
    assert "plan.png" not in table.read(table.ana, "Qui ?")["html"] + str(table.ana.view)
    table.gm.act("undo", entry=shown)
    table.gm.act("undo", preparation=True)
    assert table.gm.view == before


def test_it_goes_out_as_it_came(table, vault):
    deliver(table.gm.session, vault(VAULT, zipped=True))
    table.ana.act("handout", name="À moi")
    table.ana.act("show_handout", handout="À moi")
    files = written(table)
    assert files.keys() == VAULT.keys()
    assert {path: files[path].decode() for path in files if path.endswith(".md")} == dict(list(VAULT.items())[:5])
    assert [opened(files[f"images/{name}"]).format for name in ("plan.png", "aveu.jpg")] == ["PNG", "JPEG"]


def test_renamed_pages_and_namesakes_keep_their_links_in_another_table(table, party, vault, server):
    for text in ("Un", "Deux"):
        table.gm.act("handout", name=".A/B: c?", text=text)
    table.gm.act("handout", name="Meunier")
    picture = server.client(table.gm.token).post(f"/api/v1/tables/{table.links.table}/pictures", content=drawing())
    text = f"[[Meunier]] [[.A/B: c?]]\n\n![Plan](picture:{picture.json()['picture']})"
    table.gm.act("handout", name="Lettre", text=text, folder="Acte 1")
    table.gm.act("handout", handout="Meunier", name="Traître")
    files, other = written(table), party("ttgc")
    assert set(fates(table, vault(files)).values()) == {"same"}
    deliver(other.gm.session, vault(files))
    assert pages(other) == [".A/B: c?", ".A/B: c? 2", "Lettre", "Traître"]
    assert get(server, other.gm, "Acte 1/Lettre").json()["links"] == ["Traître", ".A/B: c?"]
    other.gm.act("show_handout", handout="Lettre")
    assert other.ana["Lettre"]["text"] == text


def test_a_second_import_updates_and_makes_no_twins(table, vault):
    deliver(table.gm.session, vault(VAULT, "Campagne"))
    assert set(fates(table, vault(VAULT, "campagne")).values()) == {"same"}
    wrapped = {f"Mon coffre/{path}": data for path, data in VAULT.items()}
    assert set(fates(table, vault(wrapped, "Campagne", zipped=True)).values()) == {"same"}
    table.gm.act("handout", handout="Index", name="Sommaire", text="Réécrit", folder="Ailleurs")
    later = VAULT | {"Neuve.md": "[[Index]]", "images/plan.png": drawing("blue")}
    later["Acte 3/Arrivée.md"] = later.pop("Acte 2/Arrivée.md")
    assert {path: fate for path, fate in fates(table, vault(later, "Campagne")).items() if fate != "same"} == {
        "Acte 3/Arrivée.md": "changed",
        "Index.md": "changed",
        "Neuve.md": "added",
        "Qui \uff1f.md": "changed",
    }
    assert pages(table) == ["Arrivée", "Neuve", "Port", "Port", "Qui ?", "Sommaire"]
    assert table.read(table.gm, "Ailleurs/Sommaire")["backlinks"] == ["Neuve"]
    assert table.read(table.gm, "Campagne/Acte 3/Arrivée")["name"] == "Arrivée"


def test_markdown_s_own_links_and_pictures_lead_to_the_vault_s_files(table, vault):
    text = '[là](../Le%20port.md#Quai) ![Plan](<img/le plan.PNG> "titre") ![x](absente.png) `[a](b.md)`'
    deliver(table.gm.session, vault({"A/Page.MD": text, "Le port.md": "", "A/img/Le plan.png": drawing()}))
    table.gm.act("show_handout", handout="Page")
    html = table.read(table.ana, "Page")["html"]
    assert (table.read(table.gm, "Page")["links"], words(html), html.count("<img")) == (["Le port"], "là [a](b.md)", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_front_matter_stays_secret_however_the_file_was_saved(table, vault, encoding):
    text = "---\r\ncoupable: Éloi\r\n---\r\nL’été, cœur à 5 €\r\n"
    deliver(table.gm.session, vault({"E\u0301te\u0301.md": text.encode(encoding)}))
    table.gm.act("show_handout", handout="Été")
    assert table.ana["Été"]["text"] == "L’été, cœur à 5 €"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"A/Longue.md": "x" * 50_001}, "50"),
        ({"A/Longue.md": b"\x89PNG\0\0"}, "UTF-8"),
        ({"A/Longue.md": "![[plan.png]]", "A/plan.png": drawing()[:60]}, "A/plan.png"),
        ({"A/" * 13 + "Longue.md": ""}, "12"),
    ],
)
def test_a_bad_file_is_named_and_nothing_changes(table, vault, files, cause):
    before = table.gm.view
    with pytest.raises(BadInput) as refused:
        deliver(table.gm.session, vault(VAULT | files))
    assert "A/Longue.md" in refused.value.text("en")
    assert cause in refused.value.text("en")
    assert table.gm.view == before


def test_a_folder_without_markdown_says_so(vault):
    with pytest.raises(BadInput) as refused:
        vault({"plan.png": drawing(), ".git/a.md": ""})
    assert "no Markdown" in refused.value.text("en")


def test_an_embedded_picture_keeps_its_width(table, vault):
    deliver(table.gm.session, vault(VAULT))
    table.gm.act("show_handout", handout="Qui ?")
    html = table.read(table.ana, "Qui ?")["html"]
    assert ('width="300"' in html, "title=" in html) == (True, False)
