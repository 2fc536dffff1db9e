import json
import random

import pytest

from tablee.errors import BadInput, Conflict, Forbidden, Refusal
from tablee.table.host import Host
from tests.support import Seated


def duel(table, *options, **rules):
    t = table(*options, **rules)
    t.hero(force=60, agilite=61, max_pv=255, pv=255)
    t.do("foes", name="Loup", pv=200, agilite=40, amount="20", weapon="Croc", elements=["feu"])
    return t


def test_a_defence_must_match_a_critical_and_a_critical_parry_opens_a_riposte(table):
    t = duel(table)
    bite = {"technique": "Croc", "targets": ["Léa"]}
    t.do("use", "Loup", roll=[5, 30], answers=["parade"], **bite)
    assert t.read("Léa", "pv") == 235
    t.do("use", "Loup", roll=[30, 61], answers=["esquive"], **bite)
    assert "Riposte" in t.do("use", "Loup", roll=[5, 5], answers=["parade"], **bite)
    assert t.read("Léa", "pv") == 235
    t.set("Léa", posture="offensive")
    t.do("use", "Loup", roll=[30], **bite)
    assert t.read("Léa", "pv") == 215


def test_only_legal_defences_are_offered_with_their_odds_and_talents(table, dice):
    t = duel(table)
    t.do("define", talent={"name": "Garde", "natural": True, "perks": [{"value": 10, "scope": "parade"}]})
    t.teach("Loup", "Souffle", amount="10", undodgeable=True)
    t.gm.act("use", character="Loup", technique="Souffle", targets=["Léa"])
    assert [(each["choice"], each["chance"]) for each in t.ana.questions[0]["choices"]] == [
        ("none", "0"),
        ("parade", "69/100"),
    ]


def test_the_gm_types_one_amount_for_several_targets_then_element_and_reduction_apply(table):
    t = duel(table)
    t.do("foes", name="Golem")
    t.set("Golem", bonuses=[{"name": "Roc", "scope": "reduction", "value": 12}])
    t.do("use", "Léa", by=t.ana, targets=["Loup", "Golem"], elements=["eau"], roll=[20], answers=[30])
    assert (t.read("Loup", "pv"), t.read("Golem", "pv")) == (140, 82)
    assert not any(secret in t.ana.text for secret in ("140", "82", "Roc"))
    t.set("Loup", bonuses=[{"name": "Éponge", "scope": "coefficient", "element": "eau", "value": -100}])
    t.do("damage", targets=["Loup"], amount="2d6", elements=["eau"], roll=[3, 4])
    assert t.read("Loup", "pv") == 147


def test_extra_actions_fall_by_4_plus_one_d6(table):
    t = table("turn_order")
    t.do("foes", name="Boss", agilite=70, actions=3)
    t.do("fight", roll=[3])
    assert [slot.position for slot in t.fight().slots] == [70, 63, 56]


def test_joining_leaving_and_a_new_agility_give_everyone_one_turn(table):
    t = duel(table, "turn_order")
    t.hero("Tom", by=t.bob, agilite=30)
    t.do("fight")
    played = []
    for step in range(4):
        played += t.names(t.fight().now)
        if step == 1:
            t.set("Tom", agilite=80)
            t.do("foes", name="Ours", agilite=75)
            t.do("leave", "Léa")
            t.do("fight", targets=["Léa"])
        t.next()
    assert played == ["Léa", "Loup", "Ours", "Tom"]
    assert (t.fight().round, t.names(t.fight().slots)) == (2, ["Tom", "Ours", "Léa", "Loup"])
    turn = t.fight().turn
    with pytest.raises(Forbidden):
        t.ana.act("next", turn=turn)
    t.bob.act("next", turn=turn)
    with pytest.raises(Conflict):
        t.gm.act("next", turn=turn)


