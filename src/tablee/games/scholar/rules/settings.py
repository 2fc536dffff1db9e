"""A table's options: the book's variants, our four switches, and a preset for each era."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from tablee.engine.actions import Action
from tablee.engine.documents import Settings
from tablee.engine.fields import differences, display
from tablee.engine.model import Line, Term
from tablee.engine.narration import tell
from tablee.engine.notes import Role, change_note
from tablee.engine.play import Finder, Play
from tablee.errors import BadInput
from tablee.games.scholar.rules.catalogue import Era, Family
from tablee.locales import Message, msg


class Lambdas(Term, prefix="scholar.lambdas"):
    OFF = "off"
    LIFTED = "lifted"
    PLAIN = "plain"


class ShortRange(Term, prefix="scholar.short_range"):
    BEST = "best"
    SUM = "sum"


class SpellMark(Term, prefix="scholar.spell_mark"):
    TEN = "10"
    FIVE = "5"


PRESETS: dict[Era, dict[str, Any]] = {
    Era.MEDIEVAL: {"currency": "po", "rate": 1, "exhaustion": True, "monster_xp": True, "income": False},
    Era.MODERN: {},
    Era.OCCULT: {"occult": True, "lambdas": Lambdas.LIFTED, "half_price": (Family.LEARNING, Family.OTHER)},
    Era.CYBER: {"currency": "¥", "rate": 1000, "acceleration_rules": True},
    Era.SPACE: {"currency": "cr", "acceleration_rules": True, "aggravation": False},
}


class Rules(Settings, domain="scholar"):
    era: Era = Era.MODERN
    budget: Annotated[int, Field(ge=0, le=200)] = 20
    rate: Annotated[int, Field(ge=1, le=100_000)] = 100
    currency: Line = "€"
    lambdas: Lambdas = Lambdas.OFF
    half_price: Annotated[tuple[Family, ...], Field(max_length=7)] = ()
    occult: bool = False
    profiles_only: bool = False
    with_gimmicks: bool = True
    holy_weapons: bool = True
    equipment_points: bool = True
    living_slots: bool = True
    income: bool = True
    load_rules: bool = False
    rushing: bool = True
    initiative_each_tour: bool = False
    aggravation: bool = True
    exhaustion: bool = False
    acceleration_rules: bool = False
    total_xp: bool = True
    carac_xp: bool = False
    monster_xp: bool = False
    xp_by_party: bool = False
    short_range: ShortRange = ShortRange.BEST
    two_hands_burst: Annotated[int, Field(ge=1, le=2)] = 1
    spell_success: SpellMark = SpellMark.TEN
    guerison_factor: Annotated[int, Field(ge=1, le=2)] = 1

    @model_validator(mode="before")
    @classmethod
    def _from_preset(cls, data: Any) -> Any:
        if not isinstance(data, dict) or "era" not in data:
            return data
        try:
            return PRESETS[Era(data["era"])] | data
        except ValueError:
            return data

    def offers(self, era: Era) -> bool:
        """Earlier eras stay open; the occult is a choice of its own."""
        return self.occult if era is Era.OCCULT else list(Era).index(era) <= list(Era).index(self.era)

    @property
    def absent(self) -> frozenset[str]:
        needs = {"gimmicks": self.with_gimmicks, "load": self.load_rules, "scholar.effort": self.exhaustion}
        return frozenset(name for name, on in needs.items() if not on)


_DEFAULTS = Rules()


def rules_of(play: Finder) -> Rules:
    return next(iter(play.all(Rules)), _DEFAULTS)


def lost_to(rules: Rules, era: Era) -> tuple[Message, ...]:
    """The options set by hand that an era's preset would undo."""
    by_hand = {field.name for field, _, _ in differences(Rules(era=rules.era), rules)}
    changed = differences(rules, Rules(era=era))
    return tuple(field.label for field, _, _ in changed if field.name in by_hand)


class ApplyPreset(Action):
    """Replace every option with those of an era."""

    action = "scholar.preset"
    gm_only = True
    in_menu = False

    era: Era

    def run(self, play: Play) -> None:
        before, after = rules_of(play), Rules(era=self.era)
        if after == before:
            raise BadInput("table.error.nothing_changed")
        if self.era is before.era:
            play.forbid(msg("scholar.preset.would_lose", options=lost_to(before, self.era)))
        play.change(before, lambda _: after)
        tell(play, Role.TITLE, "scholar.preset.applied", era=self.era.label)
        for field, old, new in differences(before, after):
            play.say(change_note(field.label, display(field, old), display(field, new)))
