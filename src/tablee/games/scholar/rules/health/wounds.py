"""What a wound does: malus, unconsciousness, death and Destin ("Les dégâts", "Les points de Destin")."""

from collections.abc import Iterable
from dataclasses import replace

from tablee.engine.actions import Outcome
from tablee.engine.narration import confide, give_verdict, spotlight, tell_about
from tablee.engine.notes import Role, Spot, Tone, change_note
from tablee.engine.play import Option, Play, Question, Topic
from tablee.games.scholar.rules.catalogue import Location
from tablee.games.scholar.rules.character.conditions import Effect, Severity, Vitality, Wound, wound_malus
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.damage import Blow, Body, place_hit
from tablee.games.scholar.rules.rolls.checks import spend_willpower
from tablee.games.scholar.rules.units import HOUR
from tablee.locales import Message, msg

STAY_CONSCIOUS = Topic("scholar.topic.stay_conscious")
HARMLESS = Outcome("none", msg("scholar.attack.harmless"), 1, success=True)


def wound_label(wound: Wound) -> Message:
    return msg("scholar.wound.at", wound=msg(f"scholar.wound.{wound.severity}"), location=wound.location.told.label)


def outcome_of(wound: Wound | None) -> Outcome:
    if wound is None:
        return HARMLESS
    return Outcome(wound.severity.value, msg(f"scholar.wound.{wound.severity}"), 2 + wound.severity.degree, True)


def dazing(wound: Wound) -> tuple[Wound, ...]:
    """A stunning blow turns anything past a light wound into several of them."""
    if wound.severity.degree <= Severity.LIGHT.degree:
        return (wound,)
    return (wound.edited(severity=Severity.LIGHT),) * wound.severity.degree


def deadly_malus(character: Character) -> int:
    """The total from wounds that kills."""
    return character.toughness + 3 + character.gifted("increvable")


def fatal(character: Character, wounds: Iterable[Wound]) -> bool:
    added = tuple(wounds)
    mortal = any(wound.severity is Severity.MORTAL for wound in added)
    return mortal or wound_malus(character.wounds + added) >= deadly_malus(character)


def wounded(character: Character, *wounds: Wound) -> Character:
    """Destin takes the place of a killing wound, which is then not recorded, and ends the fire or drowning."""
    if character.vitality is Vitality.DEAD:
        return character
    if not fatal(character, wounds):
        return character.edited(wounds=character.wounds + wounds)
    if character.destiny:
        saved = character.without("burning", "suffocating")
        return saved.edited(destiny=character.destiny - 1, vitality=Vitality.UNCONSCIOUS)
    return character.edited(wounds=character.wounds + wounds, vitality=Vitality.DEAD)


def saved_by_destiny(play: Play, character: Character) -> None:
    what = msg("scholar.destiny_of", name=character.name)
    play.say(change_note(what, character.destiny + 1, character.destiny, character.audience))
    # The least that the die can give, in case its question is closed.
    play.change(character, lambda now: now.affected(Effect(source="senseless", left=HOUR)))
    (hours,) = play.roll(msg("scholar.die.hours"), 6, by=character.owner)
    play.change(character, lambda now: now.affected(Effect(source="senseless", left=hours * HOUR)))
    spotlight(play, Spot.FATAL, msg("scholar.wound.saved", name=character.name, hours=hours), to=character.witnesses)


def suffer(play: Play, target: Character, *wounds: Wound) -> bool:
    """Record one blow's wounds. False once death or Destin has made further hits pointless."""
    before, after = play.change(target, lambda now: wounded(now, *wounds))
    if after.destiny < before.destiny:
        saved_by_destiny(play, after)
        return False
    if after.vitality is Vitality.DEAD:
        spotlight(play, Spot.FATAL, msg("scholar.wound.dies", name=after.name), to=after.witnesses)
        return False
    if after.malus != before.malus:
        play.say(change_note(msg("scholar.malus_of", name=after.name), -before.malus, -after.malus, after.audience))
    return True


