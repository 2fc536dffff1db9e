"""Gauges that move by the table's judgement, affiliations, and the réinitialisation."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action
from tablee.engine.documents import GM
from tablee.engine.model import Term
from tablee.engine.narration import confide, tell, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import Conflict, Forbidden
from tablee.games.ttgc.rules.character.hero import Hero, hero_of
from tablee.games.ttgc.rules.character.sheet import MOST_AURA, Character
from tablee.games.ttgc.rules.character.states import Cause, Opening
from tablee.games.ttgc.rules.character.stats import MOST
from tablee.games.ttgc.rules.character.table_content import Affiliation, AffiliationId
from tablee.games.ttgc.rules.combat.harm import grant, heal, lose_pv, spend_pm
from tablee.games.ttgc.rules.combat.waiting import Combat
from tablee.games.ttgc.rules.deeds import Deed, announce_lore
from tablee.games.ttgc.rules.endurance.fatigue import tire
from tablee.games.ttgc.rules.equipment.inventory import earn
from tablee.games.ttgc.rules.settings import Addon, require
from tablee.games.ttgc.rules.sheet_changes import shift, tell_change, update
from tablee.locales import msg


class Gauge(Term, prefix="ttgc.gauge"):
    PV = "pv"
    PM = "pm"
    MONEY = "money"
    SANITY = "sanity_points"
    AURA = "aura_points"
    XP = "xp"
    FP = "fp"
    FM = "fm"
    LIGHT = "light"
    DARK = "dark"
    RANK = "rank"
    EXTRA_ACTION = "extra_action"


PLAYERS_GAUGES = (Gauge.PV, Gauge.PM, Gauge.MONEY, Gauge.SANITY, Gauge.AURA)
_NEEDS = {
    Gauge.SANITY: Addon.SANITY,
    Gauge.AURA: Addon.AURA,
    Gauge.FP: Addon.ENDURANCE,
    Gauge.FM: Addon.ENDURANCE,
    Gauge.RANK: Addon.RANKS,
}


def _shift_sanity(play: Play, hero: Hero, by: int) -> None:
    top = hero.race.max_sanity
    beyond = not 0 <= hero.sheet.sanity_points + by <= top
    if beyond and hero.rules.v3 and play.seat == GM:
        confide(play, hero.sheet, Role.REMINDER, "ttgc.reminder.sanity_limit")
        after = shift(play, hero.sheet, Gauge.SANITY, by, -1_000, 1_000)
    else:
        after = shift(play, hero.sheet, Gauge.SANITY, by, 0, top)
    if after.sanity_points <= 0:
        confide(play, after, Role.REMINDER, "ttgc.reminder.madness")


def _shift_rank(play: Play, hero: Hero, by: int) -> None:
    if hero.affiliation is None:
        play.forbid(msg("ttgc.refused.no_affiliation", name=hero.sheet.name))
    after = shift(play, hero.sheet, Gauge.RANK, by, 0, hero.affiliation.top_rank if hero.affiliation else 5)
    for talent in Hero(after, hero.rules, hero.lore).talents:
        if talent not in hero.talents and not talent.hidden:
            confide(play, after, Role.CHANGE, "ttgc.gains_talent", talent=talent.name)


class Adjust(Deed):
    """Raise or lower a gauge, with all that follows from it."""

    action = "ttgc.adjust"

    gauge: Gauge
    shift: Annotated[int, Field(ge=-MOST, le=MOST)]
    loss: bool = False
    """Take `shift` away: a phone's number pad has no minus sign."""

    def run(self, play: Play) -> None:
        hero, gauge, by = hero_of(play, self.character), self.gauge, -abs(self.shift) if self.loss else self.shift
        sheet = hero.sheet
        if play.seat != GM and gauge not in PLAYERS_GAUGES:
            raise Forbidden("table.error.gm_only_field", field=gauge.label)
        if gauge in _NEEDS:
            require(play, hero.rules, _NEEDS[gauge])
        if gauge is Gauge.AURA and not hero.race.has_aura:
            play.forbid(msg("ttgc.refused.race_without_aura", name=sheet.name))
        if gauge is Gauge.PM and -by > sheet.pm:
            play.forbid(msg("ttgc.refused.pm", cost=-by, pm=sheet.pm))
        if gauge is Gauge.MONEY and -by > sheet.money:
            play.forbid(msg("ttgc.refused.money", name=sheet.name, money=sheet.money))
        tell(play, Role.TITLE, "ttgc.adjusted", name=sheet.name, gauge=gauge.label, shift=by, to=sheet.audience)
        match gauge:
            case Gauge.PV if by < 0:
                lose_pv(play, hero, -by)
            case Gauge.PV:
                heal(play, sheet, by)
            case Gauge.PM if by < 0:
                spend_pm(play, hero, -by)
            case Gauge.MONEY:
                earn(play, hero, by)
            case Gauge.SANITY:
                _shift_sanity(play, hero, by)
            case Gauge.RANK:
                _shift_rank(play, hero, by)
            case Gauge.FP | Gauge.FM:
                fp = by if gauge is Gauge.FP else 0
                fm = by if gauge is Gauge.FM else 0
                tire(play, hero, msg("table.the_gm"), fp, fm, thaw=True)
            case Gauge.EXTRA_ACTION:
                for _ in range(min(by, 10)):
                    grant(play, sheet, Opening(cause=Cause.GRANTED))
            case _:
                tops = {Gauge.PM: sheet.max_pm, Gauge.AURA: MOST_AURA, Gauge.XP: MOST}
                shift(play, sheet, gauge, by, high=tops.get(gauge, 100))


