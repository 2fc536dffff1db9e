"""Put the routes together."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

from tablee.errors import TableeError
from tablee.games import GAMES
from tablee.web import (
    api,
    dialogs,
    discord,
    entrance,
    finding,
    handouts,
    home,
    live,
    managing,
    odds,
    openapi,
    packs,
    pictures,
    remember,
    television,
    transfer,
    trial,
)
from tablee.web.context import Site
from tablee.web.direct import Direct
from tablee.web.guard import Guard
from tablee.web.problems import refusal

_HERE = Path(__file__).parent
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_DOCUMENTED = [module.router for module in (api, finding, remember, transfer, managing, packs, pictures, trial)]
ROUTERS = _DOCUMENTED + [
    module.router for module in (discord, openapi, odds, entrance, home, live, dialogs, handouts, television)
]


def create_app(site: Site) -> Guard:
    # Python prefers Windows' registry, which may call a script plain text; browsers then refuse to run it.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None)
    for router in ROUTERS:
        app.include_router(router, include_in_schema=router in _DOCUMENTED)
    for game in GAMES:
        app.mount(f"/static/games/{game}", StaticFiles(directory=_HERE / "games" / game / "static"))
    app.mount("/static", StaticFiles(directory=_HERE / "static"))
    for kind in (TableeError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, refusal)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    return Guard(Direct(site, app), site.network)
