"""Refusals, as problem+json for programs and as a page for people."""

from http import HTTPStatus
from typing import Any

from fastapi import Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from tablee import errors
from tablee.errors import BadInput, TableeError
from tablee.locales import translate
from tablee.table.acting.undo import UndoBlocked
from tablee.web.server.language import language_of
from tablee.web.server.limits import TooFast
from tablee.web.ui.templating import page

MEDIA_TYPE = "application/problem+json"


class TooLarge(TableeError):
    def __init__(self, limit: int) -> None:
        super().__init__("web.error.too_large", limit=limit // 1000)


class WrongMethod(TableeError):
    pass


class Clash(BaseModel):
    """The value that someone else changed first, as the table now holds it."""

    field: str
    label: str
    current: Any
    is_text: bool


class Problem(BaseModel):
    title: str
    status: int
    detail: str
    code: str
    retry_with: dict[str, Any] | None = None
    """Fields that the sender can add to the same request to make it go through."""
    clash: Clash | None = None


_STATUS: dict[type[Exception], int] = {
    errors.BadInput: 422,
    errors.Unauthorized: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    WrongMethod: 405,
    errors.Conflict: 409,
    errors.Refusal: 409,
    TooLarge: 413,
    TooFast: 429,
    errors.Unavailable: 503,
}


def status_of(error: TableeError) -> int:
    return next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 500)


def _ours(error: Exception) -> TableeError:
    if isinstance(error, TableeError):
        return error
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        named = [str(step)[:40] for step in first["loc"][1:] if isinstance(step, str)]
        return BadInput("web.error.bad_field", field=named[0]) if named else BadInput("web.error.bad_body")
    if not isinstance(error, HTTPException):
        return TableeError("web.error.internal")
    known = {404: errors.NotFound("web.error.not_found"), 405: WrongMethod("web.error.wrong_method")}
    return known.get(error.status_code) or BadInput("web.error.bad_body")


def refusal(connection: HTTPConnection, cause: Exception) -> Response:
    error = _ours(cause)
    status = status_of(error)
    if "text/html" in connection.headers.get("accept", "") and not connection.url.path.startswith("/api/"):
        return page(connection, "refusal.html", status=status, reason=error.message)
    problem = Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        # Half of a surrogate pair, echoed from a request, could not be sent back.
        detail=error.text(language_of(connection)).encode(errors="replace").decode(),
        code=error.key,
    )
    headers = dict(cause.headers or {}) if isinstance(cause, HTTPException) else {}
    if isinstance(error, UndoBlocked):
        problem.retry_with = {"including": list(error.including)}
    elif isinstance(error, errors.Overtaken):
        problem.retry_with = {"seen": None}
        field, label, current, is_text = error.clash
        label = translate(label, language_of(connection))
        problem.clash = Clash(field=field, label=label, current=current, is_text=is_text)
    elif isinstance(error, errors.Refusal):
        problem.retry_with = {"force": True}
    elif isinstance(error, TooFast):
        headers["Retry-After"] = str(error.seconds)
    elif isinstance(error, errors.Unauthorized):
        headers["WWW-Authenticate"] = "Bearer"
    return JSONResponse(problem.model_dump(exclude_unset=True), status, headers, media_type=MEDIA_TYPE)