def test_ties_go_to_the_low_d20_or_to_the_side_s_choice(table):
    t = duel(table, "turn_order")
    t.set("Loup", agilite=61)
    t.do("fight", roll=[15, 4])
    assert t.names(t.fight().slots) == ["Loup", "Léa"]
    t.do("end_fight")
    t.hero("Tom", by=t.bob, agilite=61)
    t.do("fight", targets=["Léa", "Tom"], ties="choice", answers=[t.gm["Tom"]["id"]])
    assert t.names(t.fight().slots) == ["Tom", "Léa"]


def test_simultaneous_actions_are_sealed_miss_whoever_moved_and_allow_no_defence(table):
    t = duel(table, "turn_order", "grid")
    t.set("Loup", agilite=61)
    t.do("fight", roll=[7, 7])
    t.place("Léa", 0, 0)
    t.place("Loup", 1, 0)
    t.do("use", "Léa", by=t.ana, targets=["Loup"], amount="50")
    t.do("use", "Loup", technique="Croc", targets=["Léa"])
    t.do("move", "Loup", x=0, y=1)
    assert "Croc" not in json.dumps(t.ana.view) + t.ana.text
    t.next(roll=[30, 30, 1, 2])
    assert (t.read("Loup", "pv"), t.read("Léa", "pv"), t.square("Loup")) == (200, 235, (0, 1))


def test_a_hidden_foe_shows_in_no_list_and_blocks_no_turn(table):
    t = duel(table, "turn_order", "grid")
    t.do("foes", name="Ombre", agilite=90, hidden=True)
    t.do("fight")
    t.do("use", "Léa", by=t.ana, targets=["Léa"], roll=[80])
    t.ana.act("next", turn=t.fight(t.ana).turn)
    assert not any(secret in json.dumps(t.ana.view) + t.ana.text for secret in ("Ombre", t.gm["Ombre"]["id"]))
    assert [slot.position for slot in t.fight(t.ana).slots] == [61, 0]
    assert t.names(t.fight().now) == ["Ombre"]


def test_move_sprint_range_and_knock_back(table):
    t = duel(table, "turn_order", "grid")
    t.teach("Léa", "Bourrade", amount="1", reach=1, knockback=3, recoil=1)
    t.do("fight")
    t.place("Léa", 0, 7)
    with pytest.raises(Refusal, match="5"):
        t.ana.act("move", character="Léa", x=1, y=3)
    assert "may cover 10 squares" in t.do("sprint", "Léa", roll=[5])
    t.do("move", "Léa", x=4, y=2)
    t.next()
    t.next()
    shove = {"character": "Léa", "technique": "Bourrade", "targets": ["Loup"]}
    with pytest.raises(Refusal) as diagonal:
        t.ana.act("use", **shove)
    assert "2 squares away" in diagonal.value.text("en")
    t.do("move", "Léa", x=4, y=1)
    t.do("board", x=0, y=1)
    t.ana.act("use", **shove)
    assert (t.square("Loup"), t.square("Léa")) == ((1, 1), (5, 1))
    for action, fields in (("move", {"x": 6, "y": 1}), ("posture", {"posture": "offensive"}), ("sprint", {})):
        with pytest.raises(Refusal):
            t.ana.act(action, character="Léa", **fields)


def test_a_skill_pays_casts_cools_down_and_reaches_its_area(table):
    t = duel(table, "grid", "endurance", skill_model="standard")
    t.do("foes", name="Rat")
    t.teach("Léa", "Nova", sort="active", amount="10", pm_cost=100, cast=1, cooldown=1, area=1, perks=[{"value": -5}])
    t.do("fight")
    nova = {"technique": "Nova", "targets": ["Loup"]}
    t.do("use", "Léa", **nova)
    assert (t.read("Léa", "pm", "fm"), t.read("Loup", "pv")) == ((150, 1), 200)
    t.next()
    t.do("use", "Léa", **nova)
    assert (t.read("Léa", "pm"), t.read("Loup", "pv"), t.read("Rat", "pv")) == (150, 190, 90)
    t.next()
    with pytest.raises(Refusal) as refused:
        t.do("use", "Léa", **nova)
    assert refused.value.key == "ttgc.refused.cooldown"
    assert "wears off" in t.next()
    t.set("Léa", pm=99)
    with pytest.raises(Refusal) as refused:
        t.do("use", "Léa", **nova)
    assert refused.value.key == "ttgc.refused.pm"
    assert "overrule" in t.do("use", "Léa", force=True, **nova).lower()


