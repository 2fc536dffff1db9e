"""Find things by a few typed letters, among what a seat may see."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from textwrap import shorten
from typing import Any

from tablee import dice
from tablee.engine.documents import Document, Someone
from tablee.engine.notes import explain
from tablee.engine.written import PICTURE_IN_TEXT, Written
from tablee.errors import BadInput
from tablee.features.search.reference import rules_at
from tablee.locales import LANGUAGES, Language, Text, msg, translate
from tablee.names import fold
from tablee.plugin.things import kind_of, thing_kinds
from tablee.table.recall.searching import LONGEST_QUERY, Query, Recall
from tablee.table.recall.terms import is_a_start, sought_in
from tablee.table.state.documents import Notebook, Scene
from tablee.table.state.filing import folder_of, path_of
from tablee.table.state.handouts import Handout
from tablee.table.views.sight import Sight

MOST_HITS = 30
MOST_OF_A_KIND = 12
MOST_OF_THE_JOURNAL = 4
_ARTICLE = re.compile("^ (?:l|le|la|les|the)(?= )")
_EXCERPT = 110
_LEAD_IN = 4
"""Words shown before the one found."""


class Kind(StrEnum):
    """In the order in which equally good hits are listed."""

    DICE = "dice"
    CHARACTER = "character"
    ROLL = "roll"
    ACTION = "action"
    NOTE = "note"
    THING = "thing"
    """Of the library, other than a page."""
    RULE = "rule"
    ENTRY = "entry"
    JOURNAL = "journal"


@dataclass(frozen=True)
class Hit:
    kind: Kind
    id: str
    title: Text
    detail: Text = ""
    text: str = ""
    """Searched too, and quoted where it matches."""
    also: tuple[Text, ...] = ()
    """Other names for it."""
    roll: Mapping[str, Any] | None = None


@lru_cache(maxsize=2_048)
def _folded(text: str) -> str:
    # The leading space makes "starts a word" a plain substring test.
    return " " + fold(text)


@lru_cache(maxsize=8_192)
def _spellings(name: Text) -> tuple[str, ...]:
    """In both languages, since the books' French words are on everyone's lips."""
    return tuple(" " + fold(translate(name, language)) for language in LANGUAGES)


def words_in(typed: str) -> list[str]:
    """A final s is dropped, so that "critiques" finds "critique"."""
    return [f" {word.removesuffix('s') if len(word) > 3 else word}" for word in fold(typed).split()]


def named_by(words: Iterable[str], name: Text) -> bool:
    return any(word in spelling for word in words for spelling in _spellings(name))


def _closeness(hit: Hit, typed: str, words: list[str], language: Language) -> int | None:
    """0 is the very name, and 5 a mention in its text."""
    title = _spellings(hit.title)[LANGUAGES.index(language)]
    starts = [name for name in (title, _ARTICLE.sub("", title)) if name.startswith(typed)]
    if starts:
        return int(typed not in starts)
    # A character's name alone must not bring up each of their rolls.
    if hit.kind is Kind.ROLL and not named_by(words, hit.title):
        return None
    known = title
    details = _spellings(hit.detail)[LANGUAGES.index(language)]
    others = "".join(spelling for name in (hit.title, *hit.also) for spelling in _spellings(name))
    for closeness, more in enumerate(("", others, details, _folded(hit.text)), start=2):
        known += more
        if all(word in known for word in words):
            return closeness
    return None


def _excerpt(text: str, words: list[str]) -> str:
    wanted = max(words, key=len)
    line = next((line for line in text.splitlines() if wanted in " " + fold(line)), text)
    parts = line.split()
    found = next((index for index, part in enumerate(parts) if wanted in " " + fold(part)), 0)
    start = max(0, found - _LEAD_IN)
    excerpt = shorten(" ".join(parts[start : start + _EXCERPT]), _EXCERPT, placeholder="…")
    return f"…{excerpt}" if start else excerpt


def _characters(sight: Sight) -> Iterator[Hit]:
    for each in (*sight.outlines("character"), *sight.outlines("foe")):
        about = ("" if each.npc else sight.seats[each.owner], each.condition)
        yield Hit(Kind.CHARACTER, each.id, each.name, msg("table.list", items=tuple(filter(None, about))))


@lru_cache(maxsize=2_048)
def _without_markup(text: str) -> str:
    """Emphasis may stand inside a word. The other signs part words, as the cells of a table do."""
    unstressed = re.sub(r"\*+|~~|`|(?<!\w)_+|(?<!_)_+(?!\w)", "", PICTURE_IN_TEXT.sub("", text))
    return re.sub(r"[#>|]|!?\[|\](?:\([^()\s]{0,500}\))?", " ", unstressed)


def _notes(sight: Sight) -> Iterator[Hit]:
    for notebook in sight.all(Notebook):
        if notebook.text:
            yield Hit(Kind.NOTE, notebook.id, msg("table.search.my_notes"), text=notebook.text)
    for scene in sight.all(Scene):
        if scene.heading or scene.description:
            yield Hit(
                Kind.NOTE, scene.id, scene.heading or scene.title, scene.title, _without_markup(scene.description)
            )


def _thing(sight: Sight, thing: Document, text: str = "") -> Hit | None:
    if isinstance(thing, Handout):
        return Hit(Kind.NOTE, thing.id, thing.name, text=_without_markup(thing.text))
    kind = None if thing.part_of else kind_of(thing, sight.game)
    if kind is None:
        return None
    about = (msg(kind.label_key), path_of(sight.documents, folder_of(sight.documents, thing.id)))
    return Hit(Kind.THING, thing.id, thing.title, msg("table.list", items=tuple(filter(None, about))), text)


def _named_things(sight: Sight, words: list[str]) -> Iterator[Hit | None]:
    """A player has no library: only the pages and the tables that they were shown."""
    kinds = {kind.document for kind in thing_kinds(sight.game) if sight.is_gm or issubclass(kind.document, Written)}
    kinds.add(Handout)
    things = (thing for kind in sorted(kinds, key=lambda kind: kind.kind) for thing in sight.every(kind))
    named = (thing for thing in things if all(word in _spellings(thing.title)[0] for word in words))
    shortest = sorted(named, key=lambda thing: len(str(thing.title)))
    others = (thing for thing in shortest if not (isinstance(thing, Someone) and thing.listed))
    return (_thing(sight, thing) for thing in islice(others, 2 * MOST_OF_A_KIND))


def _mentioning_things(recall: Recall, typed: str, words: list[str]) -> Iterator[Hit]:
    """Those whose texts hold the words, as this seat reads them. A character's notes lead to the character."""
    sight, starts = recall.sight, list(filter(is_a_start, sought_in(typed)))
    for id in recall.documents(starts) if starts else ():
        written = sight.documents[id]
        thing = sight.documents.get(written.part_of or id)
        if isinstance(written, Written) and thing:
            hit = _thing(sight, thing, _without_markup("\n".join(written.texts.values())))
            if hit and all(word in _spellings(hit.title)[0] + _folded(hit.text) for word in words):
                yield hit


