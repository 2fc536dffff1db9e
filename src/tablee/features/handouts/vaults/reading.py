"""Read a vault's files. It needs no table, so another process can do it."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

import charset_normalizer
from pydantic import ValidationError

from tablee.engine.asides import CODE
from tablee.engine.model import LONGEST_PROSE
from tablee.engine.wikilinks import PICTURE_ENDINGS, links_in
from tablee.errors import BadInput
from tablee.features.handouts.vaults.file_names import folder_name, page_name
from tablee.features.handouts.vaults.planning import Vault, VaultPage
from tablee.locales import Message, msg
from tablee.names import LONGEST_NAME, name_key
from tablee.table.files import imaging
from tablee.table.files.bundles import Bundle
from tablee.table.files.checks import MAX_PICTURE, MAX_PICTURES, MEGABYTE
from tablee.table.files.delivery import Fate, Line, Remark
from tablee.table.state.filing import DEEPEST
from tablee.table.state.handouts import Handout
from tablee.table.state.links import last_step

MOST_PAGES = 5_000
MOST_CHARACTERS = 50_000_000

_PAGE_FILE = re.compile(r"(?<!\.excalidraw)\.(?:md|markdown)$", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(
    rf"(?P<code>{CODE})|(?P<embed>!?)\[(?P<words>[^\[\]\n]{{0,500}}+)\]"
    r'\((?:<(?P<spaced>[^<>\n]{1,1000}+)>|(?P<address>(?:[^()\n"]|\([^()\n]{0,100}+\)){1,1000}+))'
    r'(?: ?"[^"\n]{0,500}+")?\)',
    re.MULTILINE,
)
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//|#", re.IGNORECASE)


def _key(path: str) -> str:
    return name_key(_PAGE_FILE.sub("", path))


class _Files:
    """Finds a file as Obsidian does: beside the page, from the top, then by the end of its path."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_path: dict[str, str] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(paths, key=lambda path: path.count("/")):
            self._by_path.setdefault(_key(path), path)
            self._by_name[last_step(_key(path))].append(_key(path))

    def find(self, target: str, page: str) -> str | None:
        key = _key(target)
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(_key(page)), key))
        nearest = (key.lstrip("/"), beside) if "/" in key else (beside, key)
        ending = (each for each in self._by_name.get(last_step(key), ()) if each.endswith(f"/{key.lstrip('./')}"))
        found = next((each for each in nearest if each in self._by_path), None) or next(ending, "")
        return self._by_path.get(found)


def _text(data: bytes) -> str:
    decoded = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "cp1252"], threshold=float("inf")).best()
    if decoded is None or b"\0" in data:
        raise BadInput("pages.vault.encoding")
    return str(decoded)


def _prepared(path: str, data: bytes) -> bytes:
    """One that a table wrote is named after its bytes, and is not encoded again."""
    if posixpath.basename(path) == f"{imaging.picture_id(data)}.webp":
        return imaging.from_text(imaging.as_text(data), path)
    return imaging.prepare(data)


