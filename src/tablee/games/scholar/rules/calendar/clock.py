"""The game clock, and all that it drives ("Récupération et soins", "Les points de Volonté", "Points de Magie")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor
from tablee.engine.documents import GM, Document, Readers
from tablee.engine.model import Bookkeeping, Line, Term
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import tell, tell_about
from tablee.engine.notes import Note, Role, change_note, shown
from tablee.engine.play import Option, Play, Question, State, Topic
from tablee.errors import Conflict
from tablee.games.scholar.rules.calendar.time_effects import elapse, told
from tablee.games.scholar.rules.catalogue import Carac, EffectKey, label
from tablee.games.scholar.rules.character.conditions import Effect, Vitality, Wound
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.aftermath import one_die
from tablee.games.scholar.rules.fights.damage import Blow
from tablee.games.scholar.rules.fights.departures import take_out
from tablee.games.scholar.rules.fights.order import fight_of, take_action
from tablee.games.scholar.rules.health.stamina import RESTED
from tablee.games.scholar.rules.health.wounds import batter, reassess, reel, saved_by_destiny
from tablee.games.scholar.rules.occult.mana import can_pay, pay, shift_pool
from tablee.games.scholar.rules.occult.spells import drop_casting, finish_casting
from tablee.games.scholar.rules.settings import rules_of
from tablee.games.scholar.rules.units import DAY, HOUR, MINUTE, TOUR, WEEK, duration
from tablee.locales import Message, msg

MORNING, BEDTIME = 7 * HOUR, 23 * HOUR
LONGEST_SCENE = 6 * HOUR
MOST_WILLPOWER = 6
MOST_BURNS = 20
"""Tours of fire rolled in one skip of time; after that it has burnt out."""
RATIONS = "necessaire_de_survie"
KEEP_UP = Topic("scholar.topic.keep_up")


class Clock(Document, domain="scholar"):
    kind = "clock"
    read_by = Readers.EVERYONE

    id: str = "clock"
    seconds: Annotated[int, Bookkeeping()] = 9 * HOUR

    @property
    def title(self) -> Message:
        return msg("scholar.page.time")

    @property
    def reading(self) -> Message:
        day, rest = divmod(self.seconds, DAY)
        return msg("scholar.time.reading", day=day + 1, hour=f"{rest // HOUR:02}", minute=f"{rest % HOUR // MINUTE:02}")


class Span(Term, prefix="scholar.span"):
    TOUR = "tour"
    MINUTE = "minute"
    HOUR = "hour"
    NIGHT = "night"
    DAY = "day"
    WEEK = "week"

    def seconds(self, count: int = 1, now: int = BEDTIME) -> int:
        """A night lasts until the next morning."""
        if self is Span.NIGHT:
            return DAY - (now - MORNING) % DAY + (count - 1) * DAY
        return count * {"tour": TOUR, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}[self]


def _crossings(start: int, seconds: int, period: int) -> int:
    return (start + seconds - MORNING) // period - (start - MORNING) // period


def refreshed(character: Character, start: int, seconds: int) -> Character:
    """A point each morning up to Volonté, twice a day with Moral d'acier; then one in two days, up to 6."""
    if character.npc or character.vitality is Vitality.DEAD:
        return character
    period = DAY // 2 if character.gifted("moral_d_acier") else DAY
    chances = _crossings(start, seconds, period)
    regained = min(chances, max(0, character.secondary(Carac.VOLONTE) - character.willpower))
    points, spent = character.willpower + regained, 0
    if regained:
        spent = period - (start - MORNING) % period + (regained - 1) * period
    if regained == chances or points >= MOST_WILLPOWER:
        return character.edited(willpower=points) if regained else character
    extra, calm = divmod(character.calm_days + _crossings(start + spent, seconds - spent, DAY), 2)
    return character.edited(willpower=min(MOST_WILLPOWER, points + extra), calm_days=calm)


def is_morning_die(question: Message) -> bool:
    """Whether time waits on someone's points de Magie."""
    return question.key == "table.bonus_die"


def morning_magic(play: Play, character: Character, mornings: int = 1) -> None:
    """A new total replaces the pool only if it is higher. A week of mornings is as good as any more."""
    for gift in (gift for gift in character.gimmicks if gift.gimmick == "points_de_magie" and gift.level):
        pool, points = "energy" if gift.choice == "energy" else "magic", gift.die // 2
        if not character.steady_magic:
            why = msg("table.bonus_die", source=gift.label)
            faces = play.roll(why, gift.die, min(7, mornings), by=character.owner)
            points = max(faces)
            said = msg("scholar.rolled", why=why, total=points)
            play.say(Note(said, audience=character.audience, dice=shown(gift.die, faces)))
        shift_pool(play, character, pool, max(0, points - getattr(play.get(Character, character.id).pools, pool)))


