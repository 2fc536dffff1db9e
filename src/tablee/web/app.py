"""Put the routes together."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

from tablee.errors import TableeError
from tablee.plugin import installed
from tablee.web.live import routes as live
from tablee.web.routes import api, design, dialogs, discord, home, joining, managing, openapi, packs, styles, transfer
from tablee.web.server.context import Site
from tablee.web.server.guard import Guard
from tablee.web.server.problems import refusal

_HERE = Path(__file__).parent
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_MEDIA_TYPES |= {".webp": "image/webp"}
_TYPEFACES = ("fontpkg_figtree", "fontpkg_dm_serif_display")


def routers() -> list[APIRouter]:
    own = (api, transfer, managing, packs, discord, openapi, joining, home, live, dialogs, design, styles)
    return [module.router for module in own] + [each for feature in installed().features for each in feature.routers()]


class _Static(StaticFiles):
    """Several folders under one address, so that a feature's script imports a shared one as its neighbour."""

    def __init__(self, folders: list[Path]) -> None:
        super().__init__()
        self.all_directories = [*folders]


def create_app(site: Site) -> Guard:
    # Python prefers Windows' registry, which may call a script plain text; browsers then refuse to run it.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None)
    app.state.site = site
    for router in routers():
        app.include_router(router)
    for game in installed().games:
        app.mount(f"/static/games/{game.key}", StaticFiles(directory=game.folder / "screens" / "static"))
    typefaces = (*_TYPEFACES, *(game.typeface for game in installed().games if game.typeface))
    app.mount("/static/fonts", StaticFiles(packages=[(package, "files") for package in typefaces]))
    app.mount("/static", _Static([_HERE / "static", *(feature.folder / "static" for feature in installed().features)]))
    for kind in (TableeError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, refusal)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    return Guard(app, site.network)
