"""A roll that the GM asks of several characters. Each answers with the game's own test, and the results gather."""

import json
from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import Field

from tablee.engine.actions import Action, Actor, Concealable, Outcome, Rolling, Target
from tablee.engine.documents import GM_ONLY, Audience, Document, SeatId, Sheet
from tablee.engine.fields import read
from tablee.engine.model import Bookkeeping, Line, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role, Secrecy
from tablee.engine.odds import Odds
from tablee.engine.play import Finder, Play, State, find
from tablee.errors import BadInput, Conflict
from tablee.locales import Message, Text, msg

MOST_ASKED = 60


class RollCall(Document):
    """A roll that was asked for or, if it belongs to a `scene`, that is kept there to be asked."""

    kind = "roll_call"

    reason: Line = ""
    secret: bool = False
    about: Annotated[Message, Bookkeeping()]
    """What is tested, and how hard."""
    terms: Annotated[str, Bookkeeping()]
    """The same, as fields of the game's test, in JSON. Empty if the game asks in its own way, and this only gathers."""
    characters: Annotated[tuple[str, ...], Bookkeeping()] = ()
    scene: Annotated[str | None, Bookkeeping()] = None

    @property
    def title(self) -> Text:
        return msg("table.labelled", label=self.reason, value=self.about) if self.reason else self.about

    @property
    def part_of(self) -> str | None:
        return self.scene

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return self.scene is not None

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        sheets = (sheet for id in self.characters if isinstance(sheet := state.get(id), Sheet))
        known = tuple(sheet.id for sheet in sheets if sheet.owner == seat or not (self.secret or sheet.veiled))
        return self.model_copy(update={"characters": known}) if known else None


class CallResult(Document):
    """One character's answer. Each is a document of its own, so that undoing one leaves the others."""

    kind = "call_result"

    verdict: Annotated[Text | None, Bookkeeping()] = None
    """None while their dice are awaited."""
    success: Annotated[bool, Bookkeeping()] = False
    audience: Annotated[Audience, Bookkeeping()] = None

    @property
    def readers(self) -> Audience:
        return self.audience


ASKING_KINDS: tuple[type[Document], ...] = (RollCall, CallResult)


def result_id(call: str, character: str) -> str:
    return f"result-{call}-{character}"


def results_of(table: Finder, call: RollCall) -> list[tuple[Sheet, CallResult | None]]:
    """Whoever has left the stage is no longer waited for."""
    sheets = filter(None, (table.find(Sheet, id) for id in call.characters))
    answers = ((sheet, table.find(CallResult, result_id(call.id, sheet.id))) for sheet in sheets)
    return [(sheet, result) for sheet, result in answers if result or sheet.listed]


def _awaited(table: Finder, call: RollCall) -> list[Sheet]:
    return [sheet for sheet, result in results_of(table, call) if not (result and result.verdict)]


def withdraw_call(play: Play, call: RollCall) -> None:
    for id in call.characters:
        if result := play.find(CallResult, result_id(call.id, id)):
            play.remove(result)
    play.remove(call)


def clear_settled_calls(play: Play) -> None:
    """Those that wait for nobody, or only for characters whom nobody plays."""
    for call in play.all(RollCall):
        if not call.scene and all(sheet.offered for sheet in _awaited(play, call)):
            withdraw_call(play, call)


def _sum_up(play: Play, call: RollCall) -> None:
    for sheet, result in results_of(play, call):
        if result and result.verdict:
            audience = result.audience
            tell(play, Role.CHANGE, "table.labelled", label=sheet.name, value=result.verdict, to=audience)


def _told_to(call: RollCall, sheet: Sheet) -> Audience:
    return (sheet.owner,) if call.secret or sheet.veiled else None


