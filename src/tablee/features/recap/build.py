"""Gather an evening for one reader."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from tablee.engine.documents import GM, Document, Glance, SeatId, Sheet
from tablee.engine.live import Throw
from tablee.engine.model import Reference
from tablee.engine.notes import Die, Role
from tablee.errors import BadInput, NotFound
from tablee.features.recap.evenings import Evening, stands
from tablee.features.recap.history import History, Sighting
from tablee.features.recap.luck import Series, roller, rollers
from tablee.locales import Message, Text, msg
from tablee.names import fold
from tablee.plugin import plugin_of
from tablee.plugin.recap_rules import Fact, Feat, RecapRules
from tablee.table.acting.actions import Chat, Roll
from tablee.table.seats.permissions import look_up, require_gm
from tablee.table.seats.view_as import ONLOOKER
from tablee.table.session import Session
from tablee.table.state.journal import Entry
from tablee.table.state.ledger import Ledger
from tablee.table.views.projection import circle, current_steps, hears
from tablee.table.views.sight import Sight

MOST_KINDS_OF_DICE = 8


@dataclass(frozen=True)
class Line:
    label: Text
    before: int | Text
    after: int | Text


@dataclass(frozen=True)
class Progress:
    id: str
    name: str
    player: Text
    lines: list[Line]
    private: bool
    """The reader knows only how it looks."""


@dataclass(frozen=True)
class Moment:
    feat: Feat
    seat: SeatId
    player: Text
    occasion: Text
    about: Text
    dice: tuple[Die, ...]
    outcome: Text


@dataclass(frozen=True)
class Luck:
    player: Text
    feats: Counter[Feat]
    series: list[Series]


@dataclass(frozen=True)
class Recap:
    table: str
    game: str
    reader: SeatId
    version: Message
    file_name: Message
    evenings: list[Evening]
    evening: Evening | None
    actions: int
    sheets: list[Progress]
    reached: list[Message]
    moments: list[Moment]
    luck: list[Luck]


def _facts(sighting: Sighting, rules: RecapRules) -> Iterable[Fact]:
    if isinstance(sighting.thing, Glance):
        return [Fact(msg("table.recap.condition"), sighting.thing.condition or "", vital=True)]
    return rules.facts(sighting.thing, sighting.known)


def _by_label(facts: Iterable[Fact]) -> dict[tuple[Text, int], Fact]:
    """Two lines may share a name, such as a talent and an item."""
    seen: Counter[Text] = Counter()
    labelled = {}
    for fact in facts:
        seen[fact.label] += 1
        labelled[fact.label, seen[fact.label]] = fact
    return labelled


def _lines(first: Sighting, last: Sighting, rules: RecapRules) -> Iterator[Line]:
    before, after = (_by_label(_facts(sighting, rules)) for sighting in (first, last))
    for key, fact in (before | after).items():
        old, new = (facts[key].value if key in facts else "" for facts in (before, after))
        if old != new or fact.vital:
            yield Line(fact.label, old, new)


def _sheets(seen: Iterable[tuple[Sighting, Sighting]], rules: RecapRules, names: dict[SeatId, Text]) -> list[Progress]:
    found = []
    for first, last in seen:
        sheet = last.thing
        if isinstance(sheet, Sheet | Glance) and sheet.kind == Sheet.kind:
            lines = list(_lines(first, last, rules))
            # A ready-made character that nobody took had no evening.
            if sheet.owner != GM or any(line.before != line.after for line in lines):
                found.append(Progress(sheet.id, sheet.name, names[sheet.owner], lines, isinstance(sheet, Glance)))
    return sorted(found, key=lambda each: (each.private, fold(each.name)))


class _Action:
    """One action, and what the reader was told of it."""

    def __init__(self, thread: list[Entry], reader: SeatId) -> None:
        steps = [(entry, note) for entry in current_steps(thread) for note in entry.notes]
        self._all_throws = [throw for entry in thread for throw in entry.throws]
        self._plain = thread[0].action in (Roll.action, Chat.action)
        shown = rollers((note for _, note in steps), () if self._plain else self._all_throws)
        self._notes = [
            (note, hears(circle(entry, note), reader), throws)
            for (entry, note), throws in zip(steps, shown, strict=True)
        ]
        self.told = [note for note, heard, _ in self._notes if heard]

    @property
    def throws(self) -> list[Throw]:
        if self._plain:
            # Notation shows its dice changed, and not all of them, but to one audience.
            return self._all_throws if any(note.dice for note in self.told) else []
        return [throw for _, heard, throws in self._notes if heard for throw in throws]

    def moments(self, rules: RecapRules, names: dict[SeatId, Text]) -> Iterator[Moment]:
        about = next((note.text for note in self.told if note.role is Role.TITLE), "")
        outcome = next((note.text for note in reversed(self.told) if note.role is Role.VERDICT), "")
        seat = GM
        dice: tuple[Die, ...] = ()
        so_far = []
        for note, heard, throws in self._notes:
            if note.dice and note.dice[0].sides == rules.die:
                seat, dice = roller(throws) if heard else GM, ()
            if heard:
                dice += note.dice
                so_far.append(note)
                if feat := rules.feat(note):
                    ending = "" if outcome == feat.label else outcome
                    yield Moment(feat, seat, names[seat], rules.occasion(so_far), about, dice, ending)


def _actions(ledger: Ledger, seqs: range, reader: SeatId) -> Iterator[_Action]:
    """An action belongs to the evening when it began, even if it is finished or revealed later."""
    entries = takewhile(lambda entry: entry.seq < seqs.stop, ledger.onward(seqs.start - 1))
    roots = list(dict.fromkeys(entry.root for entry in entries if entry.root in seqs and stands(entry)))
    for start in range(0, len(roots), 500):
        actions = (_Action(thread, reader) for thread in ledger.threads(roots[start : start + 500]).values())
        yield from (action for action in actions if action.told)


def _luck(actions: list[_Action], moments: list[Moment], rules: RecapRules, names: dict[SeatId, Text]) -> list[Luck]:
    thrown: dict[SeatId, dict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for throw in (throw for action in actions for throw in action.throws if throw.faces):
        thrown[throw.by][throw.sides].update(throw.faces)
    found = []
    for seat in sorted(thrown, key=lambda seat: (seat == GM, fold(str(names[seat])))):
        series = [Series(sides, faces) for sides, faces in thrown[seat].items()]
        series.sort(key=lambda each: (each.sides != rules.die, -each.count, each.sides))
        feats = sorted((moment.feat for moment in moments if moment.seat == seat), key=lambda feat: not feat.great)
        found.append(Luck(names[seat], Counter(feats), series[:MOST_KINDS_OF_DICE]))
    return found


def _reader(ledger: Ledger, players: bool, seat: str | None) -> SeatId:
    if players and seat:
        raise BadInput("table.recap.one_version")
    if players:
        return ONLOOKER
    reader = look_up(seat, Reference("seat"), ledger) if seat else ledger.seat
    if reader not in (ONLOOKER, ledger.seat):
        require_gm(ledger.seat)
    return reader


def _gathered(
    ledger: Ledger, history: History, evenings: list[Evening], evening: Evening | None, reader: SeatId
) -> Recap:
    names, rules = Sight(ledger).seats, plugin_of(ledger.game).recap()
    seqs = history.timeline.entries_of(evening) if evening else range(ledger.seq + 1, ledger.seq + 1)

    def watched(document: Document) -> bool:
        return not document.npc if isinstance(document, Sheet) else isinstance(document, rules.goals)

    seen = history.first_and_last(seqs, reader, watched) if evening else []
    goals = [(first.thing, last.thing) for first, last in seen if isinstance(last.thing, rules.goals)]
    actions = list(_actions(ledger, seqs, reader))
    moments = [moment for action in actions for moment in action.moments(rules, names)]
    whose = {ONLOOKER: "players", GM: "gm"}.get(reader, "own")
    return Recap(
        table=ledger.campaign.name,
        game=ledger.game.key,
        reader=reader,
        version=msg(f"table.recap.version.{whose}", name=names[reader]),
        file_name=msg(
            f"table.recap.file.{whose}",
            table=ledger.campaign.name,
            number=evening.number if evening else "",
            name=names[reader],
        ),
        evenings=evenings,
        evening=evening,
        actions=len(actions),
        sheets=_sheets(seen, rules, names),
        reached=[won for before, after in goals for won in rules.reached(before, after)],
        moments=moments,
        luck=_luck(actions, moments, rules, names),
    )


def recap_of(session: Session, evening: int | None = None, *, players: bool = False, seat: str | None = None) -> Recap:
    """The latest evening unless one is numbered. `players` keeps what everyone saw; the GM may name a `seat`."""
    with session.database.read() as records:
        ledger = Ledger(records, session.table, session.seat)
        reader, history = _reader(ledger, players, seat), History(ledger)
        evenings = list(history.timeline.evenings())
        if evening is not None and not 1 <= evening <= len(evenings):
            raise NotFound("table.recap.no_evening", number=evening, count=len(evenings))
        return _gathered(ledger, history, evenings, evenings[(evening or 0) - 1] if evenings else None, reader)


def every_recap(ledger: Ledger) -> Iterator[Recap]:
    """As its seat saw them, the latest first."""
    history = History(ledger)
    evenings = list(history.timeline.evenings())
    return (_gathered(ledger, history, evenings, evening, ledger.seat) for evening in reversed(evenings))
