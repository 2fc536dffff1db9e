"""A roll that is asked for, and what hangs on it ("Jet de dés", "Seuil de réussite")."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, StringConstraints

from tablee.engine.actions import Action
from tablee.engine.asking import CloseCall
from tablee.engine.documents import GM_ONLY, Document, SeatId
from tablee.engine.model import Bookkeeping, Line, Model
from tablee.engine.narration import tell
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict
from tablee.games.sixieme.rules.character.sheet import Character, on_stage
from tablee.games.sixieme.rules.grid import GRID, Category, Competence
from tablee.games.sixieme.rules.outcomes.pouvoir import Characters
from tablee.games.sixieme.rules.rolls.gathering import open_card, request_of
from tablee.games.sixieme.rules.scene.foes import Threshold
from tablee.games.sixieme.rules.scene.gauges import Gauge, GaugeId, gauge_named
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import LANGUAGES, Message, Text, msg, translate
from tablee.names import matching

Bonus = Annotated[int, Field(ge=-30, le=30)]
CallId = Annotated[str, StringConstraints(max_length=200)]
"""The id or the title of any call of a request. It holds as long as someone has yet to answer."""


class Stakes(Model, domain="sixieme"):
    threshold: int | None = 1
    """None in a player's copy, when it is secret."""
    veiled: bool = False
    """The seuil or the jauge is secret, so the conteur releases the result."""
    gauge: str | None = None
    aim: str = ""
    """The thing whose change is the action, if any."""
    attack: bool = False
    inflicts: str = ""

    @property
    def open_threshold(self) -> int:
        """What dice, odds and questions go by: nothing that a player receives may depend on a secret."""
        return 1 if self.veiled else self.threshold or 1

    def for_players(self, state: Mapping[str, Document]) -> Self:
        gauge = state.get(self.gauge or "")
        known = self.gauge if isinstance(gauge, Gauge) and not gauge.hidden else None
        return self.edited(threshold=None if self.veiled else self.threshold, gauge=known)


class Call(Document, domain="sixieme"):
    """Each character asked has a call of their own, so that undoing one answer leaves the others alone."""

    kind = "call"

    about: Annotated[Message, Bookkeeping()]
    waiting: Annotated[tuple[str, ...], Bookkeeping()]
    stakes: Annotated[Stakes, Bookkeeping()]
    category: Category | None = None
    competence: Competence | None = None
    bonus: Bonus = 0

    @property
    def title(self) -> Message:
        return self.about

    @property
    def request(self) -> str:
        """What the calls that were made together share."""
        return self.id.partition(".")[0]

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self:
        return self.model_copy(update={"stakes": self.stakes.for_players(state)})

    def imposed(self, rules: Rules) -> Text:
        term = self.competence or self.category
        return rules.label(term) if term else msg("sixieme.call.any")

    def allows(self, sheet: Character, competence: Competence | None) -> bool:
        """An acolyte may try anything in its character's place. None is a combo."""
        if competence and sheet.acolyte(competence):
            return True
        if self.competence:
            return competence is self.competence
        return competence is None or self.category is None or competence in GRID[self.category]

    def terms(self, rules: Rules) -> Message:
        """All that a player is told of it."""
        stakes = self.stakes
        said: list[Text] = [self.imposed(rules)]
        said.append(msg("sixieme.call.veiled" if stakes.veiled else "sixieme.call.open", count=stakes.open_threshold))
        said += [msg("sixieme.call.bonus", bonus=self.bonus)] if self.bonus else []
        said += [msg("sixieme.call.inflicts", name=stakes.inflicts)] if stakes.inflicts else []
        return msg("sixieme.joined", items=tuple(said))


def send_out(play: Play, call: Call) -> None:
    first = play.add(call.edited(waiting=call.waiting[:1]))
    open_card(play, first.request, call.about, call.waiting)
    for rank, character in enumerate(call.waiting[1:], 2):
        play.add(call.edited(id=f"{first.id}.{rank}", waiting=(character,)))


def calls_named(play: Play, typed: str, character: str | None = None) -> list[Call]:
    """Those of one request that still wait, for anyone or for one character."""
    calls = [call for call in play.all(Call) if character is None or character in call.waiting]
    titled = [(call, translate(call.about, language)) for call in calls for language in LANGUAGES]
    found = [call for call in calls if call.request == typed.partition(".")[0]]
    found = found or [call for call, _ in matching(typed, titled, lambda pair: pair[1])]
    requests = sorted({call.request for call in found})
    if len(requests) > 1:
        raise BadInput("table.error.ambiguous", name=typed[:80], ids=tuple(requests))
    return list(dict.fromkeys(found))


def call_to(play: Play, typed: str, sheet: Character) -> Call:
    """Each character answers once."""
    calls = calls_named(play, typed, sheet.id)
    if not calls:
        raise Conflict("sixieme.error.not_called", name=sheet.name)
    return calls[0]


def strike_off(play: Play, call: Call, sheet: Character) -> None:
    """A stored call may wait for several characters."""
    if call.waiting == (sheet.id,):
        play.remove(call)
    else:
        play.change(call, lambda now: now.edited(waiting=tuple(id for id in now.waiting if id != sheet.id)))


class Terms(Model, domain="sixieme"):
    """What is asked, and how hard it is."""

    reason: Line = ""
    category: Category | None = None
    competence: Competence | None = None
    bonus: Bonus = 0
    threshold: Threshold = 1
    secret_threshold: bool = False
    attack: bool = False
    inflicts: Line = ""


class AskRoll(Terms, Action):
    """Ask characters for a roll. With `attack`, they defend: what they lack of the seuil harms them."""

    action = "sixieme.ask"
    gm_only = True
    in_menu = False

    characters: Annotated[Characters, Field(min_length=1)]
    gauge: GaugeId | None = None

    def run(self, play: Play) -> None:
        gauge, attack = gauge_named(play, self.gauge), self.attack or bool(self.inflicts)
        stakes = Stakes(
            threshold=self.threshold,
            veiled=self.secret_threshold or bool(gauge and gauge.hidden),
            gauge=self.gauge,
            attack=attack,
            inflicts=self.inflicts,
        )
        about = msg("sixieme.call.attack" if attack else "sixieme.call.roll")
        call = Call(
            about=msg("table.labelled", label=about, value=self.reason) if self.reason else about,
            waiting=tuple(dict.fromkeys(self.characters)),
            stakes=stakes,
            category=self.category,
            competence=self.competence,
            bonus=self.bonus,
        )
        sheets = [on_stage(play, id) for id in call.waiting]
        send_out(play, call)
        names = tuple(sheet.name for sheet in sheets)
        tell(play, Role.TITLE, "sixieme.call.title", about=call.about, names=names)
        play.say(Note(call.terms(play.get(Rules, "settings")), Role.CHANGE))
        if stakes.veiled:
            tell(play, Role.CHANGE, "sixieme.call.secret_is", count=self.threshold, to=GM_ONLY)
        if gauge:
            tell(play, Role.CHANGE, "sixieme.call.gauge", name=gauge.name, to=gauge.audience)


class CloseRequest(CloseCall):
    """Put away the card of an asked roll, and stop waiting for those who have not made it."""

    def run(self, play: Play) -> None:
        super().run(play)
        for call in play.all(Call):
            if call.request == request_of(self.call):
                play.remove(call)
