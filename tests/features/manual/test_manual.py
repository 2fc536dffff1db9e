"""The manual says what the screens say, in both languages, and each screen leads to its page."""

import html
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

import tablee
from tablee.app import GAMES
from tablee.features.manual.book import folders
from tablee.locales import LANGUAGES

PAGES = ["install", "prepare", "invite", "play", "fight", "explore", "keep", *GAMES]


def source(name, language):
    return (folders()[name] / f"{language}.md").read_text("utf-8")


@cache
def labels(language):
    files = Path(tablee.__file__).parent.rglob("locales/*.toml")
    pairs = (pair for file in files for pair in tomllib.loads(file.read_text("utf-8")).values())
    return {" ".join(pair[LANGUAGES.index(language)].split()) for pair in pairs} | {"Discord"}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", PAGES)
def test_what_a_page_has_in_bold_is_written_on_a_screen(name, language):
    bold = re.findall(r"\*\*(.+?)\*\*", source(name, language), re.DOTALL)
    assert bold
    assert {" ".join(each.split()) for each in bold} - labels(language) == set()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_short_has_a_picture_and_matches_its_translation(name):
    french, english = (source(name, language) for language in ("fr", "en"))
    marks = r"^#+ |^\| |^\d\. |^- |!\[|\]\("
    assert re.findall(marks, french, re.MULTILINE) == re.findall(marks, english, re.MULTILINE)
    assert "![" in french
    assert len(french.split()) < 700


@pytest.mark.parametrize("language", LANGUAGES)
def test_its_links_and_pictures_are_served_here_and_read_in_the_repository(server, language):
    visitor = server.client(**{"Accept-Language": language})
    for name in PAGES:
        page = visitor.get(f"/manual/{name}").text
        assert html.escape(source(name, language).partition("\n")[0].removeprefix("# ")) in page
        for address in re.findall(r'(?:href|src)="([^"]+)"', page[page.index("<article") : page.index("</article")]):
            assert address.startswith("/manual/")
            assert visitor.get(address).status_code == 200, address
        for path in re.findall(r"\]\(([^)]+)\)", source(name, language)):
            assert (folders()[name] / path).is_file(), path


@pytest.mark.parametrize(
    ("typed", "language", "first"),
    [
        ("PARE FEU", "fr", "/manual/install#le-pare-feu"),
        ("parefeu", "fr", "/manual/install#le-pare-feu"),
        ("mon téléphone ne se connecte pas", "fr", "/manual/invite#un-telephone-n-entre-pas"),
        ("smartscreen", "fr", "/manual/install#sous-windows"),
        ("  sauvegarder ", "fr", "/manual/keep#les-sauvegardes"),
        ("le brouillard", "fr", "/manual/explore#le-brouillard"),
        ("television", "fr", "/manual/invite#une-television-un-second-mj"),
        ("backup", "en", "/manual/keep#backups"),
    ],
)
def test_a_search_leads_to_the_section(server, typed, language, first):
    visitor = server.client(**{"Accept-Language": language})
    assert re.search(r'href="(/manual/\w+#[^"]+)"', visitor.get("/manual", params={"q": typed}).text)[1] == first
    page, anchor = first.split("#")
    assert f'id="{anchor}"' in visitor.get(page).text


@pytest.mark.parametrize("typed", ["<script>zzz", "?!", "z" * 5000])
def test_a_search_that_finds_nothing_says_so(server, typed):
    page = server.client().get("/manual", params={"q": typed}).text
    assert "Nothing about that" in page
    assert "<script>zzz" not in page


@pytest.mark.parametrize("path", ["/manual/nowhere", "/manual/nowhere/home.fr.webp", "/manual/play/..%5Cfr.md.webp"])
def test_nothing_else_is_served(server, path):
    assert server.client().get(path).status_code == 404


@pytest.mark.parametrize(
    ("screen", "page"),
    [
        ("", "/manual/play"),
        ("/dialog/invite", "/manual/invite"),
        ("/dialog/library/new", "/manual/prepare"),
        ("/dialog/new-map", "/manual/explore"),
        ("/dialog/files", "/manual/keep"),
        ("/dialog/game/settings", "/manual/scholar"),
        ("/recap", "/manual/keep"),
        ("/trial", "/manual/fight"),
    ],
)
def test_a_screen_links_to_its_page(server, party, screen, page):
    table = party("scholar")
    path = f"/t/{table.links.table}{screen or '/dialog/menu'}"
    assert f'href="{page}"' in server.client(table.gm.token).get(path).text
