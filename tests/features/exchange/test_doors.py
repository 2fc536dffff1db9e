"""The command line and the API."""

from io import BytesIO
from urllib.parse import quote
from zipfile import ZipFile

import pytest

from tests.cli.conftest import tablee  # noqa: F401
from tests.features.exchange.porter import Porter, zipped
from tests.visitors import API

FOES = "Nom;Niveau;Dossier\nLoup;Amateur;Acte 1\nOurs;Brutasse;Acte 1\n"


@pytest.fixture
def run(tablee, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    for name in ("One", "Two"):
        tablee(f"new {name} --game sixieme")
    (tmp_path / "foes.csv").write_bytes(FOES.encode("cp1252"))
    return tablee


def test_a_spreadsheet_is_previewed_imported_and_exported(run, tmp_path):
    assert "Added\tRow 2, Loup" in run("import foes.csv --into One --section foe --dry-run")
    assert run("import foes.csv --into One --section foe") == "Import: 2 added\n"
    run("export One foes.ODS --section NPCs")
    assert run.json("import foes.ODS --into One --section foe")["counts"]["same"] == 2
    (tmp_path / "bad.csv").write_text("Nom;Niveau\nRat;Minus\n")
    assert "Row 2, Rat — column “Niveau”" in run.refuses("import bad.csv --into One --section foe")
    assert "xlsx, ods, csv" in run.refuses("export One foes.pdf --section foe")
    assert not (tmp_path / "foes.pdf").exists()
    assert "random_table" in run.refuses("import foes.csv --into One --section dragons")
    assert "--section, --pages" in run.refuses("import foes.csv --into One --section foe --pages")
    assert "--dry-run" in run.refuses("import foes.csv --into One --pack --dry-run")
    assert "--section SECTION" in run.refuses("import foes.csv --into One")


@pytest.mark.parametrize("target", ["acte", "acte.zip"])
def test_an_adventure_travels_as_a_zip_or_a_folder(run, target):
    run("import foes.csv --into One --section foe")
    run(f"export One {target} --adventure 'Acte 1'")
    assert run(f"import {target} --into Two --adventure") == "Import: 2 added\n"
    run("act One bin things=Ours")
    run(f"export One {target} --adventure 'Acte 1'")
    assert run(f"import {target} --into Two --adventure") == "Import: 1 unchanged\n"
    assert "--adventure" in run.refuses(f"import {target} --into Two --pages")


def test_pages_travel_as_a_zip_a_folder_or_one_file(run, tmp_path):
    (tmp_path / "Le port.md").write_text("La brume.")
    assert run("import 'Le port.md' --into One --pages --folder Lieux") == "Import: 1 added\n"
    run("export One vault --pages")
    assert (tmp_path / "vault/Lieux/Le port.md").read_text().strip() == "La brume."
    run("export One vault.zip --pages")
    assert run("import vault --into Two --pages") == "Import: 1 added\n"
    assert run("import vault.zip --into Two --pages") == "Import: 1 unchanged\n"


def test_the_api_previews_imports_once_and_exports(server, party):
    table, other = party("sixieme"), party("sixieme")
    gm, api = server.client(table.gm.token), API.format(table=table.links.table)
    seen = gm.post(f"{api}/spreadsheet?dry_run=true", content=FOES).json()
    assert (seen["seq"], seen["text"], Porter(table).all("foe")) == (None, "2 added", [])
    done = [gm.post(f"{api}/spreadsheet?section=foe", content=FOES, headers={"Idempotency-Key": "k"}) for _ in "12"]
    assert done[0].json()["seq"] == done[1].json()["seq"] is not None
    refused = gm.post(f"{api}/spreadsheet?section=foe", content="name,life\nRat,mille")
    assert (refused.status_code, "Row 2" in refused.json()["detail"]) == (422, True)
    assert '"Loup"' in gm.get(f"{api}/spreadsheet?section=foe&format=csv").text
    adventure = gm.get(f"{api}/adventure", params={"folder": "Acte 1"}).content
    sent = server.client(other.gm.token).post(f"{API.format(table=other.links.table)}/adventure", content=adventure)
    assert sent.json()["text"] == "2 added"
    assert gm.post(f"{api}/vault", files={quote("Lieux/Été.md"): b"Chaud."}).json()["text"] == "1 added"
    assert ZipFile(BytesIO(gm.get(f"{api}/vault").content)).namelist() == ["Lieux/Été.md"]
    assert gm.post(f"{api}/vault", content=zipped({"../dehors.md": "?"})).json()["code"] == "table.bundle.outside"
