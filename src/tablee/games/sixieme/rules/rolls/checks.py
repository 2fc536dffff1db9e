"""The roll: score minus d20, then accepting or refusing the échecs ("Jet de dés")."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Actor, Concealable, Outcome
from tablee.engine.documents import GM, SeatId
from tablee.engine.narration import spotlight, tell
from tablee.engine.notes import Note, Part, Role, Spot
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Option, Play, Question, State, Topic
from tablee.errors import BadInput, Conflict
from tablee.games.sixieme.rules.character.belongings import ASSETS, ILLS, Held, Key, Stock
from tablee.games.sixieme.rules.character.scores import Score, combo_score, competence_score
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.grid import Competence
from tablee.games.sixieme.rules.outcomes.prices import IMPROVE, TOP, Scale, healing
from tablee.games.sixieme.rules.outcomes.split import SOMETHING_NEW
from tablee.games.sixieme.rules.rolls.calls import Bonus, Call, CallId, Stakes, call_to
from tablee.games.sixieme.rules.rolls.pot import trade
from tablee.games.sixieme.rules.rolls.results import Attempt, conclude, gather
from tablee.games.sixieme.rules.rolls.tally import Handful, Tally, add_d6, announce, net_label, throw_d20
from tablee.games.sixieme.rules.rolls.underway import call_off, set_off
from tablee.games.sixieme.rules.scene.floor import count_fumble, offer_floor, step_in
from tablee.games.sixieme.rules.scene.foes import Foe, FoeId, Threshold
from tablee.games.sixieme.rules.scene.gauges import GaugeId, gauge_named
from tablee.games.sixieme.rules.settings import Mode, Rules
from tablee.locales import Message, msg

REFUSE = Topic("sixieme.topic.refuse")


def bare_roll(play: Play, score: int, threshold: int, rescue: int) -> Tally:
    """Away from a table there is no pot: `rescue` d6 are rolled on any échec."""
    tally = play.stage(throw_d20, score, threshold, True, GM)
    if tally.net < 0 and rescue:
        tally = play.stage(add_d6, tally, rescue, GM)
    announce(play, tally)
    return tally


@lru_cache(maxsize=1_024)
def _d20_odds(score: int, threshold: int, fumbles: bool) -> Odds[Outcome | None]:
    return odds_of(lambda play: throw_d20(play, score, threshold, fumbles, GM).outcome)


def handfuls(failures: int, limit: int, mode: Mode) -> list[Handful]:
    """The ways to refuse. Stricte caps all the dice rolled; souple only those from the pot."""
    own = min(failures, limit) if mode is Mode.STRICTE else failures
    room = limit - own if mode is Mode.STRICTE else limit
    return [Handful(own, drawn, failures - own) for drawn in range(room + 1) if own + drawn]


def _refusal_label(way: Handful) -> Message:
    if way.drawn:
        key = "sixieme.refuse.drawing"
    elif way.given:
        key = "sixieme.refuse.giving"
    else:
        key = "sixieme.refuse.alone"
    return msg(key, own=way.own, drawn=way.drawn, given=way.given)


def _acceptance_label(tally: Tally, stakes: Stakes) -> Message:
    """With what the échecs would cost, unless that rests on a secret."""
    failures = -tally.net
    if stakes.veiled:
        return msg("sixieme.accept", dice=failures)
    if stakes.attack:
        gap = tally.threshold + failures
        if stakes.inflicts:
            return msg("sixieme.accepting.ill", name=stakes.inflicts, value=min(TOP, gap), dice=failures)
        return msg("sixieme.accepting.blow", count=gap, dice=failures)
    return msg("sixieme.accepting.gauge" if stakes.gauge else "sixieme.accepting.cost", dice=failures)


def scale_for(held: Held, rules: Rules) -> Scale:
    """How réussites change it: ills are healed, the rest is improved."""
    return healing(rules.soin) if isinstance(held.thing, ILLS) else IMPROVE


@dataclass(frozen=True)
class Setup:
    """All that is settled before the d20."""

    sheet: Character
    rules: Rules
    score: Score
    stakes: Stakes
    credit: int
    call: Call | None


def _choose_dice(play: Play, tally: Tally, setup: Setup, mode: Mode) -> Handful:
    seat, limit, stakes = setup.sheet.owner, setup.score.dice_limit, setup.stakes

    def saves(play: Play, handful: Handful) -> bool:
        return (play.stage(add_d6, tally, handful.rolled, seat) if handful.rolled else tally).succeeded

    if tally.net < 0:
        stand = Option("accept", _acceptance_label(tally, stakes), Handful(given=-tally.net))
        others = [Option(f"refuse-{way.drawn}", _refusal_label(way), way) for way in handfuls(-tally.net, limit, mode)]
        if not (stakes.attack or stakes.gauge or stakes.veiled):
            others.insert(0, Option("story", msg("sixieme.story"), replace(stand.value, story_only=True)))
    else:
        stand = Option("keep", msg("sixieme.keep"), Handful())
        others = [Option(f"draw-{n}", msg("sixieme.draw", dice=n), Handful(drawn=n)) for n in range(1, limit + 1)]
    net = msg("sixieme.net_by", net=net_label(tally.net), difference=tally.difference)
    question = Question(
        msg("sixieme.refuse.prompt" if tally.net < 0 else "sixieme.draw.prompt", net=net),
        (stand, *others),
        default=stand.value,
        always=next((option.value for option in others if option.value.own), stand.value),
        topic=REFUSE if tally.net < 0 else None,
        goes_well=None if tally.succeeded else saves,
    )
    handful = play.ask(seat, question)
    play.say(Note(question.option_for(handful).label, audience=setup.sheet.audience))
    return handful


class Check(Concealable):
    """Test a `competence`, helped by `trucs`, or a `combo`. A `call` brings its own seuil, bonus and jauge.

    `aim` is the thing to heal or improve, or `new` to create one: its first point's price is then the seuil.
    `foe` is a PNJ to attack: a success strikes it at once, with every réussite as a dommage.
    """

    action = "sixieme.test"
    in_menu = False

    character: Actor
    competence: Competence | None = None
    trucs: Annotated[tuple[Key, ...], Field(max_length=50)] = ()
    combo: Annotated[tuple[Key, ...], Field(max_length=50)] = ()
    bonus: Bonus = 0
    threshold: Threshold = 1
    call: CallId | None = None
    gauge: GaugeId | None = None
    aim: Key = ""
    foe: FoeId | None = None

    def _score(self, stock: Stock, sheet: Character, call: Call | None) -> Score:
        if self.competence and not self.combo:
            score = competence_score(stock, sheet, self.competence, self.trucs)
        elif self.combo and not (self.competence or self.trucs):
            score = combo_score(stock, sheet, self.combo)
        else:
            raise BadInput("sixieme.error.competence_or_combo")
        bonus = self.bonus + (call.bonus if call else 0)
        return replace(score, parts=(*score.parts, Part(msg("sixieme.field.bonus"), bonus))) if bonus else score

    def _own_stakes(self, stock: Stock, sheet: Character) -> tuple[Stakes, int]:
        if self.gauge and self.aim:
            raise BadInput("sixieme.error.gauge_or_aim")
        if self.aim in ("", SOMETHING_NEW):
            stakes = Stakes(threshold=self.threshold, gauge=self.gauge, aim=self.aim)
            return stakes, int(bool(self.gauge or self.aim))
        held = stock.anyone_s(sheet, self.aim, ASSETS + ILLS)
        scale = scale_for(held, stock.rules)
        if not held.room(scale):
            raise BadInput("sixieme.error.too_far", thing=held.label, count=0)
        price = scale.next_point(held.size)
        return Stakes(threshold=max(self.threshold, price), aim=held.key), price

    def set_up(self, play: Play) -> Setup:
        stock, sheet = Stock.read(play), play.get(Character, self.character)
        call = call_to(play, self.call, sheet) if self.call else None
        score = self._score(stock, sheet, call)
        if self.foe and (call or self.gauge or self.aim):
            raise BadInput("sixieme.error.foe_or_aim")
        if call is None:
            return Setup(sheet, stock.rules, score, *self._own_stakes(stock, sheet), None)
        if self.aim or self.gauge not in (None, call.stakes.gauge) or self.threshold != 1:
            raise BadInput("sixieme.error.called_stakes")
        if self.secret or self.blind:
            raise BadInput("sixieme.error.called_in_the_open")
        if not call.allows(sheet, self.competence):
            play.forbid(msg("sixieme.error.imposed", what=call.imposed(stock.rules)))
        return Setup(sheet, stock.rules, score, call.stakes, int(bool(call.stakes.gauge)), call)

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """The rule's own two steps without the bookkeeping between them, since a sheet shows 24 of these at once."""
        (setup,) = odds_of(self.set_up, state, seat=seat, force=self.force).outcomes
        return _d20_odds(setup.score.value, setup.stakes.open_threshold, setup.rules.fumble)

    def _open(self, play: Play, setup: Setup, title: Message) -> None:
        sheet, score, stakes = setup.sheet, setup.score, setup.stakes
        play.say(Note(title, Role.TITLE))
        if setup.call:
            play.say(Note(setup.call.about))
        if self.competence and (cell := sheet.cell(self.competence)):
            play.say(
                Note(
                    msg("table.words", items=(score.label, sheet.score(self.competence))),
                    parts=cell,
                    audience=sheet.audience,
                )
            )
        key = "sixieme.test.veiled_score" if stakes.veiled else "sixieme.score"
        play.say(
            Note(
                msg(key, score=score.value, threshold=stakes.open_threshold), parts=score.parts, audience=sheet.audience
            )
        )
        target = "sixieme.target.veiled" if stakes.veiled else "sixieme.target.open"
        spotlight(play, Spot.TARGET, msg(target, count=stakes.open_threshold), to=sheet.audience)
        if gauge := gauge_named(play, stakes.gauge):
            tell(play, Role.DETAIL, "sixieme.call.gauge", name=gauge.name, to=gauge.audience)
        step_in(play, sheet, quietly=self.secret or self.blind)

    def _title(self, play: Play, setup: Setup) -> Message:
        sheet = setup.sheet
        tested = msg("sixieme.test.any_combo") if sheet.npc and self.combo else setup.score.label
        foe = play.find(Foe, self.foe) if self.foe else None
        if foe and not foe.life:
            raise Conflict("sixieme.error.foe_down", name=foe.name)
        # Everyone reads a title, and some may not know of the PNJ.
        if foe and foe.witnesses is None:
            return msg("sixieme.test.attacks", name=sheet.name, foe=foe.name)
        return msg("sixieme.test.title", name=sheet.name, competence=tested)

    @property
    def _signature(self) -> str:
        """Stored while the roll waits. Its target changes nothing of what closing it gives back."""
        return self.model_dump_json(exclude={"foe"})

    def on_close(self, play: Play) -> None:
        call_off(play, self._signature)

    def run(self, play: Play) -> Outcome:
        setup = self.set_up(play)
        sheet, rules, score, stakes = setup.sheet, setup.rules, setup.score, setup.stakes
        title = self._title(play, setup)
        self._open(play, setup, title)
        underway = set_off(play, self._signature, sheet, setup.call, score.used)
        tally = play.stage(throw_d20, score.value, stakes.open_threshold, rules.fumble, sheet.owner, sheet.audience)
        third_fumble = count_fumble(play, sheet.owner, tally.fumble)
        handful = Handful()
        if tally.net < 0 or (rules.successes_too and not tally.critical_die):
            announce(play, tally, veiled=stakes.veiled)
            handful = _choose_dice(play, tally, setup, Mode.STRICTE if self.combo else rules.mode)
            trade(play, given=handful.given, drawn=handful.drawn)
        refused = tally.net < 0 and handful.rolled > 0
        if handful.rolled:
            tally = play.stage(add_d6, tally, handful.rolled, sheet.owner, sheet.audience)
        play.conclude(tally.outcome)
        announce(play, tally, veiled=stakes.veiled)
        if underway:
            play.remove(underway)
        attempt = Attempt(
            character=sheet.id,
            player=sheet.owner,
            about=title,
            stakes=stakes,
            competence=self.competence,
            powa_limit=score.powa_limit,
            net=tally.net,
            critical_die=tally.critical_die,
            refused=refused,
            secret=self.secret or sheet.veiled,
            credit=setup.credit,
            request=setup.call.request if setup.call else None,
            foe=self.foe,
        )
        if handful.story_only:
            gather(play, attempt, made=False)
        else:
            conclude(play, attempt)
        if tally.fumble:
            offer_floor(play, sheet.owner, must_pass=third_fumble)
        return tally.outcome
