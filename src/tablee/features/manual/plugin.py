"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routers() -> "list[APIRouter]":
    from tablee.features.manual.routes import router

    return [router]


def _view() -> object:
    from tablee.features.manual import topics

    return topics


MANUAL = Feature(Path(__file__).parent, _routers, view=_view)
