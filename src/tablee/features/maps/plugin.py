"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tablee.engine.actions import Request
    from tablee.table.session import Session


def _picture(session: "Session", map: str) -> bytes:
    from tablee.features.maps.postcard import postcard

    return postcard(session, map)


def _routers() -> "list[APIRouter]":
    from tablee.features.maps import routes

    return [routes.router]


def _requests() -> "list[type[Request]]":
    from tablee.features.maps.door_actions import DrawDoor, RemoveDoor, UseDoor
    from tablee.features.maps.fog_actions import ForgetMap, PaintFog, SetFog
    from tablee.features.maps.map_actions import BlankMap, EditMap, HideMap, ShowMap
    from tablee.features.maps.token_actions import MoveToken, RemoveToken
    from tablee.features.maps.wall_actions import DrawWalls, SetLight

    playing: list[type[Request]] = [ShowMap, HideMap, MoveToken, RemoveToken, UseDoor, SetFog, PaintFog, ForgetMap]
    return [*playing, BlankMap, EditMap, DrawWalls, DrawDoor, RemoveDoor, SetLight]


MAPS = Feature(Path(__file__).parent, _routers, _requests, map_picture=_picture)