def faint(play: Play, character: Character) -> None:
    # Another blow may have killed meanwhile.
    play.change(character, lambda now: now.edited(vitality=Vitality.UNCONSCIOUS) if now.up else now)
    spotlight(play, Spot.FATAL, msg("scholar.wound.faints", name=character.name), to=character.witnesses)


def reel(play: Play, character: Character, *, may_pay: bool = True) -> None:
    """Past Constitution, it takes a point de Volonté each tour to stay up."""
    character = play.get(Character, character.id)
    if not character.up or character.strain <= character.toughness or (may_pay and character.stance.braced):
        return
    confide(
        play, character, Role.DETAIL, "scholar.wound.too_much", malus=character.strain, constitution=character.toughness
    )
    options = [Option("faint", msg("scholar.wound.faint"), value=False)]
    if character.willpower and may_pay:
        options.append(Option("stay", msg("scholar.wound.stay"), value=True))
    prompt = msg("scholar.wound.prompt", name=character.name)
    if play.ask(character.owner, Question(prompt, tuple(options), False, STAY_CONSCIOUS, always=True)):
        spend_willpower(play, character)
        play.change(character, lambda now: now.posed(braced=True))
    else:
        faint(play, character)


def revived(character: Character) -> Character:
    """One who fainted from their wounds wakes once these allow it."""
    kept_down = character.under("senseless") or character.under("fainted") or character.strain > character.toughness
    return (
        character.edited(vitality=Vitality.CONSCIOUS)
        if character.vitality is Vitality.UNCONSCIOUS and not kept_down
        else character
    )


def reassess(play: Play, was: Character) -> None:
    """After healing, or a change of form. Wounds already borne kill only at the moment that Constitution falls."""
    before, after = play.change(was, revived)
    if after.up and not before.up:
        tell_about(play, after, Role.CHANGE, "scholar.wound.wakes")
    if after.vitality is not Vitality.DEAD and after.toughness < was.toughness and fatal(after, ()):
        suffer(play, after)
    reel(play, after)


def announce_wound(play: Play, wound: Wound | None, *, critical: bool = False, ours: bool = False) -> None:
    """`ours` if it is a player's character who takes it."""
    verdict = wound_label(wound) if wound else HARMLESS.label
    if critical:
        give_verdict(play, msg("scholar.attack.critical", result=verdict), Tone.GREAT)
    else:
        give_verdict(play, verdict, (Tone.BAD if ours else Tone.GOOD) if wound else Tone.NEUTRAL)


def pummel(
    play: Play, target: Character, blow: Blow, *, hits: int = 1, steps: int = 0, armoured: bool = True
) -> tuple[list[Wound], list[Location]]:
    """Roll each hit in turn, and only then ask whether the target stays up. Gives the wounds, and where each hit."""
    body, blow = Body.of(target, armoured=armoured), replace(blow, repeated=blow.repeated or hits > 1)
    wounds: list[Wound] = []
    struck: list[Location] = []
    for _ in range(hits):
        wound, location = play.stage(place_hit, blow, body, steps)
        struck.append(location)
        if wound:
            taken = dazing(wound) if blow.stuns else (wound,)
            wounds += taken
            said = msg("scholar.wound.takes", name=target.name, wounds=tuple(map(wound_label, taken)))
            spotlight(play, Spot.EFFECT, said, to=target.witnesses)
            if not suffer(play, target, *taken):
                return wounds, struck
    if wounds:
        reel(play, target)
    return wounds, struck


def batter(play: Play, target: Character, blow: Blow, *, hits: int = 1, armoured: bool = True) -> list[Wound]:
    return pummel(play, target, blow, hits=hits, armoured=armoured)[0]


def worst(wounds: Iterable[Wound]) -> Wound | None:
    return max(wounds, key=lambda wound: wound.severity.degree, default=None)