class Affiliate(Deed):
    """Join an affiliation at level 0 or, with none, leave."""

    action = "ttgc.affiliate"

    affiliation: AffiliationId | None = None

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        sheet, left = hero.sheet, hero.affiliation
        if left and left.id == self.affiliation:
            raise Conflict("ttgc.refused.affiliated", name=sheet.name, affiliation=left.name)
        if not (left or self.affiliation):
            raise Conflict("ttgc.refused.no_affiliation", name=sheet.name)
        if left and hero.on(Addon.RANKS) and sheet.rank >= left.binding_rank:
            play.forbid(msg("ttgc.refused.bound", affiliation=left.name, rank=left.binding_rank))
            confide(play, sheet, Role.REMINDER, "ttgc.reminder.leaving")
        update(play, sheet, affiliation=self.affiliation, rank=0)
        if left:
            announce_lore(play, sheet, left, "ttgc.affiliation.leaves", affiliation=left.name)
        if self.affiliation:
            joined = play.get(Affiliation, self.affiliation)
            announce_lore(play, sheet, joined, "ttgc.affiliation.joins", affiliation=joined.name)


def as_new(sheet: Character) -> Character:
    """Unhurt, and rid of every passing state."""
    passing = ("surge", "backlash", "surge_cooldown", "omens", "hexes", "openings", "provoked_by", "casting")
    cleared = (*passing, "cooldowns", "forced", "tempted_luck", "aura_points", "anti_aura")
    return sheet.edited(
        pv=sheet.max_pv,
        pm=sheet.max_pm,
        posture=sheet.default_posture,
        bonuses=tuple(bonus for bonus in sheet.bonuses if bonus.rounds is None),
        routine=sheet.routine.edited(focusing=False, focused=False),
        **{name: Character.model_fields[name].default for name in cleared},
    )


class Reset(Deed):
    """The réinitialisation, which the books name and never define."""

    action = "ttgc.reset"
    gm_only = True

    def awaits(self, other: Action) -> bool:
        return isinstance(other, Combat) and other.holds_up(self.character)

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        tell_about(play, sheet, Role.TITLE, "ttgc.reset")
        _, after = play.change(sheet, lambda now: as_new(now).edited(karma=hero.race.base_karma))
        for field in ("pv", "pm", "karma", "aura_points", "anti_aura"):
            tell_change(play, sheet, after, field)
