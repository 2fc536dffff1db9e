"""Running a fight: its start, its turns and its end."""

from collections.abc import Iterable

from tablee.engine.actions import Action, Copies, Introducing, Rolling
from tablee.engine.documents import GM, GM_ONLY
from tablee.engine.maps.documents import Fog
from tablee.engine.maps.tokens import shown_maps
from tablee.engine.model import Line, Name
from tablee.engine.narration import confide, give_verdict, tell, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict, Forbidden
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, refreshed
from tablee.games.ttgc.rules.character.quick_foe import Figures
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Cause
from tablee.games.ttgc.rules.combat.board import clear_away, laid_out_for, line_up, step_off
from tablee.games.ttgc.rules.combat.countdowns import end_last_round, end_round, end_turn
from tablee.games.ttgc.rules.combat.fight import (
    EVERYONE,
    Fight,
    Fighter,
    Ties,
    edit_fighter,
    fight_of,
    heroes_in,
    release_others,
    sheets_in,
)
from tablee.games.ttgc.rules.combat.harm import Targets
from tablee.games.ttgc.rules.combat.order import order_round, seat
from tablee.games.ttgc.rules.combat.sealed import drop_sealed_attack, unseal
from tablee.games.ttgc.rules.combat.surges import leave_surge, roll_disadvantage
from tablee.games.ttgc.rules.combat.waiting import Combat, CombatDeed
from tablee.games.ttgc.rules.endurance.fatigue import tire
from tablee.games.ttgc.rules.settings import Addon, rules_of
from tablee.games.ttgc.rules.sheet_changes import update
from tablee.locales import msg

MOST_FIGHTERS = 60


def _running(play: Play) -> Fight:
    fight = fight_of(play)
    if fight is None:
        raise Conflict("ttgc.refused.no_fight")
    return fight


def _enlist(play: Play, sheet: Character) -> None:
    sheets = sheets_in(play, play.get(Fight, "fight"))

    def edit(now: Fight) -> Fight:
        if len(now.among(sheets).fighters) >= MOST_FIGHTERS:
            raise BadInput("ttgc.refused.too_many", limit=MOST_FIGHTERS)
        if any(each.character == sheet.id for each in now.fighters):
            back = (each.edited(left=False) if each.character == sheet.id else each for each in now.fighters)
            return now.edited(fighters=tuple(back))
        return now.edited(fighters=(*now.fighters, Fighter(character=sheet.id)))

    play.change(Fight(), edit)
    update(play, sheet, had_hunch=False, newborn=False)


def _place(play: Play, ids: Iterable[str]) -> None:
    if rules_of(play).on(Addon.GRID):
        line_up(play, ids)


def _enlisted(play: Play, fight: Fight) -> list[tuple[Fighter, Hero]]:
    heroes = heroes_in(play, fight)
    return [(each, heroes[each.character]) for each in fight.fighters if each.character in heroes]


def _tire_by_rounds(play: Play, fight: Fight, fighter: Fighter, hero: Hero) -> None:
    if fight.round % 5 == 0 and not fighter.left:
        tire(play, hero, msg("ttgc.fatigue.five_rounds"), 1)


def _open_round(play: Play, number: int) -> None:
    fight = play.get(Fight, "fight")
    slots = order_round(play, fight, heroes_in(play, fight))

    def edit(now: Fight) -> Fight:
        fighters = tuple(Fighter(character=each.character, left=each.left) for each in now.fighters)
        # Whoever joined while the dice were awaited keeps their turn.
        ordered = {slot.character for slot in slots}
        late = tuple(slot for slot in now.slots if slot.character not in ordered)
        return now.edited(slots=slots + late, fighters=fighters, ordering=False)

    play.change(fight, edit)
    give_verdict(play, msg("ttgc.round", round=number))


