"""Taking from a bag that one cannot read ("Règle de gestion d'inventaire")."""

from tablee.engine.actions import Target
from tablee.engine.documents import GM
from tablee.engine.narration import tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Amount, Option, Play, Question
from tablee.errors import BadInput
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, refreshed
from tablee.games.ttgc.rules.character.states import Item
from tablee.games.ttgc.rules.deeds import Deed
from tablee.games.ttgc.rules.endurance.fitness import Effort, require_fit
from tablee.games.ttgc.rules.equipment.inventory import earn, hand_over, item_label
from tablee.games.ttgc.rules.prompts import confirm
from tablee.games.ttgc.rules.unseen import known_as
from tablee.locales import Text, msg

_NOTHING, _MONEY = "nothing", "money"


class Rummage(Deed):
    """Take an item or money from the `holder`. Their player must agree or, for the unconscious, the GM."""

    action = "ttgc.take"

    holder: Target

    def run(self, play: Play) -> None:
        taker, holder = hero_of(play, self.character), hero_of(play, self.holder)
        if self.holder == self.character:
            raise BadInput("ttgc.refused.own_bag")
        require_fit(play, taker, Effort.BODY)
        name, keeper = known_as(holder.sheet), GM if holder.unconscious else holder.sheet.owner
        tell_about(play, taker.sheet, Role.TITLE, "ttgc.bag.rummages", holder=name)
        request = msg("ttgc.ask.open_bag", name=known_as(taker.sheet), holder=name)
        if play.seat not in (GM, keeper) and not confirm(play, keeper, request):
            tell_about(play, holder.sheet, Role.CHANGE, "ttgc.bag.stays_shut")
            return
        wanted = _pick(play, refreshed(play, holder))
        if isinstance(wanted, Item):
            _take_item(play, taker, holder, wanted)
        elif wanted == _MONEY:
            _take_money(play, taker, holder)
        else:
            tell_about(play, taker.sheet, Role.CHANGE, "ttgc.bag.takes_nothing")


def _pick(play: Play, holder: Hero) -> Item | str:
    sheet = holder.sheet
    options: list[Option[Item | str]] = [Option(_NOTHING, msg("ttgc.bag.nothing"), _NOTHING)]
    if sheet.money:
        options.append(Option(_MONEY, msg("ttgc.screen.coins", coins=sheet.money), _MONEY))
    for index, item in enumerate(sheet.items):
        options.append(Option(str(index), item_label(item, sheet.items), item))
    return play.ask(play.seat, Question(msg("ttgc.ask.take"), tuple(options), _NOTHING))


def _how_many(play: Play, what: Text, held: int) -> int:
    return play.ask_amount(play.seat, msg("ttgc.ask.how_many", what=what), Amount(0, held, held)) if held > 1 else held


def _take_item(play: Play, taker: Hero, holder: Hero, item: Item) -> None:
    count = _how_many(play, item.name, item.count)
    taker, holder = refreshed(play, taker), refreshed(play, holder)
    # The bag may have changed while the answers were awaited.
    left = next((each for each in holder.sheet.items if each.edited(count=item.count) == item), None)
    if not (count and left):
        tell_about(play, taker.sheet, Role.CHANGE, "ttgc.bag.takes_nothing")
        return
    moved = left.edited(count=min(count, left.count), container="")
    tell_about(play, taker.sheet, Role.CHANGE, "ttgc.bag.takes", item=item.name, count=moved.count)
    hand_over(play, holder, taker, left, moved)


def _take_money(play: Play, taker: Hero, holder: Hero) -> None:
    coins = _how_many(play, msg("ttgc.field.money"), refreshed(play, holder).sheet.money)
    holder = refreshed(play, holder)
    coins = min(coins, holder.sheet.money)
    earn(play, holder, -coins)
    earn(play, refreshed(play, taker), coins)
