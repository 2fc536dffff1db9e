"""Search, the rule reference and favourites: their dialogs, and their part of the API."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Request, Response
from pydantic import BaseModel

from tablee.engine.notes import note_text
from tablee.features.search.favourite_buttons import Button, figure_of, pinnable, pinned
from tablee.features.search.reference import Rule, card_seen, reasons, rule_named, rules_at
from tablee.features.search.results import article, as_set, gestures, gestures_to, hits
from tablee.locales import Language, translate
from tablee.plugin.search_index import index_of
from tablee.table.views.sight import Sight
from tablee.web.routes.api import BEARER, TABLE
from tablee.web.server.context import Seated, site_of
from tablee.web.server.language import language_of
from tablee.web.ui.screen import Screen, Viewpoint
from tablee.web.ui.templating import page

router = APIRouter()
_DIALOG = "/t/{table}/dialog"

Root = Annotated[int, Path(ge=1, le=2**31 - 1)]
Recent = Annotated[list[dict[str, Any]], Body(max_length=30)]


class Found(BaseModel):
    kind: str
    id: str
    title: str
    detail: str
    roll: dict[str, Any] | None
    """The action that makes it, if the hit is something to roll."""


class Hits(BaseModel):
    hits: list[Found]


class RuleText(BaseModel):
    id: str
    title: str
    chapter: str
    book: str | None
    """What the book says, in our words."""
    ruling: str | None
    """What Tablée decides where the book does not."""
    settings: list[str]
    notes: list[str]
    """The lines of the result that come from it."""


class RuleTexts(BaseModel):
    rules: list[RuleText]


def _text(sight: Sight, rule: Rule, language: Language, notes: list[str]) -> RuleText:
    return RuleText(
        id=rule.id,
        title=rule.named(language),
        chapter=rule.chapter,
        book=rule.book.get(language),
        ruling=rule.ours.get(language),
        settings=[translate(each, language) for each in rule.switched(sight.settings)],
        notes=notes,
    )


@router.get(f"{TABLE}/search", dependencies=BEARER)
def search(session: Seated, request: Request, q: str = "") -> Hits:
    """The people, things, actions, rolls, pages, rules and entries that this seat finds, best first."""
    site_of(request).rate.spend("search", session.table, session.seat)
    language = language_of(request)
    with session.recall(documents=True) as recall:
        found = [
            Found(
                kind=hit.kind,
                id=hit.id,
                title=translate(hit.title, language),
                detail=translate(hit.detail, language),
                roll=None if hit.roll is None else dict(hit.roll),
            )
            for hit in hits(recall, Screen(recall.sight, Viewpoint()), q, language)
        ]
    return Hits(hits=found)


@router.get(f"{TABLE}/rules", dependencies=BEARER)
def list_rules(session: Seated, request: Request) -> RuleTexts:
    """The rules of this table's game and edition."""
    with session.look() as sight:
        return RuleTexts(rules=[_text(sight, rule, language_of(request), []) for rule in rules_at(sight)])


@router.get(f"{TABLE}/why/{{root}}", dependencies=BEARER)
def why(session: Seated, request: Request, root: Root) -> RuleTexts:
    """The rules behind what this seat sees of an action, named by its entries' `root`."""
    language = language_of(request)
    with session.look() as sight:
        rules = [
            _text(sight, reason.rule, language, [note_text(note, language) for note in reason.notes])
            for reason in reasons(sight, card_seen(sight, root))
        ]
    return RuleTexts(rules=rules)


@router.get(f"{_DIALOG}/why/{{root}}", include_in_schema=False)
def why_dialog(session: Seated, request: Request, root: Root) -> Response:
    with session.look() as sight:
        card = card_seen(sight, root)
        return page(request, "search/why.html", sight=sight, card=card, reasons=reasons(sight, card))


@router.get(f"{_DIALOG}/rules", include_in_schema=False)
def rules_dialog(session: Seated, request: Request) -> Response:
    with session.look() as sight:
        return page(request, "search/rules.html", sight=sight, rules=rules_at(sight))


@router.get(f"{_DIALOG}/rule/{{id}}", include_in_schema=False)
def rule_dialog(session: Seated, request: Request, id: str) -> Response:
    with session.look() as sight:
        return page(request, "search/rule.html", sight=sight, rule=rule_named(sight.game, id))


@router.get(f"{_DIALOG}/entry", include_in_schema=False)
def entry_dialog(session: Seated, request: Request, id: str = "") -> Response:
    with session.look() as sight:
        entry = article(sight, id)
        return page(request, "search/entry.html", entry=entry, way=entry.place and gestures_to(entry.place))


@router.get(f"{_DIALOG}/hits", include_in_schema=False)
def hits_list(
    session: Seated, request: Request, q: str = "", character: str = "", secrecy: str = "", real_dice: str = ""
) -> Response:
    """What goes under the search box, for a tab that has this sheet and these roll options."""
    site_of(request).rate.spend("search", session.table, session.seat)
    language = language_of(request)
    with session.recall(searching=bool(q.strip()), documents=True) as recall:
        sight = recall.sight
        screen = Screen(sight, Viewpoint(character=character, picks={"secrecy": secrecy, "real_dice": real_dice}))
        rows = [
            (hit, Button(as_set(screen, hit.roll), hit.title, figure_of(sight, hit.roll, language)), {})
            if hit.roll
            else (hit, None, gestures(screen, hit, q))
            for hit in hits(recall, screen, q, language)
        ]
        kept = [] if q.strip() else pinned(sight, language)
        return page(
            request, "search/hits.html", sight=sight, typed=q.strip(), rows=rows, kept=kept, index=index_of(sight.game)
        )


@router.get("/t/{table}/favourites", include_in_schema=False)
def favourites_strip(session: Seated, request: Request) -> Response:
    """Fetched rather than pushed, so that no one's action waits for these odds."""
    site_of(request).rate.spend("search", session.table, session.seat)
    with session.look() as sight:
        return page(request, "search/strip.html", kept=pinned(sight, language_of(request)))


@router.post(f"{_DIALOG}/favourites", include_in_schema=False)
def favourites_dialog(session: Seated, request: Request, recent: Recent) -> Response:
    """`recent` are the actions that the tab sent lately, which the journal does not keep."""
    site_of(request).rate.spend("search", session.table, session.seat)
    language = language_of(request)
    with session.look() as sight:
        kept, offered = pinned(sight, language), pinnable(sight, recent, language)
        return page(request, "search/favourites.html", sight=sight, kept=kept, offered=offered)


@router.get(f"{_DIALOG}/shortcuts", include_in_schema=False)
def shortcuts_dialog(session: Seated, request: Request) -> Response:
    with session.look() as sight:
        return page(request, "search/shortcuts.html", sight=sight)