class _Reading:
    def __init__(self, bundle: Bundle, pages: list[str]) -> None:
        self._bundle = bundle
        self._pages = _Files(pages)
        self._files = _Files(path for path in bundle.paths if path.lower().endswith(PICTURE_ENDINGS))
        self._room = MAX_PICTURES
        self.ids: dict[str, str] = {}
        """Of the pictures that were read, by path."""
        self.pictures: dict[str, bytes] = {}

    def _picture(self, target: str, page: str, remarks: list[Message]) -> str | None:
        path = self._files.find(target, page)
        if path is None:
            remarks.append(msg("pages.vault.no_picture", picture=target[-LONGEST_NAME:]))
            return None
        if path not in self.ids:
            try:
                prepared = _prepared(path, self._bundle.read(path, MAX_PICTURE))
            except BadInput as fault:
                raise BadInput("pages.vault.bad_picture", picture=path[-120:], why=fault.message) from None
            self._room -= len(prepared)
            if self._room < 0:
                raise BadInput("table.picture.full", limit=MAX_PICTURES // MEGABYTE)
            self.ids[path] = imaging.picture_id(prepared)
            self.pictures[self.ids[path]] = prepared
        return self.ids[path]

    def _with_our_addresses(self, text: str, page: str, remarks: list[Message]) -> str:
        """Markdown's own links to the vault's files would lead nowhere from a table."""

        def ours(found: re.Match[str]) -> str:
            address = (found["spaced"] or found["address"] or "").strip()
            if found["code"] or _ELSEWHERE.match(address):
                return found[0]
            target, mark, heading = map(unquote, address.partition("#"))
            if found["embed"] and target.lower().endswith(PICTURE_ENDINGS):
                picture = self._picture(target, page, remarks)
                # The name of a file that is missing stays the GM's.
                return f"![{found['words']}](picture:{picture})" if picture else f"![[{target}]]"
            if _PAGE_FILE.search(target):
                return f"[[{_PAGE_FILE.sub('', target)}{mark}{heading}|{found['words']}]]"
            return found[0]

        return _MARKDOWN_LINK.sub(ours, text) if "](" in text else text

    def page(self, path: str) -> VaultPage:
        *steps, file = path.split("/")
        folders, name = tuple(map(folder_name, steps)), page_name(_PAGE_FILE.sub("", file))
        if len(folders) > DEEPEST:
            raise BadInput("table.library.too_deep", limit=DEEPEST)
        for folder in (each for each in folders if len(each) > LONGEST_NAME):
            raise BadInput("table.library.bad_folder_name", name=folder[:LONGEST_NAME], limit=LONGEST_NAME)
        remarks = [msg("pages.vault.name_cut", limit=LONGEST_NAME)] if len(name) > LONGEST_NAME else []
        text = self._with_our_addresses(_text(self._bundle.read(path, MEGABYTE)), path, remarks)
        try:
            page = Handout(name=name[:LONGEST_NAME], text=text)
        except ValidationError as fault:
            if fault.errors()[0]["loc"] == ("name",):
                raise BadInput("pages.vault.no_name") from None
            raise BadInput("pages.vault.too_long", length=len(text), limit=LONGEST_PROSE) from None
        links = {link.key: link for link in links_in(page.text)}.values()
        leads = {link.key: self._pages.find(link.target, path) for link in links if not link.is_picture}
        embeds = {link.key: self._picture(link.target, path, remarks) for link in links if link.is_picture}
        return VaultPage(
            path=path,
            folder="/".join(folders),
            name=page.name,
            text=page.text,
            leads={key: found for key, found in leads.items() if found},
            embeds={key: found for key, found in embeds.items() if found},
            remarks=tuple(remarks),
        )


def _left_out(path: str, fate: Fate, why: Message) -> Line:
    kind = msg("table.kind.handout") if fate is Fate.REFUSED else ""
    return Line(fate, posixpath.basename(path)[-LONGEST_NAME:], kind, path, remarks=(Remark(why),))


def read_vault(bundle: Bundle, folder: str = "") -> Vault:
    """`folder` is where its top goes in the library."""
    paths = [path for path in bundle.paths if _PAGE_FILE.search(path)]
    if not paths:
        raise BadInput("pages.vault.no_pages")
    if len(paths) > MOST_PAGES:
        raise BadInput("pages.vault.too_many_pages", limit=MOST_PAGES)
    reading, room = _Reading(bundle, paths), MOST_CHARACTERS
    pages, others = [], []
    for path in paths:
        try:
            pages.append(page := reading.page(path))
        except BadInput as fault:
            if fault.message.key == "table.picture.full":
                raise
            others.append(_left_out(path, Fate.REFUSED, fault.message))
            continue
        if (room := room - len(page.text)) < 0:
            raise BadInput("pages.vault.too_much_text", limit=MOST_CHARACTERS // 1_000_000)
    for path in sorted(set(bundle.paths) - set(paths) - reading.ids.keys()):
        why = "pages.vault.unused_picture" if path.lower().endswith(PICTURE_ENDINGS) else "pages.vault.other_file"
        others.append(_left_out(path, Fate.SKIPPED, msg(why)))
    return Vault(folder, pages, reading.pictures, others)
