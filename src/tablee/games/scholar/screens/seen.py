"""The documents that a seat may see, by their type."""

from typing import TypeVar

from tablee.engine.documents import Document
from tablee.games.scholar.rules import settings
from tablee.games.scholar.rules.custom import inventions
from tablee.table.views.sight import Sight

D = TypeVar("D", bound=Document)


def rules_in(sight: Sight) -> settings.Rules:
    assert isinstance(sight.settings, settings.Rules)
    return sight.settings


def all_in(sight: Sight, kind: type[D]) -> list[D]:
    return [document for document in sight.documents.values() if isinstance(document, kind)]


def own_lists(sight: Sight) -> inventions.Inventions:
    return next((workshop.inventions for workshop in all_in(sight, inventions.Workshop)), inventions.Inventions())
