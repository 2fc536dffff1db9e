"""The table's screen, in fragments: the page holds them all, and the socket sends those that change."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Annotated, Any, NamedTuple

from markupsafe import Markup
from pydantic import BaseModel, Field

from tablee.engine.documents import Document, Glance, Person, SeatId, Sheet
from tablee.engine.maps.documents import Map
from tablee.engine.notes import Note
from tablee.engine.play import find
from tablee.errors import TableeError
from tablee.locales import Language, Message
from tablee.plugin.things import ThingKind, kind_of
from tablee.table.seats.permissions import controls
from tablee.table.seats.view_as import ONLOOKER
from tablee.table.views.sight import Card, Reading, Sight
from tablee.web.ui.shortlist import Listed, Shortlist, shortlisted
from tablee.web.ui.templating import game_files, game_template, game_view, templates

CARDS_AT_FIRST = 30
MOST_CARDS = 3_000
LOOK_BACK = 8
"""How many cards are searched for the last result."""
LONGEST_SEARCH = 80
REGIONS = ("heading", "sheet", "scene", "map", "notebook", "dock", "voices", "calls")
GM_REGIONS = (*REGIONS, "library", "views", "staged")


class Viewpoint(BaseModel):
    """What one tab is looking at. It selects among what the seat may see, and grants nothing."""

    character: str | None = None
    cards: Annotated[int, Field(ge=1, le=MOST_CARDS)] = CARDS_AT_FIRST
    start: Annotated[int, Field(ge=1, le=2**31 - 1)] | None = None
    """The action to read back from, once the newest cards have filled the page."""
    picks: dict[str, str] = {}
    """What was tapped to look at.

    In place of the sheet: `page`, one of the game's pages, or `open`, any thing's id. In the middle of the GM's screen:
    `stage`, which is "scene", "map", a thing's id or, for the scene and its map together, nothing.
    """
    forms: dict[str, dict[str, Any]] = {}
    """What is set in each roll menu, so that the buttons show the right odds."""


@dataclass(frozen=True)
class Chance:
    value: Fraction
    estimated: bool


@dataclass(frozen=True)
class Rehearsal:
    """What an action would say and write before its first die or question, or why it would be refused."""

    notes: list[Note] = field(default_factory=list)
    writes: dict[str, Document | None] = field(default_factory=dict)
    refusal: Message | None = None


class Piece(NamedTuple):
    """A region, or an inset: a template within one, which is redrawn without what is around it."""

    id: str
    """Of the element that it fills."""
    template: str
    document: str | None = None
    """The id of what it is about."""


@dataclass(slots=True)
class Drawing:
    """What is remembered of a piece on a page."""

    piece: Piece
    reading: Reading
    insets: list["Drawing"]
    digest: int | None


class Opened(NamedTuple):
    """A thing as one seat knows it. A glance, and someone else's sheet, have no kind."""

    thing: Document | Glance
    kind: ThingKind | None


def _plays(sight: Sight, id: str | None) -> bool:
    sheet = sight.documents.get(id or "")
    return isinstance(sheet, Sheet) and controls(sight.seat, sheet.owner)


def _sheet_in_view(sight: Sight, *wanted: str | None) -> str | None:
    for id in wanted:
        if _plays(sight, id):
            return id
    return next((each.id for each in sight.outlines(Sheet.kind) if controls(sight.seat, each.owner)), None)


def _shows_a_map(sight: Sight) -> bool:
    return any(each.shown for each in sight.all(Map))


def _stage(sight: Sight, wanted: str) -> str:
    thing = sight.documents.get(wanted)
    if isinstance(thing, Map):
        return "map"
    if thing and not isinstance(thing, Sheet) and kind_of(thing, sight.game):
        return "thing"
    if wanted == "scene" or not _shows_a_map(sight):
        return "scene"
    return "map" if wanted == "map" else "both"


def _fighters(sight: Sight) -> frozenset[str]:
    tactics = sight.game.tactics
    return (tactics.engaged(sight.documents) if tactics else None) or frozenset()


def _played_sheets(sight: Sight) -> list[Sheet]:
    return [sheet for sheet in sight.all(Sheet) if controls(sight.seat, sheet.owner)]


