"""Distance, cover, moves and blasts, as a map gives them. The figures are the book's, worked out by hand."""

from fractions import Fraction

import pytest

from tablee.engine.maps.documents import Door
from tablee.errors import Conflict, Refusal
from tablee.games.scholar.rules import GAME
from tablee.games.scholar.rules.fights.battle_map import cover_for
from tests.features.trial.arena import tried
from tests.games.scholar.kit import ACTIONS, foe, hero
from tests.games.scholar.warehouse import placed, set_up, square
from tests.odds_check import assert_odds_are_the_play

SHOOTER = hero(skills={"armes_de_poing": 2}, weapons=["moyen_calibre"])
SWORDSMAN = hero(skills={"armes_tranchantes": 2}, weapons=["epee"])
THROWER = hero(weapons=["grenade"])
WIDE = [1, 2]


def ways_to(total):
    """Of 36, on 2d6."""
    return sum(one + other >= total for one in range(1, 7) for other in range(1, 7))


@pytest.mark.parametrize(
    ("at", "metres", "bonus", "band"),
    [
        ((1, 7), 1, "+5", "short range"),
        ((2, 7), 3, "+3", "short range"),
        ((4, 4), 8, None, "within reach"),
        ((10, 7), 15, None, "within reach"),
        ((11, 7), 17, "−2", "1 step of 15 m beyond reach"),
    ],
)
def test_the_range_comes_from_the_tokens(at, metres, bonus, band):
    scene = placed((SHOOTER, (0, 7)), (foe(), at), walls=())
    text = scene.do("attack", [1, 1, 6], target="z")
    assert f"On the map: {metres} m, {band}" in text
    assert (f"Range ({metres} m) {bonus}" in text) if bonus else ("Range (" not in text)


@pytest.mark.parametrize(
    ("percent", "cover"),
    [
        (0, "none"),
        (11, "none"),
        (22, "quarter"),
        (33, "quarter"),
        (44, "half"),
        (56, "half"),
        (67, "most"),
        (89, "most"),
    ],
)
def test_cover_is_the_nearest_quarter(percent, cover):
    assert cover_for(percent) == cover


def behind_a_wall_that_hides(rows_of_three):
    """Seen from far along its row, a wall at its square's edge hides that many of its three rows of points."""
    return placed((SHOOTER, (0, 3)), (foe(), (8, 3)), walls=[(8, 0, 8, 3 + {1: 0.3, 2: 0.6, 3: 1}[rows_of_three])])


@pytest.mark.parametrize(("rows", "said"), [(1, "33% of the target: Quarter"), (2, "67% of the target: Three-quarter")])
def test_cover_is_proposed_and_explained(rows, said):
    text = behind_a_wall_that_hides(rows).do("attack", WIDE, target="z")
    assert f"The walls hide {said} cover" in text
    assert {1: "Quarter cover −1", 2: "Three-quarter cover −4"}[rows] in text


def test_a_target_wholly_hidden_cannot_be_shot_unless_the_gm_gives_a_cover():
    scene = behind_a_wall_that_hides(3)
    with pytest.raises(Refusal, match="cachent entièrement"):
        scene.do("attack", target="z")
    assert "hide 100% of the target, and the GM rules: Half cover" in scene.do("attack", WIDE, target="z", cover="half")


@pytest.mark.parametrize("given", [{"distance": 1}, {"cover": "none"}])
def test_a_player_does_not_overrule_the_map(given):
    with pytest.raises(Refusal, match="seul le MJ"):
        behind_a_wall_that_hides(2).do("attack", seat="seat-a", target="z", **given)


def test_the_gm_s_cover_holds_while_its_bearer_stays_and_a_player_s_odds_count_it(party):
    table = set_up(party("scholar"), Léa=(0, 3), Milo=(0, 5), Brute=(8, 3))
    shot = {"character": "Léa", "target": "Brute"}
    # Dextérité 3 and the skill 2, at 12 m of a reach of 15: a 5 hits, or a 7 in half cover.
    assert table.ana.odds("attack", **shot)["hit"] == Fraction(ways_to(5), 36)
    table.gm.act("cover", character="Brute", cover="half")
    assert table.ana.odds("attack", **shot)["hit"] == Fraction(ways_to(7), 36)
    table.ana.act("attack", dice=[3, 3], **shot)
    assert "the GM rules: Half cover" in table.ana.text
    assert "Needs 10\nAttack: 9 (" in table.ana.text
    table.gm.act("token", character="Brute", x=8, y=4)
    assert table.ana.odds("attack", **shot)["hit"] == Fraction(ways_to(5), 36)
    table.gm.act("undo")
    table.gm.act("cover", character="Brute")
    assert table.ana.odds("attack", **shot)["hit"] == Fraction(ways_to(5), 36)


