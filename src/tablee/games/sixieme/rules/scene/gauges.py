"""Jauges, with their paliers and délai ("Jauge")."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field

from tablee.engine.actions import Action
from tablee.engine.documents import GM_ONLY, Audience, Document, Named, SeatId
from tablee.engine.model import Bookkeeping, Line, Model, Name, Reference, Term
from tablee.engine.narration import spotlight, tell
from tablee.engine.notes import Role, Spot, change_note
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.grid import Niveau
from tablee.locales import Message, msg

PER_PALIER = 3
MOST_POINTS = 999

GaugeId = Annotated[str, Reference("gauge")]


class Unit(Term, prefix="sixieme.unit"):
    DAYS = "days"
    HOURS = "hours"
    MINUTES = "minutes"
    SECONDS = "seconds"


SECONDS = {Unit.DAYS: 86_400, Unit.HOURS: 3_600, Unit.MINUTES: 60, Unit.SECONDS: 1}


def duration(seconds: int) -> Message:
    words: list[int | Message] = []
    for unit, length in SECONDS.items():
        whole, seconds = divmod(seconds, length)
        words += [whole, unit.label] if whole else []
    return msg("table.words", items=tuple(words))


def halved(seconds: int, times: int) -> int:
    """Rounded up to the second."""
    return -(-seconds // (1 << times))


class Milestone(Model, domain="sixieme"):
    at: Annotated[int, Field(ge=1, le=MOST_POINTS)]
    label: Line = ""


class Palier(Milestone):
    won: bool = False


class Contribution(Model, domain="sixieme"):
    name: Name
    character: str = ""
    points: int = 0
    halvings: int = 0

    def is_of(self, sheet: Character) -> bool:
        """One stored without its character's id has only the name to go by."""
        return self.character == sheet.id if self.character else self.name == sheet.name


class Gauge(Named, domain="sixieme"):
    """A `hidden` one is secret: nothing of it reaches a player."""

    kind = "gauge"

    objective: Annotated[int, Field(ge=1, le=MOST_POINTS)] | None = None
    points: Annotated[int, Field(ge=0, le=MOST_POINTS)] = 0
    progress_only: bool = False
    lasting: bool = False
    """It follows the party from scene to scene."""
    seconds: Annotated[int, Field(ge=0, le=10**9)] = 0
    paliers: Annotated[tuple[Palier, ...], Field(max_length=20)] = ()
    contributions: Annotated[tuple[Contribution, ...], Bookkeeping()] = ()

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.hidden else None

    @property
    def room(self) -> int:
        return max(0, (self.objective or MOST_POINTS) - self.points)

    @property
    def halvings_left(self) -> int:
        """Before the délai is down to one second."""
        return max(0, self.seconds - 1).bit_length()

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        """The labels of paliers yet to win stay with the conteur."""
        if self.hidden:
            return None
        shown = (each for each in self.paliers if each.won or not self.progress_only)
        paliers = tuple(each if each.won else Palier(at=each.at) for each in shown)
        return self.model_copy(update={"paliers": paliers, "objective": None if self.progress_only else self.objective})

    def moved(self, by: Character | None, points: int, halvings: int = 0) -> Self:
        """It stays between 0 and its objectif, and a palier once won stays won. The conteur is None."""
        points = max(-self.points, min(self.room, points))
        shares = list(self.contributions)
        # Everyone reads who contributed, which would give a hidden character away.
        if by and not by.veiled:
            if not any(each.is_of(by) for each in shares):
                shares.append(Contribution(name=by.name))
            place, share = next((place, each) for place, each in enumerate(shares) if each.is_of(by))
            shares[place] = share.edited(
                name=by.name, character=by.id, points=share.points + points, halvings=share.halvings + halvings
            )
        return self.edited(
            points=self.points + points,
            seconds=halved(self.seconds, halvings),
            paliers=tuple(each.edited(won=each.won or each.at <= self.points + points) for each in self.paliers),
            contributions=tuple(shares),
        )


def gauge_named(play: Play, id: str | None) -> Gauge | None:
    """None once it has been taken off the table."""
    return next((gauge for gauge in play.all(Gauge) if gauge.id == id), None) if id else None


def contribute(play: Play, gauge: Gauge, by: Character | None, points: int, halvings: int = 0) -> None:
    before, after = play.change(gauge, lambda now: now.moved(by, points, halvings))
    audience = after.audience
    if points:
        spotlight(play, Spot.EFFECT, change_note(after.name, before.points, after.points).text, to=audience)
    if halvings:
        what = msg("sixieme.gauge.delay_of", name=after.name)
        play.say(change_note(what, duration(before.seconds), duration(after.seconds), audience))
    for old, new in zip(before.paliers, after.paliers, strict=True):
        if new.won and not old.won:
            won = msg("sixieme.gauge.won_label" if new.label else "sixieme.gauge.won", at=new.at, label=new.label)
            spotlight(play, Spot.EFFECT, won, to=audience)
    if before.room and not after.room:
        spotlight(play, Spot.EFFECT, msg("sixieme.gauge.full", name=after.name), to=audience)


class GaugePlan(Model, domain="sixieme"):
    """A niveau gives three réussites a palier. An `objective` or `paliers` replace that preset."""

    name: Name
    niveau: Niveau = Niveau.AMATEUR
    objective: Annotated[int, Field(ge=1, le=MOST_POINTS)] | None = None
    paliers: Annotated[tuple[Milestone, ...], Field(max_length=20)] = ()
    delay: Annotated[int, Field(ge=0, le=9_999)] = 0
    unit: Unit = Unit.HOURS
    hidden: bool = False
    progress_only: bool = False
    lasting: bool = False

    def gauge(self) -> Gauge:
        marks = sorted(self.paliers, key=lambda mark: mark.at)
        if not (marks or self.objective):
            marks = [Milestone(at=PER_PALIER * rank) for rank in range(1, self.niveau.rank + 1)]
        objective = self.objective or marks[-1].at
        if marks and marks[-1].at > objective:
            raise BadInput("sixieme.error.palier_too_far", at=marks[-1].at, objective=objective)
        return Gauge(
            name=self.name,
            objective=objective,
            paliers=tuple(Palier(at=mark.at, label=mark.label) for mark in marks),
            seconds=self.delay * SECONDS[self.unit],
            hidden=self.hidden,
            progress_only=self.progress_only,
            lasting=self.lasting,
        )

    def set_out(self, play: Play) -> None:
        gauge = play.add(self.gauge())
        tell(play, Role.TITLE, "sixieme.gauge.opened", name=self.name, to=gauge.audience)


class NewGauge(GaugePlan, Action):
    """A niveau gives three réussites a palier. An `objective` or `paliers` replace that preset."""

    action = "sixieme.gauge"
    gm_only = True
    in_menu = False

    def run(self, play: Play) -> None:
        self.set_out(play)


class FillGauge(Action):
    """The conteur moves a jauge for something that took no roll. Unlike the pencil, this wins paliers."""

    action = "sixieme.fill"
    gm_only = True
    in_menu = False

    gauge: GaugeId
    points: Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)] = 1

    def run(self, play: Play) -> None:
        gauge = play.get(Gauge, self.gauge)
        if not -gauge.points <= self.points <= gauge.room:
            leeway = gauge.room if self.points > 0 else gauge.points
            raise BadInput("sixieme.error.too_far", thing=gauge.name, count=leeway)
        tell(play, Role.TITLE, "sixieme.gauge.by_hand", to=gauge.audience)
        contribute(play, gauge, None, self.points)
