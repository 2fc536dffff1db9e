"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tablee.engine.actions import Request
    from tablee.engine.documents import Document


def _routers() -> "list[APIRouter]":
    from tablee.features.library.routes import router

    return [router]


def _requests() -> "list[type[Request]]":
    from tablee.features.library.arranging import Duplicate, File, NewFolder, Redo, Rename
    from tablee.features.library.bin import Bin, EmptyBin, Restore

    return [Rename, NewFolder, File, Duplicate, Bin, Restore, EmptyBin, Redo]


def _documents() -> "list[type[Document]]":
    from tablee.features.library.bin import Binned
    from tablee.table.state.filing import Filing, Folder

    return [Folder, Filing, Binned]


def _view() -> object:
    from tablee.features.library import view

    return view


LIBRARY = Feature(Path(__file__).parent, _routers, _requests, documents=_documents, view=_view)
