from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablee.errors import Conflict, Forbidden, Refusal
from tablee.games.scholar.rules.fights.order import crowding, rank
from tablee.web.ui.screen import Viewpoint, render
from tests.games.scholar.kit import Scene, fight, foe, hero


def order(scene):
    return "".join(sheet.id for _, sheet in scene["fight"].ordered(scene.documents))


def test_initiative_counts_reflexes_surprise_and_the_weapon_and_explodes():
    scene = Scene(hero(gifts={"reflexes_eclairs": 1}, weapons=["derringer"]), foe())
    scene.do("fight", [2, 2, 3, 6, 6, 2], surprised=["z"])
    assert [rank(*pair) for pair in scene["fight"].ordered(scene.documents)] == [13, 12]


def test_a_tie_goes_to_the_higher_initiative_then_to_a_die():
    scene = Scene(hero(), hero("b"), hero("c", caracs={"perception": 4}))
    scene.do("fight", [3, 4, 3, 4, 3, 3, 10, 90])
    assert order(scene) == "cba"


def test_a_serious_wound_takes_rank_12_to_10():
    scene = Scene(hero(), hero("b"))
    scene.do("fight", [4, 5, 4, 4])
    scene.set("a", wounds=[{"severity": "serious"}])
    assert [(sheet.id, rank(each, sheet)) for each, sheet in scene["fight"].ordered(scene.documents)] == [
        ("b", 11),
        ("a", 10),
    ]


@given(
    st.lists(
        st.tuples(st.sampled_from(["wound", "heal", "rejoin", "delay", "next"]), st.sampled_from("abc")), max_size=12
    )
)
def test_whatever_happens_mid_round_each_has_exactly_one_turn(events):
    scene, turns = fight(*(hero(id, caracs={"constitution": 20}) for id in "abc")), Counter()
    for event, id in [*events, *[("next", "a")] * 3]:
        now = scene["fight"]
        if now.tour > 1:
            break
        if event in ("wound", "heal"):
            scene.set(id, wounds=[{"severity": "grave"}] * (3 if event == "wound" else 0))
        elif event == "rejoin" and id != now.current:
            scene.do("leave", character=id)
            scene.do("fight", [5, 5], characters=[id])
        elif event == "delay" and now.current not in now.delayed:
            scene.next(delay=True)
        else:
            turns[now.current] += 1
            scene.next()
    assert (turns, scene["fight"].tour) == (Counter("abc"), 2)


def test_a_turn_ends_once_and_by_its_own_player():
    scene = fight(hero(), hero("b"))
    with pytest.raises(Forbidden):
        scene.do("next", seat="seat-b", tour=1, turn="a")
    scene.do("next", seat="seat-a", tour=1, turn="a")
    with pytest.raises(Conflict):
        scene.do("next", tour=1, turn="a")


def test_one_who_delayed_may_step_in():
    scene = fight(hero(), hero("b"), hero("c"))
    scene.next(delay=True)
    scene.do("step_in")
    scene.next()
    assert scene["fight"].current == "a"


def test_initiative_can_be_rolled_each_tour():
    scene = fight(hero(), hero("b"), initiative_each_tour=True)
    scene.next()
    scene.next(dice=[1, 2, 5, 5])
    assert (scene["fight"].current, scene["clock"].seconds % 60) == ("b", 3)


@pytest.mark.parametrize(
    ("stance", "effects", "malus"),
    [
        ({"actions": 3}, [], -4),
        ({"actions": 3}, [{"source": "rapidite_surhumaine", "intensity": 3}], -1),
        ({"actions": 2, "two_weapons": True}, [], -1),
    ],
)
def test_multiple_actions(stance, effects, malus):
    assert crowding(hero(weapons=["epee", "couteau"], stance=stance, effects=effects)).value == malus


def test_declared_actions_and_shots_a_tour_are_limits():
    scene = fight(hero(weapons=["fusil"]), foe())
    scene.do("declare", actions=2)
    assert "Multiple actions −2" in scene.do("attack", [1, 2], target="z")
    with pytest.raises(Refusal, match="Le tir"):
        scene.do("attack", target="z")
    scene.do("attack", [1, 2], target="z", weapon="poings")
    with pytest.raises(Refusal, match="Le tour"):
        scene.do("attack", target="z", weapon="poings")


def test_a_player_waits_for_their_turn():
    with pytest.raises(Refusal, match="Initiative"):
        fight(foe(), hero()).do("attack", seat="seat-a", target="z")


def test_one_who_acted_with_nothing_reserved_cannot_defend():
    scene = fight(hero(), foe())
    scene.do("attack", [1, 2], target="z")
    scene.do("declare", defences=1)
    scene.do("attack", [4, 4, 1, 1], character="z", target="a")
    assert scene.played.asked == ()


@pytest.mark.parametrize(("answer", "total", "then"), [("dodge_too", 9, "a"), ("dodge_instead", 11, "z")])
def test_before_one_s_turn_a_defence_costs_the_turn_or_two_points(answer, total, then):
    scene = fight(foe(), hero())
    assert f"Dodge at {total}" in scene.do("attack", [5, 5, 4, 4, 1, 1], [answer], character="z", target="a")
    scene.next()
    assert scene["fight"].current == then


def test_a_shield_helps_a_parry_and_a_feint_hinders_it():
    scene = Scene(hero(), foe(armours=[{"armour": "bouclier"}]))
    assert "Shield +3, Feint −2" in scene.do("attack", [5, 5, 5, 5], ["parry"], target="z", feint=1)


