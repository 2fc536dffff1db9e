"""The manual's pages. Each is a folder with `fr.md`, `en.md` and their pictures; a game's is `manual/` in its own."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from tablee.locales import Language
from tablee.names import fold
from tablee.plugin import installed
from tablee.web.ui.prose import unbroken

TASKS = {
    "install": "download",
    "prepare": "library",
    "invite": "qr-code",
    "play": "die",
    "fight": "swords",
    "explore": "map",
    "keep": "archive",
}
"""In reading order, with their icons."""

_PAGES = Path(__file__).parent / "pages"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    text: str


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    lead: str
    html: Markup
    sections: tuple[Section, ...]
    """The first is what comes before any subheading."""


def folders() -> dict[str, Path]:
    of_games = {game.key: game.folder / "manual" for game in installed().games if (game.folder / "manual").is_dir()}
    return {name: _PAGES / name for name in TASKS} | of_games


def _words(inline: Token) -> str:
    kept = (each for each in inline.children or () if each.type != "image")
    return "".join(" " if each.type == "softbreak" else each.content for each in kept)


def _serve_from_here(token: Token, name: str) -> None:
    """Addresses are written between files, so that the pages read as they are in the repository too."""
    if token.type == "text":
        token.content = unbroken(token.content)
    elif token.type == "image":
        token.attrs |= {"src": f"/manual/{name}/{token.attrs['src']}", "loading": "lazy"}
    elif token.type == "link_open" and (other := re.search(r"(\w+)/\w\w\.md$", str(token.attrs["href"]))):
        token.attrs["href"] = f"/manual/{other[1]}"


@cache
def page_named(name: str, language: Language) -> Page:
    tokens = _MARKDOWN.parse((folders()[name] / f"{language}.md").read_text("utf-8"))
    passages: dict[str, list[str]] = {}
    for before, token in pairwise(tokens):
        for child in token.children or ():
            _serve_from_here(child, name)
        if before.type == "heading_open":
            before.attrs["id"] = anchor = "-".join(re.findall(r"\w+", fold(token.content)))
            passages[anchor] = []
        if token.type == "inline":
            passages[anchor].append(_words(token))
    sections = tuple(Section(anchor, title, "\n".join(text)) for anchor, (title, *text) in passages.items())
    title, lead, *_ = next(iter(passages.values()))
    return Page(name, title, lead, Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})), sections)


def pages(language: Language) -> list[Page]:
    return [page_named(name, language) for name in folders()]