def test_an_action_may_not_push_karma_past_ten(table):
    t = duel(table)
    t.teach("Léa", "Prière", purposes=["utility"], karma_shift=2)
    t.set("Léa", karma=8)
    t.do("use", "Léa", technique="Prière")
    assert t.read("Léa", "karma") == 10
    with pytest.raises(Refusal):
        t.do("use", "Léa", technique="Prière")


@pytest.mark.parametrize(("restore", "karma"), [(False, -10), (True, 0)])
def test_sepulcrale_runs_three_rounds_then_apocalypse_and_its_backlash(table, restore, karma):
    t = duel(table, "endurance", "turn_order", restore_karma=restore)
    t.set("Léa", fp=2, fm=1, pv=240)
    t.do("fight")
    t.do("point", "Léa", point="dark")
    assert t.read("Léa", "karma", "fp", "fm", "dark") == (-10, -3, -3, 0)
    for _ in range(5):
        t.next()
    t.next(roll=[6])
    assert t.read("Léa", "pv", "fp", "fm", "karma", "surge_cooldown") == (127, 5, -3, karma, 2)
    assert (t.names(t.fight().slots), t.read("Léa", "backlash")["rounds"]) == (["Loup", "Léa"], 4)
    with pytest.raises(Refusal):
        t.do("point", "Léa", point="light")


def test_sepulcrale_revives_once_provokes_and_counter_attacks(table):
    t = duel(table)
    t.hero("Tom", by=t.bob)
    t.do("point", "Léa", point="dark")
    t.do("use", "Léa", targets=["Loup"], amount="5", roll=[20, 1], answers=[8])
    with pytest.raises(Refusal):
        t.do("use", "Loup", targets=["Tom"])
    assert "Counter-attack" in t.do("use", "Loup", targets=["Léa"], amount="300", roll=[20])
    assert t.read("Léa", "pv") == 127
    t.do("damage", targets=["Léa"], amount=130)
    assert t.read("Léa", "pv") == -3


def test_an_early_final_skill_ignores_a_66_and_avoids_the_backlash(table):
    t = duel(table)
    t.set("Léa", level=5, force=70)
    t.teach("Léa", "Fin", sort="final", stats=["force"], amount="99", punchline="Adieu")
    with pytest.raises(Refusal):
        t.do("use", "Léa", technique="Fin", targets=["Loup"])
    t.do("point", "Léa", point="dark")
    t.do("use", "Léa", technique="Fin", targets=["Loup"], roll=[66], answers=[99])
    assert (t.read("Loup", "pv"), *t.read("Léa", "karma", "surge", "backlash", "pv")) == (101, -10, None, None, 127)


def test_illumination_strikes_first_defends_itself_and_exhausts(table):
    t = duel(table, "turn_order", "endurance")
    t.set("Léa", agilite=20, fp=3, fm=3)
    t.do("foes", name="Rat", agilite=30)
    t.do("fight")
    t.do("point", "Léa", point="light", roll=[5])
    assert t.names(t.fight().slots) == ["Léa", "Loup", "Rat"]
    assert "Needs 80" in t.do("test", "Léa", stats=["force"], roll=[50, 1])
    bite = {"technique": "Croc", "targets": ["Léa"], "force": True}
    t.do("use", "Loup", roll=[30, 7], **bite)
    t.do("use", "Loup", roll=[30, 8], answers=["none"], **bite)
    assert t.read("Léa", "pv") == 235
    t.do("end_fight")
    assert t.read("Léa", "fp", "fm", "karma") == (8, 7, 10)
    with pytest.raises(Refusal):
        t.do("use", "Léa", targets=["Loup"])


