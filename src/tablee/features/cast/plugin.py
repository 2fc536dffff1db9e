"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tablee.engine.actions import Request
    from tablee.engine.documents import Document
    from tablee.plugin.things import ThingKind


def _requests() -> "list[type[Request]]":
    from tablee.features.cast.actions import BringOn, SetPresence, WriteGmNotes

    return [WriteGmNotes, BringOn, SetPresence]


def _documents() -> "list[type[Document]]":
    from tablee.features.cast.documents import Acquaintance, Description, GmNotes

    return [GmNotes, Description, Acquaintance]


def _things() -> "list[ThingKind]":
    from tablee.engine.documents import Sheet
    from tablee.features.cast.things import npc_kinds
    from tablee.plugin.things import Family, ThingKind

    return [*npc_kinds(Sheet, None, "npc"), ThingKind(Sheet, "sheet", None, family=Family.PARTY)]


def _view() -> object:
    from tablee.features.cast import view

    return view


def _routers() -> "list[APIRouter]":
    from tablee.features.cast import routes

    return [routes.router]


CAST = Feature(Path(__file__).parent, _routers, _requests, documents=_documents, things=_things, view=_view)
