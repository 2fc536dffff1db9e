"""A result stays open until someone decides what it does ("Réussite", "Échec", "Seuil de réussite")."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field

from tablee.engine.actions import Action, Actor, MaybeSecret
from tablee.engine.documents import GM, GM_ONLY, Audience, Document, SeatId
from tablee.engine.model import Bookkeeping, GmOnly, Model, Reference, Term
from tablee.engine.narration import spotlight, tell
from tablee.engine.notes import Note, Role, Spot, Tone
from tablee.engine.play import Play
from tablee.errors import BadInput, Conflict, NotFound
from tablee.games.sixieme.rules.character.belongings import make_room, suffered, write_in
from tablee.games.sixieme.rules.character.sheet import Character, GrosseMerde, on_stage
from tablee.games.sixieme.rules.grid import Competence
from tablee.games.sixieme.rules.outcomes.pouvoir import Points, absorb, pay
from tablee.games.sixieme.rules.outcomes.powas import Powa
from tablee.games.sixieme.rules.outcomes.prices import TOP
from tablee.games.sixieme.rules.rolls.calls import Call, CallId, Stakes, call_to, calls_named, strike_off
from tablee.games.sixieme.rules.rolls.gathering import withdraw_card, write_answer
from tablee.games.sixieme.rules.rolls.pot import trade
from tablee.games.sixieme.rules.rolls.tally import net_label
from tablee.games.sixieme.rules.rolls.underway import Underway
from tablee.games.sixieme.rules.scene.floor import step_in
from tablee.games.sixieme.rules.scene.foes import Foe, wound
from tablee.games.sixieme.rules.scene.gauges import contribute, gauge_named
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import Message, msg

ResultId = Annotated[str, Reference("result", controlled=True)]


class Stage(Term, prefix="sixieme.stage"):
    SHORT = "short"
    """Under the seuil with no échec: pouvoir may still reach it."""
    VEILED = "veiled"
    SEALED = "sealed"
    SURPLUS = "surplus"
    FAILURES = "failures"


class Attempt(Model, domain="sixieme"):
    """What was tried, and what the dice gave."""

    character: str
    player: SeatId
    about: Message
    stakes: Stakes = Stakes()
    competence: Competence | None = None
    powa_limit: int = 0
    net: int = 0
    critical_die: int = 0
    bought: int = 0
    refused: bool = False
    secret: bool = False
    credit: int = 0
    """The part of the seuil that counts for the roll's jauge or aim."""
    request: str | None = None
    """The asked roll that it answers."""
    foe: str | None = None
    """The PNJ that a success strikes."""

    def without_gauge(self) -> Self:
        return self.edited(stakes=self.stakes.edited(gauge=None), credit=0)

    @property
    def threshold_met(self) -> int:
        """A critique is never released, so nothing that follows from it may rest on a secret seuil."""
        return self.stakes.open_threshold if self.critical_die else self.stakes.threshold or 1


class Result(Document, domain="sixieme"):
    kind = "result"

    attempt: Annotated[Attempt, Bookkeeping()]
    stage: Annotated[Stage, Bookkeeping()]
    decider: Annotated[SeatId, Bookkeeping()]
    budget: Annotated[int, Field(ge=0, le=999), GmOnly()] = 0
    bought: Annotated[int, Bookkeeping()] = 0
    """How much of the budget was bought, and so cannot turn back into pouvoir."""
    told: Annotated[bool, Bookkeeping()] = False
    """Its player alone has heard how it fared, since others have yet to roll against the same secret seuil."""

    @property
    def holder(self) -> SeatId:
        return self.decider

    @property
    def readers(self) -> Audience:
        return GM_ONLY

    @property
    def title(self) -> Message:
        return self.attempt.about

    @property
    def is_the_conteur_s(self) -> bool:
        """The conteur would decide it, whoever played its character."""
        if self.attempt.player != GM:
            return self.decider == GM
        imposed = self.stage is Stage.FAILURES and (self.attempt.refused or self.attempt.stakes.attack)
        return imposed or (self.attempt.stakes.veiled and self.stage is not Stage.VEILED)

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self | None:
        if seat != self.attempt.player:
            return None
        stakes = self.attempt.stakes.for_players(state)
        credit = self.attempt.credit if stakes.gauge or stakes.aim else 0
        return self.model_copy(update={"attempt": self.attempt.edited(stakes=stakes, credit=credit)})


def take(play: Play, id: str, *stages: Stage, secret: bool = False) -> tuple[Result, Character]:
    """Close a result in order to act on it, so that a second tap finds nothing."""
    result = play.get(Result, id)
    if result.stage not in stages:
        raise Conflict("sixieme.error.wrong_stage", stage=result.stage.label)
    play.remove(result)
    character = result.attempt.character
    return result, play.get(Character, character) if secret else on_stage(play, character)


