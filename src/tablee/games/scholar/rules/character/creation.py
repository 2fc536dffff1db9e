"""Building a character from PCP ("La création du personnage")."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Outcome
from tablee.engine.documents import Document, SeatId
from tablee.engine.model import Bookkeeping, GmOnly, Line, Model, Prose, Reference, Term
from tablee.engine.narration import tell
from tablee.engine.notes import Note, Role, shown
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.calendar.clock import is_morning_die, morning_magic
from tablee.games.scholar.rules.catalogue import INVENTED, RACES, Carac, label, spelt
from tablee.games.scholar.rules.character.experience import restocked
from tablee.games.scholar.rules.character.gimmick_actions import gather_swarm
from tablee.games.scholar.rules.character.learning import gimmick_faults, line_of, skill_faults, trained
from tablee.games.scholar.rules.character.profile import Gift, Training
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Caracs, Inventions, named
from tablee.games.scholar.rules.custom.on_sheets import supplied
from tablee.games.scholar.rules.custom.things import inventions_of
from tablee.games.scholar.rules.rolls.checks import Foreseen
from tablee.games.scholar.rules.settings import Lambdas, Rules, rules_of
from tablee.games.scholar.rules.units import decimal, money
from tablee.locales import Message, Text, msg

HIGHEST_AT_CREATION = 4
USUAL_DICE = 3

Shift = Annotated[int, Field(ge=-9, le=9)]


class Archetype(Term, prefix="scholar.archetype"):
    FREE = "free"
    SPECIALIST = "specialist"
    AVERAGE = "average"
    YOUNG = "young"
    VETERAN = "veteran"


PATTERNS = {
    Archetype.SPECIALIST: (2, 1, 1, -1, -1, -2),
    Archetype.AVERAGE: (1, 1, -1, -1),
    Archetype.YOUNG: (2, 1, 1, -1, -1),
    Archetype.VETERAN: (1, -1, -1, -2),
}


class Shifts(Model, domain="scholar"):
    """Each carac's distance from its racial base."""

    agilite: Shift = 0
    charisme: Shift = 0
    constitution: Shift = 0
    dexterite: Shift = 0
    force: Shift = 0
    intelligence: Shift = 0
    perception: Shift = 0
    pouvoir: Shift = 0
    savoir: Shift = 0
    volonte: Shift = 0


class Plan(Model, domain="scholar"):
    """A player's choices. `living` is the number of PE dice, of which `rolled` are thrown and the rest count 3."""

    name: Line = ""
    concept: Line = ""
    history: Annotated[Prose, Field(max_length=20_000)] = ""
    race: Line = "humain"
    archetype: Archetype = Archetype.FREE
    shifts: Shifts = Shifts()
    skills: Annotated[tuple[Training, ...], Field(max_length=300)] = ()
    gimmicks: Annotated[tuple[Gift, ...], Field(max_length=200)] = ()
    language: Line = ""
    living: Annotated[int, Field(ge=0, le=6)] = USUAL_DICE
    rolled: Annotated[int, Field(ge=0, le=6)] = 0

    @property
    def plan(self) -> "Plan":
        """Itself alone, less the rows left at 0 with nothing typed in."""
        skills = tuple(each for each in self.skills if each.level or each.subject)
        gimmicks = tuple(each for each in self.gimmicks if each.level)
        return Plan(
            **{name: getattr(self, name) for name in Plan.model_fields}
            | {"skills": skills[:140], "gimmicks": gimmicks[:60]}
        )

    @property
    def sure_points(self) -> int:
        """Three dice left unrolled make 10 together."""
        fixed = max(0, self.living - self.rolled)
        return 3 * fixed + (fixed >= USUAL_DICE)


def race_named(typed: str, inventions: Inventions) -> tuple[str, Caracs, int]:
    """Its key, bases and échelle."""
    if own := named(typed, inventions.races):
        return INVENTED, own.caracs, own.scale
    key = spelt(typed, ((key, label("race", key)) for key in RACES))
    if key is None:
        raise BadInput("table.error.no_such_thing", name=typed)
    return key, Caracs(**{carac.value: 3 + shift for carac, shift in RACES[key].shifts.items()}), RACES[key].scale


