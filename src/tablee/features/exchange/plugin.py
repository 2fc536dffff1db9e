"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.features.exchange import cli
from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tablee.engine.game import Game


def _routers() -> "list[APIRouter]":
    from tablee.features.exchange import routes

    return [routes.api, routes.screens]


def _with_demo(game: "Game", folder: Path) -> "Game":
    from tablee.features.exchange.adventures.starters import with_starter

    return with_starter(game, folder)


EXCHANGE = Feature(
    Path(__file__).parent, _routers, commands={"export": cli.export, "import": cli.import_}, with_demo=_with_demo
)
