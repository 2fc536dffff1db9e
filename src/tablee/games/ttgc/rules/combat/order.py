"""The order of a round ("Règle de répartition de tour")."""

from collections.abc import Sequence
from itertools import groupby

from tablee.engine.documents import GM, GM_ONLY
from tablee.engine.narration import confide, tell, tell_about
from tablee.engine.notes import Note, Role, shown
from tablee.engine.play import Option, Play, Question
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.character.table_content import Point
from tablee.games.ttgc.rules.combat.fight import EVERYONE, Fight, Slot, Ties, fight_for, heroes_in
from tablee.games.ttgc.rules.prompts import throw
from tablee.games.ttgc.rules.settings import Addon
from tablee.locales import msg


def _slot(hero: Hero, number: int, gap: int = 0) -> Slot:
    id = hero.sheet.id
    if not hero.on(Addon.TURN_ORDER):
        return Slot(character=id, number=number)
    return Slot(character=id, number=number, position=hero.score(Stat.AGILITE) - gap * number, group=f"{id}-{number}")


def slots_of(play: Play, hero: Hero) -> list[Slot]:
    """The first action at Agilité, the nth extra one (4 + d6) × n lower, with one d6 for all."""
    if not hero.on(Addon.TURN_ORDER):
        return [_slot(hero, number) for number in range(hero.actions)]
    gap = 4 + throw(play, hero.sheet, msg("ttgc.order.gap"), 6)[0] if hero.actions > 1 else 0
    slots = [_slot(hero, number, gap) for number in range(hero.actions)]
    confide(play, hero.sheet, Role.DETAIL, "ttgc.order.positions", positions=tuple(slot.position for slot in slots))
    return slots


def precedence(slot: Slot, hero: Hero) -> tuple[int, int, bool]:
    """Frappe éclair comes first and Sépulcrale's contre-coup last. An unseen foe ties with nobody."""
    band = -1 if hero.stance is Point.LIGHT and slot.number == 0 else int(hero.reeling(Point.DARK))
    return band, -slot.position, hero.sheet.veiled


def _together(slots: Sequence[Slot]) -> list[Slot]:
    return [slot.edited(group=slots[0].group) for slot in slots]


def _chosen(play: Play, tied: list[Slot], heroes: dict[str, Hero]) -> list[Slot]:
    left, order = list(tied), []
    while left:
        options = tuple(Option(s.character, msg("ttgc.plain", text=heroes[s.character].sheet.name), s) for s in left)
        order.append(play.ask(GM, Question(msg("ttgc.ask.who_first"), options, left[0])))
        left.remove(order[-1])
    return order


def _untied(play: Play, tied: list[Slot], heroes: dict[str, Hero], ties: Ties) -> list[Slot]:
    sheets = [heroes[slot.character].sheet for slot in tied]
    if len(tied) == 1 or sheets[0].veiled:
        return tied
    one_side = len({sheet.npc for sheet in sheets}) == 1
    if ties is Ties.CHOICE and one_side:
        return _chosen(play, tied, heroes)
    # The GM's own creatures need no die between them: their side's choice is the order of the list.
    if one_side and sheets[0].npc:
        return tied
    if ties is Ties.SIMULTANEOUS:
        return _together(tied)
    faces = {}
    for slot, sheet in zip(tied, sheets, strict=True):
        why = msg("ttgc.order.tie")
        (faces[slot],) = play.roll(why, 20, by=sheet.owner)
        play.say(Note(msg("ttgc.thrown", name=sheet.name, why=why, faces=faces[slot]), dice=shown(20, [faces[slot]])))
    equals = groupby(sorted(tied, key=faces.__getitem__), faces.__getitem__)
    return [slot for _, group in equals for slot in _together(list(group))]