def people_named(typed: str, inventions: Inventions) -> str:
    own = named(typed, inventions.races)
    return own.name if own else ""


@dataclass(frozen=True)
class Build:
    """A plan under a table's rules."""

    plan: Plan
    rules: Rules
    inventions: Inventions

    @property
    def race(self) -> tuple[str, Caracs, int]:
        return race_named(self.plan.race, self.inventions)

    @property
    def scores(self) -> dict[str, int]:
        bases, lowered = self.race[1], self.rules.lambdas is not Lambdas.OFF
        return {carac: max(0, getattr(bases, carac) - lowered) + shift for carac, shift in self.plan.shifts}

    @property
    def budget(self) -> int:
        budget = self.rules.budget
        if self.rules.lambdas is not Lambdas.OFF:
            budget += 10
        if not self.rules.with_gimmicks:
            budget += 2
        return budget

    @property
    def bought(self) -> Character:
        plan, (race, _, scale) = self.plan.plan, self.race
        return Character(
            name=plan.name or "?",
            concept=plan.concept,
            history=plan.history,
            race=race,
            people=people_named(plan.race, self.inventions),
            scale=scale,
            caracs=Caracs(**{carac: min(20, max(0, score)) for carac, score in self.scores.items()}),
            skills=tuple(each for each in plan.skills if each.level),
            gimmicks=plan.gimmicks,
            living=plan.living,
            lift=int(self.rules.lambdas is Lambdas.LIFTED),
            xp_total=max(-100, self.rules.budget - 20),
            inventions=self.inventions,
            outfitting=True,
            receipts=(),
        )

    @property
    def sheet(self) -> Character:
        """With what comes free: a native tongue, the Teigneux's skill, Destin and Volonté."""
        sheet = self.bought
        if self.plan.language and sheet.caracs.pouvoir:
            sheet = trained(sheet, line_of(sheet, "langues", self.plan.language), sheet.caracs.pouvoir)
        if levels := sheet.gifted("teigneux"):
            sheet = trained(sheet, line_of(sheet, "teigneux"), levels)
        return heroic(sheet)

    @property
    def costs(self) -> dict[str, Fraction]:
        sheet, rules = self.bought, self.rules
        skills = (
            Fraction(each.level, 2 if sheet.skill(each.ref).family in rules.half_price else 1) for each in sheet.skills
        )
        return {
            "caracs": Fraction(3 * sum(shift for _, shift in self.plan.shifts)),
            "skills": sum(skills, Fraction(0)),
            "gimmicks": Fraction(2 * max(0, sum(gift.level for gift in sheet.gimmicks) - 1)),
            "living": Fraction(2 * (self.plan.living - USUAL_DICE) * rules.equipment_points),
        }

    @property
    def left(self) -> Fraction:
        return self.budget - sum(self.costs.values(), Fraction(0))

    def faults(self) -> Iterator[Message]:
        plan, sheet = self.plan, self.bought
        if self.left < 0:
            yield msg("scholar.fault.budget", over=decimal(-self.left))
        for carac, shift in plan.shifts:
            if abs(shift) > 3 or self.scores[carac] < 0:
                yield msg("scholar.fault.carac", name=Carac(carac).label)
        moved = tuple(sorted((shift for _, shift in plan.shifts if shift), reverse=True))
        if plan.archetype is Archetype.FREE and self.rules.profiles_only:
            yield msg("scholar.fault.no_profile")
        if moved != PATTERNS.get(plan.archetype, moved):
            yield msg(
                "scholar.fault.profile",
                name=plan.archetype.label,
                pattern=msg(f"scholar.about.archetype.{plan.archetype}"),
            )
        for training in sheet.skills:
            if training.level > HIGHEST_AT_CREATION:
                yield msg("scholar.fault.skill", name=training.label, limit=HIGHEST_AT_CREATION)
            yield from skill_faults(sheet, training, self.rules)
        for gift in sheet.gimmicks:
            yield from gimmick_faults(sheet, gift, self.rules)
        yield from self.sheet.faults()


