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
    from tablee.features.random_tables.routes import router

    return [router]


def _requests() -> "list[type[Request]]":
    from tablee.features.random_tables.actions import DrawRow, ShowTable, WriteTable

    return [WriteTable, ShowTable, DrawRow]


def _documents() -> "list[type[Document]]":
    from tablee.features.random_tables.documents import RandomTable

    return [RandomTable]


def _things() -> "list[ThingKind]":
    from tablee.features.random_tables.documents import RandomTable
    from tablee.plugin.things import Family, ThingKind

    return [ThingKind(RandomTable, "dice-table", "random_tables/table.html", "random-table", Family.TABLE)]


def _view() -> object:
    from tablee.features.random_tables import view

    return view


RANDOM_TABLES = Feature(Path(__file__).parent, _routers, _requests, documents=_documents, things=_things, view=_view)
