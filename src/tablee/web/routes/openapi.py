"""The OpenAPI description, derived from the routes and from each action's declaration."""

import json
import re
from functools import lru_cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.openapi.utils import get_openapi
from pydantic.json_schema import models_json_schema

from tablee import __version__
from tablee.engine import actions
from tablee.engine.fields import describe
from tablee.table.acting.requests import requests_of
from tablee.table.state.games import GAMES
from tablee.web.routes import api
from tablee.web.server.problems import MEDIA_TYPE, Problem
from tablee.web.ui.templating import page

router = APIRouter(include_in_schema=False)

_SCHEMAS = "#/components/schemas/"


def _requests() -> dict[str, type[actions.Request]]:
    by_name = {name: kind for game in GAMES.values() for name, kind in requests_of(game).items()}
    return dict(sorted(by_name.items()))


def _one_of(references: dict[str, str]) -> dict[str, Any]:
    options = [{"$ref": reference} for reference in references.values()]
    return {"oneOf": options, "discriminator": {"propertyName": "action", "mapping": references}}


def _without_module_paths(document: dict[str, Any], references: dict[str, str]) -> dict[str, Any]:
    """Pydantic tells two games' classes of one name apart by their module. They take their action's name instead."""
    action_of = {reference.removeprefix(_SCHEMAS): name for name, reference in references.items()}

    def renamed(found: re.Match[str]) -> str:
        return action_of.get(found[0], f"{found['game']}.{found['name']}")

    text = re.sub(r"tablee__games__(?P<game>\w+?)__\w+__(?P<name>\w+)", renamed, json.dumps(document))
    return dict(json.loads(text))


@lru_cache(maxsize=1)
def description(app: FastAPI) -> dict[str, Any]:
    document = get_openapi(title="Tablée", version=__version__, routes=app.routes)
    requests = _requests()
    models = [(model, "validation") for model in (Problem, *requests.values())]
    pointers, definitions = models_json_schema(models, ref_template=_SCHEMAS + "{model}")  # type: ignore[arg-type]
    schemas = document["components"]["schemas"]
    schemas |= definitions["$defs"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    references = {name: pointers[kind, "validation"]["$ref"] for name, kind in requests.items()}
    for name, reference in references.items():
        schema = schemas[reference.removeprefix(_SCHEMAS)]
        schema["properties"] = {"action": {"type": "string", "const": name}, **schema["properties"]}
        schema["required"] = ["action", *schema.get("required", [])]
    rolling = {name: references[name] for name, kind in requests.items() if issubclass(kind, actions.Rolling)}
    for route, accepted in (("actions", references), ("odds", rolling)):
        body = document["paths"][f"{api.TABLE}/{route}"]["post"]["requestBody"]
        body["content"]["application/json"]["schema"] = _one_of(accepted)
    refused = {"description": "Refused", "content": {MEDIA_TYPE: {"schema": {"$ref": _SCHEMAS + "Problem"}}}}
    for operation in (operation for path in document["paths"].values() for operation in path.values()):
        done = {status: reply for status, reply in operation["responses"].items() if status.startswith("2")}
        operation["responses"] = done | {"default": refused}
    return _without_module_paths(document, references)


@router.get("/openapi.json")
@router.get("/api/v1/openapi.json")
def as_json(request: Request) -> dict[str, Any]:
    return description(request.app)


@router.get("/docs")
def as_page(request: Request) -> Response:
    listed = [(kind, describe(kind)) for kind in _requests().values()]
    return page(request, "api.html", paths=description(request.app)["paths"], requests=listed)
