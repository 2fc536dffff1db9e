"""Parting with a belonging: selling it, dropping it, or returning it during creation ("Vendre")."""

from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache

from tablee.engine.actions import Action, Actor, Outcome
from tablee.engine.documents import GM, SeatId
from tablee.engine.model import Line, Term
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import confide, rule_on
from tablee.engine.notes import Role
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Amount, Play, State, find
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.catalogue import FITTINGS, GOODS, Adjustment, Carac, Count
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Belonging, Holding
from tablee.games.scholar.rules.equipment.trade import (
    Shelf,
    cents_of,
    has_price,
    picked,
    receipts_of,
    savings_in,
    shift_purse,
    tell_savings,
    with_receipt,
)
from tablee.games.scholar.rules.rolls.checks import Attempt, Foreseen, Mark, Ticks, attempt_by, bare_attempt, roll_test
from tablee.games.scholar.rules.settings import rules_of
from tablee.locales import Message, msg

BUYER = Amount(-10, 30, 4)
"""Charisme + Marchandage, which the GM is asked for."""


class Parting(Term, prefix="scholar.parting"):
    SELL = "sell"
    DROP = "drop"


def sale_percent(margin: int) -> int:
    return (25, 50, 75, 90, 120, 150, 180)[bisect_right((-6, -3, 0, 3, 6, 9), margin)]


def unsaleable(sheet: Character, thing: Belonging) -> Message | None:
    if isinstance(thing, Holding) and (thing.rented or GOODS[thing.good].group == "staff"):
        return msg("scholar.shop.not_owned", what=thing.label)
    return msg("scholar.shop.fetish_stays") if thing == sheet.fetish else None


def _haggle(play: Play, attempt: Attempt, seller: Character | None, buyer: int) -> tuple[Outcome, Mark, Mark]:
    """The outcome's rank is the percentage of the price."""
    mine = roll_test(play, replace(attempt, needs=None), seller)
    theirs = roll_test(play, replace(bare_attempt(msg("scholar.die.buyer"), buyer), audience=(GM,), needs=None))
    percent = sale_percent(mine.total - theirs.total)
    return Outcome(str(percent), msg("scholar.odds.of_price", percent=percent), percent, percent > 75), mine, theirs


@lru_cache(maxsize=64)
def _sale_odds(attempt: Attempt) -> Odds[Outcome | None]:
    return odds_of(lambda play: _haggle(play, attempt, None, BUYER.default)[0])


class Sell(Foreseen):
    """Part with a belonging, known by its id in `thing` or else by its `index`. During creation it is returned."""

    action = "scholar.sell"

    character: Actor
    shelf: Shelf
    thing: Line = ""
    index: Count | None = None
    count: Count | None = None
    """How many things the sender saw on that shelf, so that two taps act once."""
    parting: Parting = Parting.SELL
    modifier: Adjustment = 0
    using: Ticks = ()

    def _attempt(self, sheet: Character) -> Attempt:
        extra = Modifier(msg("scholar.field.modifier"), self.modifier)
        return attempt_by(sheet, msg("scholar.die.test"), Carac.CHARISME, "baratin", extra, ticked=self.using)

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """Against the usual buyer, since the GM has yet to say who it is."""
        return _sale_odds(self._attempt(find(state, Character, self.character)).bare)

    def awaits(self, other: Action) -> bool:
        """The thing stays on the sheet until it is sold, and must not go twice."""
        if not isinstance(other, Sell) or (other.character, other.shelf) != (self.character, self.shelf):
            return False
        return self.thing == other.thing or not (self.thing and other.thing)

    def on_close(self, play: Play) -> None:
        confide(play, play.get(Character, self.character), Role.CHANGE, "scholar.shop.no_sale")

    def _return(self, play: Play, sheet: Character, thing: Belonging) -> None:
        rules = rules_of(play)

        def returned(now: Character) -> Character:
            now = with_receipt(now, rules, self.shelf, thing.id, 0).losing(self.shelf, thing)
            return now.edited(savings=max(0, now.savings - savings_in(thing)))

        confide(play, sheet, Role.TITLE, "scholar.shop.returns", what=sheet.name_of(thing))
        tell_savings(play, *play.change(sheet, returned))
        shift_purse(play, sheet, receipts_of(sheet, rules).get((self.shelf.value, thing.id), 0))

    def _worth(self, play: Play, sheet: Character, thing: Belonging) -> int:
        if has_price(sheet, thing):
            return cents_of(sheet, thing)
        fittings = sum(FITTINGS[key].price for key in thing.fittings) if isinstance(thing, Holding) else 0
        prompt = msg("scholar.shop.worth", what=thing.label, fittings=fittings)
        return 100 * play.ask_amount(GM, prompt, Amount(0, 100_000, fittings))

    def _sell(self, play: Play, sheet: Character, thing: Belonging) -> Outcome:
        if reason := unsaleable(sheet, thing):
            play.forbid(reason)
        confide(play, sheet, Role.TITLE, "scholar.shop.offers", what=sheet.name_of(thing))
        cents = self._worth(play, sheet, thing)
        buyer = play.ask_amount(GM, msg("scholar.shop.buyer", name=sheet.name), BUYER)
        outcome, mine, theirs = _haggle(play, self._attempt(sheet), sheet, buyer)
        if not play.get(Character, sheet.id).belonging(self.shelf, thing.id):
            rule_on(play, msg("scholar.shop.no_sale", name=sheet.name), good=False, to=sheet.witnesses)
            return outcome
        verdict = msg("scholar.shop.sold", mine=mine.total, theirs=theirs.total, percent=outcome.rank)
        rule_on(play, verdict, good=bool(outcome.success), to=sheet.witnesses)
        # A signature weapon whose sale the GM allowed is not lost, so it does not come back.
        play.change(sheet, lambda now: now.losing(self.shelf, thing).edited(lost_fetish=now.lost_fetish))
        confide(play, sheet, Role.CHANGE, "scholar.shop.sells", what=sheet.name_of(thing))
        shift_purse(play, sheet, cents * outcome.rank // 100)
        return outcome

    def run(self, play: Play) -> Outcome | None:
        sheet = play.get(Character, self.character)
        if not self.thing and self.index is None:
            raise BadInput("scholar.xp.one_thing")
        thing = picked(sheet, self.shelf, self.thing, self.index)
        if self.count not in (None, len(getattr(sheet, self.shelf))):
            raise Conflict("scholar.moved_on")
        if sheet.outfitting:
            self._return(play, sheet, thing)
        elif savings_in(thing):
            raise BadInput("scholar.shop.withdraw_instead")
        elif self.parting is Parting.SELL:
            return self._sell(play, sheet, thing)
        else:
            confide(play, sheet, Role.TITLE, "scholar.shop.drops", what=sheet.name_of(thing))
            play.change(sheet, lambda now: now.losing(self.shelf, thing))
        return None
