"""Keeping a fight in step when someone leaves it, or when the GM edits or removes what it rests on."""

from tablee.engine.documents import Document
from tablee.engine.narration import tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.order import Fight, Fighter, Runner, fight_of, sheets_of, up_next
from tablee.games.scholar.rules.travel.vehicles import Vehicle, keep_on_track


def give_turn(play: Play) -> bool:
    """To the next in this tour, unless someone has it. False once all have played."""
    fight = play.get(Fight, "fight")
    if fight.current:
        return True
    following = up_next(fight, sheets_of(play))
    if following is None:
        return False

    def playing(now: Fight) -> Fight:
        fighters = (each.edited(beaten=False) if each.character == following.id else each for each in now.fighters)
        return now.edited(current=following.id, fighters=tuple(fighters))

    play.change(fight, playing)
    tell_about(play, following, Role.CHANGE, "scholar.turn.of")
    return True


def defeated(fight: Fight, fighter: Fighter, sheet: Character) -> bool:
    """From "Expérience au monstre": a foe brought down in this fight, and not yet counted."""
    return fighter.foe and not sheet.up and not fighter.beaten and sheet.id not in fight.counted


def without(fight: Fight, sheet: Character) -> Fight:
    fighter, playing = fight.fighter(sheet.id), fight.current == sheet.id
    won = fighter is not None and defeated(fight, fighter, sheet)
    runners = (
        runner.edited(passengers=tuple(id for id in runner.passengers if id != sheet.id))
        for runner in fight.runners
        if runner.character != sheet.id
    )
    return fight.edited(
        fighters=tuple(each for each in fight.fighters if each != fighter),
        runners=tuple(runners),
        fallen=(*fight.fallen, sheet.power) if won else fight.fallen,
        counted=(*fight.counted, sheet.id) if won else fight.counted,
        done=(*fight.done, sheet.id) if playing and not sheet.stance.fresh else fight.done,
        current="" if playing else fight.current,
    )


def take_out(play: Play, sheet: Character) -> None:
    """For a sheet that has left the table. A new tour may need dice, so the GM starts that."""
    if fight := fight_of(play, sheet):
        play.change(fight, lambda now: without(now, sheet))
        if fight.current == sheet.id:
            give_turn(play)


def _forget_bearings(play: Play, before: Fight, after: Fight) -> None:
    """The GM's new figure for the whole fight replaces what each remembered of it."""
    changed = {name: None for name in ("distance", "cover") if getattr(before, name) != getattr(after, name)}
    for sheet in (sheet for sheet in play.all(Character) if changed and sheet.stance.bearings):
        play.change(
            sheet, lambda now: now.posed(bearings=tuple(each.edited(**changed) for each in now.stance.bearings))
        )


def _drop_magazines(play: Play, before: Character, after: Character) -> None:
    """Or the next weapon of that name would come empty or jammed."""
    gone = {each.id for each in before.weapons} - {each.id for each in after.weapons}
    kept = tuple(each for each in after.magazines if each.weapon not in gone)
    if kept != after.magazines:
        play.change(after, lambda now: now.edited(magazines=kept))


def _dismount(play: Play, fight: Fight, vehicle: str) -> None:
    sheets = sheets_of(play)
    runners: list[Runner] = []
    for runner in fight.runners:
        if runner.vehicle != vehicle:
            runners.append(runner)
            continue
        aboard = (sheets[id] for id in (runner.character, *runner.passengers) if id in sheets)
        on_foot = runner.halted().edited(vehicle=None, passengers=())
        for sheet in aboard:
            runners.append(on_foot.edited(character=sheet.id, base=sheet.base_move))
            tell_about(play, sheet, Role.CHANGE, "scholar.chase.on_foot")
    play.change(fight, lambda now: now.edited(runners=tuple(runners)))


def follow(play: Play, before: Document, after: Document | None) -> None:
    if isinstance(before, Character):
        if isinstance(after, Character):
            _drop_magazines(play, before, after)
        else:
            take_out(play, before)
    elif isinstance(before, Fight) and isinstance(after, Fight):
        _forget_bearings(play, before, after)
    elif isinstance(after, Vehicle):
        keep_on_track(play, after)
    elif after is None:
        fight = fight_of(play)
        if fight and any(each.vehicle == before.id for each in fight.runners):
            _dismount(play, fight, before.id)