@dataclass(frozen=True)
class Screen:
    """What templates are given."""

    sight: Sight
    viewpoint: Viewpoint
    language: Language = "fr"
    insets: list[Drawing] = field(default_factory=list)
    """Those drawn so far."""

    def draw(self, template: str, **context: object) -> str:
        return _drawn(
            template, self.language, screen=self, sight=self.sight, view=game_view(self.sight.game), **context
        )

    def draw_piece(self, piece: Piece) -> tuple[str, Drawing]:
        screen = Screen(self.sight, self.viewpoint, self.language)
        with self.sight.reading() as reading:
            document = self.sight.documents[piece.document] if piece.document else None
            context = {"sheet": document, "document": document} if document else {}
            html = screen.draw(piece.template, **context)
        return html, Drawing(piece, reading, screen.insets, hash(html))

    def _inset(self, piece: Piece) -> Markup:
        html, drawing = self.draw_piece(piece)
        self.insets.append(drawing)
        return Markup(html)

    def part(self, id: str, template: str, document: str | None = None) -> Markup:
        """The inside of the element with this id: any template, without its suffix, which gets that `document`."""
        return self._inset(Piece(id, template, document))

    def inset(self, name: str, sheet: str) -> Markup:
        """The inside of the element whose id is `<name>-<sheet>`: a template of the game's about one sheet."""
        if sheet not in self.sight.documents:
            return Markup()
        return self._inset(Piece(f"{name}-{sheet}", f"{self.sight.game.key}/{name}", sheet))

    def game_inset(self, name: str) -> Markup:
        """The inside of the element whose id is `game-<name>`: a template of the game's, if it has that one."""
        if f"{name}.html" not in game_files(self.sight.game):
            return Markup()
        return self._inset(Piece(f"game-{name}", f"{self.sight.game.key}/{name}"))

    @property
    def sheets(self) -> list[Sheet]:
        return self.sight.result_of(_played_sheets)

    @property
    def sheet_id(self) -> str | None:
        return self.sight.result_of(_sheet_in_view, self.pick("open"), self.viewpoint.character)

    @property
    def sheet(self) -> Sheet | None:
        id = self.sheet_id
        return find(self.sight.documents, Sheet, id) if id else None

    @property
    def page(self) -> str | None:
        return game_template(self.sight.game, "pages", self.pick("page"))

    @property
    def opened(self) -> Opened | None:
        """What is open in place of the sheet. A sheet that this seat plays is simply the one in view."""
        id = self.pick("open")
        if not id or id == self.sheet_id or (id == self.pick("stage") and self.stage == "thing"):
            return None
        return self._as_known(id)

    @property
    def stage(self) -> str:
        """What fills the middle of the GM's screen: "scene", "map", "both" or "thing"."""
        return self.sight.result_of(_stage, self.pick("stage") if self.sight.is_gm else "")

    @property
    def staged(self) -> Opened | None:
        """The page, the map or the other thing that was put there."""
        return self._as_known(self.pick("stage")) if self.stage in ("thing", "map") else None

    @property
    def shows_a_map(self) -> bool:
        return self.sight.result_of(_shows_a_map)

    def _as_known(self, id: str) -> Opened | None:
        thing = self.sight.documents.get(id)
        kind = thing and kind_of(thing, self.sight.game)
        if thing and kind and kind.template and not isinstance(thing, Sheet):
            return Opened(thing, kind)
        glance = self.sight.outline(id) or self.sight.glances.get(id)
        return Opened(glance, None) if glance and glance.kind != Person.kind else None

    def pick(self, name: str) -> str:
        return self.viewpoint.picks.get(name, "")

    def fields(self, name: str) -> dict[str, Any]:
        """What is typed in a watched form, just as typed."""
        return self.viewpoint.forms.get(name, {})

    def shortlist(self, name: str, people: Sequence[Listed], *needed: str | None) -> Shortlist:
        """Everyone, if they are few. Otherwise the heroes, the fighters, those `needed` and a few of the others."""
        search = self.fields(f"find-{name}").get("name")
        return shortlisted(
            name,
            people,
            needed={*self.sight.result_of(_fighters), self.sheet_id, *needed},
            search=search[:LONGEST_SEARCH] if isinstance(search, str) else "",
            unfolded=bool(self.pick(f"all-{name}")),
        )

    def rehearsal(self, payload: dict[str, Any]) -> Rehearsal:
        try:
            run = self.sight.rehearse(payload)
        except TableeError as refusal:
            return Rehearsal(refusal=refusal.message)
        return Rehearsal(run.notes, run.writes)

    def form(self, name: str) -> dict[str, Any]:
        """A roll menu's fields, if they were set for the sheet on screen."""
        fields = self.fields(name)
        return fields if self.sheet and fields.get("character") == self.sheet.id else {}

    def chance(self, form: str, action: str, **fields: Any) -> Chance | None:
        """The chance that a button succeeds: its form's fields plus its own, merged as the page will."""
        payload = self.form(form) | {"action": action, "character": self.sheet and self.sheet.id}
        for name, value in fields.items():
            earlier = payload.get(name)
            payload[name] = value + earlier if isinstance(value, list) and isinstance(earlier, list) else value
        return self.chance_of(payload)

    def chance_of(self, payload: dict[str, Any]) -> Chance | None:
        try:
            odds = self.sight.odds(payload)
        except TableeError:
            return None
        return Chance(odds.chance(lambda outcome: bool(outcome.success)), odds.sampled)


