"""Starting points for a new character, each worth the usual 20 PCP. They are ours: the book has none."""

from typing import NamedTuple

from tablee.games.scholar.rules.catalogue import Era
from tablee.games.scholar.rules.settings import Rules


class Starter(NamedTuple):
    key: str
    icon: str
    shifts: dict[str, int]
    gimmicks: dict[str, int]
    skills: dict[str, int]

    @property
    def levels(self) -> dict[str, int]:
        """By the names that the builder gives its counters."""
        lists = {"carac": self.shifts, "gimmick": self.gimmicks, "skill": self.skills}
        return {f"{kind}:{key}": level for kind, levels in lists.items() for key, level in levels.items()}


def starters(rules: Rules) -> list[Starter]:
    heavy, light = (
        ("armes_d_epaule", "armes_de_poing") if rules.offers(Era.MODERN) else ("armes_tranchantes", "armes_de_trait")
    )
    return [
        Starter(
            "fighter",
            "swords",
            {"force": 1, "constitution": 1, "savoir": -1, "charisme": -1},
            {"increvable": 1},
            {heavy: 4, "corps_a_corps": 4, "acrobaties": 3, "athletisme": 3, "vigilance": 3, "intimidation": 3},
        ),
        Starter(
            "sleuth",
            "search",
            {"perception": 1, "dexterite": 1, "force": -1, "savoir": -1},
            {"sens_du_detail": 1},
            {"remarquer": 4, "psychologie": 4, "vigilance": 3, "furtivite": 3, light: 3, "baratin": 2, "athletisme": 1},
        ),
        Starter(
            "talker",
            "message-circle",
            {"charisme": 1, "agilite": 1, "force": -1, "savoir": -1},
            {"chanceux": 1},
            {"baratin": 4, "credit": 4, "psychologie": 3, "acrobaties": 3, "furtivite": 3, light: 2, "athletisme": 1},
        ),
        Starter(
            "scholar",
            "book-open",
            {"savoir": 1, "intelligence": 1, "force": -1, "agilite": -1},
            {"rat_de_bibliotheque": 1},
            {
                "soigner": 4,
                "histoire": 4,
                "occultisme": 3,
                "mythes": 3,
                "remarquer": 3,
                "vigilance": 2,
                "athletisme": 1,
            },
        ),
    ]
