"""Whatever is done at the table, pouvoir and belongings change only as the journal says, within the book's bounds."""

from collections import Counter

import pytest

from tablee.app import GAMES
from tablee.games.sixieme.rules.character.belongings import ASSETS, BOOSTS, ILLS, Stock
from tablee.games.sixieme.rules.character.sheet import Artefact, Character
from tablee.games.sixieme.rules.grid import Competence
from tablee.games.sixieme.rules.rolls.calls import Call
from tablee.games.sixieme.rules.rolls.results import Result, Stage
from tablee.games.sixieme.rules.rolls.shortcuts import shortcuts_of
from tablee.games.sixieme.rules.rolls.underway import Underway
from tablee.games.sixieme.rules.scene.floor import Voice
from tablee.games.sixieme.rules.scene.foes import Foe
from tablee.games.sixieme.rules.scene.gauges import Gauge
from tablee.locales import Message, msg
from tests.random_play import play_at_random

pytestmark = pytest.mark.slow

SEEDS = range(3)
CELLS = [each.value for each in Competence]
NIVEAUX = ["nullissime", "nullissime", "amateur", "brutasse"]


def of(kind, state):
    return [each for each in state.values() if isinstance(each, kind)]


def sensible(sight, source):
    """What chance alone would rarely get right, since it names lines, calls and results."""
    stock, pick = Stock.among(sight.settings, sight.documents.values()), source.choice
    mine = [each for each in stock.sheets if sight.seat in ("gm", each.owner)]
    if not mine:
        return None
    sheet = pick(mine)

    def key(kinds):
        return pick([held.key for held in stock.own(sheet, kinds)] or ["nothing"])

    def some(ids):
        return source.sample(ids, min(len(ids), source.randint(0, 1)))

    new = {"name": pick(["Rope", "Sleep", "Limp"]), "points": source.randint(0, 2), "competence": pick(CELLS)}
    foes, me = [each.id for each in sight.outlines("foe")], {"character": sheet.id}
    splits = [
        {"improve": [{"thing": key(ASSETS)}]},
        {"heal": [{"thing": key(ILLS)}]},
        {"new_trucs": [new], "duree": pick(NIVEAUX), "zone": pick(NIVEAUX)},
        {"new_addons": [new]},
        {"extension": {"thing": key(BOOSTS), "duree": 1}},
        {"foes": some(foes), "inflicts": pick(["", "Sleep"])},
        {"victims": [pick(stock.sheets).id], "inflicts": pick(["", "Sleep"])},
    ]
    harms = [{"new_desagrements": [new]}, {"worsen": [{"thing": key(ILLS)}]}, {"wear_down": [{"thing": key(ASSETS)}]}]
    if (
        results := [each for each in sight.all(Result) if sight.seat in ("gm", each.decider)]
    ) and source.random() < 0.5:
        result = pick(results)
        base = {"result": result.id, "secret": result.attempt.secret}
        choices = [payload for _, payload in shortcuts_of(sight.documents, sight.seat, result)]
        choices += [base | {"action": "sixieme.spend", "pouvoir": 3} | pick(splits)] * (result.stage is Stage.SURPLUS)
        choices += [base | {"action": "sixieme.suffer"} | pick(harms)] * (result.stage is Stage.FAILURES)
        return pick(choices or [None])
    call = {"call": pick([each.id for each in sight.all(Call) if sheet.id in each.waiting] or [None])}
    roll = me | call | {"action": "sixieme.test", "real_dice": source.random() < 0.3}
    requests = [
        *[roll | {"competence": pick(CELLS), "trucs": some([key(BOOSTS)]), "bonus": source.randint(0, 15)}] * 3,
        roll | {"combo": [key(ASSETS), key(ASSETS)]},
        me | call | {"action": "sixieme.forgo", pick(["successes", "failures"]): source.randint(1, 3)},
        me | {"action": "sixieme.buy", "successes": source.randint(1, 2)} | pick(splits),
        me | {"action": "sixieme.use", "thing": key(BOOSTS)},
        me | {"action": "sixieme.erase", "thing": key(ASSETS + ILLS)},
        me | {"action": "sixieme.amend", "thing": key(ASSETS + ILLS), pick(["name", "value"]): "2"},
        me | {"action": "sixieme.move", "thing": key(ASSETS), "competence": pick(CELLS)},
        me | {"action": "sixieme.give", "to": pick(stock.sheets).id},
    ]
    for voice in (each for each in sight.all(Voice) if not each.present):
        requests += [{"action": "sixieme.arrive", "player": voice.seat}] * 3
    for placer in (each for each in mine if each.unplaced):
        placed = {"character": placer.id, "name": "Elf", "value": placer.unplaced[0], "competence": pick(CELLS)}
        requests.append({"action": "sixieme.place", **placed})
    if sight.is_gm:
        requests.append(
            me | {"action": "sixieme.buy", "successes": 4, "foes": foes[:1], "inflicts": "Sleep", "force": True}
        )
        requests += [{"action": "remove", "document": each} for each in foes[1:2]]
        requests.append({"action": "sixieme.ready_made", "force": len(stock.sheets) < 6})
        scene = pick([each.id for each in sight.of_kind("prepared_scene")] or [None])
        requests += [
            {"action": "prepare_scene", "name": "Quai", "waiting": some(foes)},
            {"action": "sixieme.plan_gauge", "scene": scene, "name": pick(["Alarm", "Escape", "Trust"])},
            {"action": "open_scene", "scene": scene},
            {"action": "sixieme.set_out"},
        ] * 2
        stakes = {
            "threshold": source.randint(1, 4),
            "secret_threshold": pick([True, False]),
            "inflicts": pick(["", "Sleep"]),
        }
        requests += [{"action": "sixieme.ask", "characters": [sheet.id], **stakes}] * 3
        for foe in (each for each in sight.all(Foe) if each.grosses_merdes):
            requests += [
                {"action": "sixieme.lift", "foe": foe.id, "name": foe.grosses_merdes[0].name, "force": True}
            ] * 3
    return pick(requests)


