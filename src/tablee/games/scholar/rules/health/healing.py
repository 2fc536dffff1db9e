"""Treating a wound ("Récupération et soins", "Trousse de soins")."""

from tablee.engine.actions import Actor, Outcome, Target
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import confide, tell, tell_about
from tablee.engine.notes import Role, change_note
from tablee.engine.play import Play, State
from tablee.errors import Conflict
from tablee.games.scholar.rules.calendar.occupations import take_time
from tablee.games.scholar.rules.calendar.time_effects import HEALING
from tablee.games.scholar.rules.catalogue import GEAR, Adjustment, Carac, label
from tablee.games.scholar.rules.character.conditions import Effect, Severity, Vitality
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Item, replaced
from tablee.games.scholar.rules.fights.aftermath import afflict, one_die
from tablee.games.scholar.rules.fights.order import take_action
from tablee.games.scholar.rules.rolls.checks import Attempt, Mark, Tested, Ticks, attempt_by, judged_test
from tablee.games.scholar.rules.units import MINUTE, duration
from tablee.games.scholar.rules.witnesses import heard_by
from tablee.locales import Message, msg

KIT = "trousse_de_soins"


def _kit(character: Character) -> Item | None:
    """The best one gives its bonus, so it is the one that wears."""
    return max((item for item in character.gear if item.item == KIT), key=lambda item: item.quality, default=None)


def kit_left(character: Character) -> int:
    kit = _kit(character)
    return GEAR[KIT].quantity - kit.spent if kit else 0


def _use_kit(play: Play, healer: Character, mark: Mark, severity: Severity) -> None:
    face = one_die(play, label("gear", KIT), healer)
    cost = max(0, face - max(0, mark.margin) + (2 if severity is Severity.GRAVE else 0))

    def used(now: Character) -> Character:
        kit = _kit(now)
        if kit is None:
            return now
        left = [kit.edited(spent=kit.spent + cost)] if cost < kit_left(now) else []
        return now.edited(gear=replaced(now.gear, kit, *left))

    before, _ = play.change(healer, used)
    play.say(change_note(label("gear", KIT), kit_left(before), max(0, kit_left(before) - cost), healer.audience))
    kit = _kit(before)
    if kit and cost >= kit_left(before):
        confide(play, healer, Role.CHANGE, "scholar.used_up", what=kit.label)


def _treated(patient: Character, severity: Severity, seconds: int = 0) -> Character:
    """It stops bleeding at once, and starts to heal when those seconds of care are over."""
    wounds = list(patient.wounds)
    for index, wound in enumerate(wounds):
        if wound.needs_care and wound.severity is severity:
            wounds[index] = wound.edited(treated=True, age=-seconds)
            break
    return patient.edited(wounds=tuple(wounds))


class Treat(Tested):
    """Stabilise one serious or grave wound, which then heals with time."""

    action = "scholar.treat"

    character: Actor
    target: Target
    severity: Severity = Severity.SERIOUS
    modifier: Adjustment = 0
    using: Ticks = ()

    def attempt(self, play: Play) -> Attempt:
        extra = (
            Modifier(msg("scholar.field.difficulty"), -self.severity.malus),
            Modifier(msg("scholar.field.modifier"), self.modifier),
        )
        return attempt_by(
            play.get(Character, self.character),
            msg("scholar.die.test"),
            Carac.INTELLIGENCE,
            "soigner",
            *extra,
            ticked=self.using,
        )

    def must_finish(self, state: State, question: Message) -> bool:
        return question.key == "scholar.die.minutes"

    def run(self, play: Play) -> Outcome:
        healer, patient = play.get(Character, self.character), play.get(Character, self.target)
        if _treated(patient, self.severity) == patient or patient.vitality is Vitality.DEAD:
            raise Conflict("scholar.treat.no_wound", name=patient.name, severity=self.severity.label)
        fight = take_action(play, healer, whole=True)
        table, play = play, heard_by(play, patient.witnesses)
        tell(
            play,
            Role.TITLE,
            "scholar.treat.title",
            to=healer.witnesses,
            name=healer.name,
            target=patient.name,
            severity=self.severity.label,
        )
        mark = judged_test(play, self.attempt(play), healer)
        minutes = one_die(play, msg("scholar.die.minutes"), healer) * (10 if self.severity is Severity.GRAVE else 1)
        if healer.item(KIT):
            _use_kit(play, healer, mark, self.severity)
        seconds = minutes * MINUTE
        if mark.succeeded:
            before, after = play.change(patient, lambda now: _treated(now, self.severity, seconds))
            if after != before:
                tell_about(play, patient, Role.CHANGE, "scholar.treat.stable", time=duration(HEALING[self.severity]))
        if fight:
            afflict(play, healer, Effect(source="tending", left=seconds))
        else:
            take_time(table, healer, seconds)
        return mark.result.outcome
