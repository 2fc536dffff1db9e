"""Where faces come from: a random generator, or real dice that someone typed."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

from tablee.errors import BadInput

FUDGE = 0
"""Stands for the sides of a Fate die, whose faces are -1, 0 and 1."""

Draw: TypeAlias = Callable[[int, int], tuple[int, ...]]
"""Takes sides and a count, gives that many faces."""

_FEW = 6
_SIGNS = {"+": 1, "-": -1, "00": 100}


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FUDGE else range(1, sides + 1)


def die_name(sides: int) -> str:
    """What follows the "d"."""
    return "F" if sides == FUDGE else str(sides)


@cache
def _faces_by_byte(sides: int) -> tuple[bytes, bytes]:
    """Each byte's face, and the bytes to throw away so that all faces are equally likely."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


@lru_cache(maxsize=8)
def drawing_from(generator: random.Random) -> Draw:
    bits = generator.getrandbits

    def draw(sides: int, count: int) -> tuple[int, ...]:
        if sides == FUDGE:
            return tuple(face - 2 for face in draw(3, count))
        if count > _FEW and sides < 256:
            many = b""
            while len(many) < count:
                many += generator.randbytes(count + _FEW).translate(*_faces_by_byte(sides))
            return tuple(many[:count])
        width = sides.bit_length()
        faces = []
        while count:
            face = bits(width)
            if 0 < face <= sides:
                faces.append(face)
                count -= 1
        return tuple(faces)

    return draw


system_dice = drawing_from(random.SystemRandom())


def read_faces(text: str) -> tuple[int, ...]:
    """Read "3,4", "3 4" or "3+4". "00" is how percentile dice show 100; "+" and "-" are Fate faces."""
    words = re.sub(r"(?<=\d)\+(?=\d)|[,;]", " ", text.replace("−", "-")).split()
    for word in words:
        if word not in _SIGNS and not re.fullmatch(r"[-+]?\d{1,7}", word):
            raise BadInput("dice.not_a_face", text=word[:20])
    return tuple(_SIGNS.get(word) or int(word) for word in words)


def check_faces(faces: Sequence[int], sides: int, count: int) -> tuple[int, ...]:
    if len(faces) != count:
        raise BadInput("dice.wrong_count", given=len(faces), count=count, sides=die_name(sides))
    possible = faces_of(sides)
    for face in faces:
        if face not in possible:
            raise BadInput("dice.impossible_face", face=face, sides=die_name(sides), low=possible[0], high=possible[-1])
    return tuple(faces)


class GivenDice:
    """Real dice, handed out in the order a rule draws them."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    @property
    def left(self) -> int:
        return len(self._faces) - self._used

    def __call__(self, sides: int, count: int) -> tuple[int, ...]:
        if count > self.left:
            raise BadInput("dice.too_few", given=len(self._faces), missing=count - self.left, sides=die_name(sides))
        self._used += count
        return check_faces(self._faces[self._used - count : self._used], sides, count)

    def check_all_used(self) -> None:
        if self.left:
            raise BadInput("dice.too_many", given=len(self._faces), used=self._used)
