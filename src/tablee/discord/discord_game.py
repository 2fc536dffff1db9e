"""What the shared commands mean in one game. All of it starts from what the seat may see."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from tablee.discord.messages import Section, Voice
from tablee.discord.option_parser import Pick, chosen
from tablee.engine.documents import Document, Glance, Sheet
from tablee.engine.model import Reference
from tablee.errors import BadInput, NotFound
from tablee.locales import Text, msg
from tablee.plugin import plugin_of
from tablee.table.views.sight import Sight

Payload: TypeAlias = dict[str, Any]
S = TypeVar("S", bound=Sheet)
D = TypeVar("D", bound=Document)


@dataclass(frozen=True)
class Order:
    """The options of /test and /attack, as typed."""

    character: str = ""
    what: str = ""
    """What is tested, or attacked with."""
    target: str = ""
    modifier: int = 0
    difficulty: int | None = None
    secret: bool = False


@dataclass(frozen=True)
class Step:
    """A button that sends an action, after asking for its `blanks`, which are dotted field names."""

    label: Text
    payload: Payload
    blanks: tuple[str, ...] = ()
    primary: bool = False


@dataclass(frozen=True)
class Decision:
    """Something that waits for a seat, other than a question in the middle of an action."""

    about: Text
    text: Text
    steps: list[Step]
    document: str = ""


@dataclass(frozen=True)
class DiscordGame(ABC, Generic[S]):
    sight: Sight

    deciding: ClassVar[frozenset[str]] = frozenset()
    """The kinds of document that stand for a decision."""

    def all(self, kind: type[D]) -> list[D]:
        return [document for document in self.sight.documents.values() if isinstance(document, kind)]

    @property
    def cast(self) -> dict[str, Glance]:
        return {each.id: each for each in self.sight.outlines("character")}

    def characters(self) -> list[Pick]:
        return [Pick(id, name) for id, name in self.sight.choices(Reference("character", controlled=True))]

    def actor(self, typed: str) -> S:
        """The character named or, failing a name, the one that the member can only mean."""
        picks = self.characters()
        if typed.strip():
            ids = [pick.value for pick in picks if pick.value == chosen(typed, picks)]
            if not ids:
                raise NotFound("discord.error.not_your_character", name=typed[:80])
        else:
            own = [pick.value for pick in picks if self.sight.documents[pick.value].holder == self.sight.seat]
            heroes = [] if self.sight.is_gm else [id for id in own if not self.cast[id].npc]
            ids = [id for id in own if id in self.playing()] or heroes or own
            if len(ids) != 1:
                raise BadInput("discord.error.which_character" if picks else "discord.error.no_character")
        sheet: S = self.sight.documents[ids[0]]  # type: ignore[assignment]
        return sheet

    def party(self, say: Voice) -> list[Section]:
        sides: dict[bool, list[str]] = {False: [], True: []}
        for who in self.cast.values():
            sides[who.npc].append(self.line(say, who))
        return [Section(msg("discord.status.party"), sides[False]), Section(msg("discord.status.foes"), sides[True])]

    def bystanders(self, say: Voice, fighting: list[str]) -> Section:
        others = (who for who in self.cast.values() if who.id not in fighting)
        return Section(msg("discord.status.bystanders"), [self.line(say, who) for who in others])

    def line(self, say: Voice, who: Glance) -> str:
        sheet: S | None = self.sight.documents.get(who.id)  # type: ignore[assignment]
        hidden = [msg("table.field.hidden")] if sheet and sheet.hidden else []
        return say.row(who.name, who.condition or "", *(self.vitals(sheet) if sheet else ()), *hidden)

    def decisions(self, target: str) -> Iterator[Decision]:
        """`target` is whom the member has just attacked, if anyone."""
        return iter(())

    def turn(self) -> Text:
        """Whose turn it is, in a game that has turns."""
        return ""

    @abstractmethod
    def playing(self) -> list[str]:
        """The characters whose turn it is, or that are in play."""

    @abstractmethod
    def trials(self, sheet: S) -> list[Pick]: ...

    @abstractmethod
    def test(self, order: Order) -> Payload: ...

    @abstractmethod
    def means(self, sheet: S) -> list[Pick]:
        """What it can attack with."""

    @abstractmethod
    def targets(self, order: Order) -> list[Pick]:
        """The likeliest first."""

    @abstractmethod
    def attack(self, order: Order) -> Payload: ...

    @abstractmethod
    def next(self) -> Payload: ...

    @abstractmethod
    def vitals(self, sheet: S) -> list[Text]: ...

    @abstractmethod
    def sheet(self, say: Voice, sheet: S) -> tuple[list[str], list[Section]]: ...

    @abstractmethod
    def status(self, say: Voice) -> list[Section]: ...


def figure(key: str, value: int | Text) -> Text:
    return msg("table.words", items=(msg(key), value))


def turn_mark(*, playing: bool, done: bool) -> str:
    if playing:
        return "▶"
    return "✓" if done else "○"


def opponents(cast: dict[str, Glance], sheet: Sheet, down: tuple[Text, ...]) -> list[Pick]:
    others = (each for each in cast.values() if each.id != sheet.id)
    ranked = sorted(others, key=lambda each: (each.condition in down, each.npc == sheet.npc))
    return [Pick(each.id, each.name, (each.condition or "",)) for each in ranked]


def discord_game_of(sight: Sight) -> DiscordGame[Any]:
    game: DiscordGame[Any] = plugin_of(sight.game).discord()(sight)
    return game
