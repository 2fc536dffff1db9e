"""A page's stylesheets as one file, which is a third lighter and spares a phone some forty requests."""

import hashlib
from functools import cache
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response

from tablee.plugin import Program, installed

router = APIRouter(include_in_schema=False)


@cache
def _stylesheets(program: Program) -> dict[str, Path]:
    """By their address under `/static/`, less the suffix."""
    folders = [("", folder / "static") for folder in (Path(__file__).parents[1], *(f.folder for f in program.features))]
    folders += [(f"games/{game.key}/", game.folder / "screens/static") for game in program.games]
    return {
        prefix + file.relative_to(folder).with_suffix("").as_posix(): file
        for prefix, folder in folders
        for file in folder.rglob("*.css")
    }


@router.get("/static/css/all.css")
def styles(request: Request, of: str = "") -> Response:
    known, names = _stylesheets(installed()), dict.fromkeys(of.split(","))
    if not names.keys() <= known.keys():
        raise HTTPException(404)
    text = b"".join(known[name].read_bytes() for name in names)
    headers = {"ETag": f'"{hashlib.blake2s(text, digest_size=8).hexdigest()}"'}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(text, media_type="text/css", headers=headers)