def test_a_charge_forfeits_even_a_reserved_defence():
    scene = fight(hero(stance={"usual": (1, 1)}), foe())
    scene.do("attack", [1, 2], target="z", circumstances=["charge"])
    scene.do("attack", [4, 4, 1, 1], character="z", target="a")
    assert scene.played.asked == ()


@pytest.mark.parametrize(
    ("dice", "said"),
    [([5, 5, 1, 2, 4], "Gets 7 m away"), ([5, 5, 4, 4, 4, 4], "Still in contact"), ([2, 2, 1, 2], "Still in contact")],
)
def test_leaving_a_melee_draws_a_blow_and_a_serious_wound_stops_it(dice, said):
    scene = fight(hero(), foe(weapons=["epee"]))
    assert scene.do("disengage", dice, foes=["z"]).endswith(said)


@pytest.mark.parametrize(("jump", "said"), [(None, "10 m"), ("long", "A jump of 5 m"), ("high", "A jump 1 m high")])
def test_a_sprint_and_its_jumps(jump, said):
    assert Scene(hero()).do("move", [3, 4], pace="maximum", jump=jump).endswith(said)


def test_rapide_adds_its_die_to_each_speed_die():
    assert Scene(hero(gifts={"rapide": 1})).do("move", [3, 2, 4, 1], pace="maximum").endswith("13 m")


def test_staying_up_is_paid_again_each_tour():
    scene = fight(hero(wounds=["grave"], willpower=1))
    scene.next(answers=["stay"])
    scene.next()
    assert (scene["a"].willpower, scene["a"].vitality) == (0, "unconscious")


def test_a_volley_stops_firing_at_the_fallen():
    scene = fight(foe(weapons=["fusil"]), foe("y", weapons=["fusil"]), hero())
    text = scene.do("volley", [4, 4, 4, 4], ["none"], orders=[{"shooter": "z"}, {"shooter": "y"}], target="a")
    assert ("Y holds back" in text, scene.wounds("a")) == (True, ["grave"])


def test_monster_xp_are_shared_in_exact_fractions_when_the_fight_ends():
    scene = fight(hero(xp_total=16), foe(power=3), foe("y", power=1), monster_xp=True)
    for id in "zy":
        scene.set(id, vitality="dead")
    scene.do("leave", character="y")
    scene.do("end_fight")
    assert (scene["a"].xp, scene["a"].xp_part) == (2, "1/3")


def test_a_sheet_s_attack_odds_equal_an_independent_model():
    scene = Scene(
        hero(weapons=["moyen_calibre"], gifts={"ultra_precision:armes_de_poing": 2}), foe(skills={"acrobaties": 2})
    )

    def test(natural, extra, added):
        return (
            (True, max(10, 12 + extra + added))
            if natural == 12
            else (False, min(9, 2 + added) if natural == 2 else natural + added)
        )

    def wound(hit, dodge):
        left = max(hit[1] - max(0, dodge[1] - 9), 10 * hit[0])
        names = ["none", "superficial", "light", "serious", "grave", "mortal"]
        return (
            "miss"
            if left < 10
            else (2 @ icepool.d6 + 6 + (left - 10) // 3).map(lambda points: names[max(0, min(5, (points - 8) // 2))])
        )

    rolls = [icepool.map(test, 2 @ icepool.d6, icepool.d6.explode(depth=5), added) for added in (icepool.d4 + 3 - 2, 5)]
    model = icepool.map(wound, *rolls)
    assert scene.odds("attack", target="z", cover="half") == {
        name: Fraction(ways, model.denominator()) for name, ways in model.items()
    }


def test_a_hidden_fighter_and_a_foe_s_rank_reach_no_player(party, dice):
    table = party("scholar")
    table.ana.act("character", name="Léa")
    table.gm.act("foes", name="Thug", score=17)
    table.gm.act("foes", name="Ghost", score=20, hidden=True)
    dice.load(2, 2, 3, 3, 5, 5)
    table.gm.act("fight", characters=["Léa", "Thug", "Ghost"])
    table.gm.act("move", character="Ghost", dice=[3])
    with table.ana.session.look() as sight:
        received = str(render(sight, Viewpoint(), "en")) + str(table.ana.view) + table.ana.text
    assert ("Ghost" in received, table.gm["Ghost"]["id"] in received) == (False, False)
    assert [fighter["roll"] for fighter in table.ana["fight"]["fighters"]] == [0, 7]


def test_two_weapons_take_two_blades_and_a_crossbow_a_whole_tour_to_reload():
    scene = fight(hero(weapons=["arbalete_legere", "couteau"], stance={"usual": (2, 0)}), foe())
    with pytest.raises(Refusal):
        scene.do("declare", two_weapons=True)
    scene.do("attack", [1, 2], target="z")
    with pytest.raises(Refusal):
        scene.do("reload")
    scene.next()
    scene.next()
    scene.do("reload")
    assert scene["a"].stance.acted == scene["a"].stance.actions
    assert "(penalty −1)" in Scene(hero(weapons=["epee", "couteau"])).do("declare", defences=1, two_weapons=True)


def test_the_gm_sets_a_rank_by_hand_and_wounds_still_move_it():
    scene = Scene(hero(wounds=["light"]), hero("b"), foe())
    scene.do("fight", [5, 5, 4, 3, 1, 2])
    scene.next()
    assert "Rank (Z): 6 → 20" in scene.do("arrange", places=[{"character": "z", "rank": 20}])
    scene.do("arrange", places=[{"character": "a", "rank": 21}])
    scene.set("a", wounds=[{"severity": "light"}, {"severity": "serious"}])
    assert [sheet.id for _, sheet in scene["fight"].ordered(scene.documents)] == ["z", "a", "b"]
    scene.next()
    assert (scene["fight"].tour, scene["fight"].current) == (1, "z")
