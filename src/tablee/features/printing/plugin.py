"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.features.printing.cli import sheet
from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routers() -> "list[APIRouter]":
    from tablee.features.printing import routes

    return [routes.router]


PRINTING = Feature(Path(__file__).parent, _routers, commands={"sheet": sheet})
