"""Lay loot out, take it, give it and take it back."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Target
from tablee.engine.documents import GM_ONLY, Document, Sheet
from tablee.engine.loot import LootRules, Ware
from tablee.engine.model import Line, Name, Reference
from tablee.engine.narration import tell, tell_about
from tablee.engine.notes import Role
from tablee.engine.overlay import Overlay
from tablee.engine.play import Play
from tablee.engine.presence import open_scene_id
from tablee.errors import BadInput, Conflict, NotFound
from tablee.features.loot.documents import (
    MONEY,
    MOST_ITEMS,
    MOST_LOTS,
    MOST_MONEY,
    KeptLot,
    Lot,
    Share,
    kept_in,
    laid_out,
    still_kept,
)
from tablee.locales import LANGUAGES, Text, msg, translate
from tablee.names import matching
from tablee.table.state.games import game_of

Quantity = Annotated[int, Field(ge=1, le=MOST_ITEMS)]
Sum = Annotated[int, Field(ge=1, le=MOST_MONEY)]
LotName = Annotated[str, Reference(Lot.kind)]
SceneName = Annotated[str, Reference("prepared_scene")]


def ware_of(table: Play | Overlay, rules: LootRules, key: str) -> Ware | None:
    if key == MONEY:
        return Ware(MONEY, rules.money) if rules.money else None
    return rules.ware(table, key)


def counted(key: str, label: Text, quantity: int) -> Text:
    if key == MONEY:
        return msg("table.loot.sum", amount=quantity, unit=label)
    return label if quantity == 1 else msg("table.loot.several", what=label, count=quantity)


def _ware_named(play: Play, typed: str) -> Ware:
    """By its key, or by its name in either language. The table's own comes before the book's of the same name."""
    rules = game_of(play).loot
    if play.find(Document, typed) and (ware := rules.ware(play, typed)):
        return ware
    names = [(translate(ware.name, language), ware) for ware in rules.wares(play) for language in LANGUAGES]
    found = list(dict.fromkeys(ware for _, ware in matching(typed, names, lambda pair: pair[0])))
    found = [ware for ware in found if play.find(Document, ware.key)] or found
    if len(found) > 1:
        raise BadInput("table.error.ambiguous", name=typed, ids=tuple(sorted(ware.key for ware in found)))
    if ware := found[0] if found else rules.ware(play, typed):
        return ware
    raise NotFound("table.error.no_such_thing", name=typed)


def _hand_over(play: Play, who: Sheet, key: str, label: Text, quantity: int) -> None:
    """Below zero, it is taken back."""
    rules = game_of(play).loot
    if ware_of(play, rules, key) is None:
        raise Conflict("table.loot.gone", what=label)
    if key == MONEY:
        rules.pay(play, who, quantity)
    elif quantity > 0:
        rules.give(play, who, key, quantity)
    else:
        rules.take_back(play, who, key, -quantity)


def _shift(play: Play, lot: Lot, who: Sheet, quantity: int) -> None:
    """From the lot to a character or, below zero, back."""

    def shifted(now: Lot) -> Lot:
        held = now.share_of(who.id) + quantity
        others = tuple(share for share in now.shares if share.character != who.id)
        share = (Share(character=who.id, name=who.name, quantity=held, audience=who.witnesses),) if held else ()
        return now.edited(left=now.left - quantity, shares=(*others, *share))

    _hand_over(play, who, lot.key, lot.label, quantity)
    play.change(lot, shifted)


def _none_left(lot: Lot) -> Conflict:
    last = lot.shares[-1] if lot.shares else None
    if last and last.audience is None and lot.key != MONEY:
        return Conflict("table.loot.too_late", what=lot.label, name=last.name)
    return Conflict("table.loot.none_left", what=lot.label)


def _lay(play: Play, ware: Ware, quantity: int, source: str = "") -> Text:
    lots = laid_out(play)
    if not source and (same := next((lot for lot in lots if lot.key == ware.key), None)):
        play.change(same, lambda now: now.edited(left=now.left + quantity))
        return counted(ware.key, same.label, quantity)
    if len(lots) >= MOST_LOTS:
        raise BadInput("table.loot.too_many", limit=MOST_LOTS)
    scene = open_scene_id(play)
    play.add(Lot(key=ware.key, label=ware.name, about=ware.about, left=quantity, scene=scene, source=source))
    return counted(ware.key, ware.name, quantity)


def _keep(play: Play, ware: Ware, quantity: int, scene: str) -> Text:
    kept = kept_in(play, scene)
    if same := next((lot for lot in kept if lot.key == ware.key), None):
        play.change(same, lambda now: now.edited(quantity=now.quantity + quantity))
    elif len(kept) >= MOST_LOTS:
        raise BadInput("table.loot.too_many", limit=MOST_LOTS)
    else:
        play.add(KeptLot(scene=scene, key=ware.key, quantity=quantity))
    return counted(ware.key, ware.name, quantity)


class _LootAction(Action):
    in_menu = False


class LayOut(_LootAction):
    """Lay out an `item`, or a sum of `money`, for the players to take. With `scene`, keep it in that scene instead."""

    action = "lay_out"
    gm_only = True

    item: Line = ""
    quantity: Quantity = 1
    money: Sum | None = None
    scene: SceneName | None = None

    def run(self, play: Play) -> None:
        wares = [(_ware_named(play, self.item), self.quantity)] if self.item else []
        if self.money:
            coins = ware_of(play, game_of(play).loot, MONEY)
            if coins is None:
                raise BadInput("table.loot.no_money")
            wares.append((coins, self.money))
        if not wares:
            raise BadInput("table.loot.nothing")
        if self.scene:
            kept = tuple(_keep(play, ware, quantity, self.scene) for ware, quantity in wares)
            tell(play, Role.TITLE, "table.loot.kept", to=GM_ONLY, what=kept)
        else:
            tell(play, Role.TITLE, "table.loot.laid_out", what=tuple(_lay(play, *each) for each in wares))


class ShowLoot(_LootAction):
    """Lay out the loot that the open scene keeps or, with `kept`, one line of it."""

    action = "show_loot"
    gm_only = True

    kept: Annotated[str, Reference(KeptLot.kind)] | None = None

    def run(self, play: Play) -> None:
        rules = game_of(play).loot
        lots = (lot for lot in still_kept(play, open_scene_id(play)) if self.kept in (None, lot.id))
        laid = tuple(_lay(play, ware, lot.quantity, lot.id) for lot in lots if (ware := ware_of(play, rules, lot.key)))
        if not laid:
            raise Conflict("table.loot.nothing_kept")
        tell(play, Role.TITLE, "table.loot.laid_out", what=laid)


class TakeLoot(_LootAction):
    """Take from what is laid out: one item, or all the money, unless a `quantity` is given. The GM gives it so."""

    action = "take_loot"

    character: Actor
    lot: LotName
    quantity: Sum | None = None

    def run(self, play: Play) -> None:
        who, lot = play.get(Sheet, self.character), play.get(Lot, self.lot)
        if not lot.left:
            raise _none_left(lot)
        quantity = self.quantity or (lot.left if lot.key == MONEY else 1)
        if quantity > lot.left:
            raise Conflict("table.loot.only_so_many", what=counted(lot.key, lot.label, lot.left))
        if not who.listed:
            play.forbid(msg("table.loot.not_here", name=who.name))
        key = "table.loot.takes" if play.seat == who.owner else "table.loot.receives"
        tell_about(play, who, Role.TITLE, key, what=counted(lot.key, lot.label, quantity))
        _shift(play, lot, who, quantity)


class ShareLoot(_LootAction):
    """Split a sum equally between the party's characters. What does not divide stays."""

    action = "share_loot"

    lot: LotName

    def run(self, play: Play) -> None:
        lot, party = play.get(Lot, self.lot), _party(play)
        if not lot.left:
            raise _none_left(lot)
        each = lot.left // len(party) if party else 0
        if not each:
            raise Conflict("table.loot.too_little", what=counted(lot.key, lot.label, lot.left), count=len(party))
        names = tuple(who.name for who in party)
        tell(play, Role.TITLE, "table.loot.shared", what=counted(lot.key, lot.label, each), names=names)
        for who in party:
            _shift(play, lot, who, each)


