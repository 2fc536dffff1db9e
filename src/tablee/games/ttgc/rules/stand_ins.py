"""Odds against a sheet that the asking seat may not read."""

from collections.abc import Iterable

from tablee.engine.play import Play, State
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Posture


def stand_in(play: Play, state: State, ids: Iterable[str]) -> None:
    """Put a blank sheet, which neither defends nor cancels anything, in the place of each that `state` lacks."""
    for id in ids:
        if id not in state:
            play.add(Character(id=id, name="?", npc=True, posture=Posture.OFFENSIVE))