def heroic(sheet: Character) -> Character:
    """Points de Volonté and de Destin are for heroes."""
    return restocked(sheet).edited(destiny=sheet.secondary(Carac.POUVOIR))


def warnings(sheet: Character) -> Iterator[Message]:
    """What is legal, and likely to be regretted."""
    if sheet.toughness + sheet.gifted("increvable") < 2:
        yield msg("scholar.warning.frail")
    if not sheet.level("athletisme"):
        yield msg("scholar.warning.cannot_swim")
    if not sheet.secondary(Carac.POUVOIR):
        yield msg("scholar.warning.no_destiny")
    for arm in sheet.arsenal:
        if arm.stats.cadence:
            grip = 1
        elif arm.stats.skill == "armes_de_jet":
            grip = 0
        else:
            grip = 2
        if arm.stats.strength > sheet.carac(Carac.FORCE) + grip or arm.stats.scale > sheet.size + 1:
            yield msg("scholar.warning.too_heavy", weapon=arm.label)
    if sum(worn.bulk for worn in sheet.armours) > sheet.carac(Carac.FORCE):
        yield msg("scholar.warning.bulky")


class Draft(Document, domain="scholar"):
    """A seat's character in the making."""

    kind = "draft"

    seat: Annotated[SeatId, Bookkeeping()]
    plan: Annotated[Plan, Bookkeeping()] = Plan()

    @property
    def holder(self) -> SeatId:
        return self.seat

    @property
    def title(self) -> Text:
        return msg("scholar.create.draft", name=self.plan.name or "…")


def _just_made(play: Play, owner: SeatId, name: str) -> bool:
    return any(each.outfitting and (each.owner, each.name) == (owner, name) for each in play.all(Character))


class SaveDraft(Plan, Action):
    """Keep a plan for later, legal or not."""

    action = "scholar.draft"
    in_menu = False
    undoable = False

    def run(self, play: Play) -> None:
        # A last keystroke may arrive after the GM has accepted the character.
        if not _just_made(play, play.seat, self.name):
            play.add(Draft(id=f"draft-{play.seat}", seat=play.seat, plan=self.plan))


class Create(Plan, Foreseen):
    """Make the character, who then spends their PE. The GM may make it for a seat."""

    action = "scholar.create"

    owner: Annotated[str | None, Reference("seat"), GmOnly()] = None

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """Of the PE alone, which are wanted before the character has a name."""
        return odds_of(lambda play: self._purse(play, seat)[0], state, seat=seat)

    def awaits(self, other: Action) -> bool:
        return isinstance(other, Create) and other.name == self.name

    def _purse(self, play: Play, owner: SeatId) -> tuple[Outcome, tuple[int, ...]]:
        """The outcome's rank is the PE."""
        in_use = rules_of(play).equipment_points
        count = min(self.rolled, self.living) * in_use
        faces = play.roll(msg("scholar.die.equipment"), 6, count, by=owner, summed=True) if count else ()
        points = (self.sure_points + sum(faces)) * in_use
        return Outcome(str(points), money(100 * points), points), faces

    def must_finish(self, state: State, question: Message) -> bool:
        return is_morning_die(question)

    def run(self, play: Play) -> Outcome:
        owner, build = self.owner or play.seat, Build(self.plan, rules_of(play), inventions_of(play, play.seat))
        if not self.name:
            raise BadInput("scholar.create.no_name")
        if _just_made(play, owner, self.name):
            raise Conflict("scholar.create.made", name=self.name)
        for fault in dict.fromkeys(build.faults()):
            play.forbid(fault)
        purse, faces = self._purse(play, owner)
        sheet = play.add(supplied(build.sheet, play, play.seat).edited(owner=owner, cents=100 * purse.rank))
        tell(play, Role.TITLE, "table.introduced", names=(sheet.name,), count=1)
        if faces:
            play.say(Note(purse.label, Role.VERDICT, dice=shown(6, faces)))
        for draft in (draft for draft in play.all(Draft) if draft.seat == owner):
            play.remove(draft)
        gather_swarm(play, sheet, sheet.gifted("teigneux"))
        morning_magic(play, sheet)
        return purse
