"""What the library's commands share: the things that they are given, and their entry in the journal."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from tablee.engine.documents import GM, GM_ONLY, Document, Readers, Someone
from tablee.engine.live import Live, Pausing, Run
from tablee.engine.maps.documents import Token
from tablee.engine.model import ANYTHING, Reference
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play, State
from tablee.engine.read_tracking import every_of
from tablee.errors import BadInput, Forbidden
from tablee.features.library.catalogue import Catalogue, catalogue_of
from tablee.locales import Message, msg
from tablee.table.acting.commands import Command
from tablee.table.state.filing import contents_of, folder_of, lineage, parts_of
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger, new_id

MOST_AT_ONCE = 1_000
_NAMED_AT_MOST = 3

Thing = Annotated[str, Reference(ANYTHING)]
Things = Annotated[tuple[Thing, ...], Field(min_length=1, max_length=MOST_AT_ONCE)]


def catalogue(ledger: Ledger) -> Catalogue:
    return catalogue_of(ledger.campaign.id, ledger.game, ledger.seen.documents)


def chosen(ledger: Ledger, ids: Iterable[str]) -> list[Document]:
    """Each once, without those that are within a folder that was chosen too."""
    wanted, labels = dict.fromkeys(ids), catalogue(ledger).labels
    for id in wanted:
        if id not in labels:
            raise BadInput("table.library.not_filed", name=ledger.state[id].title)

    def within_another(id: str) -> bool:
        return any(folder.id in wanted for folder in lineage(ledger.state, folder_of(ledger.state, id)))

    return [ledger.state[id] for id in wanted if not within_another(id)]


def is_a_player_s(thing: Document) -> bool:
    """A page that a player has shown is listed and filed, but stays theirs."""
    return thing.read_by is Readers.HOLDER_ALONE and thing.holder != GM


def with_belongings(state: State, thing: Document) -> list[Document]:
    """A thing or a folder first, then all that it holds, their parts, and the tokens of the people among them."""
    if is_a_player_s(thing):
        raise Forbidden("table.library.theirs", name=thing.title)
    things = [thing, *(each for each in contents_of(state, [thing.id]) if not is_a_player_s(each))]
    found = {each.id: each for each in (*things, *parts_of(state, (each.id for each in things)))}
    if any(isinstance(each, Someone) for each in found.values()):
        found |= {token.id: token for token in every_of(state, Token) if token.character in found}
    return list(found.values())


def named(things: Sequence[Document]) -> Message:
    if len(things) > _NAMED_AT_MOST:
        return msg("table.library.many", count=len(things))
    return msg("table.library.few", names=tuple(each.title for each in things))


def run_rule(ledger: Ledger, rule: Callable[[Play], None]) -> Run[None]:
    return Live(ledger.state, Pausing(), seat=ledger.seat, new_id=new_id).run(rule)


class Tidying(Command):
    """It is preparation, unless it reaches someone who is on stage."""

    gm_only: ClassVar[bool] = True

    def record(
        self, ledger: Ledger, writes: Mapping[str, Document | None], told: Message, notes: Iterable[Note] = ()
    ) -> Entry:
        revisions = ledger.revisions({id: new for id, new in writes.items() if new or id in ledger.state})
        if not revisions:
            raise BadInput("table.error.nothing_changed")
        touched = (writes[each.id] or ledger.state[each.id] for each in revisions)
        in_play = any(isinstance(each, Someone) and each.listed for each in touched)
        title = Note(told, Role.TITLE, audience=GM_ONLY)
        return ledger.record(self.action, revisions, notes=[title, *notes], preparing=not in_play)
