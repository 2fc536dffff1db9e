"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.features.exchange import cli
from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routers() -> "list[APIRouter]":
    from tablee.features.exchange import routes

    return [routes.api, routes.screens]


EXCHANGE = Feature(Path(__file__).parent, _routers, commands={"export": cli.export, "import": cli.import_})
