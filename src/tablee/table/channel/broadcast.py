"""What a table's channel is told: the journal as someone with no seat would read it, and how far it has got."""

from dataclasses import dataclass
from itertools import islice, takewhile

from tablee.engine.documents import GM
from tablee.locales import Message
from tablee.store.discord import Binding, Post
from tablee.store.records import Records
from tablee.table.host import Host
from tablee.table.seats.view_as import ONLOOKER
from tablee.table.state.documents import Flow, flow_id
from tablee.table.state.handouts import Handout
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger
from tablee.table.views.projection import notes_for
from tablee.table.views.sight import Card, Sight
from tablee.table.views.taken_back import rewords_earlier

__all__ = ["Broadcast", "Bulletin", "News", "Post", "Waiting"]

ENTRIES_AT_ONCE = 20
BACKLOG = 100
"""A channel that has missed more public entries gets only the latest, or an evening on the web would flood it."""


@dataclass(frozen=True)
class Waiting:
    """All that onlookers learn of a question. Its words and its odds are for its seat."""

    question: int
    choices: tuple[Message, ...] = ()
    dice: bool = False


@dataclass(frozen=True)
class Bulletin:
    """One action as it now stands."""

    card: Card
    waiting: Waiting | None
    left: frozenset[str]
    """The kinds of the documents that it added, and that are still there."""
    post: Post | None
    relayed: int
    """How far the journal is relayed once this is."""


@dataclass(frozen=True)
class News:
    binding: Binding
    sight: Sight
    """An onlooker's. Only its documents and glances can still be read."""
    skipped: int
    """The last entry left out, if the channel was too far behind."""
    owed: list[Bulletin]
    """Cards already posted that the entries left out undo, restore or reword."""
    bulletins: list[Bulletin]
    relayed: int


def _waiting(ledger: Ledger, thread: list[Entry]) -> Waiting | None:
    flow = ledger.state.get(flow_id(thread[0].root))
    if not isinstance(flow, Flow) or (prompt := flow.prompt) is None:
        return None
    # What the GM is offered describes their creatures, and a choice that follows a secret could tell it.
    if prompt.seat == GM or any(notes_for(entry, prompt.seat) != notes_for(entry, ONLOOKER) for entry in thread):
        return Waiting(prompt.question)
    choices = tuple(each.label for each in prompt.choices) if prompt.text.key in ledger.game.asked_aloud else ()
    return Waiting(prompt.question, choices, bool(prompt.count))


def _is_public(entry: Entry) -> bool:
    return entry.has_card and bool(notes_for(entry, ONLOOKER))


def _resume_after(ledger: Ledger, relayed: int) -> int:
    missed = takewhile(lambda entry: entry.seq > relayed, ledger.backward())
    public = list(islice((entry for entry in missed if _is_public(entry)), BACKLOG + 1))
    return public[ENTRIES_AT_ONCE].seq if len(public) > BACKLOG else relayed


def _left(ledger: Ledger, thread: list[Entry]) -> frozenset[str]:
    changes = ledger.records.changes(ledger.campaign.id, [entry.seq for entry in thread])
    return frozenset(each.after.kind for each in changes if each.before.body is None and each.after.id in ledger.state)


def _about_its_handouts(ledger: Ledger, entry: Entry) -> list[int]:
    """The earlier entries about the handouts that it changed."""
    table = ledger.campaign.id
    changes = ledger.records.changes(table, [entry.seq]) if rewords_earlier(entry) else []
    handouts = (change.after.id for change in changes if change.after.kind == Handout.kind)
    return [seq for id in handouts for seq in ledger.records.entries_changing(table, id) if seq < entry.seq]


def _touched(ledger: Ledger, entry: Entry) -> list[int]:
    """Those it undoes, those that come back when it undoes an undo, those that it rewords, and its own action."""
    restored = (root for thread in ledger.threads(entry.undoes).values() for root in thread[0].undoes)
    return [*entry.undoes, *restored, *_about_its_handouts(ledger, entry), entry.root]


def _bulletins(ledger: Ledger, sight: Sight, due: dict[int, int], posts: dict[int, Post]) -> list[Bulletin]:
    return [
        Bulletin(sight.card(root), _waiting(ledger, thread), _left(ledger, thread), posts.get(root), due[root])
        for root, thread in ledger.threads(due).items()
    ]


@dataclass(frozen=True)
class Broadcast:
    host: Host

    def bindings(self) -> list[Binding]:
        with self.host.database.read() as records:
            return records.discord().bindings()

    def news(self, channel: str) -> News | None:
        """The next actions to post or to redraw, in order. None if the channel is not bound."""
        with self.host.database.read() as records:
            if not (found := records.discord().bindings(channel=channel)):
                return None
            binding = found[0]
            ledger = Ledger(records, binding.table, ONLOOKER)
            sight = Sight(ledger)
            start = _resume_after(ledger, binding.relayed)
            entries = list(islice(ledger.onward(start), ENTRIES_AT_ONCE))
            relayed = entries[-1].seq if len(entries) == ENTRIES_AT_ONCE else ledger.seq
            touched = {entry.seq: _touched(ledger, entry) for entry in entries}
            posts = records.discord().posts(channel, {root for roots in touched.values() for root in roots})
            due: dict[int, int] = {}
            for entry in entries:
                for root in touched[entry.seq]:
                    if root in posts or (root == entry.root and _is_public(entry)):
                        # An entry that touches several actions is only done with after the last.
                        due.setdefault(root, entry.seq - 1)
            due |= {root: relayed for root in posts if root not in due}
            bulletins = _bulletins(ledger, sight, due, posts)
            left_out = takewhile(lambda entry: entry.seq <= start, ledger.onward(binding.relayed))
            undone = {root for entry in filter(rewords_earlier, left_out) for root in _touched(ledger, entry)}
            undone -= due.keys()
            posts = records.discord().posts(channel, undone) if undone else {}
            owed = _bulletins(ledger, sight, dict.fromkeys(undone & posts.keys(), binding.relayed), posts)
        return News(binding, sight, start if start > binding.relayed else 0, owed, bulletins, relayed)

    def has_told(self, table: str, card: Card) -> bool:
        """Whether the channel has been sent all that a seat reads on this card."""
        with self.host.database.read() as records:
            links = records.discord()
            bound = (each for each in links.bindings(table=table) if each.relayed >= card.seq)
            posts = (links.posts(each.channel, [card.root]).get(card.root) for each in bound)
            if not any(post and post.message for post in posts):
                return False
            return bool(card.notes) and Sight(Ledger(records, table, ONLOOKER)).card(card.root).notes == card.notes

    def note(self, binding: Binding, post: Post | None = None, **progress: str | int) -> bool:
        """Record what the channel has been sent. False if it has been unbound meanwhile."""

        def job(records: Records) -> bool:
            bound = records.discord().amend(binding, **progress)
            if bound and post:
                records.discord().put_post(binding.channel, post)
            return bound

        return self.host.database.write(job)
