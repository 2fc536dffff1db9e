import unicodedata
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tablee.errors import BadInput
from tablee.table.files import bundles
from tablee.table.files.bundles import open_bundle, write_folder, write_zip


@pytest.fixture
def zip_of(tmp_path):
    def make(files):
        with ZipFile(tmp_path / "files.zip", "w", ZIP_DEFLATED) as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        return tmp_path / "files.zip"

    return make


def content_of(path, most=1_000):
    with open_bundle(path) as bundle:
        return {path: bundle.read(path, most) for path in bundle.paths}


def refusal(path, most=1_000):
    with pytest.raises(BadInput) as refused:
        content_of(path, most)
    return refused.value.key.removeprefix("table.bundle.")


def test_a_folder_and_its_zip_hold_the_same(tmp_path):
    files = {"Été/a.md": b"one", "b.png": b"two"}
    write_folder([*files.items(), (".obsidian/app.json", b"{}")], tmp_path / "folder")
    (tmp_path / "folder/link.md").symlink_to(tmp_path / "folder/b.png")
    with (tmp_path / "files.zip").open("wb") as file:
        write_zip(files.items(), file)
    assert content_of(tmp_path / "folder") == content_of(tmp_path / "files.zip") == files


def test_paths_are_read_as_windows_and_macos_write_them(zip_of):
    files = {"Lieux\\port.md": b"1", unicodedata.normalize("NFD", "./Été.md"): b"2", "__MACOSX/._a.md": b"", "a/": b""}
    assert content_of(zip_of(files)) == {"Lieux/port.md": b"1", "Été.md": b"2"}


@pytest.mark.parametrize("path", ["../a.md", "a/../../b.md", "/a.md", "C:\\a.md", "..\\a.md"])
def test_no_path_leaves_its_folder(zip_of, path):
    assert refusal(zip_of({path: b"?"})) == "outside"


def test_what_would_unpack_past_a_limit_is_refused_unread(zip_of, monkeypatch):
    assert refusal(zip_of({"a.md": bytes(1_001)})) == "member_too_large"
    monkeypatch.setattr(bundles, "MOST_UNPACKED", 1_500)
    assert refusal(zip_of({"a.md": bytes(800), "b.md": bytes(800)})) == "too_large"
    monkeypatch.setattr(bundles, "MOST_FILES", 1)
    assert refusal(zip_of({"a.md": b"", "b.md": b""})) == "too_many_files"


def test_a_member_larger_than_it_says_is_refused(zip_of):
    file = zip_of({"a.md": bytes(70_000)})
    file.write_bytes(file.read_bytes().replace((70_000).to_bytes(4, "little"), (10).to_bytes(4, "little")))
    assert refusal(file) == "member_damaged"
