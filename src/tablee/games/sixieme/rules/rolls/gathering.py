"""The one card on which the answers to an asked roll gather, when several characters make it."""

from collections.abc import Sequence

from tablee.engine.asking import CallResult, RollCall, clear_settled_calls, result_id, withdraw_call
from tablee.engine.documents import Audience
from tablee.engine.play import Play
from tablee.locales import Message

_PREFIX = "gathered-"


def request_of(card: str) -> str:
    return card.removeprefix(_PREFIX)


def open_card(play: Play, request: str, about: Message, characters: Sequence[str]) -> None:
    clear_settled_calls(play)
    if len(characters) > 1:
        play.add(RollCall(id=_PREFIX + request, about=about, terms="", characters=tuple(characters)))


def write_answer(
    play: Play, request: str | None, character: str, audience: Audience, verdict: Message | None, *, success: bool
) -> None:
    """With no `verdict`, they have rolled and the outcome is not known yet."""
    if request and (card := play.find(RollCall, _PREFIX + request)):
        play.add(CallResult(id=result_id(card.id, character), verdict=verdict, success=success, audience=audience))


def withdraw_card(play: Play, request: str) -> None:
    if card := play.find(RollCall, _PREFIX + request):
        withdraw_call(play, card)