def join(play: Play, ids: Iterable[str]) -> None:
    """Someone who comes back in the same round gets only the actions not yet played."""
    newcomers = [hero_of(play, id) for id in ids if not play.get(Fight, "fight").fighter(id)]
    for hero in newcomers:
        _enlist(play, hero.sheet)
    _place(play, [hero.sheet.id for hero in newcomers])
    newcomers = [refreshed(play, hero) for hero in newcomers]
    for hero in newcomers:
        tell_about(play, hero.sheet, Role.TITLE, "ttgc.fight.joins")
    play.conclude(None)
    seat(play, newcomers)


class StartFight(Combat, Rolling):
    """Start a fight between these characters, or all of them; during one, they join it."""

    action = "ttgc.fight"
    gm_only = True
    in_menu = False

    targets: Targets = ()
    ties: Ties = Ties.D20

    def holds_up(self, character: str) -> bool:
        return character in self.targets or not self.targets

    def run(self, play: Play) -> None:
        everyone = play.all(Character)
        sheets = [sheet for sheet in everyone if sheet.id in self.targets or not (self.targets or sheet.unconscious)]
        if fight_of(play):
            join(play, (sheet.id for sheet in sheets))
            return
        if not sheets:
            raise BadInput("ttgc.refused.no_target")
        tell(play, Role.TITLE, "ttgc.fight.starts")
        play.add(Fight(ties=self.ties, ordering=True))
        for sheet in sheets:
            _enlist(play, sheet)
            # Actions are not counted outside a fight, so an extra one won there has been had.
            update(play, sheet, openings=tuple(each for each in sheet.openings if each.cause is not Cause.LUCK))
        play.conclude(None)
        _place(play, [sheet.id for sheet in sheets])
        _open_round(play, 1)


class AddFoes(Figures, Combat, Rolling, Introducing):
    """Foes in one line. On stage, they join the fight under way."""

    action = "ttgc.foes"
    gm_only = True
    in_menu = False

    name: Name
    copies: Copies = 1
    hidden: bool = False

    def run(self, play: Play) -> None:
        model = self.sheet(self.name).edited(hidden=self.hidden)
        entered = [who.id for who in self.introduce(play, model, self.copies) if who.listed]
        if entered and fight_of(play):
            join(play, entered)


class LeaveFight(CombatDeed):
    """Their clocks keep running, and the fight's end still counts for them."""

    action = "ttgc.leave"
    gm_only = True

    def run(self, play: Play) -> None:
        sheet = play.get(Character, self.character)
        if not _running(play).fighter(sheet.id):
            raise Conflict("ttgc.refused.not_fighting", name=sheet.name)
        edit_fighter(play, sheet.id, lambda now: now.unsealed().edited(left=True))

        def edit(now: Fight) -> Fight:
            kept = (slot for slot in now.slots if slot.character != sheet.id or slot.done or slot.spent)
            return now.edited(slots=tuple(s.edited(done=True) if s.character == sheet.id else s for s in kept))

        play.change(Fight(), edit)
        release_others(play, sheet.id)
        step_off(play, _running(play), sheet.id)
        tell_about(play, sheet, Role.TITLE, "ttgc.fight.leaves")


