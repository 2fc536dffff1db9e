"""The part of a sheet that its player writes: race, caracs, skills, gimmicks and belongings ("Le personnage")."""

from typing import Annotated, Any

from pydantic import Field, ValidationInfo, field_validator

from tablee.engine.model import Line, Model, Prose
from tablee.games.scholar.rules.catalogue import (
    GIMMICK_DICE,
    GIMMICKS,
    INVENTED,
    SPELLS,
    GimmickKey,
    RaceKey,
    Score,
    SkillKey,
    choice_label,
    label,
    skill_label,
    skill_ref,
    spelt,
)
from tablee.games.scholar.rules.custom.inventions import Caracs
from tablee.games.scholar.rules.equipment.belongings import (
    Carried,
    Item,
    Worn,
)
from tablee.locales import Text, msg

HIGHEST_LEVEL = 6
MOST_WEAPONS = 30
_QUALIFIED = {
    "skills": ("skill", "subject"),
    "gimmicks": ("gimmick", "choice"),
    "weapons": ("weapon", "nickname"),
    "armours": ("armour", "nickname"),
    "gear": ("item", "nickname"),
}


class Training(Model, domain="scholar"):
    skill: SkillKey
    level: Score = 1
    subject: Line = ""
    speciality: Line = ""

    @property
    def ref(self) -> str:
        return skill_ref(self.skill, self.subject)

    @property
    def label(self) -> Text:
        return skill_label(self.ref)

    @property
    def subject_label(self) -> Text:
        listed = self.skill in SPELLS and self.subject in SPELLS[self.skill].choices
        return label("effect", self.subject) if listed else self.subject


class Gift(Model, domain="scholar"):
    gimmick: GimmickKey
    level: Annotated[int, Field(ge=0, le=HIGHEST_LEVEL)] = 1
    choice: Line = ""
    """Its weapon type, milieu or domain; for the table's own gimmick, its name."""

    @field_validator("choice")
    @classmethod
    def _as_key(cls, typed: str, info: ValidationInfo) -> str:
        rule = GIMMICKS.get(info.data.get("gimmick", ""))
        return (typed and rule and spelt(typed, ((key, choice_label(key)) for key in rule.choices))) or typed

    @property
    def die(self) -> int:
        return GIMMICK_DICE[self.level - 1] if self.level else 0

    @property
    def ref(self) -> str:
        return f"{self.gimmick}:{self.choice}" if self.choice else self.gimmick

    @property
    def label(self) -> Text:
        if self.gimmick == INVENTED:
            return self.choice or label("gimmick", INVENTED)
        name = label("gimmick", self.gimmick)
        return name if self.choice in ("", "magic") else msg("scholar.qualified", what=name, detail=self.choice_label)

    @property
    def choice_label(self) -> Text:
        listed = self.gimmick in GIMMICKS and self.choice in GIMMICKS[self.gimmick].choices
        return choice_label(self.choice) if listed else self.choice

    @property
    def domain(self) -> str | None:
        if self.gimmick in ("magie", "super_heros"):
            return self.choice
        return GIMMICKS[self.gimmick].domain if self.gimmick in GIMMICKS else None


class Profile(Model, domain="scholar"):
    """What a player copies from a paper sheet."""

    concept: Line = ""
    race: RaceKey = "humain"
    caracs: Caracs = Caracs()
    skills: Annotated[tuple[Training, ...], Field(max_length=150)] = ()
    gimmicks: Annotated[tuple[Gift, ...], Field(max_length=60)] = ()
    weapons: Annotated[tuple[Carried, ...], Field(max_length=MOST_WEAPONS)] = ()
    armours: Annotated[tuple[Worn, ...], Field(max_length=10)] = ()
    gear: Annotated[tuple[Item, ...], Field(max_length=100)] = ()
    living: Annotated[int, Field(ge=0, le=9)] = 3
    history: Annotated[Prose, Field(max_length=20_000)] = ""

    @field_validator(*_QUALIFIED, mode="before")
    @classmethod
    def _details_apart(cls, rows: Any, info: ValidationInfo) -> Any:
        """A skill, gimmick or belonging may carry its detail: `magie:blanche`."""
        kind, detail = _QUALIFIED[str(info.field_name)]

        def split(row: Any) -> Any:
            key, _, rest = str(row.get(kind, "")).partition(":") if isinstance(row, dict) else ("", "", "")
            return row | {kind: key, detail: rest} if rest else row

        return [split(row) for row in rows] if isinstance(rows, list) else rows
