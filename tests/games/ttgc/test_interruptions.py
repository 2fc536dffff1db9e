"""Next, the fight's end, a removal, a closing or an undo, in the middle of something."""

import pytest

from tablee.errors import Refusal
from tests.games.ttgc.test_fights import duel

BITE = {"character": "Loup", "technique": "Croc", "targets": ["Léa"]}
WAITS = "table.error.question_waits"


def start(t, dice, action, *faces, by=None, **fields):
    """Begin an action and leave it waiting."""
    dice.load(*faces)
    entry = (by or t.gm).act(action, **fields)
    assert t.gm.questions
    return entry


def refusal(seat, action, **fields):
    with pytest.raises(Refusal) as refused:
        seat.act(action, **fields)
    return refused.value.key


def close(t):
    t.gm.act("close", question=t.gm.questions[0]["question"])


def bitten(table, dice):
    t = duel(table)
    t.do("fight")
    start(t, dice, "use", 30, **BITE)
    return t


def tied(table, *options):
    """Léa and Tom act at the same moment, then Loup."""
    t = duel(table, "turn_order", *options)
    t.hero("Tom", by=t.bob, agilite=61)
    t.do("fight", ties="simultaneous")
    return t


def test_nothing_passes_over_a_defence_that_is_asked(table, dice):
    t = bitten(table, dice)
    turn = t.fight().turn
    assert refusal(t.gm, "next", turn=turn) == WAITS
    assert refusal(t.gm, "end_fight") == WAITS
    for name in ("Léa", "Loup"):
        assert refusal(t.gm, "leave", character=name) == refusal(t.gm, "remove", document=name) == WAITS
    for action, fields in (("point", {"point": "dark"}), ("use", {"targets": ["Loup"]})):
        assert refusal(t.ana, action, character="Léa", **fields) == WAITS
    t.ana.answer("none")
    t.next()
    assert (t.fight().round, t.read("Léa", "pv")) == (2, 235)


def test_a_bystander_acts_meanwhile_but_spends_no_point_until_every_attack_is_over(table, dice):
    t = duel(table)
    t.hero("Tom", by=t.bob)
    start(t, dice, "use", 30, **BITE)
    start(t, dice, "use", 30, by=t.bob, character="Tom", targets=["Loup"])
    t.ana.answer("none")
    assert refusal(t.ana, "point", character="Léa", point="dark") == "table.error.action_waits"
    t.gm.answer(amount=5)
    t.do("point", "Léa", by=t.ana, point="dark")
    assert t.read("Léa", "karma", "pv") == (-10, 235)


@pytest.mark.parametrize("way_out", ["close", "undo", "force"])
def test_an_attack_given_up_is_over(table, dice, way_out):
    t = bitten(table, dice)
    if way_out == "close":
        close(t)
    elif way_out == "undo":
        t.gm.act("undo", entry=t.gm.questions[0]["root"])
    else:
        t.next(force=True)
    t.do("point", "Léa", by=t.ana, point="dark")
    assert t.read("Léa", "karma", "pv") == (-10, 255)


def test_a_riposte_won_in_the_last_turn_is_kept_for_one_round(table):
    t = duel(table, "turn_order")
    t.do("fight")
    t.next()
    t.do("use", roll=[30, 5], answers=["parade"], **BITE)
    assert "Léa may act again: Riposte" in t.next()
    t.next()
    assert (t.fight().round, len(t.read("Léa", "openings"))) == (2, 1)
    assert "Léa lets it pass: Riposte" in t.next()
    assert t.read("Léa", "openings") == []


def test_a_kept_riposte_costs_no_action_and_an_earlier_one_ends_with_its_round(table):
    t = duel(table)
    t.do("fight")
    t.do("use", roll=[30, 5], answers=["parade"], **BITE)
    t.next()
    for _ in range(2):
        t.do("use", "Léa", targets=["Loup"], amount="10", roll=[30])
    assert (t.read("Loup", "pv"), t.refusal("use", "Léa", targets=["Loup"])) == (180, "acted")
    t.do("end_fight")
    t.gm.act("rules", options=["turn_order"])
    t.set("Loup", agilite=80)
    t.do("fight")
    t.do("use", roll=[30, 5], answers=["parade"], **BITE)
    t.next()
    assert "lets it pass" in t.next()


def test_a_sealed_attack_misses_when_its_move_is_blocked(table):
    t = tied(table, "grid")
    for name, x, y in (("Léa", 0, 0), ("Tom", 4, 0), ("Loup", 2, 1)):
        t.place(name, x, y)
    t.do("move", "Léa", x=2, y=0)
    t.do("move", "Tom", x=2, y=0)
    t.do("use", "Tom", targets=["Loup"], amount="50")
    assert t.refusal("move", "Tom", x=3, y=1) == "moved_twice"
    told = t.next(roll=[30])
    assert ("Tom stays put: square C1" in told, "Loup is out of reach" in told) == (True, True)
    assert (t.square("Léa"), t.square("Tom"), t.read("Loup", "pv")) == ((2, 0), (4, 0), 200)