def order_round(play: Play, fight: Fight, heroes: dict[str, Hero]) -> tuple[Slot, ...]:
    present = [heroes[each.character] for each in fight.among(hero.sheet for hero in heroes.values()).fighters]
    slots = [slot for hero in present for slot in slots_of(play, hero)]
    if not (present and present[0].on(Addon.TURN_ORDER)):
        for hero in present:
            if hero.stance is Point.LIGHT:
                tell_about(play, hero.sheet, Role.CHANGE, "ttgc.order.first")
            elif hero.reeling(Point.DARK):
                tell_about(play, hero.sheet, Role.CHANGE, "ttgc.order.last")
        return tuple(slots)

    def key(slot: Slot) -> tuple[int, int, bool]:
        return precedence(slot, heroes[slot.character])

    ordered: list[Slot] = []
    for _, equals in groupby(sorted(slots, key=key), key):
        tied = list(equals)
        fallen = [slot for slot in tied if heroes[slot.character].sheet.unconscious]
        standing = [slot for slot in tied if slot not in fallen]
        ordered += (_untied(play, standing, heroes, fight.ties) if standing else []) + fallen
    sheets = [heroes[slot.character].sheet for slot in ordered]
    names = tuple(sheet.name for sheet in sheets if not (sheet.veiled or sheet.unconscious))
    tell(play, Role.CHANGE, "ttgc.order.told", names=names)
    if hidden := tuple(sheet.name for sheet in sheets if sheet.veiled):
        tell(play, Role.CHANGE, "ttgc.order.hidden", names=hidden, to=GM_ONLY)
    return tuple(ordered)


def _inserted(fight: Fight, new: Sequence[Slot], heroes: dict[str, Hero], *, ahead: bool = False) -> tuple[Slot, ...]:
    """Mid-round, each slot takes its place among those still to come: after the turn under way, unless `ahead`."""
    slots = list(fight.slots)
    visible = fight.among(hero.sheet for hero in heroes.values() if not hero.sheet.veiled)
    under_way = () if ahead else visible.now
    start = max((index + 1 for index, slot in enumerate(slots) if slot.done or slot in under_way), default=0)
    for slot in new:
        mine = precedence(slot, heroes[slot.character])
        later = (
            index
            for index, other in enumerate(slots)
            if index >= start and other.character in heroes and precedence(other, heroes[other.character]) > mine
        )
        slots.insert(next(later, len(slots)), slot)
    return tuple(slots)


def _add_missing(play: Play, slots: Sequence[Slot]) -> None:
    heroes = heroes_in(play, play.get(Fight, "fight"))

    def edit(now: Fight) -> Fight:
        had = {(slot.character, slot.number) for slot in now.slots}
        missing = [slot for slot in slots if (slot.character, slot.number) not in had]
        return now.edited(slots=_inserted(now, missing, heroes))

    play.change(Fight(), edit)


def seat(play: Play, heroes: Sequence[Hero]) -> None:
    """Give them the actions that they lack in the round under way. First actions wait for no die."""
    _add_missing(play, [_slot(hero, 0) for hero in heroes])
    for hero in heroes:
        _add_missing(play, slots_of(play, hero))


def _turn_begun(fight: Fight) -> bool:
    played = {slot.character for slot in fight.slots if slot.done}
    # Squares are counted by the round, so those of an earlier turn say nothing of this one.
    stirred = (each for each in fight.fighters if each.declared or (each.walked and each.character not in played))
    return any(slot.spent for slot in fight.now) or any(fight.playing(each.character) for each in stirred)


def strike_first(play: Play, hero: Hero) -> None:
    """Frappe éclair in the round under way: a first action still to come is played now, or after a turn begun."""
    id, fight = hero.sheet.id, fight_for(play, hero.sheet)
    if fight is None:
        return
    first = [slot for slot in fight.slots if (slot.character, slot.number) == (id, 0) and not (slot.done or slot.spent)]
    begun = _turn_begun(fight)
    if not first or (begun and first[0] in fight.now):
        return
    tell_about(play, hero.sheet, Role.CHANGE, "ttgc.order.next" if begun else "ttgc.order.first")
    if first[0].group == EVERYONE:
        return
    heroes = heroes_in(play, play.get(Fight, "fight"))

    def edit(now: Fight) -> Fight:
        rest = now.edited(slots=tuple(slot for slot in now.slots if slot not in first))
        return now.edited(slots=_inserted(rest, [first[0].edited(group=f"{id}-first")], heroes, ahead=not begun))

    play.change(fight, edit)