def _hold(play: Play, attempt: Attempt, stage: Stage, decider: SeatId, budget: int = 0, bought: int = 0) -> None:
    play.add(Result(attempt=attempt, stage=stage, decider=decider, budget=budget, bought=bought))


def gather(play: Play, attempt: Attempt, *, made: bool | None) -> None:
    """`made` is None until the table may know."""
    verdict = None if made is None else net_label(attempt.net + attempt.bought)
    audience = (attempt.player,) if attempt.secret or play.get(Character, attempt.character).veiled else None
    write_answer(play, attempt.request, attempt.character, audience, verdict, success=bool(made))


def conclude(play: Play, attempt: Attempt) -> None:
    """Once the dice are down. Pouvoir never helps an échec, and a critique needs none."""
    gather(play, attempt, made=None)
    stakes = attempt.stakes
    if attempt.critical_die or attempt.net < 0 or attempt.bought:
        sealed = stakes.veiled and not attempt.critical_die and (stakes.attack or attempt.net >= 0)
        (_seal if sealed else resolve)(play, attempt)
    elif stakes.veiled:
        _hold(play, attempt, Stage.VEILED, attempt.player)
    elif attempt.net < stakes.open_threshold:
        _hold(play, attempt, Stage.SHORT, attempt.player)
    else:
        resolve(play, attempt)


def _announce(play: Play, next_step: Message) -> None:
    play.say(Note(next_step, Role.REMINDER, spot=Spot.EFFECT))


def _seal(play: Play, attempt: Attempt) -> None:
    _announce(play, msg("sixieme.result.sealed"))
    _hold(play, attempt, Stage.SEALED, GM)


def _margin(attempt: Attempt) -> int:
    return attempt.critical_die or attempt.net + attempt.bought - (attempt.stakes.threshold or 1)


def resolve(play: Play, attempt: Attempt) -> None:
    sheet, margin = play.get(Character, attempt.character), _margin(attempt)
    gather(play, attempt, made=margin >= 0)
    gauge = gauge_named(play, attempt.stakes.gauge)
    if attempt.stakes.gauge and gauge is None:
        attempt = attempt.without_gauge()
    if margin >= 0:
        if attempt.stakes.attack:
            spotlight(play, Spot.EFFECT, msg("sixieme.result.unharmed", name=sheet.name))
        bought = min(margin, attempt.bought)
        budget = margin - absorb(play, sheet, margin - bought)
        # If the PNJ has fallen or left meanwhile, the réussites are the player's to spend.
        foe = play.find(Foe, attempt.foe) if attempt.foe else None
        if foe and foe.listed and foe.life:
            wound(play, foe, 1 + budget)
            return
        if budget:
            tell(play, Role.REMINDER, "sixieme.reminder.surplus", count=budget)
        _hold(play, attempt, Stage.SURPLUS, GM if gauge and gauge.hidden else attempt.player, budget, bought)
    elif attempt.stakes.attack:
        _harm(play, attempt, sheet, -margin)
    elif attempt.net < 0 and gauge:
        contribute(play, gauge, sheet, attempt.net)
    elif attempt.net < 0 or (attempt.refused and attempt.net == 0 and not gauge):
        key = "sixieme.reminder.failed_refusal" if attempt.refused else "sixieme.reminder.accepted"
        _announce(play, msg(key))
        _hold(play, attempt, Stage.FAILURES, GM if attempt.refused else attempt.player, -attempt.net)


def _harm(play: Play, attempt: Attempt, sheet: Character, gap: int) -> None:
    """What is missing to reach the seuil is a new grosse merde's value, or else échecs for the conteur to allot."""
    name = attempt.stakes.inflicts
    tell(play, Role.CHANGE, "sixieme.result.gap", count=gap)
    if not name or suffered(sheet, name):
        _announce(play, msg("sixieme.result.conteur_allots", name=sheet.name, count=gap))
        _hold(play, attempt, Stage.FAILURES, GM, gap)
        return
    write_in(play, sheet, GrosseMerde(name=name, value=min(TOP, gap)))
    tell(play, Role.REMINDER, "sixieme.reminder.control", what=play.get(Rules, "settings").grosse_merde)
    make_room(play, sheet)


def _verdict(attempt: Attempt) -> Note:
    made = _margin(attempt) >= 0
    return Note(
        msg("sixieme.result.made" if made else "sixieme.result.missed"), Role.VERDICT, Tone.GOOD if made else Tone.BAD
    )


def _judge(play: Play, attempt: Attempt) -> None:
    play.say(_verdict(attempt))
    resolve(play, attempt)


def _check_enough(play: Play, attempt: Attempt) -> None:
    """Short of a known seuil, pouvoir only serves to lessen an attack."""
    if attempt.bought and _margin(attempt) < 0 and not (attempt.stakes.veiled or attempt.stakes.attack):
        play.forbid(msg("sixieme.error.still_short", count=attempt.bought - _margin(attempt)))