def test_one_may_seal_a_blow_then_a_retreat(table):
    t = tied(table, "grid")
    t.place("Léa", 2, 0)
    t.place("Loup", 2, 1)
    t.do("use", "Léa", targets=["Loup"], amount="50")
    t.do("move", "Léa", x=5, y=0)
    t.next(roll=[30])
    assert (t.square("Léa"), t.read("Loup", "pv")) == ((5, 0), 150)


def test_closing_one_sealed_attack_keeps_the_other(table, dice):
    t = tied(table)
    t.do("use", "Léa", targets=["Loup"])
    t.do("use", "Tom", targets=["Loup"], amount="50")
    assert t.refusal("end_fight") == "sealed"
    start(t, dice, "next", 30, turn=t.fight().turn)
    close(t)
    t.next(roll=[30])
    assert (t.read("Loup", "pv"), t.names(t.fight().now)) == (150, ["Loup"])


@pytest.mark.parametrize("mishap", ["falls", "leaves", "loses_pm", "target_removed", "target_leaves"])
def test_a_sealed_attack_that_can_no_longer_be_made_is_not_paid_for(table, mishap):
    t = tied(table)
    t.teach("Léa", "Trait", amount="50", pm_cost=20)
    t.do("use", "Léa", technique="Trait", targets=["Loup"])
    action, fields = {
        "falls": ("damage", {"targets": ["Léa"], "amount": 300}),
        "leaves": ("leave", {"character": "Léa"}),
        "loses_pm": ("adjust", {"character": "Léa", "gauge": "pm", "shift": -240}),
        "target_removed": ("remove", {"document": "Loup"}),
        "target_leaves": ("leave", {"character": "Loup"}),
    }[mishap]
    t.gm.act(action, **fields)
    pm = t.read("Léa", "pm")
    told = t.next()
    assert (t.read("Léa", "pm"), "damage" in told) == (pm, False)
    assert ("can no longer take place" in told) == (mishap != "leaves")


def test_a_sealed_skill_survives_its_renaming(table):
    t = tied(table)
    t.teach("Léa", "Trait", amount="50")
    t.do("use", "Léa", technique="Trait", targets=["Loup"])
    t.do("technique", "Léa", written={"name": "Flèche", "amount": "50"}, replaces="Trait")
    t.next()
    assert t.read("Loup", "pv") == 150


def test_closing_the_order_s_die_skips_no_round(table, dice):
    t = duel(table, "turn_order")
    t.set("Loup", actions=2)
    start(t, dice, "fight", real_dice=True)
    assert refusal(t.gm, "next", turn=t.fight().turn) == WAITS
    close(t)
    t.next(roll=[1])
    assert (t.fight().round, t.names(t.fight().slots)) == (1, ["Léa", "Loup", "Loup"])


def test_closing_a_newcomer_s_die_leaves_each_a_turn(table, dice):
    t = duel(table, "turn_order")
    t.do("fight")
    start(t, dice, "foes", name="Ours", copies=2, actions=2, agilite=50, real_dice=True)
    close(t)
    assert t.names(t.fight().slots) == ["Léa", "Ours 1", "Ours 2", "Loup"]


@pytest.mark.parametrize("ending", ["next", "end_fight"])
def test_closing_a_desavantage_die_stops_nobody_s_clock(table, dice, ending):
    t = duel(table, "endurance")
    t.hero("Tom", by=t.bob)
    t.do("fight")
    for name in ("Léa", "Tom"):
        t.do("point", name, point="dark")
    t.next()
    t.next()
    t.ana.act("preferences", real_dice=True)
    start(t, dice, ending, **{"turn": t.fight().turn} if ending == "next" else {})
    close(t)
    for name, half in (("Léa", 127), ("Tom", 125)):
        assert (*t.read(name, "pv", "surge"), t.read(name, "backlash")["rounds"]) == (half, None, 2)


def test_a_final_skill_closed_midway_is_not_used_twice(table, dice):
    t = duel(table)
    t.set("Léa", level=5)
    t.teach("Léa", "Fin", sort="final", punchline="Adieu")
    t.do("point", "Léa", point="light", roll=[1])
    start(t, dice, "use", character="Léa", technique="Fin", targets=["Loup"])
    close(t)
    assert t.refusal("use", "Léa", technique="Fin", targets=["Loup"]) == "final_posture"


@pytest.mark.parametrize(
    ("rules", "sheet", "action", "fields", "faces"),
    [
        ({}, {}, "intuition", {}, [1]),
        ({"edition": "3"}, {}, "luck", {}, [2, 1]),
        ({"extension": "xyord"}, {"aura_points": 1}, "aura", {"victim": "Loup"}, [2]),
    ],
)
def test_a_roll_closed_before_its_die_can_be_made_again(table, dice, rules, sheet, action, fields, faces):
    t = duel(table, **rules)
    t.set("Léa", **sheet)
    t.gm.act("preferences", real_dice=True)
    start(t, dice, action, character="Léa", real_dice=True, **fields)
    close(t)
    t.gm.act("preferences", real_dice=False)
    assert t.do(action, "Léa", roll=faces, **fields)


