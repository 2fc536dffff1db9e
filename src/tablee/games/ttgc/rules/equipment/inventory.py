"""Bags and money ("Règle de gestion d'inventaire")."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Target
from tablee.engine.documents import GM
from tablee.engine.model import Line, Name
from tablee.engine.narration import confide, tell, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Option, Play, Question
from tablee.errors import BadInput, NotFound
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, heroes_of, money_slots
from tablee.games.ttgc.rules.character.sheet import MOST_MONEY, Character
from tablee.games.ttgc.rules.character.states import Container, Count, Gear, Item
from tablee.games.ttgc.rules.character.stats import Score
from tablee.games.ttgc.rules.combat.harm import Targets
from tablee.games.ttgc.rules.deeds import Deed
from tablee.games.ttgc.rules.endurance.fitness import Effort, require_fit
from tablee.games.ttgc.rules.row_ids import is_short_key
from tablee.games.ttgc.rules.settings import Addon, require
from tablee.games.ttgc.rules.sheet_changes import tell_change
from tablee.games.ttgc.rules.unseen import known_as
from tablee.locales import LANGUAGES, Message, Text, msg, translate
from tablee.names import matching, name_key

MOST_ITEMS, MOST_CONTAINERS = 200, 20

Coins = Annotated[int, Field(ge=1, le=MOST_MONEY)]


def held_in(sheet: Character, container: str) -> int:
    return sum(item.weight for item in sheet.items if item.container == container)


def _excesses(hero: Hero) -> Iterator[tuple[str, int, Message]]:
    """Each hard limit, by how much it is passed, and the words for it."""
    sheet = hero.sheet
    if not hero.on(Addon.INVENTORY):
        return
    two_handers = sum(item.count for item in sheet.items if item.gear is Gear.TWO_HANDED)
    yield "hands", two_handers - 1, msg("ttgc.refused.two_handers", name=sheet.name)
    if sheet.purse is not None:
        yield (
            "purse",
            money_slots(sheet.money) - sheet.purse,
            msg("ttgc.refused.purse", name=sheet.name, room=sheet.purse),
        )
    for each in sheet.containers:
        yield (
            f"in {each.name}",
            held_in(sheet, each.name) - each.room,
            msg("ttgc.refused.full", what=each.name, room=each.room),
        )
    if hero.rules.v3:
        yield "load", hero.load - hero.capacity, msg("ttgc.refused.too_heavy", name=sheet.name, room=hero.capacity)


def repack(play: Play, hero: Hero, **changes: object) -> Hero:
    """Change what is carried, unless that worsens the breach of a hard limit."""
    after = replace(hero, sheet=hero.sheet.edited(**changes))
    if len(after.sheet.items) > MOST_ITEMS or len(after.sheet.containers) > MOST_CONTAINERS:
        raise BadInput("ttgc.refused.too_many", limit=MOST_ITEMS if "items" in changes else MOST_CONTAINERS)
    before = {limit: excess for limit, excess, _ in _excesses(hero)}
    for limit, excess, reason in _excesses(after):
        if excess > max(0, before.get(limit, 0)):
            play.forbid(reason)
    tell_change(play, *play.change(hero.sheet, lambda now: now.edited(**changes)), "money")
    if after.overload != hero.overload:
        key = "ttgc.bag.overloaded" if after.overload else "ttgc.bag.relieved"
        confide(play, after.sheet, Role.CHANGE, key, slots=after.overload, agility=-5 * after.overload)
    return after


def with_item(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    alike = next((each for each in items if each.edited(count=1) == item.edited(count=1)), None)
    if alike is None:
        return (*items, item)
    if alike.count + item.count > 10_000:
        raise BadInput("ttgc.refused.too_many", limit=10_000)
    return tuple(each.edited(count=each.count + item.count) if each == alike else each for each in items)


def without(items: tuple[Item, ...], item: Item, count: int) -> tuple[Item, ...]:
    if count > item.count:
        raise BadInput("ttgc.refused.not_that_many", item=item.name, count=item.count)
    left = (each for each in items if each != item or each.count > count)
    return tuple(each.edited(count=each.count - count) if each == item else each for each in left)


def item_facts(item: Item, *, weighed: bool) -> tuple[Text, ...]:
    facts: list[Text] = [msg("ttgc.screen.weight", count=item.weight)] if weighed else []
    if attack := item.attack:
        facts += filter(None, (*(each.label for each in (*attack.stats, *attack.elements)), attack.amount))
    if item.gear is not Gear.THING:
        facts.append(item.gear.label)
    if item.protection:
        facts.append(msg("ttgc.perk.reduction", value=item.protection))
    for gauge, amount in (("pv", item.restores_pv), ("pm", item.restores_pm)):
        if amount:
            facts.append(msg("ttgc.bag.restores", amount=amount, what=msg(f"ttgc.field.{gauge}")))
    if item.potion and item.name not in (translate(item.potion.label, language) for language in LANGUAGES):
        facts.append(item.potion.label)
    return tuple(facts)


def item_label(item: Item, among: Iterable[Item]) -> Message:
    """Its name and count, and what tells it from a namesake."""
    if any(each != item and name_key(each.name) == name_key(item.name) for each in among):
        facts = (*item_facts(item, weighed=True), *filter(None, [item.container]))
        return msg("ttgc.bag.described", item=item.name, count=item.count, facts=facts)
    return msg("ttgc.bag.item", item=item.name, count=item.count)


def pick_item(play: Play, character: str, typed: str, container: str) -> Item:
    """By its key or by its name. Between namesakes, whoever acts is asked."""
    sheet = play.get(Character, character)
    found = [item for item in sheet.items if item.key == typed] or matching(typed, sheet.items, lambda item: item.name)
    if not found:
        if is_short_key(typed):
            raise NotFound("table.error.gone")
        raise NotFound("ttgc.refused.no_item", name=sheet.name, item=typed)
    found = matching(container, found, lambda item: item.container) or found
    # Of the same thing in several places, any will do.
    different = {item.key: item for item in reversed(found)}
    if len(different) == 1:
        return found[0]
    options = tuple(Option(item.key, item_label(item, found), item) for item in reversed(different.values()))
    chosen = play.ask(play.seat, Question(msg("ttgc.ask.which_item", item=found[0].name), options, options[0].value))
    return pick_item(play, character, chosen.key, chosen.container)


def _container(sheet: Character, name: str) -> str:
    found = matching(name, sheet.containers, lambda each: each.name)
    if name and not found:
        raise NotFound("ttgc.refused.no_item", name=sheet.name, item=name)
    return found[0].name if found else ""


def _require_hands(play: Play, hero: Hero) -> None:
    """The GM may fill or empty anyone's bag, a fallen foe's too."""
    if play.seat != GM:
        require_fit(play, hero, Effort.BODY)


class TakeItem(Item, Deed):
    action = "ttgc.item"

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        if not hero.rules.bags:
            require(play, hero.rules, Addon.INVENTORY)
        elif not (self.drinkable or hero.rules.on(Addon.INVENTORY)):
            play.forbid(msg("ttgc.refused.potions_only"))
        _require_hands(play, hero)
        if (self.slots > 3) != (self.gear is Gear.TWO_HANDED):
            play.forbid(msg("ttgc.refused.weight"))
        if self.stack > 1 and self.slots > 1:
            play.forbid(msg("ttgc.refused.heavy_stack"))
        fields = {name: getattr(self, name) for name in Item.model_fields if name != "attack"}
        item = Item.model_validate(fields | {"container": _container(hero.sheet, self.container)})
        tell_about(play, hero.sheet, Role.TITLE, "ttgc.bag.takes", item=item.name, count=item.count)
        repack(play, hero, items=with_item(hero.sheet.items, item))


class GiveItem(Deed):
    """Hand an item to someone, `into` one of their containers. Given to oneself it is stowed; to nobody, dropped."""

    action = "ttgc.give"

    item: Name
    container: Line = ""
    count: Count = 1
    to: Target | None = None
    into: Line = ""

    def run(self, play: Play) -> None:
        item = pick_item(play, self.character, self.item, self.container)
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        _require_hands(play, hero)
        left = without(sheet.items, item, self.count)
        if self.to is None:
            tell_about(play, sheet, Role.TITLE, "ttgc.bag.drops", item=item.name, count=self.count)
            repack(play, hero, items=left)
            return
        other = hero_of(play, self.to)
        moved = item.edited(count=self.count, container=_container(other.sheet, self.into))
        if other.sheet.id == sheet.id:
            tell_about(play, sheet, Role.TITLE, "ttgc.bag.stows", item=item.name, count=self.count)
            repack(play, hero, items=with_item(left, moved))
            return
        tell_about(
            play, sheet, Role.TITLE, "ttgc.bag.gives", item=item.name, count=self.count, to=known_as(other.sheet)
        )
        hand_over(play, hero, other, item, moved)


def hand_over(play: Play, giver: Hero, taker: Hero, item: Item, moved: Item) -> None:
    repack(play, giver, items=without(giver.sheet.items, item, moved.count))
    repack(play, taker, items=with_item(taker.sheet.items, moved))


class SetContainer(Deed):
    """Add or resize a container. With no room it is removed, and what it held is carried loose."""

    action = "ttgc.container"

    name: Name
    room: Score

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        require(play, hero.rules, Addon.INVENTORY)
        _require_hands(play, hero)
        name = next((each.name for each in sheet.containers if name_key(each.name) == name_key(self.name)), self.name)
        kept = tuple(each for each in sheet.containers if each.name != name)
        tell_about(play, sheet, Role.TITLE, "ttgc.bag.container", what=name, room=self.room)
        if self.room:
            repack(play, hero, containers=(*kept, Container(name=name, room=self.room)))
            return
        loose: tuple[Item, ...] = ()
        for item in sheet.items:
            loose = with_item(loose, item.edited(container="") if item.container == name else item)
        repack(play, hero, containers=kept, items=loose)


def earn(play: Play, hero: Hero, coins: int) -> None:
    if hero.sheet.money + coins > MOST_MONEY:
        raise BadInput("ttgc.refused.too_rich", name=known_as(hero.sheet), limit=MOST_MONEY)
    repack(play, hero, money=max(0, hero.sheet.money + coins))


class Pay(Deed):
    action = "ttgc.pay"

    coins: Coins
    to: Target | None = None

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        require_fit(play, hero, Effort.BODY)
        if self.coins > hero.sheet.money:
            play.forbid(msg("ttgc.refused.money", name=hero.sheet.name, money=hero.sheet.money))
        if self.to:
            tell_about(
                play,
                hero.sheet,
                Role.TITLE,
                "ttgc.bag.pays_to",
                coins=self.coins,
                to=known_as(play.get(Character, self.to)),
            )
        else:
            tell_about(play, hero.sheet, Role.TITLE, "ttgc.bag.pays", coins=self.coins)
        earn(play, hero, -self.coins)
        if self.to:
            earn(play, hero_of(play, self.to), self.coins)


class SplitLoot(Action):
    """Share money equally between the `targets` or, left out, the party. The first ones get the odd coins."""

    action = "ttgc.loot"
    gm_only = True
    in_menu = False

    coins: Coins
    targets: Targets | None = None

    def run(self, play: Play) -> None:
        heroes = heroes_of(play).values()
        if self.targets is None:
            party = [hero for hero in heroes if not (hero.sheet.npc or hero.sheet.hidden)]
        else:
            party = [hero for hero in heroes if hero.sheet.id in self.targets]
        if not party:
            raise BadInput("ttgc.refused.no_target")
        tell(play, Role.TITLE, "ttgc.bag.loot", coins=self.coins)
        share, odd = divmod(self.coins, len(party))
        for index, hero in enumerate(party):
            earn(play, hero, share + (index < odd))
