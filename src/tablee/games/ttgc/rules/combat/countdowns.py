"""What runs out as rounds pass."""

from tablee.engine.narration import confide, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Omen, Opening
from tablee.games.ttgc.rules.combat.fight import Fight, sheets_in
from tablee.games.ttgc.rules.combat.surges import LAST_TOUR, leave_surge
from tablee.games.ttgc.rules.sheet_changes import tally, update

FOR_GOOD = 10_000


def _settled(openings: tuple[Opening, ...]) -> tuple[Opening, ...]:
    return tuple(each.edited(fresh=False) for each in openings)


def _aged(sheet: Character, rounds: int) -> Character:
    backlash, casting, routine = sheet.backlash, sheet.casting, sheet.routine
    running = backlash or casting or sheet.surge_cooldown or sheet.cooldowns or sheet.openings
    if not (running or routine.focusing or routine.focused or any(bonus.rounds is not None for bonus in sheet.bonuses)):
        return sheet
    bonuses = (bonus for bonus in sheet.bonuses if bonus.rounds is None or bonus.rounds > rounds)
    recovered = backlash is not None and backlash.rounds <= rounds
    casts_on = rounds == 1 and not sheet.unconscious
    return sheet.edited(
        backlash=backlash.edited(rounds=backlash.rounds - rounds) if backlash and not recovered else None,
        omens=tuple(omen for omen in sheet.omens if not (recovered and omen is Omen.BANE)),
        surge_cooldown=max(0, sheet.surge_cooldown - rounds),
        casting=casting.edited(rounds=max(0, casting.rounds - 1)) if casting and casts_on else None,
        cooldowns=tuple(each.edited(rounds=each.rounds - rounds) for each in sheet.cooldowns if each.rounds > rounds),
        bonuses=tuple(bonus.edited(rounds=bonus.rounds and bonus.rounds - rounds) for bonus in bonuses),
        routine=routine.edited(focusing=False, focused=routine.focusing and rounds == 1),
        openings=_settled(tuple(each for each in sheet.openings if each.fresh and rounds == 1)),
    )


def pass_rounds(play: Play, sheet: Character, rounds: int) -> None:
    """`FOR_GOOD` also drops what waited on the next action of a scene that is now over."""
    before, after = play.change(sheet, lambda now: _aged(now, rounds))
    if rounds == FOR_GOOD:
        update(play, sheet, omens=(), tempted_luck=False, hexes=(), provoked_by="")
    if before.backlash and not after.backlash:
        tell_about(play, after, Role.CHANGE, "ttgc.backlash.over")
    if before.casting and not after.casting:
        confide(play, after, Role.CHANGE, "ttgc.skill.abandoned", skill=before.casting.name)
    elif before.casting and before.casting.rounds == 1:
        confide(play, after, Role.CHANGE, "ttgc.skill.ready", skill=before.casting.name)
    for cause in dict.fromkeys(each.cause for each in before.openings if not (each.fresh and after.openings)):
        tell_about(play, after, Role.CHANGE, "ttgc.opening_lapses", cause=cause.label)
    for opening in after.openings:
        tell_about(play, after, Role.CHANGE, "ttgc.opening", cause=opening.cause.label)
    for name in dict.fromkeys(bonus.name for bonus in before.bonuses if bonus.rounds and bonus.rounds <= rounds):
        confide(play, after, Role.CHANGE, "ttgc.effect_over", effect=name)


def wear_off(play: Play, sheet: Character, rounds: int) -> None:
    """The potion de revigoration, which also has a length in minutes."""
    if sheet.routine.invigorated:

        def edit(now: Character) -> Character:
            return now.edited(routine=now.routine.edited(invigorated=max(0, now.routine.invigorated - rounds)))

        if not play.change(sheet, edit)[1].routine.invigorated:
            confide(play, sheet, Role.CHANGE, "ttgc.fatigue.returns")


def end_turn(play: Play, fight: Fight) -> None:
    """Within a round: a riposte has now been open for a whole turn when the round ends."""
    for sheet in sheets_in(play, fight):
        if any(each.fresh for each in sheet.openings):
            update(play, sheet, openings=_settled(sheet.openings))


def end_round(play: Play, hero: Hero) -> bool:
    """It needs no die. Gives whether a désavantage is now due."""
    sheet = hero.sheet
    pass_rounds(play, sheet, 1)
    wear_off(play, sheet, 1)
    if not (hero.stance and sheet.surge):
        return False
    if sheet.surge.tour >= LAST_TOUR:
        return leave_surge(play, hero, in_full=True)
    update(play, sheet, surge=sheet.surge.edited(tour=sheet.surge.tour + 1))
    tell_about(play, sheet, Role.CHANGE, "ttgc.surge.tour", posture=hero.posture_label, tour=sheet.surge.tour + 1)
    return False


def end_last_round(play: Play, sheet: Character, *, played: bool) -> None:
    """The fight is over. A round in which nobody played takes nothing off what lasts beyond it."""
    update(play, sheet, casting=None, cooldowns=(), openings=(), provoked_by="", had_hunch=False)
    for cause in dict.fromkeys(each.cause for each in sheet.openings):
        tell_about(play, sheet, Role.CHANGE, "ttgc.opening_lapses", cause=cause.label)
    if sheet.casting:
        confide(play, sheet, Role.CHANGE, "ttgc.skill.abandoned", skill=sheet.casting.name)
    if played:
        pass_rounds(play, sheet, 1)
        wear_off(play, sheet, 1)
    tally(play, sheet, focusing=False, focused=False)
