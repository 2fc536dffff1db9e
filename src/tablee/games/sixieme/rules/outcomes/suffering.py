"""What échecs cost ("Échec", "Augmenter", "Diminuer")."""

from tablee.engine.actions import MaybeSecret
from tablee.engine.narration import give_verdict, tell
from tablee.engine.notes import Role, Tone
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.sixieme.rules.character.belongings import (
    ASSETS,
    ILLS,
    Held,
    Stock,
    make_room,
    pick,
    resize,
    suffered,
    write_in,
)
from tablee.games.sixieme.rules.character.sheet import Character, Desagrement, GrosseMerde
from tablee.games.sixieme.rules.outcomes.bills import (
    Adjustment,
    Adjustments,
    Charge,
    Move,
    Novelties,
    Novelty,
    cost_of,
    itemize,
    moves,
)
from tablee.games.sixieme.rules.outcomes.pouvoir import Points
from tablee.games.sixieme.rules.outcomes.prices import WEAR, WORSEN
from tablee.games.sixieme.rules.rolls.results import ResultId, Stage, take
from tablee.games.sixieme.rules.scene.gauges import Gauge, GaugeId, contribute
from tablee.locales import msg
from tablee.names import name_key


class Suffer(MaybeSecret):
    """Allot a result's échecs, all or nothing. Those left over only make the story worse."""

    action = "sixieme.suffer"
    in_menu = False

    result: ResultId
    worsen: Adjustments = ()
    wear_down: Adjustments = ()
    new_desagrements: Novelties = ()
    new_grosses_merdes: Novelties = ()
    gauge: GaugeId | None = None
    drain: Points = 0

    def _worsened(self, stock: Stock, sheet: Character) -> list[Move]:
        """What is already there is worsened, never doubled."""
        known: list[tuple[Desagrement | GrosseMerde | None, Novelty]] = []
        known += [(sheet.desagrement(new.competence), new) for new in self.new_desagrements]
        known += [(suffered(sheet, new.name), new) for new in self.new_grosses_merdes]
        again = (Adjustment(thing=Held(sheet, ill).key, points=new.points) for ill, new in known if ill)
        return moves((*self.worsen, *again), WORSEN, lambda typed: pick(typed, stock.own(sheet, ILLS)))

    def _worn(self, stock: Stock, sheet: Character) -> list[Move]:
        return moves(self.wear_down, WEAR, lambda typed: pick(typed, stock.own(sheet, ASSETS)))

    def _opened(self, sheet: Character) -> tuple[list[Novelty], list[Novelty]]:
        return (
            [new for new in self.new_desagrements if new.wanted and not sheet.desagrement(new.competence)],
            [new for new in self.new_grosses_merdes if new.wanted and not suffered(sheet, new.name)],
        )

    def bill(self, stock: Stock, sheet: Character) -> list[Charge]:
        charges = [
            *(move.charge(msg("sixieme.field.worsen")) for move in self._worsened(stock, sheet)),
            *(move.charge(msg("sixieme.field.wear_down")) for move in self._worn(stock, sheet)),
            *(Charge(new.name, WORSEN.cost(0, new.points)) for news in self._opened(sheet) for new in news),
            Charge(msg("sixieme.field.drain"), self.drain),
        ]
        return [charge for charge in charges if charge.cost]

    def run(self, play: Play) -> None:
        result, sheet = take(play, self.result, Stage.FAILURES, secret=self.secret)
        stock = Stock.read(play)
        bill, (desagrements, merdes) = self.bill(stock, sheet), self._opened(sheet)
        gauge = play.get(Gauge, self.gauge) if self.gauge and self.drain else None
        if self.drain and not gauge:
            raise BadInput("sixieme.error.no_gauge")
        if len({new.cell() for new in desagrements}) + len({name_key(n.name) for n in merdes}) < len(
            desagrements + merdes
        ):
            raise BadInput("sixieme.error.doubled")
        key = "sixieme.suffer.title" if result.budget else "sixieme.suffer.refused"
        tell(play, Role.TITLE, key, name=sheet.name, count=result.budget)
        left = result.budget - cost_of(bill)
        if left < 0:
            play.forbid(msg("sixieme.error.over_failures", count=-left))
        veiled = bool(gauge and gauge.hidden)
        if bill and not veiled:
            give_verdict(play, msg("sixieme.suffer.verdict", count=cost_of(bill)), Tone.BAD)
            itemize(play, bill, sheet.audience)
        for move in (*self._worsened(stock, sheet), *self._worn(stock, sheet)):
            resize(play, move.held, move.shift)
        for new in desagrements:
            write_in(play, sheet, Desagrement(name=new.named(), value=-new.points, competence=new.cell()))
        for new in merdes:
            if not new.points:
                raise BadInput("sixieme.error.worthless", name=new.name)
            write_in(play, sheet, GrosseMerde(name=new.named(), value=new.points))
        if gauge:
            contribute(play, gauge, sheet, -self.drain)
        if left > 0 and not veiled:
            tell(play, Role.REMINDER, "sixieme.suffer.story", count=left)
        # Last, as it may wait for the player, and nothing must be refused after that.
        for _ in merdes:
            make_room(play, sheet)
