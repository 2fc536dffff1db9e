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
    from tablee.features.handouts import page_routes, picture_routes, routes

    return [routes.router, picture_routes.router, page_routes.api, page_routes.screens]


def _requests() -> "list[type[Request]]":
    from tablee.features.handouts.actions import HANDOUT_COMMANDS
    from tablee.features.handouts.picture_actions import ForgetPictures, RemovePicture
    from tablee.features.handouts.text_actions import TEXT_COMMANDS

    return [*HANDOUT_COMMANDS, *TEXT_COMMANDS, RemovePicture, ForgetPictures]


def _documents() -> "list[type[Document]]":
    from tablee.table.state.drafts import Draft
    from tablee.table.state.links import Links

    return [Draft, Links]


def _things() -> "list[ThingKind]":
    from tablee.plugin.things import Family, ThingKind
    from tablee.table.state.handouts import Handout

    return [ThingKind(Handout, "page", "handouts/page.html", new="write", family=Family.PAGE)]


def _view() -> object:
    from tablee.features.handouts import view

    return view


HANDOUTS = Feature(Path(__file__).parent, _routers, _requests, documents=_documents, things=_things, view=_view)
