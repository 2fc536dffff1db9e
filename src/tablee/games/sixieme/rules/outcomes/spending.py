"""Spending réussites, rolled or paid for in pouvoir ("Réussite", "Pouvoir")."""

from typing import Self

from tablee.engine.actions import Action, Actor, MaybeSecret
from tablee.engine.documents import GM_ONLY
from tablee.engine.narration import give_verdict, tell
from tablee.engine.notes import Role, Tone
from tablee.engine.play import Play
from tablee.games.sixieme.rules.character.belongings import Stock
from tablee.games.sixieme.rules.character.sheet import Character, on_stage
from tablee.games.sixieme.rules.outcomes.bills import Charge, cost_of, itemize
from tablee.games.sixieme.rules.outcomes.pouvoir import Points, Price, gain, pay
from tablee.games.sixieme.rules.outcomes.powas import Powa
from tablee.games.sixieme.rules.outcomes.split import POWAS, Balance, Split
from tablee.games.sixieme.rules.rolls.results import Result, ResultId, Stage, take
from tablee.games.sixieme.rules.rolls.tally import net_label
from tablee.games.sixieme.rules.scene.floor import step_in
from tablee.games.sixieme.rules.scene.gauges import Gauge
from tablee.locales import msg


class Spend(Split, MaybeSecret):
    """Split a result's excédentaires, all or nothing. What is left becomes pouvoir.

    `pouvoir` is the most that may be paid for réussites that are missing.
    """

    action = "sixieme.spend"
    in_menu = False

    result: ResultId
    pouvoir: Points = 0

    def _credit(self, result: Result, bill: list[Charge]) -> int:
        """How much of the roll's seuil goes to its jauge or aim."""
        stakes = result.attempt.stakes
        aimed = cost_of(charge for charge in bill if charge.purpose and charge.purpose in (stakes.gauge, stakes.aim))
        # The réussite that meets the seuil counts once: a blow takes it as its first dommage.
        return min(aimed, max(0, result.attempt.credit - bool(self.targets)))

    def balance(self, result: Result, bill: list[Charge]) -> Balance:
        left = result.budget + self._credit(result, bill) - cost_of(bill)
        return Balance(left, min(left, max(0, result.budget - result.bought)))

    def _in_the_blow(self, result: Result, bill: list[Charge]) -> int:
        return result.attempt.threshold_met - self._credit(result, bill) + self.damage

    def reaching(self, threshold: int, result: Result, bill: list[Charge]) -> Self:
        """With the réussites that its grosse merde lacks to meet a PNJ's seuil. A critique lacks none."""
        lacking = threshold - self._in_the_blow(result, bill)
        wanted = self.inflicts and lacking > 0 and not result.attempt.critical_die
        return self.edited(damage=self.damage + lacking) if wanted else self

    def run(self, play: Play) -> None:
        result, sheet = take(play, self.result, Stage.SURPLUS, secret=self.secret)
        stock, foes = Stock.read(play), self.struck(play)
        bill = self.bill(stock, sheet)
        split = self.reaching(max((foe.threshold for foe in foes), default=0), result, bill)
        if split.balance(result, split.bill(stock, sheet)).left < 0:
            # Refusing for a seuil that the conteur has raised would give it away: the PNJ resists instead.
            split = self.reaching(max((foe.evident_threshold for foe in foes), default=0), result, bill)
        split._settle(play, stock, result, sheet)

    def _settle(self, play: Play, stock: Stock, result: Result, sheet: Character) -> None:
        bill = self.bill(stock, sheet)
        balance = self.balance(result, bill)
        tell(
            play, Role.TITLE, "sixieme.spend.title" if bill or result.budget else "sixieme.spend.done", name=sheet.name
        )
        if -balance.left > self.pouvoir:
            play.forbid(msg("sixieme.error.over_budget", count=-balance.left - self.pouvoir))
        if bill:
            veiled = bool(self.gauge and (self.fill or self.halvings) and play.get(Gauge, self.gauge).hidden)
            spent = msg("sixieme.spend.verdict", count=cost_of(bill))
            give_verdict(play, spent, Tone.GOOD, to=GM_ONLY if veiled else None)
            itemize(play, [] if veiled else bill, sheet.audience)
        self.apply(play, stock, sheet, result.attempt.powa_limit)
        critique = bool(result.attempt.critical_die)
        self.strike(play, stock.rules, sheet, 1 + self.damage, self._in_the_blow(result, bill), critique=critique)
        pay(play, sheet, min(self.pouvoir, max(0, -balance.pouvoir)))
        gain(play, sheet, max(0, balance.pouvoir))


class Buy(Split, Action):
    """Act without dice: a point of pouvoir for each réussite, and the powas on top.

    Réussites that nothing else takes are dommages. With nothing to split at all, they are the action's niveau.
    """

    action = "sixieme.buy"
    in_menu = False

    character: Actor
    successes: Price = 1

    def balance(self, bill: list[Charge]) -> Balance:
        powas = cost_of(charge for charge in bill if charge.purpose == POWAS)
        allotted = cost_of(bill) - powas
        # The action itself takes the first réussite, unless it is a change of a value or of a jauge ("Réussite").
        first = bool(self.targets) or (self.quality > 0 and allotted == self.quality)
        return Balance(self.successes - first - allotted, -self.successes - powas)

    def in_the_blow(self, balance: Balance) -> int:
        return 1 + self.damage + max(0, balance.left)

    def _idle(self, bill: list[Charge]) -> int:
        """Réussites that buy nothing, not even the right to a powa."""
        if self.targets or all(charge.purpose == POWAS for charge in bill):
            return 0
        return min(self.balance(bill).left, self.successes - len(self.paid))

    def run(self, play: Play) -> None:
        stock, sheet = Stock.read(play), on_stage(play, self.character)
        bill = self.bill(stock, sheet)
        balance = self.balance(bill)
        tell(play, Role.TITLE, "sixieme.buy.title", name=sheet.name, net=net_label(self.successes))
        if balance.left < 0:
            play.forbid(msg("sixieme.error.over_budget", count=-balance.left))
        idle = self._idle(bill)
        if idle > 0:
            play.forbid(msg("sixieme.error.idle", count=idle))
        give_verdict(play, msg("sixieme.buy.verdict", count=-balance.pouvoir), Tone.GOOD)
        itemize(
            play,
            [Charge(msg("sixieme.field.successes"), self.successes), *(c for c in bill if c.purpose == POWAS)],
            None,
        )
        step_in(play, sheet)
        pay(play, sheet, -balance.pouvoir)
        self.apply(play, stock, sheet, min(len(Powa), self.successes))
        damage = self.in_the_blow(balance)
        self.strike(play, stock.rules, sheet, damage, damage)
