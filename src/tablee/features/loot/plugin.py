"""What this feature hands to the program."""

from pathlib import Path
from typing import TYPE_CHECKING

from tablee.plugin import Feature

if TYPE_CHECKING:
    from tablee.engine.actions import Request
    from tablee.engine.documents import Document


def _requests() -> "tuple[type[Request], ...]":
    from tablee.features.loot.actions import LOOT_ACTIONS

    return LOOT_ACTIONS


def _documents() -> "tuple[type[Document], ...]":
    from tablee.features.loot.documents import KeptLot, Lot

    return Lot, KeptLot


def _view() -> object:
    from tablee.features.loot import view

    return view


LOOT = Feature(Path(__file__).parent, requests=_requests, documents=_documents, view=_view)
