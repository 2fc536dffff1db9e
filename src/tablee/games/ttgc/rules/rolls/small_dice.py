"""What weighs on every roll, brought to a die that is not the d100: a vehicle's, or Intuition's."""

from tablee.engine.notes import Part
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.states import OMEN_VALUES
from tablee.games.ttgc.rules.rolls.checks import AURA_PENALTIES
from tablee.locales import msg


def _faces(percent: int, sides: int) -> int:
    """That share of the die, to the nearest face, and at least one so that it weighs on a d4 too."""
    faces = max(1, round(abs(percent) * sides / 100))
    return faces if percent > 0 else -faces


def modifiers_on(hero: Hero, sides: int, *, stripped: bool) -> tuple[Part, ...]:
    """An avantage or a désavantage, and the aura dice that wait."""
    shares = [Part(omen.label, OMEN_VALUES.get(omen, 0)) for omen in hero.lasting_omens]
    shares += (Part(msg("ttgc.addon.aura"), AURA_PENALTIES.get(face, 0)) for face in hero.sheet.hexes)
    felt = (share for share in shares if share.value < 0 or (share.value and not stripped))
    return tuple(Part(share.label, _faces(share.value, sides)) for share in felt)