def test_no_point_is_spent_while_an_attack_waits(table, dice):
    t = duel(table)
    t.do("fight")
    dice.load(30)
    t.gm.act("use", character="Loup", technique="Croc", targets=["Léa"])
    with pytest.raises(Refusal):
        t.ana.act("point", character="Léa", point="dark")
    t.ana.answer("none")
    t.ana.act("point", character="Léa", point="dark")
    assert t.read("Léa", "karma") == -10


def test_in_edition_3_a_dark_point_s_second_action_ignores_armour(table):
    t = duel(table, edition="3")
    t.set("Léa", level=5)
    t.set("Loup", bonuses=[{"name": "Cuir", "scope": "reduction", "value": 10}])
    t.teach("Léa", "Fin", sort="final", stats=["force"], amount="99")
    t.do("fight")
    t.do("point", "Léa", point="dark", roll=[5])
    assert t.read("Léa", "karma", "posture") == (-10, "offensive")
    assert "partly works" in t.do("use", "Léa", technique="Fin", targets=["Loup"], roll=[45, 1])
    t.do("use", "Léa", targets=["Loup"], amount="30", roll=[20, 1], answers=[30])
    assert t.read("Loup", "pv") == 170


def test_doubles_1_and_2_and_a_light_point_in_edition_3(table):
    t = duel(table, edition="3")
    t.set("Loup", posture="defensive", bonuses=[{"name": "Rage", "scope": "offensive_damage", "value": 7}])
    t.do("luck", "Loup", roll=[1, 1])
    t.do("use", "Loup", technique="Croc", targets=["Léa"], roll=[30], answers=["none", "yes"])
    assert (t.read("Léa", "pv"), t.read("Loup", "posture")) == (228, "defensive")
    t.do("luck", "Loup", roll=[2, 2])
    t.do("use", "Loup", technique="Croc", targets=["Léa"], roll=[30], answers=["none"])
    t.teach("Léa", "Soin", purposes=["healing"], amount="8", pm_cost=50)
    t.do("point", "Léa", point="light", roll=[2])
    t.do("use", "Léa", technique="Soin")
    assert t.read("Léa", "karma", "pm", "pv") == (10, 250, 216)


def test_a_psychic_attack_tires_and_an_invigorating_potion_lasts_five_rounds(table):
    t = duel(table, "endurance", "inventory")
    t.set("Léa", fm=6)
    t.teach("Léa", "Rituel", school="astral_magic", purposes=["utility"], cast=1)
    t.do("damage", targets=["Léa"], amount=1, psychic=True)
    with pytest.raises(Refusal):
        t.do("use", "Léa", technique="Rituel")
    t.do("item", "Léa", name="Fiole", potion="invigorating")
    t.do("fight")
    t.do("drink", "Léa", item="Fiole")
    needed = []
    for _ in range(6):
        t.next()
        needed.append("Needs 20" in t.do("test", "Léa", stats=["esprit"], roll=[15]))
    assert (needed, t.read("Léa", "fp", "fm")) == ([False] * 5 + [True], (1, 8))


def test_a_tie_keeps_its_order_across_a_restart(table, host):
    t = duel(table, "turn_order")
    t.set("Loup", agilite=61)
    t.do("fight", roll=[15, 4])
    with Host(host.database.path) as reopened:
        again = Seated(reopened.authenticate(t.party.links.table, t.gm.token), None)
        assert [again[slot["character"]]["name"] for slot in again["fight"]["slots"]] == ["Loup", "Léa"]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_changes_mid_round_each_fighter_has_exactly_one_turn(table, seed):
    source, t = random.Random(seed), table("turn_order")
    names = ["A", "B", "C"]
    for name in names:
        t.gm.act("foes", name=name, agilite=source.choice([30, 50, 70]))
    t.gm.act("fight")
    played = []
    while (fight := t.fight()).round == 1:
        (current,) = t.names(fight.now)
        other = source.choice([name for name in names if name != current])
        t.set(other, agilite=source.randint(20, 80))
        t.gm.act("leave", character=other)
        t.gm.act("fight", targets=[other])
        if len(names) < 6:
            names.append(f"New {len(names)}")
            t.gm.act("foes", name=names[-1], agilite=source.randint(20, 80), hidden=source.random() < 0.3)
        played.append(current)
        t.gm.act("next", turn=fight.turn)
    assert sorted(played) == sorted(names)


