"""The actions that every table has: talking, plain dice, seats' settings, who plays whom."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from tablee import dice
from tablee.engine.actions import Action, Concealable, MaybeSecret, Outcome, Target
from tablee.engine.documents import GM, Named, Sheet, Someone
from tablee.engine.expressions import rolled
from tablee.engine.game import Game
from tablee.engine.maps.looking import look_around
from tablee.engine.model import SOMEONE, Reference, Speech
from tablee.engine.notes import Note, Role, Secrecy, Tone
from tablee.engine.odds import Odds
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput, Conflict
from tablee.locales import Text, msg
from tablee.table.acting.chatting import notation_in, with_label_marked
from tablee.table.state.documents import Habit, Seat
from tablee.table.state.journal import Voice


def _name_of(play: Play) -> Text:
    return play.get(Seat, play.seat).subject


class Say(MaybeSecret):
    """Speak to the table or whisper: `to` some seats or, with `secret`, to the GM, who reads every whisper."""

    action = "say"
    in_menu = False

    text: Speech
    # Never empty: a program that picked nobody must not speak to all.
    to: Annotated[tuple[Annotated[str, Reference("seat")], ...], Field(min_length=1, max_length=200)] | None = None
    character: Annotated[str, Reference(SOMEONE, controlled=True)] | None = None

    def asked_secrecy(self) -> Secrecy:
        return Secrecy.SECRET if self.to else super().asked_secrecy()

    def address(self, state: State) -> dict[str, Any]:
        """What its entry keeps of who speaks, and to whom."""
        speaker = find(state, Someone, self.character) if self.character else None
        voice = Voice(name=speaker.name, known_to=speaker.witnesses) if speaker else None
        return {"to": tuple(dict.fromkeys(self.to or ())), "voice": voice}

    def run(self, play: Play) -> None:
        play.say(Note(self.text, Role.SPEECH))


class Roll(Concealable):
    """Roll dice notation, such as `2d6+3`."""

    action = "roll"

    expression: Annotated[str, StringConstraints(max_length=10_000)]

    def run(self, play: Play) -> None:
        expression = str(dice.parse(self.expression))
        play.say(Note(msg("table.rolls", name=_name_of(play), expression=expression), Role.TITLE))
        result = rolled(play, msg("table.plain_dice", expression=expression), self.expression, play.seat)
        totals = tuple(each.total for each in result.repeats or [result])
        if result.success is None:
            play.say(Note(msg("table.total", total=totals, count=len(totals)), Role.VERDICT))
        elif result.repeats:
            passed = sum(bool(each.success) for each in result.repeats)
            play.say(Note(msg("table.passed_some", passed=passed, count=len(totals)), Role.VERDICT))
        else:
            verdict = msg("table.passed" if result.success else "table.failed", total=result.total)
            play.say(Note(verdict, Role.VERDICT, Tone.GOOD if result.success else Tone.BAD))

    def odds(self, state: State, seat: str) -> Odds[Outcome | None]:
        totals = dice.odds(self.expression)
        outcomes: dict[Outcome | None, Fraction] = {Outcome(str(n), str(n), n): p for n, p in totals.items()}
        return Odds(outcomes, totals.error, success=totals.chance)


class Chat(Say):
    """What is typed in a chat box: dice notation, with or without `/r`, rolls; anything else is said."""

    action = "chat"

    secret_dice: bool = False
    blind_dice: bool = False
    """These two are the sender's roll options, which leave talk as it is."""

    def asked_secrecy(self) -> Secrecy:
        if (self.secret_dice or self.blind_dice) and notation_in(self.text) is not None:
            return Secrecy.BLIND if self.blind_dice else Secrecy.SECRET
        return super().asked_secrecy()

    def address(self, state: State) -> dict[str, Any]:
        """Dice are rolled by whoever sits there, and blind ones for the GM alone."""
        if notation_in(self.text) is None:
            return super().address(state)
        return {} if self.blind_dice else {"to": super().address(state)["to"]}

    def run(self, play: Play) -> None:
        if (notation := notation_in(self.text)) is not None:
            Roll(expression=with_label_marked(notation)).run(play)
        elif re.match(r"/[a-z]", self.text, re.IGNORECASE):
            # Elsewhere, /w and /gmroll are secret: saying them aloud would be a leak.
            raise BadInput("table.error.unknown_command", name=self.text.split()[0][:20])
        else:
            super().run(play)


class SetPreferences(Action):
    """A seat's own real-dice setting and standing answers. What is left out stays as it is."""

    action = "preferences"
    in_menu = False
    undoable = False

    real_dice: bool | None = None
    habits: Annotated[tuple[Habit, ...], Field(max_length=50)] = ()

    def run(self, play: Play) -> None:
        def edit(seat: Seat) -> Seat:
            habits = {habit.topic: habit for habit in (*seat.habits, *self.habits)}
            by_hand = seat.real_dice if self.real_dice is None else self.real_dice
            return seat.edited(real_dice=by_hand, habits=tuple(habits.values())[-50:])

        play.change(play.get(Seat, play.seat), edit)


def _hand_over(play: Play, sheet: Sheet, seat: Seat) -> None:
    play.change(sheet, lambda now: now.edited(owner=seat.id, offered=False))
    look_around(play)
    witnesses = play.get(Sheet, sheet.id).witnesses
    audience = None if witnesses is None else (*witnesses, *(sheet.witnesses or (sheet.owner,)))
    play.say(Note(msg("table.plays", seat=seat.subject, name=sheet.name), Role.TITLE, audience=audience))


class Claim(Action):
    """Take a character that the GM offers."""

    action = "claim"
    in_menu = False

    character: Target

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        if not sheet.offered:
            raise Conflict("table.error.not_offered", name=sheet.name)
        _hand_over(play, sheet, play.get(Seat, play.seat))


class Assign(Action):
    """Give a character to a seat."""

    action = "assign"
    gm_only = True

    character: Target
    seat: Annotated[str, Reference("seat")] = GM

    def run(self, play: Play) -> None:
        _hand_over(play, play.get(Sheet, self.character), play.get(Seat, self.seat))


class Remove(Action):
    """Take a character or a foe off the table."""

    action = "remove"
    gm_only = True

    document: Annotated[str, Reference(None)]

    def awaits(self, other: Action) -> bool:
        return f'"{self.document}"' in other.model_dump_json()

    def depends_on(self) -> str:
        return self.document

    def run(self, play: Play) -> None:
        named = play.get(Named, self.document)
        play.remove(named)
        audience = named.readers if named.hidden else None
        if isinstance(named, Someone):
            audience = named.witnesses
        play.say(Note(msg("table.removed", name=named.name), Role.TITLE, audience=audience))


@cache
def actions_of(game: Game) -> Mapping[str, type[Action]]:
    common: tuple[type[Action], ...] = (Say, Roll, Chat, Claim, Assign, Remove, SetPreferences)
    added = tuple(kind for kind in game.added if issubclass(kind, Action))
    return {action.action: action for action in game.actions + common + added}
