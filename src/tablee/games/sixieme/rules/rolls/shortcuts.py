"""The one-tap ways to settle a result, for every door. `known` holds only what the seat may see."""

from typing import Any

from tablee.engine.documents import GM, SeatId
from tablee.engine.play import State, find
from tablee.games.sixieme.rules.character.belongings import ASSETS, ILLS, Stock
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.grid import GRID, Category
from tablee.games.sixieme.rules.outcomes.split import SOMETHING_NEW
from tablee.games.sixieme.rules.rolls.checks import scale_for
from tablee.games.sixieme.rules.rolls.results import Result, Stage
from tablee.games.sixieme.rules.rolls.tally import net_label
from tablee.games.sixieme.rules.scene.gauges import Gauge
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import Message, Text, msg

MOST_AMOUNTS = 5
"""Past this, a button for each amount of pouvoir would fill a phone's screen."""

Shortcut = tuple[Message, dict[str, Any]]


def headline(result: Result) -> Message:
    """Where a result stands, for whoever decides it."""
    attempt = result.attempt
    match result.stage:
        case Stage.SURPLUS:
            count = result.budget + attempt.credit
            return msg("sixieme.screen.to_spend", count=count) if count else msg("sixieme.screen.just_made")
        case Stage.FAILURES:
            return (
                msg("sixieme.screen.to_allot", count=result.budget) if result.budget else msg("sixieme.screen.refused")
            )
        case Stage.SHORT:
            return msg("sixieme.screen.short", count=attempt.net, threshold=attempt.stakes.open_threshold)
        case Stage.VEILED:
            return msg("sixieme.screen.veiled", count=attempt.net)
    if attempt.stakes.threshold is None:
        return result.stage.label
    net = net_label(attempt.net + attempt.bought)
    return msg(
        "sixieme.screen.told_gm" if result.told else "sixieme.screen.sealed_gm",
        net=net,
        threshold=attempt.stakes.threshold,
    )


def may_strike(result: Result) -> bool:
    """Its réussites were rolled for nothing else."""
    stakes = result.attempt.stakes
    return result.stage is Stage.SURPLUS and not (stakes.attack or stakes.gauge or stakes.aim)


def is_offensive(result: Result) -> bool:
    return may_strike(result) and result.attempt.competence in GRID[Category.OFFENSES]


def blow(result: Result, name: Text, **targets: list[str]) -> Shortcut:
    """All the réussites as dommages. The one that meets the seuil is the first."""
    spend = {"action": "sixieme.spend", "result": result.id, "secret": result.attempt.secret, "damage": result.budget}
    return msg("sixieme.screen.blow", name=name, count=1 + result.budget), spend | targets


def intended_by(known: State, result: Result) -> dict[str, Any]:
    """What the roll was made for."""
    stakes = result.attempt.stakes
    gauge = known.get(stakes.gauge or "")
    if isinstance(gauge, Gauge):
        return {"gauge": gauge.id, "fill": min(99, gauge.room, result.budget + result.attempt.credit)}
    if stakes.aim in ("", SOMETHING_NEW):
        return {}
    stock = Stock.among(find(known, Rules, "settings"), known.values())
    for held in (held for sheet in stock.sheets for held in stock.own(sheet, ASSETS + ILLS)):
        if held.key == stakes.aim and held.room(scale_for(held, stock.rules)):
            return {"heal" if isinstance(held.thing, ILLS) else "improve": [{"thing": held.key, "points": 1}]}
    return {}


def missing(result: Result) -> int:
    return result.attempt.stakes.open_threshold - result.attempt.net


def needs_a_counter(result: Result) -> bool:
    """Any amount of pouvoir may do, and there are too many for buttons."""
    lessens = result.stage is Stage.SHORT and result.attempt.stakes.attack
    return result.stage is Stage.VEILED or (lessens and missing(result) > MOST_AMOUNTS)


def shortcuts_of(known: State, seat: SeatId, result: Result) -> list[Shortcut]:
    """The choices that need no screen of their own."""
    attempt = result.attempt
    base = {"result": result.id, "secret": attempt.secret}
    match result.stage:
        case Stage.SEALED:
            label = msg("sixieme.screen.release_to_all" if result.told else "sixieme.action.release")
            return [(label, {"action": "sixieme.release", "result": result.id})] if seat == GM else []
        case Stage.FAILURES:
            return [(msg("sixieme.screen.story_only"), base | {"action": "sixieme.suffer"})]
        case Stage.SURPLUS:
            intended, earned = intended_by(known, result), result.budget - result.bought
            label = msg("sixieme.screen.to_pouvoir", count=earned) if earned > 0 else msg("sixieme.screen.finish")
            if intended.get("fill"):
                label = msg("sixieme.screen.to_gauge", count=intended["fill"])
            elif intended and "gauge" not in intended:
                label = msg("sixieme.screen.to_aim")
            return (
                [] if attempt.stakes.aim == SOMETHING_NEW else [(label, base | intended | {"action": "sixieme.spend"})]
            )
    commit = base | {"action": "sixieme.commit"}
    choices = [(msg("sixieme.screen.stand"), commit)]
    if result.stage is not Stage.SHORT:
        return choices
    gap, sheet = missing(result), known.get(attempt.character)
    lessening = range(1, gap) if attempt.stakes.attack and not needs_a_counter(result) else ()
    reserve = sheet.pouvoir if isinstance(sheet, Character) else gap
    for amount in lessening:
        key = "sixieme.screen.lessen_in_debt" if reserve < amount else "sixieme.screen.lessen"
        choices.append((msg(key, count=amount, gap=gap - amount), commit | {"pouvoir": amount}))
    reach = msg("sixieme.screen.reach_in_debt" if reserve < gap else "sixieme.screen.reach", count=gap)
    return [*choices, (reach, commit | {"pouvoir": gap})]
