"""How long someone has been exerting themselves, so that an effort made in parts tires as much as in one go."""

from tablee.engine.model import Model
from tablee.games.scholar.rules.units import HOUR, MINUTE

Durations = tuple[int, int, int]
"""Seconds of light, moderate and intense effort."""


def _longer(durations: Durations, degree: int, seconds: int) -> Durations:
    light, moderate, intense = (spent + seconds if index == degree else spent for index, spent in enumerate(durations))
    return light, moderate, intense


class Exerted(Model, domain="scholar"):
    unbroken: Durations = (0, 0, 0)
    """Since the last minute's rest."""
    total: Durations = (0, 0, 0)
    """Since the last hour's rest."""
    rest: int = 0

    def after_effort(self, degree: int, seconds: int) -> "Exerted":
        return Exerted(unbroken=_longer(self.unbroken, degree, seconds), total=_longer(self.total, degree, seconds))

    def after_rest(self, seconds: int) -> "Exerted":
        rest = self.rest + seconds
        if rest >= HOUR:
            return Exerted()
        return Exerted(total=self.total, rest=rest) if rest >= MINUTE else self.edited(rest=rest)


RESTED = Exerted()
