"""What it costs to change a value ("Augmenter", "Diminuer"). Each point is priced on the value it leaves."""

from dataclasses import dataclass

TOP = 9


@dataclass(frozen=True)
class Scale:
    bands: tuple[int, int, int]
    """The price of a point from a size of 0 to 3, 4 to 6, and 7 to 9."""
    direction: int

    def next_point(self, size: int) -> int:
        return self.bands[(size > 3) + (size > 6)]

    def cost(self, size: int, points: int) -> int:
        return sum(self.next_point(size + self.direction * done) for done in range(points))


IMPROVE = Scale((1, 2, 3), +1)
WORSEN = Scale((3, 2, 1), +1)
WEAR = Scale((3, 2, 1), -1)


def healing(soin: bool) -> Scale:
    """As printed, or turned round by the `soin` house rule."""
    return Scale((1, 2, 3) if soin else (3, 2, 1), -1)
