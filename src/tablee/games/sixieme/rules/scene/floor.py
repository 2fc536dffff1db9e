"""Who is at the table and who has the floor ("Pot Commun", "Fumble"). There is no initiative."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Self

from pydantic import Field

from tablee.engine.actions import Action, Actor
from tablee.engine.documents import GM, Document, Person, SeatId
from tablee.engine.model import Bookkeeping, GmOnly, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role, change_note
from tablee.engine.play import Option, Play, Question
from tablee.errors import BadInput, Conflict, Forbidden
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.outcomes.pouvoir import gain
from tablee.games.sixieme.rules.rolls.pot import Pot, dice_for_arrival, trade
from tablee.locales import Message, msg

STREAK = 3
STREAK_DICE = 3

Player = Annotated[str, Reference("seat")]


class Voice(Document, domain="sixieme"):
    """One player's evening. Each has their own, so that undoing a roll leaves the others' alone."""

    kind = "voice"

    seat: Annotated[SeatId, Bookkeeping()]
    present: Annotated[bool, GmOnly()] = False
    fumbles: Annotated[int, Field(ge=0, le=STREAK - 1), GmOnly()] = 0
    turn: Annotated[int, Bookkeeping()] = 0
    """The highest has the floor; the lowest has been silent longest."""
    character: Annotated[str, Bookkeeping()] = ""
    invited: Annotated[bool, Bookkeeping()] = False
    """Someone gave them the floor, and they have not rolled since."""

    @property
    def holder(self) -> SeatId:
        return self.seat

    @property
    def title(self) -> Message:
        return msg("sixieme.floor.title")

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self:
        # The streak would tell how a secret roll went.
        return self.model_copy(update={"fumbles": 0})

    def plays(self, sheets: Iterable[Character]) -> Character | None:
        """A player may own several characters, and plays one."""
        owned = [sheet for sheet in sheets if sheet.owner == self.seat and not sheet.veiled]
        return next((sheet for sheet in owned if sheet.id == self.character), owned[0] if owned else None)


def voice_of(play: Play, seat: SeatId) -> Voice:
    found = next((voice for voice in play.all(Voice) if voice.seat == seat), None)
    return found or play.add(Voice(id=f"voice-{seat}", seat=seat))


def _present(play: Play) -> list[Voice]:
    seats = {person.id for person in play.all(Person)}
    return [voice for voice in play.all(Voice) if voice.present and voice.seat in seats]


def _sit(play: Play, voice: Voice) -> None:
    dice = dice_for_arrival(len(_present(play)))
    play.change(voice, lambda now: now.edited(present=True))
    trade(play, given=dice)


def welcome(play: Play) -> None:
    tell(play, Role.TITLE, "sixieme.pot.arrival", dice=dice_for_arrival(len(_present(play))))
    _sit(play, voice_of(play, play.seat))


def _speak(play: Play, voice: Voice, *, invited: bool = False) -> None:
    last = max((other.turn for other in play.all(Voice) if other.id != voice.id), default=0)
    play.change(voice, lambda now: now.edited(turn=max(now.turn, last + 1), invited=invited))


def step_in(play: Play, sheet: Character, *, quietly: bool = False) -> None:
    """A character acts: play has started for it, and its player is here and has the floor."""
    if sheet.fresh and not sheet.unplaced:
        play.change(sheet, lambda now: now.edited(fresh=False))
    if sheet.owner == GM or sheet.veiled or quietly:
        return
    voice = voice_of(play, sheet.owner)
    if not voice.present:
        _sit(play, voice)
    play.change(voice, lambda now: now.edited(character=sheet.id))
    _speak(play, voice)


def count_fumble(play: Play, seat: SeatId, fumbled: bool) -> bool:
    """The third in a row fills the pot, and the count starts again. Gives whether this was the third."""
    if seat == GM:
        return False
    before, after = play.change(
        voice_of(play, seat), lambda now: now.edited(fumbles=(now.fumbles + 1) % STREAK if fumbled else 0)
    )
    third = fumbled and before.fumbles == STREAK - 1
    if third:
        tell(play, Role.CHANGE, "sixieme.floor.streak", dice=STREAK_DICE)
        trade(play, given=STREAK_DICE * len(_present(play)))
    elif after.fumbles > 1:
        tell(play, Role.REMINDER, "sixieme.floor.second")
    return third


def offer_floor(play: Play, seat: SeatId, *, must_pass: bool) -> None:
    """The fumbler keeps the floor or names a player, who gains a point of pouvoir."""
    names, sheets = {person.id: person.name for person in play.all(Person)}, play.all(Character)
    others = [voice for voice in _present(play) if voice.seat != seat]
    if not others:
        return
    options: list[Option[Voice | None]] = [] if must_pass else [Option("keep", msg("sixieme.floor.keep"), None)]
    options += [Option(voice.seat, msg("sixieme.floor.name", name=names[voice.seat]), voice) for voice in others]
    prompt = msg("sixieme.floor.must_pass" if must_pass else "sixieme.floor.prompt")
    named = play.ask(seat, Question(prompt, tuple(options), default=options[0].value))
    if named:
        _speak(play, named, invited=True)
        tell(play, Role.CHANGE, "sixieme.floor.has", name=names[named.seat])
        if sheet := named.plays(sheets):
            gain(play, sheet, 1)


class PlayerAction(Action, domain="sixieme"):
    """About the sender, or about any player if the conteur sends it."""

    in_menu = False

    player: Player | None = None

    def person(self, play: Play) -> Person:
        seat = self.player or play.seat
        if play.seat not in (GM, seat):
            raise Forbidden("table.error.gm_only")
        if seat == GM:
            raise BadInput("sixieme.error.not_a_player")
        return play.get(Person, seat)


class Arrive(PlayerAction):
    """A player sits down, and adds to the pot once an evening."""

    action = "sixieme.arrive"

    def run(self, play: Play) -> None:
        person = self.person(play)
        voice = voice_of(play, person.id)
        if voice.present:
            raise Conflict("sixieme.error.already_here", name=person.name)
        tell(play, Role.TITLE, "sixieme.floor.sits", name=person.name)
        _sit(play, voice)


class TakeFloor(PlayerAction):
    action = "sixieme.floor"

    def run(self, play: Play) -> None:
        person = self.person(play)
        tell(play, Role.TITLE, "sixieme.floor.has", name=person.name)
        _speak(play, voice_of(play, person.id), invited=play.seat != person.id)


class Activate(Action):
    """Choose which of a player's characters is in play."""

    action = "sixieme.activate"
    in_menu = False

    character: Actor

    def run(self, play: Play) -> None:
        sheet = play.get(Character, self.character)
        if sheet.owner == GM or sheet.veiled:
            raise BadInput("sixieme.error.not_a_player")
        play.change(voice_of(play, sheet.owner), lambda now: now.edited(character=sheet.id))
        tell(play, Role.TITLE, "table.plays", seat=play.get(Person, sheet.owner).name, name=sheet.name)


class NewEvening(Action):
    """Start a partie: only the pot and the floor start afresh. Latecomers add their dice on arriving."""

    action = "sixieme.evening"
    gm_only = True
    in_menu = False

    players: Annotated[tuple[Player, ...], Field(max_length=200)] = ()

    def awaits(self, other: Action) -> bool:
        # A roll left waiting would give its d6 to the new pot, or draw from it.
        return other.action == "sixieme.test"

    def run(self, play: Play) -> None:
        here = [seat for seat in dict.fromkeys(self.players) if seat != GM]
        tell(play, Role.TITLE, "sixieme.floor.evening", count=len(here))
        for voice in play.all(Voice):
            play.change(voice, lambda now: now.edited(present=False, turn=0, fumbles=0))
        for seat in here:
            play.change(voice_of(play, seat), lambda now: now.edited(present=True))
        before, after = play.change(Pot(), lambda pot: pot.edited(dice=sum(map(dice_for_arrival, range(len(here))))))
        play.say(change_note(after.title, before.dice, after.dice))