def regions_of(sight: Sight) -> tuple[str, ...]:
    if sight.seat == ONLOOKER:
        return ("stage",)
    return GM_REGIONS if sight.is_gm else REGIONS


def region(name: str) -> Piece:
    return Piece(name, f"table/{name}")


def _drawn(name: str, language: Language, **context: object) -> str:
    return templates(language).get_template(f"{name}.html").render(context)


def draw_region(name: str, sight: Sight, viewpoint: Viewpoint, language: Language) -> str:
    """A region rests only on the viewpoint, and on the seat's documents, glances and questions."""
    return Screen(sight, viewpoint, language).draw(region(name).template)


@lru_cache(maxsize=64)
def _edge(language: Language, **context: int | None) -> str:
    return _drawn("table/edge", language, **context)


def draw_edge(viewpoint: Viewpoint, roots: list[int], language: Language) -> str:
    """The end of the journal. `roots` has one more than is shown if there are older ones."""
    older, full = len(roots) > viewpoint.cards, viewpoint.cards == MOST_CARDS
    return _edge(
        language,
        more=min(MOST_CARDS, viewpoint.cards * 3) if older and not full else None,
        start=roots[-2] if older and full else None,
        past=viewpoint.start is not None,
        empty=not roots,
    )


def card_id(root: int) -> str:
    return f"card-{root}"


def back_to_a_result(cards: Iterable[Card]) -> list[Card]:
    """The newest cards, as far as the first that is not minor."""
    found = []
    for card in islice(cards, LOOK_BACK):
        found.append(card)
        if not card.is_minor:
            break
    return found


class CardCache:
    """Draws a card once for all the seats that see the same of it."""

    def __init__(self) -> None:
        self._drawings: dict[tuple[str, Language, int], list[tuple[object, str]]] = {}

    def _once(self, name: str, language: Language, seq: int, basis: object, /, **context: object) -> str:
        # Compared, not hashed: equal notes are mostly the same objects.
        drawings = self._drawings.setdefault((name, language, seq), [])
        for known, html in drawings:
            if known == basis:
                return html
        drawings.append((basis, html := _drawn(f"table/{name}", language, **context)))
        return html

    def card(self, card: Card, language: Language) -> str:
        return self._once("card", language, card.seq, card, card=card)

    def latest(self, newest: list[Card], seat: SeatId, language: Language) -> str:
        """Of what `back_to_a_result` found: the result, and the minor card that came last since."""
        if not newest:
            return ""
        last, result = newest[0], newest[-1]
        card = last if result.is_minor or result.undone else result
        mine, since = card.awaits == seat, None if card is last else last
        basis = (card.notes, card.speaker, card.waiting_for, card.undone, mine, since and since.notes)
        return self._once("latest", language, last.seq, basis, card=card, since=since, mine=mine, seq=last.seq)


@dataclass(frozen=True)
class Fragments:
    regions: dict[str, str]
    cards: dict[str, str]
    """Newest first."""


def render(sight: Sight, viewpoint: Viewpoint, language: Language) -> Fragments:
    cards, card_cache = sight.cards(viewpoint.cards + 1, viewpoint.start), CardCache()
    newest = back_to_a_result(sight.cards(LOOK_BACK) if viewpoint.start else cards)
    return Fragments(
        {name: draw_region(name, sight, viewpoint, language) for name in regions_of(sight)}
        | {"latest": card_cache.latest(newest, sight.seat, language)},
        {card_id(card.root): card_cache.card(card, language) for card in cards[: viewpoint.cards]}
        | {"edge": draw_edge(viewpoint, [card.root for card in cards], language)},
    )