def test_a_player_s_odds_count_the_walls_that_they_are_never_sent(party):
    table = set_up(party("scholar"), Léa=(0, 3), Milo=(0, 5), Brute=(8, 3))
    table.gm.act("walls", draw=[{"x1": 8, "y1": 0, "x2": 8, "y2": 3.6}])
    assert table.ana.odds("attack", character="Léa", target="Brute")["hit"] == Fraction(ways_to(9), 36)
    table.ana.act("attack", character="Léa", target="Brute", dice=[4, 4])
    assert "Needs 10\nAttack: 9 (" in table.ana.text


def test_a_walk_is_three_metres_a_tour_in_as_many_legs_as_one_likes():
    scene = placed((SHOOTER, (0, 0)), (foe(), (9, 7)))
    assert "A covers 1.5 m" in scene.do("move", pace="normal", x=1, y=0)
    with pytest.raises(Refusal, match=r"2,12 m, et A n’en a plus que 1,5"):
        scene.do("move", pace="normal", x=2, y=1)
    scene.do("move", pace="normal", x=2, y=0)
    assert (square(scene, "a"), scene["a"].stance.acted) == ((2, 0), 0)
    scene.next()
    scene.next()
    scene.do("move", pace="normal", x=4, y=0)
    assert square(scene, "a") == (4, 0)


def test_a_run_takes_the_action_goes_as_far_as_its_die_and_keeps_the_rest():
    scene = placed((SHOOTER, (0, 0)), (foe(), (9, 7)))
    scene.do("move", [4], pace="fast", x=9, y=0)
    # 3 + 4 = 7 m: four squares, and a metre that reaches no fifth.
    assert (square(scene, "a"), scene["a"].stance.acted) == ((4, 0), 1)
    scene = placed((SHOOTER, (0, 0)), (foe(), (9, 7)))
    assert "A can still go 4.5 m" in scene.do("move", [3], pace="fast", x=1, y=0)
    scene.do("move", pace="normal", x=4, y=0)
    with pytest.raises(Refusal):
        scene.do("move", pace="normal", x=5, y=0)


def test_a_move_goes_round_a_wall_and_through_no_closed_door():
    scene = placed((SHOOTER, (9, 5)), (foe(), (0, 0)))
    with pytest.raises(Refusal, match="fait 4,5 m"):
        scene.do("move", pace="normal", x=10, y=5)
    scene.documents["door"] = Door(id="door", map="map", line=(10, 6, 10, 8))
    with pytest.raises(Conflict, match="Aucun chemin"):
        scene.do("move", pace="fast", x=10, y=5)


def test_dragging_in_a_fight_is_the_game_s_move(party):
    table = set_up(party("scholar"), Léa=(0, 3), Milo=(0, 5), Brute=(8, 3))
    table.ana.act("token", character="Léa", x=4, y=3)
    table.gm.act("fight", dice=[6, 5, 3, 4, 1, 2])
    for seat, name, x, refusal in ((table.bob, "Milo", 1, "tour"), (table.ana, "Léa", 1, "4,5 m")):
        with pytest.raises(Refusal, match=refusal):
            seat.act("token", character=name, x=x, y=3)
    table.ana.act("token", character="Léa", x=2, y=3)
    assert "Léa covers 3 m" in table.bob.text
    table.gm.act("undo")
    table.ana.act("token", character="Léa", x=6, y=3)


def test_a_blow_walks_into_contact_and_no_further_than_a_walk():
    scene = placed((SWORDSMAN, (0, 0)), (foe(), (3, 0)), (foe("y"), (0, 4)))
    with pytest.raises(Refusal, match="Y est à 6 m"):
        scene.do("attack", target="y")
    scene.do("attack", WIDE, target="z")
    assert square(scene, "a") == (2, 0)


def test_no_blow_goes_through_a_wall():
    with pytest.raises(Refusal, match="pas de chemin"):
        placed((SWORDSMAN, (9, 2)), (foe(), (10, 2))).do("attack", target="z")


def test_a_charge_may_fall_short_on_the_map_and_its_odds_say_how_often():
    # Five squares to contact are 7.5 m: 3 m and a 5 or a 6 on the d6.
    people = (SWORDSMAN, (0, 0)), (foe(), (6, 0))
    charge = {"target": "z", "circumstances": ["charge"]}
    scene = placed(*people)
    odds = assert_odds_are_the_play(ACTIONS["attack"](character="a", **charge), scene.documents, plays=200)
    assert odds["short"] == Fraction(4, 6)
    assert "falls short" in scene.do("attack", [4], **charge)
    assert square(scene, "a") == (4, 0)
    with pytest.raises(Refusal, match="voie libre"):
        placed(*people, walls=[(3, 0, 3, 2)]).do("attack", **charge)