def told(step, key):
    return [dict(note.text.args) for note in step.notes if isinstance(note.text, Message) and note.text.key == key]


def shift(step, what):
    return sum(each["after"] - each["before"] for each in told(step, "table.changed") if each["what"] == what)


def words_of(value):
    if isinstance(value, Message):
        return {word for _, argument in value.args for word in words_of(argument)}
    return {word for each in value for word in words_of(each)} if isinstance(value, tuple) else {value}


def lines(state, sheet):
    """Hidden artefacts too: whether they count depends on whether their bearer is hidden."""
    stock = Stock(state["settings"], (), tuple(each.edited(hidden=False) for each in of(Artefact, state)))
    return {held.key: held.thing for held in stock.own(sheet, ASSETS + ILLS)}


def follows_the_journal(step):
    gained, said = Counter(), {word for note in step.notes for word in words_of(note.text)}
    for old in of(Character, step.before):
        if new := step.after.get(old.id):
            gained[old.name] += new.pouvoir - old.pouvoir
            had, has = lines(step.before, old), lines(step.after, new)
            for changed in (key for key in had | has if had.get(key) != has.get(key)):
                assert (had.get(changed) or has[changed]).name in said, step.request
    for name, points in gained.items():
        assert points == shift(step, msg("sixieme.pouvoir.of", name=name)), step.request
    assert step.after["pot"].dice - step.before["pot"].dice == shift(step, msg("sixieme.pot")), step.request
    if step.request["action"] == "sixieme.give":
        assert gained.total() == 0
    for new in (each for each in of(Character, step.after) if each.id not in step.before and not each.offered):
        assert [new.pouvoir] * bool(new.pouvoir) == [each["count"] for each in told(step, "sixieme.create.pouvoir")]


def within_bounds(step):
    """Unless the conteur overrules them. Each value's own range is checked as its document is read."""
    for gauge in of(Gauge, step.after):
        assert 0 <= gauge.points <= gauge.objective
        if old := step.before.get(gauge.id):
            assert all(now.won >= then.won for then, now in zip(old.paliers, gauge.paliers, strict=True))
    for new in of(Character, step.after):
        keys = [each.key for each in (*new.addons, *new.desagrements, *new.trucs, *new.grosses_merdes)]
        assert len(keys) == len(set(keys))
        old = step.before.get(new.id)
        if old and not told(step, "table.overruled"):
            assert set(new.faults()) <= set(old.faults()), step.request
            assert step.request["action"] == "sixieme.grant" or new.pouvoir >= min(old.pouvoir, -9), step.request
            assert list(new.faults()) or all(-9 <= new.score(cell) <= 27 for cell in Competence)
    sheets = {sheet.id for sheet in of(Character, step.after)}
    assert {id for call in of(Call, step.after) for id in call.waiting} <= sheets
    assert {result.attempt.character for result in of(Result, step.after)} <= sheets
    assert {artefact.bearer for artefact in of(Artefact, step.after)} <= sheets | {None}


def laws(step):
    assert told(step, "table.stopped") == [], step.request
    if told(step, "table.effects_held"):
        assert {id: each for id, each in step.after.items() if each.kind != "flow"}.items() <= step.before.items()
    else:
        follows_the_journal(step)
    within_bounds(step)


def can_go_on(table):
    assert of(Underway, table.state) == []
    for result in of(Result, table.state):
        table.act("gm", {"action": "sixieme.withdraw", "result": result.id})
    for request in {call.request for call in of(Call, table.state)}:
        table.act("gm", {"action": "sixieme.withdraw", "call": request})
    table.act("gm", {"action": "sixieme.evening"})


def afflict_a_foe(table):
    """Or there would seldom be a grosse merde to lift."""
    bought = {"character": "Capucine", "successes": 4, "foes": ["Le Contrôleur"], "inflicts": "Sleep", "force": True}
    table.act("gm", {"action": "sixieme.buy", **bought})


def test_every_action_closing_and_undo_keeps_the_table_s_laws(host):
    done = Counter()
    for seed in SEEDS:
        done += play_at_random(
            host, "sixieme", seed=seed, steps=500, prepare=afflict_a_foe, extra=sensible, check=laws, at_rest=can_go_on
        )
    assert {kind.action for kind in GAMES["sixieme"].actions} | {"answer", "close", "undo", "remove"} <= done.keys()
