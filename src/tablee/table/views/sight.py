"""A table as one seat sees it. Every door shows this, and has nothing else to show."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import Any

from tablee.dice import die_name
from tablee.engine.actions import Action, Outcome, Request, Rolling, plain_odds, ranked
from tablee.engine.documents import GM, D, Document, Glance, Named, SeatId, Settings
from tablee.engine.live import Live, Pausing, Run, reply
from tablee.engine.model import Reference
from tablee.engine.notes import Note, Role, Secrecy
from tablee.engine.odds import Odds
from tablee.engine.play import Amount, State, find
from tablee.engine.read_tracking import Watched
from tablee.errors import BadInput, Unauthorized
from tablee.locales import Message, Text, msg
from tablee.table.acting import running
from tablee.table.acting.commands import may_reveal
from tablee.table.acting.requests import requests_for, understand
from tablee.table.acting.undo import may_undo
from tablee.table.seats.permissions import candidates, controls
from tablee.table.seats.view_as import ONLOOKER, address, without_notebook
from tablee.table.state.documents import Flow, Prompt, Seat, TypedDice, editable_kinds
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger
from tablee.table.views.projection import circle, current_steps, hears, notes_for
from tablee.table.views.taken_back import as_read_by, is_withdrawn, rewords_earlier

PAGE = 200


@dataclass(frozen=True)
class Offer:
    key: str
    label: Message
    chance: Fraction | None
    obstacle: Message | None
    """Why it cannot be taken just now."""


@dataclass(frozen=True)
class Asked:
    """A question that this seat may answer."""

    question: int
    root: int
    seat: SeatId
    about: Text
    text: Message
    offers: tuple[Offer, ...]
    amount: Amount | None
    sides: int
    count: int
    obstacle: Message | None
    """Why it can only be undone or closed. A question with `offers` says so on each of them."""


@dataclass(frozen=True)
class Card:
    """An action, or one step of it."""

    seq: int
    root: int
    at: str
    action: str
    sender: SeatId
    author: Text
    notes: tuple[Note, ...]
    secrecy: Secrecy
    revealed: bool
    real_dice: bool
    undone: bool
    waiting_for: Text | None = None
    may_undo: bool = False
    may_reveal: bool = False
    withdrawn: bool = False
    """It was undone, and players no longer read it."""

    def of(self, role: Role) -> list[Note]:
        return [note for note in self.notes if note.role is role]


class _Same:
    """Documents as a cache key. They are themselves cached, so identity will do, and hashing them is slow."""

    def __init__(self, documents: State) -> None:
        self.documents = documents
        self._ids = tuple(map(id, documents.values()))

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self._ids == other._ids


def _card(thread: list[Entry], seat: SeatId, author: Text, waiting_for: Text | None, whole: bool) -> Card:
    steps, first = current_steps(thread), thread[0]
    return Card(
        seq=thread[-1].seq,
        root=first.root,
        at=first.at,
        action=first.action,
        sender=first.sender,
        author=author,
        notes=tuple(note for entry in steps for note in notes_for(entry, seat)),
        secrecy=steps[0].secrecy,
        revealed=steps[0].reveals,
        real_dice=any(entry.real_dice for entry in steps),
        undone=first.undone,
        waiting_for=waiting_for,
        may_undo=whole and seat == GM and may_undo(first),
        may_reveal=whole and not waiting_for and may_reveal(thread, seat),
    )


@lru_cache(maxsize=256)
def _odds(action: Rolling, seat: SeatId, known: _Same) -> tuple[Odds[Outcome], set[str]]:
    """With the documents that they rest on."""
    state = Watched(known.documents)
    return ranked(action.odds(state, seat)), state.read


def _plain_odds(action: Rolling, seat: SeatId, known: State) -> dict[str, Any]:
    return plain_odds(ranked(action.odds(known, seat)))


class Sight:
    def __init__(self, ledger: Ledger, *, borrowed: bool = False) -> None:
        self._ledger = ledger
        self.borrowed = borrowed
        self.table = ledger.campaign.id
        self.id = address(self.table, ledger.seat) if borrowed else self.table
        self.name = ledger.campaign.name
        self.game = ledger.game
        if ledger.seat not in ledger.state and ledger.seat != ONLOOKER:
            raise Unauthorized("table.error.bad_token")
        self.seat = ledger.seat
        self.seq = ledger.seq
        self.is_gm = ledger.seat == GM
        self.invite = ledger.campaign.invite if self.is_gm else None
        self.seen = without_notebook(ledger.seen) if borrowed else ledger.seen
        self.documents = Watched(self.seen.documents)
        self.glances = self.seen.glances
        self.me = Seat(name=ONLOOKER) if self.seat == ONLOOKER else find(self.documents, Seat, self.seat)
        self.settings = find(self.documents, Settings, "settings")

    @property
    def seats(self) -> dict[SeatId, Text]:
        return self._ledger.snapshot.names

    @property
    def typed_dice(self) -> TypedDice:
        return TypedDice.of(self.documents)

    @property
    def requests(self) -> dict[str, type[Request]]:
        allowed = requests_for(self.game, self.seat).items()
        return {name: kind for name, kind in allowed if name not in self.settings.absent}

    def of_kind(self, kind: str) -> list[Document]:
        return [self.documents[id] for id, document in self.seen.documents.items() if document.kind == kind]

    def all(self, kind: type[D]) -> tuple[D, ...]:
        return self.documents.all(kind)

    def outlines(self, kind: str) -> list[Glance]:
        """Everyone of a kind that this seat knows of, read in full or not."""
        known = candidates(Reference(kind), self._ledger)
        return [
            thing.outline() if isinstance(thing, Named) else thing
            for thing in known
            if isinstance(thing, Named | Glance)
        ]

    def choices(self, reference: Reference) -> list[tuple[str, Text]]:
        """What this seat may put in a reference field."""
        return [
            (thing.id, self.seats.get(thing.id) or (thing.name if isinstance(thing, Glance) else thing.title))
            for thing in candidates(reference, self._ledger)
            if not reference.controlled or controls(self.seat, self._ledger.state[thing.id].holder)
        ]

    @property
    def in_play(self) -> tuple[Document, ...]:
        return tuple(self.documents[id] for id in self._in_play.documents)

    @cached_property
    def _in_play(self) -> _Same:
        kinds = editable_kinds(self.game)
        return _Same({id: document for id, document in self.seen.documents.items() if isinstance(document, kinds)})

    def _rolling(self, payload: Mapping[str, Any]) -> Rolling:
        action = understand(payload, self._ledger)
        if not isinstance(action, Rolling):
            raise BadInput("table.error.no_odds")
        return action

    def odds(self, payload: Mapping[str, Any]) -> Odds[Outcome]:
        """An action's odds, in order, from only what this seat may see."""
        odds, read = _odds(self._rolling(payload), self.seat, self._in_play)
        self.documents.read |= read
        return odds

    def odds_job(self, payload: Mapping[str, Any]) -> Callable[[], dict[str, Any]]:
        """The same as JSON values, for another process to work out."""
        return partial(_plain_odds, self._rolling(payload), self.seat, self._in_play.documents)

    def rehearse(self, payload: Mapping[str, Any]) -> Run[Outcome | None]:
        """What an action would do, up to its first die or question, from only what this seat may see."""
        action = understand(payload, self._ledger)
        if not isinstance(action, Action):
            raise BadInput("table.error.no_odds")
        run = Live(self.documents, Pausing(), seat=self.seat, force=action.force).run(action.run)
        run.notes = [note for note in run.notes if hears(note.audience, self.seat)]
        return run

    @property
    def _waiting(self) -> dict[int, tuple[Flow, Prompt]]:
        return self._ledger.snapshot.waiting

    @cached_property
    def questions(self) -> list[Asked]:
        mine = [(flow, prompt) for flow, prompt in self._waiting.values() if controls(self.seat, prompt.seat)]
        threads = self._ledger.threads(flow.root for flow, _ in mine)
        return [self._asked(flow, prompt, self._card(threads[flow.root])) for flow, prompt in mine]

    def _asked(self, flow: Flow, prompt: Prompt, card: Card) -> Asked:
        offers = tuple(
            Offer(
                choice.key,
                choice.label,
                None if choice.chance is None else Fraction(choice.chance),
                running.obstacle(self._ledger, flow, reply(prompt.what, choice.key)),
            )
            for choice in prompt.choices
        )
        about = next((note.text for note in card.of(Role.TITLE)), "")
        text = (
            msg("table.throw", why=prompt.text, count=prompt.count, sides=die_name(prompt.sides))
            if prompt.count
            else prompt.text
        )
        obstacle = None if offers else running.outdated(self._ledger, flow, prompt)
        wanted = prompt.amount, prompt.sides, prompt.count
        return Asked(prompt.question, flow.root, prompt.seat, about, text, offers, *wanted, obstacle)

    def _card(self, thread: list[Entry], *, whole: bool = True) -> Card:
        waiting = self._waiting.get(thread[0].root) if whole else None
        waiting_for = self.seats[waiting[1].seat] if waiting else None
        told = [as_read_by(self.seat, entry, self._ledger) for entry in thread]
        card = _card(told, self.seat, self.seats[thread[0].sender], waiting_for, whole)
        return replace(card, withdrawn=True) if is_withdrawn(thread[0], self._ledger) else card

    def cards(self, limit: int, start: int | None = None) -> list[Card]:
        """Whole actions, the latest to move first. `start` names the first, to read further back."""
        roots: dict[int, None] = {}
        for entry in self._ledger.backward(self._last_heard(start) + 1 if start else None):
            if len(roots) == limit:
                break
            if self._hears(entry):
                roots[entry.root] = None
        return [self._card(thread) for thread in self._ledger.threads(roots).values()]

    def _last_heard(self, root: int) -> int:
        heard = (entry.seq for entry in self._ledger.threads([root])[root] if self._hears(entry))
        return max(heard, default=root)

    def _hears(self, entry: Entry) -> bool:
        heard = any(hears(circle(entry, note), self.seat) for note in entry.notes)
        return heard and (self.is_gm or not is_withdrawn(entry, self._ledger))

    def cards_since(self, seq: int) -> tuple[list[Card], list[int]] | None:
        """The actions continued or begun since an entry, and those of them that moved to the front, latest first.

        None when other cards may have changed too.
        """
        news = self._ledger.news(seq)
        if news is None or any(map(rewords_earlier, news)):
            return None
        threads = self._ledger.threads({entry.root: None for entry in news})
        moved = {entry.root: None for entry in reversed(news) if self._hears(entry)}
        return [self._card(thread) for thread in threads.values()], list(moved)

    def journal(self, after: int) -> list[Card]:
        """One page of entries, oldest first."""
        entries = self._ledger.onward(max(0, min(after, self._ledger.seq)))
        steps = (self._card([entry], whole=False) for entry in entries)
        return list(islice((step for step in steps if step.notes), PAGE))

    def card(self, seq: int) -> Card:
        """The whole action that an entry belongs to."""
        return self._card(self._ledger.thread(seq))

    def step(self, seq: int) -> Card:
        return self._card([entry for entry in self._ledger.thread(seq) if entry.seq == seq], whole=False)