def end_effect(play: Play, character: Character, effect: Effect) -> None:
    was, _ = play.change(character, lambda now: now.ending(effect))
    tell_about(play, character, Role.CHANGE, "scholar.effect_off", effect=effect.label)
    if effect.source == "invocation":
        dismiss(play, effect)
    if effect.source == "concentrating":
        drop_casting(play, character)
    if effect.rule.shifts or effect.source in ("fainted", "senseless"):
        reassess(play, was)


def dismiss(play: Play, summoning: Effect) -> None:
    if creature := play.find(Character, summoning.subject):
        play.remove(creature)
        tell_about(play, creature, Role.CHANGE, "scholar.cast.vanishes")
        take_out(play, creature)


def _keep_up(play: Play, character: Character, effect: Effect, seconds: int) -> None:
    options = [Option("drop", msg("scholar.upkeep.drop"), value=False)]
    if seconds == TOUR and character.up and can_pay(character, effect.source):
        options.append(Option("keep", msg("scholar.upkeep.keep"), value=True))
    prompt = msg("scholar.upkeep.prompt", name=character.name, effect=effect.label)
    if play.ask(character.owner, Question(prompt, tuple(options), False, KEEP_UP, always=True)):
        pay(play, character, effect.source)
    else:
        end_effect(play, character, effect)


def burn(play: Play, character: Character, tours: int) -> list[Wound]:
    """From "Feu, acide et assimilés": armour is no help."""
    wounds: list[Wound] = []
    for _ in range(min(tours, MOST_BURNS)):
        now = play.get(Character, character.id)
        heat = now.under("burning")
        if not heat or now.vitality is Vitality.DEAD:
            return wounds
        blow = Blow((Modifier(label("effect", "burning"), heat),), GM, now.witnesses)
        wounds += batter(play, now, blow, armoured=False)
    if tours >= MOST_BURNS:
        play.change(character, lambda now: now.without("burning"))
    return wounds


def _become(play: Play, character: Character) -> None:
    play.change(character, lambda _: character)


