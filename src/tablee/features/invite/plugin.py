"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routers() -> "list[APIRouter]":
    from tablee.features.invite import routes

    return [routes.router]


INVITE = Feature(Path(__file__).parent, _routers)
