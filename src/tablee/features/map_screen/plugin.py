"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tablee.engine.actions import Request
    from tablee.engine.documents import Document
    from tablee.plugin.things import ThingKind


def _routers() -> "list[APIRouter]":
    from tablee.features.map_screen import routes

    return [routes.router]


def _requests() -> "list[type[Request]]":
    from tablee.features.map_screen.areas import LayArea, RemoveArea
    from tablee.features.map_screen.pins import PutPin, RemovePin
    from tablee.features.map_screen.placing import PutOnMap

    return [PutOnMap, PutPin, RemovePin, LayArea, RemoveArea]


def _documents() -> "list[type[Document]]":
    from tablee.features.map_screen.areas import Area
    from tablee.features.map_screen.pins import Pins

    return [Area, Pins]


def _things() -> "list[ThingKind]":
    from tablee.engine.maps.documents import Map
    from tablee.plugin.things import Family, ThingKind

    return [ThingKind(Map, "map", "map_screen/thing.html", "new-map", Family.MAP, in_middle=True)]


def _view() -> object:
    from tablee.features.map_screen import view

    return view


MAP_SCREEN = Feature(Path(__file__).parent, _routers, _requests, documents=_documents, things=_things, view=_view)