def _live_through(
    play: Play, character: Character, start: int, seconds: int, *, aggravation: bool, resting: bool
) -> None:
    if character.stance.braced:
        play.change(character, lambda now: now.posed(braced=False))
    if character.stance.aim:
        play.change(character, lambda now: now.edited(stance=now.stance.later(one_tour=seconds == TOUR)))
    if resting and character.exerted != RESTED:
        play.change(character, lambda now: now.edited(exerted=now.exerted.after_rest(seconds)))
    if character.under("burning"):
        burn(play, character, seconds // TOUR)
    left = seconds
    while left:
        now = play.get(Character, character.id)
        passage = elapse(now, left, aggravation=aggravation, resting=resting)
        if passage.character != now:
            _become(play, passage.character)
        for line in told(passage):
            play.say(Note(line, Role.CHANGE, audience=character.audience))
        left = left - passage.elapsed if passage.struck else 0
        if passage.struck:
            saved_by_destiny(play, passage.character)
    if character.under("fleeting") and not passage.character.under("fleeting"):
        play.remove(character)
        take_out(play, character)
    elif refreshed(passage.character, start, seconds) != passage.character:
        before, after = play.change(character, lambda now: refreshed(now, start, seconds))
        if before.willpower != after.willpower:
            what = msg("scholar.willpower_of", name=after.name)
            play.say(change_note(what, before.willpower, after.willpower, after.audience))


def _carry_on(play: Play, was: Character, start: int, seconds: int) -> None:
    """What someone must decide or roll, once the time has passed."""
    if was.vitality is not Vitality.DEAD:
        if was.under("hunted") and one_die(play, label("effect", "hunted"), was) <= 3:
            tell_about(play, was, Role.REMINDER, "scholar.hunted.comes")
        reel(play, was, may_pay=seconds == TOUR)
    now = play.get(Character, was.id)
    for effect in now.active:
        if effect.rule.upkeep:
            _keep_up(play, play.get(Character, was.id), effect, seconds)
        elif effect.source in ("concentrating", "tending") and not now.up:
            end_effect(play, now, effect)
    if was.under("concentrating") and not now.under("concentrating"):
        finish_casting(play, now)
    if now.vitality is not Vitality.DEAD and (mornings := _crossings(start, seconds, DAY)):
        morning_magic(play, now, mornings)


def clock_of(play: Play) -> Clock:
    return next(iter(play.all(Clock)), None) or play.add(Clock())


def _feels(character: Character, start: int, seconds: int) -> bool:
    if character.vitality is Vitality.DEAD:
        return any(effect.rule.upkeep or effect.source == "concentrating" for effect in character.effects)
    troubled = character.wounds or character.effects or character.fatigue.total or not character.up
    return bool(troubled or character.stance.aim or character.exerted != RESTED or _crossings(start, seconds, DAY // 2))


def advance(play: Play, seconds: int, busy: tuple[str, ...] = ()) -> None:
    """Let time pass for everyone. The `busy` get no rest.

    Questions come last, so that closing one leaves nobody behind the clock.
    """
    aggravation = rules_of(play).aggravation
    start = play.change(clock_of(play), lambda now: now.edited(seconds=now.seconds + seconds))[0].seconds
    # Summoned creatures go first, since their summoner may then dismiss them.
    touched = [each for each in reversed(play.all(Character)) if _feels(each, start, seconds)]
    for character in (each for each in touched if each.vitality is not Vitality.DEAD):
        _live_through(play, character, start, seconds, aggravation=aggravation, resting=character.id not in busy)
    present = {each.id for each in play.all(Character)} if touched else set()
    for character in (each for each in touched if each.id in present):
        _carry_on(play, character, start, seconds)


def let_pass(play: Play, seconds: int, busy: tuple[str, ...] = ()) -> None:
    """Outside a fight. A spell under way goes off at its own moment, and no scene outlasts a long wait."""
    effects = (effect for sheet in play.all(Character) for effect in sheet.effects)
    moments = {effect.left for effect in effects if effect.source == "concentrating" and effect.left}
    passed = 0
    for moment in sorted(moment for moment in moments if moment < seconds):
        advance(play, moment - passed, busy)
        passed = moment
    if seconds >= LONGEST_SCENE:
        end_scene(play)
    advance(play, seconds - passed, busy)


def end_scene(play: Play) -> None:
    for character in reversed(play.all(Character)):
        for effect in (effect for effect in character.effects if effect.for_scene):
            end_effect(play, character, effect)


def require_peace(play: Play) -> None:
    if fight_of(play):
        play.forbid(msg("scholar.time.in_a_fight"))


def hunger(hero: Character, start: int, seconds: int) -> int:
    """From "Nécessaire de survie": the mornings in the wild for which they have no food."""
    return max(0, _crossings(start, seconds, DAY) - hero.supplies(RATIONS))


def _rough_it(play: Play, hero: Character, start: int, seconds: int) -> None:
    def weathered(now: Character) -> Character:
        fatigue = now.fatigue.edited(tired=now.fatigue.tired + hunger(now, start, seconds))
        return now.consuming(RATIONS, _crossings(start, seconds, DAY)).edited(fatigue=fatigue)

    before, after = play.change(hero, weathered)
    for name, was, now in (
        (msg("scholar.time.rations"), before.supplies(RATIONS), after.supplies(RATIONS)),
        (msg("scholar.field.tired"), before.fatigue.tired, after.fatigue.tired),
    ):
        if was != now:
            play.say(change_note(msg("scholar.value_of", what=name, name=hero.name), was, now, hero.audience))
    reel(play, hero, may_pay=False)


class PassTime(Action):
    """Move the clock on. `at` is the time that the sender saw, so that two taps act once."""

    action = "scholar.time"
    gm_only = True
    in_menu = False

    span: Span
    count: Annotated[int, Field(ge=1, le=1_000)] = 1
    at: int | None = None
    wild: bool = False
    """The heroes live on their survival kits."""

    def must_finish(self, state: State, question: Message) -> bool:
        return is_morning_die(question)

    def run(self, play: Play) -> None:
        clock = clock_of(play)
        if self.at not in (None, clock.seconds):
            raise Conflict("scholar.moved_on")
        require_peace(play)
        seconds = self.span.seconds(self.count, clock.seconds)
        tell(
            play,
            Role.TITLE,
            "scholar.time.passes",
            time=duration(seconds),
            reading=clock.edited(seconds=clock.seconds + seconds).reading,
        )
        campers = [each for each in play.all(Character) if self.wild and each.is_living_hero]
        unfed = [hero for hero in campers if hunger(hero, clock.seconds, seconds)]
        let_pass(play, seconds, tuple(hero.id for hero in unfed))
        if names := tuple(hero.name for hero in unfed if not hero.veiled):
            tell(play, Role.DETAIL, "scholar.time.no_rations", names=names)
        for hero in campers:
            _rough_it(play, hero, clock.seconds, seconds)


class EndScene(Action):
    """End every effect that lasts a scene."""

    action = "scholar.end_scene"
    gm_only = True
    in_menu = False

    def run(self, play: Play) -> None:
        tell(play, Role.TITLE, "scholar.action.end_scene")
        end_scene(play)


class EndEffect(Action):
    """Drop one's own spell, light or stealth, or spend a whole tour putting out a fire. The GM can end anything."""

    action = "scholar.end_effect"
    in_menu = False

    character: Actor
    source: EffectKey
    effect: Line = ""
    """Its id, where several have that source."""

    def run(self, play: Play) -> None:
        character = play.get(Character, self.character)
        meant = (each for each in character.effects if each.source == self.source and self.effect in ("", each.id))
        effect = next(meant, None)
        if effect is None:
            raise Conflict("scholar.moved_on")
        if play.seat != GM and effect.source == "burning":
            take_action(play, character, whole=True)
        elif play.seat != GM and not (effect.rule.spell or effect.rule.chosen):
            play.forbid(msg("scholar.gm_ends_it"))
        play.say(Note(character.name, Role.TITLE, audience=character.witnesses))
        end_effect(play, character, effect)
