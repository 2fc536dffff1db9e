"""The first release kept the table's inventions in one document, and its library of foes in another."""

from typing import Annotated

from tablee.engine.documents import Document
from tablee.engine.model import Bookkeeping
from tablee.engine.play import Play, State
from tablee.engine.read_tracking import all_of
from tablee.games.scholar.rules.character.foes import as_model
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Inventions, Section
from tablee.games.scholar.rules.custom.on_sheets import supplied
from tablee.games.scholar.rules.custom.things import as_thing, former_id
from tablee.locales import Message, msg
from tablee.names import name_key


class Workshop(Document, domain="scholar"):
    kind = "workshop"

    id: str = "workshop"
    inventions: Annotated[Inventions, Bookkeeping()] = Inventions()
    issued: Annotated[int, Bookkeeping()] = 0

    @property
    def title(self) -> Message:
        return msg("scholar.page.workshop")


class Bestiary(Document, domain="scholar"):
    kind = "bestiary"

    id: str = "bestiary"
    sheets: Annotated[tuple[Character, ...], Bookkeeping()] = ()

    @property
    def title(self) -> Message:
        return msg("scholar.foes.library")


def is_outdated(state: State) -> bool:
    return bool(all_of(state, Workshop) or all_of(state, Bestiary))


def spread_lists(play: Play) -> None:
    for workshop in play.all(Workshop):
        for section in Section:
            for invention in workshop.inventions.of(section):
                play.add(as_thing(section, invention, id=former_id(section, invention.key)))
    for sheet in (sheet for library in play.all(Bestiary) for sheet in library.sheets):
        play.add(supplied(as_model(sheet), play).edited(id=former_id("foes", name_key(sheet.name))))
    for former in (*play.all(Workshop), *play.all(Bestiary)):
        play.remove(former)
