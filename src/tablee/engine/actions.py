"""Actions, declared once: their fields, who may send them, and their rule."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field

from tablee.dice import read_faces
from tablee.dice.tree import MAX_DICE
from tablee.engine.documents import Presence, SeatId, Sheet, Someone
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.model import GmOnly, Model, Name, Reference
from tablee.engine.notes import Secrecy
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State
from tablee.engine.presence import introduce, open_scene_id
from tablee.locales import Message, Text, msg


def _typed_faces(value: object) -> object:
    if isinstance(value, list) and all(isinstance(face, str) for face in value):
        value = " ".join(value)
    return read_faces(value) if isinstance(value, str) else value


Actor = Annotated[str, Reference("character", controlled=True)]
Target = Annotated[str, Reference("character")]
Faces = Annotated[tuple[int, ...], Field(max_length=MAX_DICE), BeforeValidator(_typed_faces)]
Copies = Annotated[int, Field(ge=1, le=30), GmOnly()]


@dataclass(frozen=True)
class Outcome:
    """One way a roll can end, as its odds list it, lowest `rank` first."""

    key: str
    label: Text
    rank: int
    success: bool | None = None


def ranked(odds: Odds[Outcome] | Odds[Outcome | None]) -> Odds[Outcome]:
    listed = ((outcome, chance) for outcome, chance in odds.outcomes.items() if outcome)
    return Odds(dict(sorted(listed, key=lambda pair: pair[0].rank)), odds.error, odds.sampled, odds.success)


def chance_of_success(odds: Odds[Outcome]) -> Fraction | None:
    """None where no outcome counts as a success or a failure."""
    if all(outcome.success is None for outcome in odds.outcomes):
        return None
    return odds.chance(lambda outcome: bool(outcome.success))


def plain_odds(odds: Odds[Outcome]) -> dict[str, Any]:
    """As JSON values, each probability a fraction in a string."""
    result: dict[str, Any] = {"odds": {outcome.key: str(chance) for outcome, chance in odds.outcomes.items()}}
    success = chance_of_success(odds) if odds.success is None else odds.success
    if success is not None:
        result["chance"] = str(success)
    if odds.error:
        result["error"] = str(odds.error)
    if odds.sampled:
        result["sampled"] = True
    return result


class Request(Model):
    """Anything a seat can send. `action` is its public name, labelled by `<domain>.action.<name>`."""

    action: ClassVar[str]
    gm_only: ClassVar[bool] = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if game := vars(cls).get("action", "").rpartition(".")[0]:
            cls.message_domain = game

    @classmethod
    def label(cls) -> Message:
        domain, _, name = cls.action.rpartition(".")
        return msg(f"{domain or 'table'}.action.{name}")


class Action(Request):
    """A request that runs a rule."""

    undoable: ClassVar[bool] = True
    quiet: ClassVar[bool] = False
    """Whether it is too small for a card in the journal."""
    in_menu: ClassVar[bool] = True
    """Whether the menu offers its generic form. Those with a place of their own on screen need none."""
    minds_the_game: ClassVar[bool] = False
    """Whether a feature's action calls on the game's rules itself, so that `Game.on_change` need not follow it."""

    force: Annotated[bool, GmOnly()] = False

    def run(self, play: Play) -> Outcome | None:
        raise TypeError(f"{type(self).__name__} has no rule")

    def as_entry(self, seq: int) -> Self:
        """As the table runs it, for the rare rule that must know the number of its own entry."""
        return self

    def asked_secrecy(self) -> Secrecy:
        return Secrecy.OPEN

    def awaits(self, other: "Action") -> bool:
        """Whether it must not start while `other` waits for an answer. Forcing it closes `other` first."""
        return False

    def depends_on(self) -> str | None:
        """The id of a document that must not be `caught` by a waiting action when this one starts."""
        return None

    def caught(self, play: Play) -> tuple[str, ...]:
        """The ids of those that it may yet reach while it waits, though its fields do not name them."""
        return ()

    def must_finish(self, state: State, question: Message) -> bool:
        """Whether stopping at this question would lose a gain. Closing it then rolls and answers the rest."""
        return False

    def on_close(self, play: Play) -> None:
        """Leave the table playable when the GM closes its question. It neither rolls nor asks."""


class MaybeSecret(Action):
    """An action that its sender can keep between them and the GM."""

    secret: bool = False

    def asked_secrecy(self) -> Secrecy:
        return Secrecy.SECRET if self.secret else Secrecy.OPEN


class Rolling(Action):
    """An action with dice: it has odds, and takes real dice."""

    dice: Faces | None = None
    real_dice: bool | None = None
    """Ask for each throw. Left out, the seat's own setting decides."""

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """`state` holds only what `seat` may see."""
        return odds_of(self.run, state, seat=seat, force=self.force)


class Concealable(MaybeSecret, Rolling):
    """A roll that concerns its sender alone, so it can be kept from the others."""

    blind: bool = False

    def asked_secrecy(self) -> Secrecy:
        return Secrecy.BLIND if self.blind else super().asked_secrecy()


class Filed(Action, domain="staging"):
    """The table files the named things that it makes under `folder`, a path such as `Acte 1/Le port`."""

    folder: Annotated[str, Field(max_length=1_000), GmOnly()] = ""


class Introducing(Filed):
    """Makes characters or foes: on stage or, with a `folder` and the like, in the library."""

    on_stage: Annotated[bool, GmOnly()] = False
    """Without it, a hidden NPC waits in the library while a prepared scene is open."""
    in_library: Annotated[bool, GmOnly()] = False
    as_model: Annotated[bool, GmOnly()] = False
    for_scene: Annotated[str | None, Reference("prepared_scene"), GmOnly()] = None
    """They join its cast, lying in wait if `hidden`."""

    def introduce(self, play: Play, who: Someone, copies: int) -> list[Someone]:
        """Only those of them who are `listed` have entered the scene."""
        waits = who.hidden and not (self.on_stage or of_the_party(who)) and open_scene_id(play)
        if waits or self.in_library or self.as_model or self.folder or self.for_scene:
            presence = Presence.MODEL if self.as_model and not self.for_scene else Presence.OFF_STAGE
            who = who.edited(presence=presence, hidden=True)
        return introduce(play, who, copies)


class NewSheet(Introducing, domain="table"):
    """Enter a character. Each game adds the fields of its paper sheet."""

    sheet: ClassVar[type[Sheet]]

    name: Name
    owner: Annotated[str | None, Reference("seat"), GmOnly()] = None
    npc: Annotated[bool, GmOnly()] = False
    hidden: Annotated[bool, GmOnly()] = False
    offered: Annotated[bool, GmOnly()] = False
    copies: Copies = 1

    def draft(self, play: Play) -> Sheet:
        entered = {name: value for name, value in self if name in self.sheet.model_fields}
        return self.sheet.model_validate(entered | {"owner": self.owner or play.seat})

    def run(self, play: Play) -> None:
        sheet = self.draft(play)
        if not sheet.npc:
            for fault in sheet.faults():
                play.forbid(fault)
        self.introduce(play, sheet, self.copies)