class NextTurn(Combat, Rolling):
    """End the named turn. The last one of a round runs every clock, and orders the next round."""

    action = "ttgc.next"
    in_menu = False

    turn: Line

    def holds_up(self, character: str) -> bool:
        return True

    def awaits(self, other: Action) -> bool:
        return isinstance(other, Combat)

    def caught(self, play: Play) -> tuple[str, ...]:
        return tuple(fighter.character for fighter in _running(play).fighters)

    def on_close(self, play: Play) -> None:
        drop_sealed_attack(play)

    def run(self, play: Play) -> None:
        fight = _running(play)
        sheets = sheets_in(play, fight)
        seen = fight.as_known_to(play.seat, sheets)
        if self.turn != seen.turn:
            raise Conflict("ttgc.refused.turn_over")
        playing = [sheet for sheet in sheets if seen.playing(sheet.id)]
        if play.seat != GM and (len(playing) != 1 or playing[0].owner != play.seat or seen.now[0].group == EVERYONE):
            raise Forbidden("ttgc.refused.not_your_turn")
        play.conclude(None)
        if fight.ordering:
            # The question that would have ordered this round was closed.
            tell(play, Role.TITLE, "ttgc.addon.turn_order")
            _open_round(play, fight.round)
            return
        unseen = bool(playing) and all(sheet.veiled for sheet in playing)
        if len(playing) == 1:
            tell_about(play, playing[0], Role.TITLE, "ttgc.fight.turn_ends")
        else:
            tell(play, Role.TITLE, "ttgc.fight.all_end", to=GM_ONLY if unseen else None)
        unseal(play, seen)
        fight = self._close(play, seen)
        # Under fog the GM always ends the round, or its waiting would tell that someone unseen has yet to play.
        foggy = play.seat != GM and any(map.fog is not Fog.OFF for map in shown_maps(play))
        if foggy or fight.among(sheets_in(play, fight)).now:
            end_turn(play, fight)
            return
        if unseen:
            tell(play, Role.TITLE, "ttgc.fight.all_end")
        self._new_round(play, fight)

    @staticmethod
    def _close(play: Play, seen: Fight) -> Fight:
        fallen = {sheet.id for sheet in sheets_in(play, seen) if sheet.unconscious}
        ended = {(slot.character, slot.number) for slot in seen.now}

        def edit(now: Fight) -> Fight:
            over = [index for index, slot in enumerate(now.slots) if (slot.character, slot.number) in ended]
            last = max(over, default=-1)
            slots = (
                slot.edited(done=True) if index in over or (slot.character in fallen and index < last) else slot
                for index, slot in enumerate(now.slots)
            )
            fighters = (each.edited(moved=False) if each.moved else each for each in now.fighters)
            return now.edited(slots=tuple(slots), fighters=tuple(fighters))

        return play.change(seen, edit)[1]

    @staticmethod
    def _new_round(play: Play, fight: Fight) -> None:
        """Every clock runs before any die, so that closing a die's question stops none of them."""
        play.change(fight, lambda now: now.edited(round=fight.round + 1, slots=(), ordering=True))
        reeling = []
        for fighter, hero in _enlisted(play, fight):
            if end_round(play, hero):
                reeling.append(hero.sheet)
            _tire_by_rounds(play, fight, fighter, hero)
        for sheet in reeling:
            roll_disadvantage(play, sheet)
        _open_round(play, fight.round + 1)


class EndFight(Combat, Rolling):
    """With `clear_fallen`, the unconscious foes also leave the table."""

    action = "ttgc.end_fight"
    gm_only = True
    in_menu = False

    clear_fallen: bool = False

    def awaits(self, other: Action) -> bool:
        return isinstance(other, Combat)

    def run(self, play: Play) -> None:
        fight = _running(play)
        seen = fight.among(sheets_in(play, fight))
        if any(each.declared and seen.playing(each.character) for each in seen.fighters):
            play.forbid(msg("ttgc.refused.sealed"))
        play.conclude(None)
        play.remove(fight)
        clear_away(play, laid_out_for(play, fight))
        tell(play, Role.TITLE, "ttgc.fight.ends")
        reeling = []
        for fighter, hero in _enlisted(play, fight):
            end_last_round(play, hero.sheet, played=fight.round_begun)
            if leave_surge(play, hero, in_full=True):
                reeling.append(hero.sheet.id)
            if fight.round_begun:
                _tire_by_rounds(play, fight, fighter, hero)
            tire(play, hero, msg("ttgc.fight.ends"), 1)
            self._after(play, play.get(Character, fighter.character))
        for sheet in sheets_in(play, fight):
            if sheet.id in reeling:
                roll_disadvantage(play, sheet)
        give_verdict(play, msg("ttgc.fight.lasted", count=fight.round))

    def _after(self, play: Play, sheet: Character) -> None:
        if self.clear_fallen and sheet.npc and sheet.down:
            play.remove(sheet)
            tell(play, Role.CHANGE, "table.removed", name=sheet.name, to=sheet.witnesses)
        elif sheet.backlash:
            confide(play, sheet, Role.REMINDER, "ttgc.reminder.backlash")
