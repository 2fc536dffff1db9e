"""A table as one seat sees it. Every door shows this, and has nothing else to show."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice
from typing import Any, cast

from tablee.dice import die_name
from tablee.engine.actions import Action, Outcome, Request, Rolling, plain_odds, ranked
from tablee.engine.asides import for_readers
from tablee.engine.documents import GM, D, Document, Glance, Named, SeatId, Settings, Sheet, Someone
from tablee.engine.fields import describe
from tablee.engine.live import Live, Pausing, Run, reply
from tablee.engine.maps.documents import Map
from tablee.engine.maps.paths import Ground
from tablee.engine.model import SOMEONE, Reference
from tablee.engine.notes import Note, Role, Secrecy
from tablee.engine.odds import Odds
from tablee.engine.overlay import Overlay
from tablee.engine.play import Amount, State, T, find
from tablee.engine.read_tracking import Answers, Indexed, Watched, still_true
from tablee.errors import BadInput, TableeError, Unauthorized
from tablee.locales import Message, Text, msg
from tablee.table.acting import running
from tablee.table.acting.commands import may_reveal
from tablee.table.acting.requests import requests_for, understand
from tablee.table.acting.undo import may_undo
from tablee.table.seats.permissions import candidates, controls, look_up
from tablee.table.seats.view_as import ONLOOKER, address, without_notebook
from tablee.table.state.deputies import Deputy, signature
from tablee.table.state.documents import Flow, Prompt, Seat, TypedDice, editable_kinds, ruled_kinds
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger
from tablee.table.views.front import Front, front_of
from tablee.table.views.known_odds import KnownOdds, known_odds
from tablee.table.views.maps import MapView, map_view
from tablee.table.views.projection import circle, current_steps, hears, notes_for
from tablee.table.views.reader import Reader
from tablee.table.views.speakers import Part, Speaker, named_in, speaker_of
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
    speaker: Speaker
    notes: tuple[Note, ...]
    secrecy: Secrecy
    revealed: bool
    real_dice: bool
    undone: bool
    waiting_for: Text | None = None
    may_undo: bool = False
    may_reveal: bool = False
    has_card: bool = True
    """Whether the journal on screen lists it."""
    withdrawn: bool = False
    """It was undone, and players no longer read it."""
    awaits: SeatId | None = None
    """The seat that `waiting_for` names."""
    last_by: SeatId = GM
    """Who took the last step of which something is read."""
    rollers: tuple[SeatId, ...] = ()
    """Its sender, and the players who threw its dice."""
    addressed: tuple[SeatId, ...] = ()
    """Those whom a whisper is meant for. The GM reads it even if it is not."""

    @cached_property
    def front(self) -> Front:
        return front_of(self.notes)

    @property
    def is_minor(self) -> bool:
        """Such as an arrival or the end of a turn."""
        return not (self.front.is_result or self.of(Role.SPEECH) or self.waiting_for or self.privacy)

    @property
    def author(self) -> Text:
        return self.speaker.name

    @property
    def privacy(self) -> Message | None:
        """Who it is kept for, in a few words."""
        if self.secrecy is Secrecy.OPEN:
            return None
        if self.speaker.to:
            return msg("web.card.whisper_to", to=self.speaker.to)
        return msg("web.card.whisper" if self.of(Role.SPEECH) else f"table.field.{self.secrecy}")

    @property
    def reply_to(self) -> tuple[SeatId, ...]:
        is_whisper = self.secrecy is Secrecy.SECRET and self.of(Role.SPEECH) and not self.undone
        return self.speaker.reply_to if is_whisper else ()

    @property
    def things(self) -> dict[str, Message]:
        """The reminders that lead to something in the library, by its id."""
        said = (note.text for note in self.of(Role.REMINDER) if isinstance(note.text, Message))
        return {str(id): text for text in said if (id := dict(text.args).get("thing"))}

    def of(self, role: Role) -> list[Note]:
        return [note for note in self.notes if note.role is role]


@dataclass(frozen=True)
class Reading:
    """What was read of a sight. Its name, seats, settings and `me` are left out, since everything rests on them."""

    documents: Answers = field(default_factory=dict)
    results: Answers = field(default_factory=dict)


def _card(thread: list[Entry], seat: SeatId, names: Mapping[SeatId, Text], awaits: SeatId | None, whole: bool) -> Card:
    steps, first = current_steps(thread), thread[0]
    read = [(entry, notes) for entry in steps if (notes := notes_for(entry, seat))]
    thrown = (throw for entry, notes in read if any(note.dice for note in notes) for throw in entry.throws)
    return Card(
        seq=thread[-1].seq,
        root=first.root,
        at=first.at,
        action=first.action,
        sender=first.sender,
        speaker=speaker_of(first, seat, names),
        notes=tuple(named_in(note, first) for _, notes in read for note in notes),
        secrecy=steps[0].secrecy,
        revealed=steps[0].reveals,
        real_dice=any(entry.real_dice for entry in steps),
        undone=first.undone,
        waiting_for=names[awaits] if awaits else None,
        awaits=awaits,
        addressed=first.to or (GM,),
        last_by=read[-1][0].seat if read else first.sender,
        rollers=tuple(sorted({first.sender, *(throw.by for throw in thrown if throw.by != GM)})),
        has_card=first.has_card,
        may_undo=whole and seat == GM and may_undo(first),
        may_reveal=whole and not awaits and may_reveal(thread, seat),
    )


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
        if (ledger.deputy or ledger.seat) not in ledger.state and ledger.seat != ONLOOKER:
            raise Unauthorized("table.error.bad_token")
        self.seat = ledger.seat
        self.deputy = ledger.deputy
        self.seq = ledger.seq
        self.is_gm = ledger.seat == GM
        self.invite = ledger.campaign.invite if self.is_gm else None
        self._seen = without_notebook(ledger.seen) if borrowed else ledger.seen
        self.documents = Watched(self._seen.documents)
        self._results: Answers = {}
        self._results_read: Answers = {}
        self.me = Seat(name=ONLOOKER) if self.seat == ONLOOKER else find(self.documents, Seat, self.seat)
        self.settings = find(self.documents, Settings, "settings")

    @contextmanager
    def reading(self) -> Iterator[Reading]:
        """Notes what is read within, apart from what is read around it."""
        around = self.documents.read, self._results_read
        reading = Reading()
        self.documents.read, self._results_read = reading.documents, reading.results
        try:
            yield reading
        finally:
            self.documents.read, self._results_read = around

    def result_of(self, compute: Callable[..., T], *arguments: Hashable) -> T:
        """`compute(sight, *arguments)`, worked out once. Whatever uses it rests on its result, not on what it read.

        So it must be quick and never raise, and its result must compare by value and never be changed.
        """
        key = (compute, arguments)
        if key not in self._results:
            with self.reading():
                self._results[key] = compute(self, *arguments)
        self._results_read[key] = self._results[key]
        return cast("T", self._results[key])

    def confirms(self, reading: Reading) -> bool:
        """Whether what was read of an earlier sight reads the same now."""
        if not still_true(reading.documents, self._seen.documents):
            return False
        results = reading.results.items()
        return all(self.result_of(compute, *arguments) == then for (compute, arguments), then in results)

    @property
    def glances(self) -> dict[str, Glance]:
        return self.result_of(Sight._glances)

    def _glances(self) -> dict[str, Glance]:
        return self._seen.glances

    @property
    def seats(self) -> dict[SeatId, Text]:
        return self._ledger.snapshot.names

    @property
    def deputies(self) -> tuple[Deputy, ...]:
        return self.all(Deputy)

    def name_at(self, seat: SeatId) -> Text:
        """A second GM's too."""
        return signature(self._ledger.state, seat) or self.seats[seat]

    @property
    def my_name(self) -> Text:
        return self.name_at(self.deputy or self.seat)

    @property
    def voices(self) -> list[Part]:
        """Those on stage whom this seat plays, to speak as."""
        return self.result_of(Sight._voices)

    def _voices(self) -> list[Part]:
        theirs = (each for each in self._seen.documents.all(Someone) if each.holder == self.seat)
        return [Part(each.id, each.name, each.veiled) for each in theirs]

    @property
    def typed_dice(self) -> TypedDice:
        return TypedDice.of(self.documents)

    @property
    def requests(self) -> dict[str, type[Request]]:
        allowed = requests_for(self.game, self.seat).items()
        return {name: kind for name, kind in allowed if name not in self.settings.absent}

    def of_kind(self, kind: str) -> list[Document]:
        return list(self.documents.of_kind(kind))

    def all(self, kind: type[D]) -> tuple[D, ...]:
        return self.documents.all(kind)

    def every(self, kind: type[D]) -> tuple[D, ...]:
        """Those that are not `listed` too."""
        return self.documents.every(kind)

    def outlines(self, kind: str) -> list[Glance]:
        """Everyone of a kind that this seat knows of, read in full or not."""
        return list(self.result_of(Sight._outlines, kind))

    def _outlines(self, kind: str) -> list[Glance]:
        return [outline for outline in self._seen.outlines.values() if outline.kind == kind]

    def outline(self, id: str) -> Glance | None:
        return self.result_of(Sight._outline, id)

    def _outline(self, id: str) -> Glance | None:
        return self._seen.outlines.get(id)

    @property
    def on_offer(self) -> list[Sheet]:
        """The characters that this seat may claim, as it would then read them, for the page that presents them."""
        return self.result_of(Sight._on_offer)

    def _on_offer(self) -> list[Sheet]:
        offered = (each.id for each in self._outlines(Sheet.kind) if each.offered)
        return [for_readers(find(self._ledger.snapshot.state, Sheet, id)) for id in offered]

    def map(self, id: str) -> MapView | None:
        """None if this seat does not know of it."""
        return self.result_of(Sight._map, id)

    def _map(self, id: str) -> MapView | None:
        return map_view(self._ledger.snapshot, self.seat, id)

    def map_named(self, typed: str) -> MapView:
        view = self.map(look_up(typed, Reference(Map.kind), self._ledger))
        assert view is not None
        return view

    def name_of(self, id: str) -> Text:
        """Of anything that this seat knows of, listed or not."""
        return self.result_of(Sight._name_of, id)

    def _name_of(self, id: str) -> Text:
        document, glance = self._seen.documents.get(id), self._seen.glances.get(id)
        return document.title if document else glance.name if glance else ""

    def ground(self, character: str) -> Ground:
        """Where one of this seat's characters can go, as far as it knows. It is no reading: ask it in a route."""
        id = look_up(character, Reference(SOMEONE, controlled=True), self._ledger)
        return Ground(Overlay(self._ledger.state), id, self.seat, diagonals=self.game.on_map.diagonals)

    @property
    def reader(self) -> Reader:
        """Follows links for this seat. It is no reading: a screen asks through `views/wiki.py`."""
        return Reader(self._ledger.snapshot.state, self.seat, self._seen)

    def is_hidden(self, id: str) -> bool:
        """Whether this seat reads a document that is off stage."""
        return self.result_of(Sight._is_hidden, id)

    def _is_hidden(self, id: str) -> bool:
        document = self._seen.documents.get(id)
        return isinstance(document, Named) and document.hidden

    def choices(self, reference: Reference) -> list[tuple[str, Text]]:
        """What this seat may put in a reference field."""
        self.result_of(Sight._labels)
        return [
            (thing.id, self.seats.get(thing.id) or (thing.name if isinstance(thing, Glance) else thing.title))
            for thing in candidates(reference, self._ledger)
            if self._ledger.state[thing.id].listed
            and (not reference.controlled or controls(self.seat, self._ledger.state[thing.id].holder))
        ]

    @property
    def in_play(self) -> tuple[Document, ...]:
        self.every(Document)
        return tuple(self._seen.only(editable_kinds(self.game)).values())

    def _in_play(self, action: type[Rolling]) -> Indexed:
        """What rules read, and the kinds of a feature's that the action names."""
        named = {field.reference.kind for field in describe(action) if field.reference}
        added = (kind for kind in self.game.added_kinds if kind.kind in named)
        return self._seen.only((*ruled_kinds(self.game), *added))

    def _labels(self) -> object:
        return self._seen.labels

    def _understood(self, payload: Mapping[str, Any]) -> Request:
        # Names are looked up in the ledger, which notes no reading.
        self.result_of(Sight._labels)
        return understand(payload, self._ledger)

    def _rolling(self, payload: Mapping[str, Any]) -> Rolling:
        action = self._understood(payload)
        if not isinstance(action, Rolling):
            raise BadInput("table.error.no_odds")
        return action

    def odds(self, payload: Mapping[str, Any]) -> Odds[Outcome]:
        """An action's odds, in order, from only what this seat may see."""
        action = self._rolling(payload)
        odds = known_odds(action, self.seat, self._in_play(type(action)))
        self.result_of(Sight._still_has, odds, type(action))
        if isinstance(odds.result, TableeError):
            raise odds.result.with_traceback(None)
        return odds.result

    def _still_has(self, odds: KnownOdds, action: type[Rolling]) -> bool:
        return still_true(odds.read, self._in_play(action))

    def odds_job(self, payload: Mapping[str, Any]) -> Callable[[], dict[str, Any]]:
        """The same as JSON values, for another process to work out."""
        action = self._rolling(payload)
        return partial(_plain_odds, action, self.seat, dict(self._in_play(type(action))))

    def rehearse(self, payload: Mapping[str, Any]) -> Run[Outcome | None]:
        """What an action would do, up to its first die or question, from only what this seat may see."""
        action = self._understood(payload)
        if not isinstance(action, Action):
            raise BadInput("table.error.no_odds")
        run = Live(self.documents, Pausing(), seat=self.seat, force=action.force).run(action.run)
        run.notes = [note for note in run.notes if hears(note.audience, self.seat)]
        return run

    @property
    def _waiting(self) -> dict[int, tuple[Flow, Prompt]]:
        return self._ledger.snapshot.waiting

    @property
    def questions(self) -> list[Asked]:
        return self.result_of(Sight._questions)

    def _questions(self) -> list[Asked]:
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
        told = [as_read_by(self.seat, entry, self._ledger) for entry in thread]
        card = _card(told, self.seat, self.seats, waiting[1].seat if waiting else None, whole)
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
        heard = entry.has_card and any(hears(circle(entry, note), self.seat) for note in entry.notes)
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
        return list(islice(self.steps(self._ledger.onward(max(0, min(after, self._ledger.seq)))), PAGE))

    def steps(self, entries: Iterable[Entry]) -> Iterator[Card]:
        """Those of which this seat reads something."""
        steps = (self._card([entry], whole=False) for entry in entries)
        return (step for step in steps if step.notes)

    def card(self, seq: int) -> Card:
        """The whole action that an entry belongs to."""
        return self._card(self._ledger.thread(seq))

    def step(self, seq: int) -> Card:
        return self._card([entry for entry in self._ledger.thread(seq) if entry.seq == seq], whole=False)