def test_one_leaves_a_melee_by_the_book_and_then_has_a_run_to_make():
    scene = placed((SWORDSMAN.edited(caracs={"agilite": 9}), (5, 3)), (foe(), (6, 3)))
    with pytest.raises(Refusal, match="corps à corps avec Z"):
        scene.do("move", pace="normal", x=4, y=3)
    assert "can still go 6 m" in scene.do("disengage", [5, 5, *WIDE, 3], foes=["z"])
    scene.do("move", pace="normal", x=1, y=3)


def test_a_blast_reaches_each_by_their_own_distance_and_stops_at_walls():
    people = (THROWER, (2, 2)), (foe(), (9, 2)), (foe("y"), (9, 4)), (foe("x"), (10, 2))
    scene = placed(*people, (hero("b"), (6, 2)), (foe("w"), (9, 7)), fighting=False)
    text = scene.do("attack", [6, 5, *[1, 1] * 6], answers=["none"], target="z")
    reached = [line for line in text.splitlines() if "m away" in line]
    assert reached == ["Z, 0 m away: 3 shards", "Y, 3 m away: 2 shards", "B, 5 m away: 1 shard"]


def test_the_gm_s_odds_of_a_blast_count_all_whom_it_reaches():
    scene = placed((THROWER, (5, 2)), (foe(caracs={"constitution": 9}), (9, 2)), (foe("y"), (9, 3)), fighting=False)
    assert_odds_are_the_play(ACTIONS["attack"](character="a", target="z"), scene.documents, plays=300)


def test_an_explosion_at_a_square():
    scene = placed((THROWER, (2, 2)), (foe(), (9, 2)), fighting=False)
    text = scene.do("hazard", [1, 1], peril="explosion", x=4, y=2, area=2, shards=2)
    assert [line for line in text.splitlines() if "m away" in line] == ["A, 3 m away: 1 shard"]


def test_a_burst_loses_a_hit_for_each_two_metres_between_its_targets():
    gunner = hero(weapons=["fusil_d_assaut"], caracs={"force": 5, "dexterite": 5})
    scene = placed((gunner, (0, 0)), (foe(), (8, 0)), (foe("y"), (8, 3)), fighting=False)
    # 16 to hit, and a 6 on the cadence die: 6 hits, less 2 for the 4.5 m between them.
    scene.do("attack", [6, 5, 6, *[1, 1] * 4], answers=["none", "none"], target="z", others=["y"], burst=6)
    assert len(scene.wounds("z")) == len(scene.wounds("y")) == 0
    assert "2, 2" in scene.text


def test_a_map_of_a_region_and_someone_with_no_token_leave_things_as_they_are_without_one():
    scene = placed((SHOOTER, (0, 0)), (foe(), (12, 0)), scale=500)
    assert "Range (40 m) −4" in scene.do("attack", WIDE, seat="seat-a", target="z", distance=40)
    scene = placed((SHOOTER, (0, 0)), fighting=False)
    scene.documents["z"] = foe()
    assert "Range (40 m) −4" in scene.do("attack", WIDE, seat="seat-a", target="z", distance=40)


def test_a_volley_sends_those_with_no_line_of_fire_closer():
    gunman = foe(weapons=["moyen_calibre"])
    scene = placed((gunman, (10, 0)), (SHOOTER, (9, 0)))
    scene.do("volley", [3], orders=[{"shooter": "z"}], target="a")
    assert square(scene, "z") == (10, 4)


def trial_on(scene, fights):
    others = [each for each in scene.documents.values() if each.kind != "character"]
    return tried(GAME, [scene["a"]], [scene["z"]], *others, fights=fights)


def test_a_trial_walks_round_walls_opens_doors_and_gives_up_on_a_locked_one():
    scene = placed((SHOOTER, (8, 0)), (foe(weapons=["epee"]), (11, 0)), fighting=False)
    scene.documents["door"] = Door(id="door", map="map", line=(10, 6, 10, 8))
    assert trial_on(scene, 10).endings["unfinished"] == 0
    scene.set("door", state="locked")
    assert trial_on(scene, 1).endings == {"unfinished": 1}


def test_in_a_trial_the_fallen_do_not_hold_a_doorway():
    bodies = ((foe(id, vitality="dead"), (x, 6)) for id, x in (("x", 9), ("y", 10)))
    scene = placed((SHOOTER, (8, 5)), (foe(weapons=["moyen_calibre"]), (11, 5)), *bodies, fighting=False)
    others = [each for each in scene.documents.values() if each.id not in "az"]
    assert tried(GAME, [scene["a"]], [scene["z"]], *others, fights=5).endings["unfinished"] == 0


def test_a_trial_s_chance_follows_where_the_tokens_stand():
    brute = foe(weapons=["epee"], skills={"armes_tranchantes": 3})
    near, far = (placed((SHOOTER, (0, 7)), (brute, (x, 7)), fighting=False) for x in (1, 19))
    assert trial_on(far, 60).chance > trial_on(near, 60).chance