def _yet_to_roll(play: Play, request: str | None) -> tuple[str, ...]:
    """The names of those who could still use what a result says of the seuil."""
    ids = {id for call in play.all(Call) if call.request == request for id in call.waiting}
    ids |= {each.character for each in play.all(Underway) if each.call and each.call.request == request}
    committing = (each.attempt for each in play.all(Result) if each.stage is Stage.VEILED)
    ids |= {attempt.character for attempt in committing if request and attempt.request == request}
    return tuple(sheet.name for sheet in play.all(Character) if sheet.id in ids)


class Commit(MaybeSecret):
    """Add pouvoir, or none, to a roll that is short of its seuil or does not know it. Each point is a réussite."""

    action = "sixieme.commit"
    in_menu = False

    result: ResultId
    pouvoir: Points = 0

    def run(self, play: Play) -> None:
        result, sheet = take(play, self.result, Stage.SHORT, Stage.VEILED, secret=self.secret)
        key = "sixieme.result.commits" if self.pouvoir else "sixieme.result.stands"
        tell(play, Role.TITLE, key, name=sheet.name, count=self.pouvoir)
        attempt = result.attempt.edited(bought=self.pouvoir)
        _check_enough(play, attempt)
        pay(play, sheet, self.pouvoir)
        (_seal if result.stage is Stage.VEILED else _judge)(play, attempt)


class Release(Action):
    """The conteur says how a roll fared against its secret seuil.

    While others have yet to roll against it, only its player is told: its effects would give the seuil away.
    """

    action = "sixieme.release"
    gm_only = True
    in_menu = False

    result: ResultId

    def run(self, play: Play) -> None:
        result, _ = take(play, self.result, Stage.SEALED)
        others = _yet_to_roll(play, result.attempt.request)
        if others and not (result.told or self.force):
            self._tell_in_private(play, result, others)
            return
        if others:
            play.forbid(msg("sixieme.error.yet_to_roll", names=others))
        play.say(Note(result.title, Role.TITLE))
        _judge(play, result.attempt)

    def _tell_in_private(self, play: Play, result: Result, others: tuple[str, ...]) -> None:
        margin, audience = _margin(result.attempt), (result.attempt.player,)
        play.add(result.edited(told=True))
        notes = [Note(result.title, Role.TITLE), _verdict(result.attempt)]
        if margin > 0:
            notes.append(Note(msg("sixieme.surplus", count=margin), Role.CHANGE))
        notes.append(Note(msg("sixieme.result.told", names=others), Role.REMINDER))
        for note in notes:
            play.say(replace(note, audience=audience))


class Withdraw(Action):
    """The conteur withdraws an asked roll, or closes a result with no further effect."""

    action = "sixieme.withdraw"
    gm_only = True
    in_menu = False

    result: ResultId | None = None
    call: CallId | None = None

    def run(self, play: Play) -> None:
        closed: Sequence[Result | Call] = (
            [play.get(Result, self.result)] if self.result else calls_named(play, self.call or "")
        )
        if not closed:
            raise NotFound("table.error.gone")
        for each in closed:
            play.remove(each)
        if isinstance(closed[0], Call):
            withdraw_card(play, closed[0].request)
        elif closed[0].stage is Stage.SHORT:
            gather(play, closed[0].attempt, made=False)
        audience = (closed[0].attempt.player,) if isinstance(closed[0], Result) else None
        tell(play, Role.TITLE, "sixieme.result.dismissed", what=closed[0].title, to=audience)


class Forgo(Action):
    """Pay pouvoir instead of rolling: for réussites, or for échecs, whose d6 join the pot ("Sans lancer les dés")."""

    action = "sixieme.forgo"
    in_menu = False

    character: Actor
    successes: Points = 0
    failures: Points = 0
    call: CallId | None = None

    def run(self, play: Play) -> None:
        if bool(self.successes) == bool(self.failures):
            raise BadInput("sixieme.error.successes_or_failures")
        sheet = on_stage(play, self.character)
        call = call_to(play, self.call, sheet) if self.call else None
        stakes = call.stakes if call else Stakes()
        about = msg("sixieme.buy.title", name=sheet.name, net=net_label(self.successes - self.failures))
        play.say(Note(about, Role.TITLE))
        if call:
            strike_off(play, call, sheet)
        step_in(play, sheet)
        pay(play, sheet, self.successes + self.failures)
        trade(play, given=self.failures)
        attempt = Attempt(
            character=sheet.id,
            player=sheet.owner,
            about=about,
            stakes=stakes,
            powa_limit=min(len(Powa), self.successes),
            net=-self.failures,
            bought=self.successes,
            credit=1 if stakes.gauge else 0,
            request=call.request if call else None,
        )
        _check_enough(play, attempt)
        (conclude if stakes.veiled else _judge)(play, attempt)