def _things(recall: Recall, typed: str, words: list[str]) -> Iterable[Hit]:
    mentioning = islice(_mentioning_things(recall, typed, words), 2 * MOST_OF_A_KIND)
    return {hit.id: hit for hit in (*mentioning, *_named_things(recall.sight, words)) if hit}.values()


def _journal(recall: Recall, typed: str, words: list[str], language: Language) -> Iterator[Hit]:
    """The latest first."""
    for step in islice(recall.steps(Query(typed)), MOST_OF_THE_JOURNAL):
        said = _excerpt(explain(step.notes, language).replace("\n", " · "), words)
        yield Hit(Kind.JOURNAL, str(step.root), said, step.author)


def _rules(sight: Sight, language: Language) -> Iterator[Hit]:
    for rule in rules_at(sight):
        text = "\n".join(part[language] for part in (rule.book, rule.ours) if part)
        yield Hit(Kind.RULE, rule.id, rule.named(language), rule.chapter, text, rule.title)


def _dice(typed: str) -> Iterator[Hit]:
    try:
        expression = dice.parse(re.sub(r"^\s*/(?:roll|jet|r)\b", "", typed, flags=re.IGNORECASE))
    except BadInput:
        return
    if expression.groups:
        text = str(expression)
        yield Hit(Kind.DICE, text, msg("table.search.roll", dice=text), roll={"action": "roll", "expression": text})


def search(recall: Recall, typed: str, language: Language, more: Iterable[Hit] = ()) -> list[Hit]:
    """The best first. Each typed word must start a word of the hit. `more` are a door's own candidates."""
    if len(typed) > LONGEST_QUERY:
        raise BadInput("table.error.query_too_long", limit=LONGEST_QUERY)
    words = words_in(typed)
    if not words:
        return []
    sight, whole, kinds = recall.sight, " " + fold(typed), list(Kind)
    candidates = (*_characters(sight), *_notes(sight), *_things(recall, typed, words), *_rules(sight, language), *more)
    scored = [
        (closeness, hit) for hit in candidates if (closeness := _closeness(hit, whole, words, language)) is not None
    ]
    scored.sort(key=lambda pair: (pair[0], kinds.index(pair[1].kind)))
    room = dict.fromkeys(kinds, MOST_OF_A_KIND)

    def listed() -> Iterator[Hit]:
        yield from _dice(typed)
        for closeness, hit in scored:
            room[hit.kind] -= 1
            if room[hit.kind] >= 0:
                quoted = closeness == 5 or (hit.text and not hit.detail)
                yield replace(hit, detail=_excerpt(hit.text, words)) if quoted else hit

    said = list(_journal(recall, typed, words, language))
    return [*islice(listed(), MOST_HITS - len(said)), *said]
