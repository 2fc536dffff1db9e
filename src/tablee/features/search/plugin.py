"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tablee.engine.actions import Request


def _routers() -> "list[APIRouter]":
    from tablee.features.search import routes

    return [routes.router]


def _requests() -> "list[type[Request]]":
    from tablee.features.search.favourite_actions import Pin, Unpin

    return [Pin, Unpin]


SEARCH = Feature(Path(__file__).parent, _routers, _requests)
