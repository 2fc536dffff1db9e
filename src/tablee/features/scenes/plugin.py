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
    from tablee.features.scenes import routes

    return [routes.router]


def _requests() -> "list[type[Request]]":
    from tablee.features.scenes.opening import Improvise, OpenScene
    from tablee.features.scenes.preparing import AddToScene, DropFromScene, PrepareScene

    return [PrepareScene, AddToScene, DropFromScene, OpenScene, Improvise]


def _documents() -> "list[type[Document]]":
    from tablee.engine.presence import Stage
    from tablee.engine.staging import PreparedScene
    from tablee.features.scenes.left import LeftScene

    return [PreparedScene, Stage, LeftScene]


def _things() -> "list[ThingKind]":
    from tablee.engine.staging import PreparedScene
    from tablee.plugin.things import Family, ThingKind

    return [ThingKind(PreparedScene, "curtain", "scenes/editor.html", "new-scene", Family.SCENE, in_middle=True)]


def _view() -> object:
    from tablee.features.scenes import view

    return view


SCENES = Feature(Path(__file__).parent, _routers, _requests, documents=_documents, things=_things, view=_view)