def test_a_goal_outlives_its_closed_die(table, dice):
    t = table("destiny", edition="3")
    t.hero()
    t.do("goal", "Léa", goal="Rentrer")
    start(t, dice, "destiny", character="Léa", real_dice=True)
    assert refusal(t.gm, "destiny", character="Léa") == WAITS
    close(t)
    t.do("destiny", "Léa", roll=[3])
    assert t.read("Léa", "goal") == ""


@pytest.mark.parametrize(("action", "field"), [("remove", "document"), ("leave", "character")])
def test_whoever_goes_takes_along_ripostes_and_provocations(table, action, field):
    t = duel(table)
    t.hero("Tom", by=t.bob)
    t.do("fight")
    t.do("point", "Léa", point="dark")
    t.do("use", roll=[30], **BITE)
    t.do("use", "Léa", targets=["Loup"], roll=[30, 1], answers=[5])
    t.next()
    t.do("use", "Tom", targets=["Léa"], amount="1", roll=[30])
    lea = t.gm["Léa"]["id"]
    gone = t.gm.act(action, **{field: "Tom"})
    assert t.read("Léa", "openings") == []
    t.gm.act("undo", entry=gone)
    assert (len(t.read("Léa", "openings")), t.names(t.fight().slots)) == (1, ["Léa", "Loup", "Tom"])
    t.do("use", "Léa", targets=["Loup"], roll=[30, 1], answers=[5])
    assert t.read("Loup", "provoked_by") == lea
    t.gm.act(action, **{field: "Léa"})
    t.do("use", "Loup", targets=["Tom"], roll=[80])
    assert t.names(t.fight().slots)[-2:] == ["Loup", "Tom"]


def test_the_board_keeps_its_size_and_walls_for_the_next_fight(table):
    t = duel(table, "grid")
    t.do("fight")
    t.do("board", width=12, height=10)
    t.do("board", x=5, y=1)
    for _ in range(2):
        t.do("end_fight")
        t.do("fight")
        board = t.map(t.ana)
        assert (board.map.columns, board.map.rows, board.blocks) == (12, 10, ((5, 1),))
    assert (t.square("Loup"), t.square("Léa")) == ((6, 1), (5, 8))
    t.do("board", clear_walls=True)
    t.do("end_fight")
    t.do("fight")
    assert (t.map().map.columns, t.map().blocks) == (12, ())


def test_reviving_someone_whose_turn_has_passed_interrupts_nobody(table):
    t = duel(table, "turn_order")
    t.hero("Tom", by=t.bob)
    t.teach("Tom", "Soin", purposes=["healing"], amount="50")
    t.do("fight")
    t.do("damage", targets=["Léa"], amount=260)
    t.do("use", "Tom", technique="Soin", targets=["Léa"])
    assert (t.read("Léa", "pv"), t.names(t.fight().now)) == (45, ["Tom"])
    t.bob.act("next", turn=t.fight(t.bob).turn)
    t.next()
    assert (t.fight().round, t.names(t.fight().now)) == (2, ["Léa"])


def test_a_fight_s_end_says_what_it_cuts_short(table):
    t = duel(table)
    t.teach("Léa", "Nova", amount="10", cast=2)
    t.do("fight")
    t.do("use", "Léa", technique="Nova", targets=["Loup"])
    t.do("use", roll=[30, 5], answers=["parade"], **BITE)
    told = t.do("end_fight")
    assert ("Léa lets it pass: Riposte" in told, "Léa stops casting Nova" in told) == (True, True)
    assert t.read("Léa", "openings", "casting") == ([], None)


def test_someone_caught_in_an_area_waits_like_its_target(table, dice):
    t = duel(table, "grid")
    t.do("foes", name="Rat", posture="defensive")
    t.do("foes", name="Ours")
    t.teach("Léa", "Nova", amount="10", area=1)
    t.do("fight")
    for name, x, y in (("Loup", 0, 3), ("Rat", 1, 3), ("Ours", 7, 3)):
        t.place(name, x, y)
    start(t, dice, "use", character="Léa", technique="Nova", targets=["Loup"])
    assert refusal(t.gm, "remove", document="Rat") == refusal(t.gm, "leave", character="Rat") == WAITS
    assert refusal(t.gm, "move", character="Rat", x=2, y=3) == WAITS
    t.gm.act("remove", document="Ours")
    t.gm.answer("none")
    assert (t.read("Loup", "pv"), t.read("Rat", "pv")) == (190, 90)


def test_nobody_is_removed_under_a_sealed_attack_unless_the_gm_insists(table, dice):
    t = tied(table)
    t.do("use", "Léa", targets=["Loup"])
    start(t, dice, "next", 30, turn=t.fight().turn)
    assert refusal(t.gm, "remove", document="Loup") == refusal(t.gm, "remove", document="Léa") == WAITS
    t.do("remove", document="Loup", force=True)
    t.next()
    assert (t.fight().round, t.names(t.fight().slots)) == (2, ["Léa", "Tom"])
