"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.features.trial.cli import trial
from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routers() -> "list[APIRouter]":
    from tablee.features.trial import routes

    return [routes.router]


def _view() -> object:
    from tablee.features.trial import view

    return view


TRIAL = Feature(Path(__file__).parent, _routers, commands={"trial": trial}, view=_view)
