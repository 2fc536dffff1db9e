"""The manual's pages and pictures. They hold nothing of any table, so anyone may read them."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse

from tablee.features.manual import book
from tablee.features.manual.finding import LONGEST_SEARCH, search
from tablee.web.server.language import language_of
from tablee.web.ui.templating import page

router = APIRouter(prefix="/manual", include_in_schema=False)


@router.get("")
def contents(request: Request, q: str = "") -> Response:
    pages, typed = book.pages(language_of(request)), q.strip()[:LONGEST_SEARCH]
    return page(request, "manual/contents.html", pages=pages, icons=book.TASKS, typed=typed, hits=search(typed, pages))


@router.get("/{name}")
def read(request: Request, name: str) -> Response:
    if name not in book.folders():
        raise HTTPException(404)
    language = language_of(request)
    shown = book.page_named(name, language)
    return page(request, "manual/page.html", pages=book.pages(language), icons=book.TASKS, typed="", shown=shown)


@router.get("/{name}/{picture}.webp")
def picture(name: str, picture: str) -> Response:
    folder = book.folders().get(name)
    found = {file.stem: file for file in folder.glob("*.webp")} if folder else {}
    if picture not in found:
        raise HTTPException(404)
    return FileResponse(found[picture], media_type="image/webp")
