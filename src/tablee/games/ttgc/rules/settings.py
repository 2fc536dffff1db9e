"""A table's edition, extension, optional rules and house rules."""

from tablee.engine.documents import Settings
from tablee.engine.model import Term, derived
from tablee.engine.play import Play
from tablee.locales import msg


class Edition(Term, prefix="ttgc.edition"):
    V4 = "4"
    V3 = "3"


class Extension(Term, prefix="ttgc.extension"):
    NONE = "none"
    COSMORIGINS = "cosmorigins"
    ORIANIS = "orianis"
    XYORD = "xyord"
    ABYSSAL_DIVE = "abyssal_dive"
    ANCIENT_FORTRESS = "ancient_fortress"
    DEEPEST_POINT = "deepest_point"


class Addon(Term, prefix="ttgc.addon"):
    """An optional rule."""

    PILOTING = "piloting"
    AURA = "aura"
    GENETICS = "genetics"
    RANKS = "ranks"
    ENDURANCE = "endurance"
    SANITY = "sanity"
    DESTINY = "destiny"
    GRID = "grid"
    TURN_ORDER = "turn_order"
    INVENTORY = "inventory"


class Fit(Term, prefix="ttgc.fit"):
    INCOMPATIBLE = "incompatible"
    COMPATIBLE = "compatible"
    RECOMMENDED = "recommended"
    MANDATORY = "mandatory"


class SkillModel(Term, prefix="ttgc.skill_model"):
    NONE = "none"
    STANDARD = "standard"
    PROGRESSIVE = "progressive"
    FIXED = "fixed"


class IntuitionTie(Term, prefix="ttgc.intuition_tie"):
    NEUTRAL = "neutral"
    SUCCESS = "success"


_MANDATORY_WITH = {
    Addon.PILOTING: Extension.ORIANIS,
    Addon.AURA: Extension.XYORD,
    Addon.GENETICS: Extension.ANCIENT_FORTRESS,
    Addon.RANKS: Extension.ANCIENT_FORTRESS,
    Addon.ENDURANCE: Extension.DEEPEST_POINT,
}
_RECOMMENDED_WITH = {
    Addon.PILOTING: (Extension.COSMORIGINS, Extension.XYORD),
    Addon.ENDURANCE: (Extension.ABYSSAL_DIVE, Extension.ANCIENT_FORTRESS),
}
_EXCLUSIVE = (Addon.AURA, Addon.GENETICS, Addon.RANKS)
_IN_EDITION_3 = {Addon.INVENTORY: Fit.MANDATORY, Addon.SANITY: Fit.COMPATIBLE, Addon.DESTINY: Fit.COMPATIBLE}

# The fields, values and actions that leave the screens with each rule.
_BROUGHT_BY = {
    Addon.PILOTING: ("planetary", "astral", "astral_licence", "ttgc.pilot"),
    Addon.AURA: ("aura_points", "anti_aura", "has_aura", "ttgc.aura"),
    Addon.GENETICS: ("dna", "mutation_points", "humanoid", "ttgc.gene", "ttgc.mutate", "ttgc.therapy"),
    Addon.RANKS: ("rank", "top_rank", "binding_rank"),
    Addon.ENDURANCE: ("fp", "fm", "psychic", "ttgc.rest", "ttgc.concentrate"),
    Addon.SANITY: ("sanity_points", "max_sanity"),
    Addon.DESTINY: ("ttgc.goal", "ttgc.destiny"),
    Addon.GRID: ("reach", "area", "recoil", "knockback", "move", "ttgc.move", "ttgc.sprint", "ttgc.board"),
    Addon.TURN_ORDER: ("ttgc.declare",),
    Addon.INVENTORY: ("purse", "capacity", "ttgc.container"),
}


class Rules(Settings, domain="ttgc"):
    edition: Edition = Edition.V4
    extension: Extension = Extension.NONE
    options: tuple[Addon, ...] | None = None
    """Left out, those that the extension recommends."""
    skill_model: SkillModel = SkillModel.NONE
    natural_super_criticals: bool = False
    intuition_tie: IntuitionTie = IntuitionTie.NEUTRAL
    restore_karma: bool = False
    privation_grace_day: bool = False

    @property
    def v3(self) -> bool:
        return self.edition is Edition.V3

    @property
    def skills(self) -> SkillModel:
        return SkillModel.NONE if self.v3 else self.skill_model

    @property
    def bags(self) -> bool:
        """Endurance alone keeps one too, for its potions."""
        return self.on(Addon.INVENTORY) or self.on(Addon.ENDURANCE)

    def fit(self, addon: Addon) -> Fit:
        if self.v3:
            return _IN_EDITION_3.get(addon, Fit.INCOMPATIBLE)
        if _MANDATORY_WITH.get(addon) is self.extension:
            return Fit.MANDATORY
        if addon in _EXCLUSIVE or addon is Addon.DESTINY:
            return Fit.INCOMPATIBLE
        return Fit.RECOMMENDED if self.extension in _RECOMMENDED_WITH.get(addon, ()) else Fit.COMPATIBLE

    def on(self, addon: str) -> bool:
        return self._switches[addon]

    @property
    @derived
    def _switches(self) -> dict[str, bool]:
        return {addon: self._switched(addon) for addon in Addon}

    def _switched(self, addon: Addon) -> bool:
        fit = self.fit(addon)
        if fit in (Fit.MANDATORY, Fit.INCOMPATIBLE):
            return fit is Fit.MANDATORY
        return fit is Fit.RECOMMENDED if self.options is None else addon in self.options

    @property
    @derived
    def absent(self) -> frozenset[str]:
        names = {name for addon, brought in _BROUGHT_BY.items() if not self.on(addon) for name in brought}
        if not self.bags:
            names |= {"ttgc.item", "ttgc.give", "ttgc.drink"}
        if self.v3:
            names |= {"precision", "chance", "edition_3", "elements", "element", "coefficient", "ttgc.draft"}
        else:
            names |= {"forced", "racial_point", "ttgc.luck"}
        if self.skills is not SkillModel.PROGRESSIVE:
            names |= {"skill_points", "belief", "parents_needed", "price", "improvement", "ttgc.learn", "ttgc.bless"}
        if self.skills is not SkillModel.FIXED:
            names |= {"group", "origin"}
        if self.skills is SkillModel.NONE:
            names |= {"active", "passive"}
        return frozenset(names)


def rules_of(play: Play) -> Rules:
    return play.get(Rules, "settings")


def require(play: Play, rules: Rules, addon: Addon) -> None:
    if not rules.on(addon):
        play.forbid(msg("ttgc.refused.rule_off", rule=addon.label))
