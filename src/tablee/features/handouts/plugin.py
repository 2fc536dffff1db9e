"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tablee.engine.actions import Request


def _routers() -> "list[APIRouter]":
    from tablee.features.handouts import picture_routes, routes

    return [routes.router, picture_routes.router]


def _requests() -> "list[type[Request]]":
    from tablee.features.handouts.actions import HANDOUT_COMMANDS
    from tablee.features.handouts.picture_actions import ForgetPictures, RemovePicture

    return [*HANDOUT_COMMANDS, RemovePicture, ForgetPictures]


HANDOUTS = Feature(Path(__file__).parent, _routers, _requests)