class Ask(Action):
    """Ask characters for a roll, by default the party. With `scene`, keep it in that scene instead.

    A game adds the fields with which its `test` says what and how hard, under the same names.
    """

    gm_only = True
    in_menu = False
    test: ClassVar[type[Rolling]]

    characters: Annotated[tuple[Target, ...], Field(max_length=MOST_ASKED)] = ()
    reason: Line = ""
    secret: bool = False
    """Each player learns only of their own roll."""
    scene: Annotated[str | None, Reference("prepared_scene")] = None

    def about(self, play: Play) -> Message:
        """What is tested and how hard, in a few words. It may refuse what this table cannot roll."""
        raise TypeError(f"{type(self).__name__} does not say what it asks")

    def run(self, play: Play) -> None:
        terms = self.model_dump(mode="json", exclude=set(Ask.model_fields), exclude_defaults=True)
        read(self.test, terms | {"character": "anyone"})
        call = RollCall(reason=self.reason, secret=self.secret, about=self.about(play), terms=json.dumps(terms))
        if self.scene:
            play.add(call.edited(scene=self.scene))
            tell(play, Role.TITLE, "table.ask.kept", roll=call.title, to=GM_ONLY)
            return
        sheets = self._asked(play)
        for earlier in play.all(RollCall):
            if not earlier.scene and not _awaited(play, earlier):
                withdraw_call(play, earlier)
        play.add(call.edited(characters=tuple(sheet.id for sheet in sheets)))
        self._announce(play, call, sheets)

    def _asked(self, play: Play) -> list[Sheet]:
        sheets = [play.get(Sheet, id) for id in dict.fromkeys(self.characters)]
        for sheet in sheets:
            if not sheet.listed:
                raise BadInput("table.ask.not_on_stage", name=sheet.name)
        sheets = sheets or [sheet for sheet in play.all(Sheet) if not (sheet.npc or sheet.offered or sheet.hidden)]
        if not sheets:
            raise BadInput("table.ask.nobody")
        return sheets

    @staticmethod
    def _announce(play: Play, call: RollCall, sheets: list[Sheet]) -> None:
        by_audience: dict[Audience, list[str]] = {}
        for sheet in sheets:
            by_audience.setdefault(_told_to(call, sheet), []).append(sheet.name)
        everyone = None if None in by_audience else tuple(seat for each in by_audience for seat in each or ())
        tell(play, Role.TITLE, "table.ask.title", roll=call.title, to=everyone)
        for audience, names in by_audience.items():
            key = "table.ask.secretly_of" if call.secret else "table.ask.of"
            tell(play, Role.CHANGE, key, names=tuple(names), to=audience)


class AskedRoll(Concealable):
    """Make the roll that was asked. A game adds the fields of its `test` that are the player's to choose."""

    in_menu = False
    test: ClassVar[type[Rolling]]

    character: Actor
    call: Annotated[str, Reference(RollCall.kind)]

    def _test(self, call: RollCall) -> Rolling:
        chosen = self.model_dump(mode="json", exclude=set(AskedRoll.model_fields), exclude_defaults=True)
        return read(self.test, chosen | json.loads(call.terms) | {"character": self.character, "force": self.force})

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        return self._test(find(state, RollCall, self.call)).odds(state, seat)

    def run(self, play: Play) -> Outcome | None:
        call, sheet = play.get(RollCall, self.call), play.get(Sheet, self.character)
        if sheet.id not in call.characters:
            raise Conflict("table.ask.not_asked", name=sheet.name)
        if play.find(CallResult, result_id(call.id, sheet.id)):
            raise Conflict("table.ask.answered", name=sheet.name)
        if self.blind or (call.secret and not self.secret):
            raise BadInput("table.ask.never_blind" if self.blind else "table.ask.send_secret")
        in_the_open = self.asked_secrecy() is Secrecy.OPEN
        audience = _told_to(call, sheet) if in_the_open else (sheet.owner,)
        # Written before the dice, so that a second tap while they are awaited is refused.
        result = play.add(CallResult(id=result_id(call.id, sheet.id), audience=audience))
        outcome = self._test(call).run(play)
        if outcome and play.find(RollCall, call.id):
            play.add(result.edited(verdict=outcome.label, success=bool(outcome.success)))
            self._tell_where_it_stands(play, call, audience)
        return outcome

    @staticmethod
    def _tell_where_it_stands(play: Play, call: RollCall, audience: Audience) -> None:
        tell(play, Role.DETAIL, "table.ask.title", roll=call.title, to=audience)
        # Those whom players do not know of are not waited for, or the summary's timing would give them away.
        seen = [result for sheet, result in results_of(play, call) if _told_to(call, sheet) is None]
        if audience is None and len(seen) > 1 and all(result and result.verdict for result in seen):
            _sum_up(play, call)

    def on_close(self, play: Play) -> None:
        result = play.find(CallResult, result_id(self.call, self.character))
        if result and not result.verdict:
            play.remove(result)


class CloseCall(Action):
    """Stop waiting for a roll that was asked, or take one out of its scene."""

    action = "close_ask"
    gm_only = True
    in_menu = False

    call: Annotated[str, Reference(RollCall.kind)]

    def run(self, play: Play) -> None:
        call = play.get(RollCall, self.call)
        audiences = [_told_to(call, sheet) for sheet, _ in results_of(play, call)]
        told = None if None in audiences else tuple(seat for each in audiences for seat in each or ())
        tell(play, Role.TITLE, "table.ask.closed", roll=call.title, to=told)
        _sum_up(play, call)
        withdraw_call(play, call)