def _party(play: Play) -> list[Sheet]:
    return [sheet for sheet in play.all(Sheet) if not (sheet.npc or sheet.offered or sheet.veiled)]


class ReturnLoot(_LootAction):
    """Put back what a character took: one item, or all their money, unless a `quantity` is given."""

    action = "return_loot"

    character: Actor
    lot: LotName
    quantity: Sum | None = None

    def run(self, play: Play) -> None:
        who, lot = play.get(Sheet, self.character), play.get(Lot, self.lot)
        held = lot.share_of(who.id)
        quantity = self.quantity or (held if lot.key == MONEY else 1)
        if not 0 < quantity <= held:
            raise Conflict("table.loot.no_longer_has", name=who.name)
        tell_about(play, who, Role.TITLE, "table.loot.returns", what=counted(lot.key, lot.label, quantity))
        _shift(play, lot, who, -quantity)


class GiveLoot(_LootAction):
    """Hand an item straight to a character. Only its player is told."""

    action = "give_item"
    gm_only = True

    item: Name
    character: Target
    quantity: Quantity = 1

    def run(self, play: Play) -> None:
        who, ware = play.get(Sheet, self.character), _ware_named(play, self.item)
        what = counted(ware.key, ware.name, self.quantity)
        tell(play, Role.TITLE, "table.loot.receives", to=(who.owner,), name=who.name, what=what)
        _hand_over(play, who, ware.key, ware.name, self.quantity)


class ClearLoot(_LootAction):
    """Put away what is laid out, or one `lot`; or take a `kept` line out of its scene. Nobody loses what they took."""

    action = "clear_loot"
    gm_only = True

    lot: LotName | None = None
    kept: Annotated[str, Reference(KeptLot.kind)] | None = None

    def run(self, play: Play) -> None:
        if self.kept:
            play.remove(play.get(KeptLot, self.kept))
            tell(play, Role.TITLE, "table.loot.no_longer_kept", to=GM_ONLY)
            return
        lots = [lot for lot in laid_out(play) if self.lot in (None, lot.id)]
        if not lots:
            raise BadInput("table.error.nothing_changed")
        for lot in lots:
            play.remove(lot)
        tell(play, Role.TITLE, "table.loot.put_away", what=tuple(lot.label for lot in lots))


LOOT_ACTIONS = (LayOut, ShowLoot, TakeLoot, ShareLoot, ReturnLoot, GiveLoot, ClearLoot)