@pytest.mark.parametrize(
    ("face", "said"), [(30, "cover 8 "), (42, "cover 12 "), (70, "cover 4 "), (95, "what hampers the run")]
)
def test_a_sprint_multiplies_the_move(table, face, said):
    t = duel(table, "grid")
    t.do("fight")
    assert said in t.do("sprint", "Léa", roll=[face])


def test_illumination_s_6_gives_two_actions_and_stops_no_unstoppable_attack(table):
    t = duel(table, "turn_order")
    t.teach("Loup", "Séisme", amount="10", unparryable=True, undodgeable=True)
    t.do("fight")
    t.do("point", "Léa", point="light", roll=[6, 1])
    t.next()
    t.next()
    t.do("use", "Loup", technique="Séisme", targets=["Léa"])
    t.next(roll=[1])
    assert (t.read("Léa", "pv"), t.names(t.fight().slots)) == (245, ["Léa", "Léa", "Loup"])


@pytest.mark.parametrize(("luck", "pm", "pv"), [([1, 2], 210, 240), ([2, 1], 250, 250), ([3, 1], 230, 245)])
def test_a_jet_de_chance_doubles_or_waives_a_skill_s_costs(table, luck, pm, pv):
    t = table(edition="3")
    t.hero()
    t.teach("Léa", "Pacte", purposes=["utility"], pm_cost=20, pv_cost=5)
    t.do("luck", "Léa", roll=luck)
    t.do("use", "Léa", technique="Pacte")
    assert t.read("Léa", "pm", "pv") == (pm, pv)


def test_a_riposte_is_a_free_attack_out_of_turn(table):
    t = duel(table, "turn_order")
    t.do("fight")
    t.next()
    t.do("use", "Loup", technique="Croc", targets=["Léa"], roll=[30, 5], answers=["parade"])
    riposte = {"by": t.ana, "targets": ["Loup"], "amount": "15"}
    t.do("use", "Léa", roll=[30], **riposte)
    assert (t.read("Loup", "pv"), t.refusal("use", "Léa", **riposte)) == (185, "not_turn")


def test_a_fight_s_end_can_clear_the_fallen_foes_and_says_when_a_backlash_passes(table):
    t = duel(table)
    t.hero("Tom", by=t.bob)
    t.do("foes", name="Rat")
    t.do("fight")
    t.do("point", "Léa", point="light", roll=[1])
    t.do("damage", targets=["Rat", "Tom"], amount=300)
    assert "Léa will recover" in t.do("end_fight", clear_fallen=True)
    assert [each["name"] for each in t.gm.view["documents"] if "pv" in each] == ["Léa", "Loup", "Tom"]
    t.do("time", minutes=15)
    assert t.read("Léa", "backlash") is None


def test_only_those_still_in_a_fight_count_toward_its_limit(table, monkeypatch):
    monkeypatch.setattr("tablee.games.ttgc.rules.combat.rounds.MOST_FIGHTERS", 2)
    gm = duel(table).gm
    gm.act("fight")
    with pytest.raises(BadInput):
        gm.act("foes", name="Ours")
    gm.act("remove", document="Loup")
    gm.act("foes", name="Ours")
    gm.act("leave", character="Ours")
    gm.act("fight", targets=["Ours"])
    assert [each["left"] for each in gm["fight"]["fighters"] if each["character"] == gm["Ours"]["id"]] == [False]
