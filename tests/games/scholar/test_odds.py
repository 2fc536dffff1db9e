"""Every roll's odds, against icepool or a count by hand."""

from fractions import Fraction

import icepool
import pytest

from tablee.engine.odds import odds_of
from tablee.errors import TableeError
from tablee.games.scholar.rules import GAME
from tablee.games.scholar.rules.health.hazards import Hazard
from tablee.games.scholar.rules.rolls.checks import Unforeseen
from tests.games.scholar.kit import Scene, foe, hero

WOUNDS = ["none", "superficial", "light", "serious", "grave", "mortal"]
NAMES = dict(enumerate(WOUNDS))
EXTRA = icepool.d6.explode(depth=5)


def marks(bonus):
    def mark(dice, extra):
        if dice == 12:
            return True, max(10, 12 + extra + bonus)
        return False, min(9, 2 + bonus) if dice == 2 else dice + bonus

    return icepool.map(mark, 2 @ icepool.d6, EXTRA)


def exact(die):
    return {str(outcome): Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def worst_of(hits, bonus):
    """On an unhurt Constitution 3, who dies at a malus of 6 and is then hit no more. Malus is counted in halves."""

    def hit(state, damage):
        worst, halves = state
        if halves >= 12 or worst == 5:
            return state
        level = max(0, min(5, (damage - 8) // 2))
        return max(worst, level), halves + (0, 1, 2, 4, 8, 0)[level]

    state = icepool.Die([(0, 0)])
    for _ in range(hits):
        state = icepool.map(hit, state, 2 @ icepool.d6 + bonus)
    return state.marginals[0]


def gunfight():
    shooter = hero(skills={"armes_d_epaule": 2}, weapons=["fusil_d_assaut"], caracs={"force": 4})
    return Scene(shooter, foe(vitality="unconscious"), foe("y", skills={"acrobaties": 1}))


def test_a_burst_s_odds_go_as_far_as_the_worst_wound():
    def wound(mark, face):
        if mark[1] < 10:
            return "miss"
        return worst_of(min(6, (face + mark[1] - 10 + 1) // 2), 7).map(NAMES)

    model = icepool.map(wound, marks(5), icepool.d6, star=False)
    assert gunfight().odds("attack", target="z", burst=6) == exact(model)


def test_a_spread_counts_the_best_defence_and_the_lost_hits():
    def wound(mark, dodge, face):
        left = mark[1] if dodge[1] < 10 else max(mark[1] - (dodge[1] - 9), 10 * mark[0])
        if min(left, mark[1]) < 10:
            return -1
        return max(1, min(4, (face + left - 10 + 1) // 2) - 1)

    def both(hits):
        return "miss" if hits < 0 else icepool.highest(worst_of((hits + 1) // 2, 7), worst_of(hits // 2, 7)).map(NAMES)

    model = icepool.map(wound, marks(5), marks(4), icepool.d4, star=False).map(both)
    assert gunfight().odds("attack", target="z", others=["y"], burst=4, spacing=3) == exact(model)


def test_a_player_gets_a_burst_s_bullets_and_nothing_of_the_target():
    scene = gunfight()
    del scene.documents["z"]
    model = icepool.map(
        lambda mark, face: "miss" if mark[1] < 10 else str(min(3, (face + mark[1] - 9) // 2)),
        marks(5),
        icepool.d(3),
        star=False,
    )
    assert scene.odds("attack", target="z", burst=3) == exact(model)


def test_a_grenade_s_odds_cover_everyone_in_the_blast():
    scene = Scene(hero(weapons=["grenade"]), foe(vitality="unconscious"), foe("y"))
    both = icepool.highest(worst_of(3, 5), worst_of(2, 4)).map(NAMES)
    model = marks(3).map(lambda mark: both if mark[1] >= 10 else "miss", star=False)
    assert scene.odds("attack", target="z", others=["y"], spacing=3) == exact(model)


def test_a_knock_out_s_odds_are_those_of_going_down():
    # Force 3: only a mortal blow, 15 on the dice, fells Constitution 3; at Force 6 a double 6 does.
    scene = Scene(hero(caracs={"force": 6}), foe())
    assert scene.odds("attack", target="z", circumstances=["knock_out"])["felled"] == Fraction(1, 36)


@pytest.mark.parametrize(
    ("fields", "model"),
    [
        ({"peril": "fall", "distance": 10}, worst_of(1, 7)),
        ({"peril": "fire", "exposure": 2, "virulence": 3}, worst_of(1, 5)),
        ({"peril": "explosion", "distance": 7, "damage": 6}, worst_of(2, 5)),
    ],
)
def test_a_hazard_s_odds(fields, model):
    assert Scene(hero()).odds("hazard", characters=["a"], **fields) == exact(model.map(NAMES))


def test_the_odds_of_several_hits_are_those_of_the_rule_itself():
    scene = Scene(foe("a", wounds=["serious", "superficial"], armours=[{"armour": "cotte_de_maille"}]))
    fields = {"characters": ["a"], "peril": "explosion", "shards": 2, "damage": 6}

    def worst(play):
        Hazard(**fields).run(play)
        taken = play.get(type(scene["a"]), "a").wounds[2:]
        return max((wound.severity.value for wound in taken), key=WOUNDS.index, default="none")

    assert scene.odds("hazard", **fields) == odds_of(worst, scene.documents).outcomes


def test_poison_and_traps():
    scene = Scene(hero())
    assert scene.odds("hazard", characters=["a"], peril="poison", virulence=3)["success"] == Fraction(5, 36)
    trap = scene.odds("hazard", characters=["a"], peril="trap")
    assert (trap["spotted"], trap["none"]) == (Fraction(21, 36), Fraction(15, 36) * Fraction(10, 36))


def test_who_acts_first():
    def roll(bonus):
        return (2 @ icepool.d6).map(lambda dice: dice + EXTRA if dice == 12 else dice) + bonus

    def first(lea, one, two):
        # Léa's Initiative of 5 wins her ties; the two thugs settle theirs evenly.
        return "a" if lea >= max(one, two) else "y" if one > two else "z" if two > one else icepool.Die(["y", "z"])

    lea = hero(skills={"vigilance": 2}, gifts={"reflexes_eclairs": 1}, wounds=["light"])
    scene = Scene(lea, foe("y", name="Sbire 1"), foe("z", name="Sbire 2"))
    mine = roll(5 - 1 - 4) + icepool.d(3)
    assert scene.odds("fight", surprised=["a"]) == exact(icepool.map(first, mine, roll(3), roll(3)))
    assert scene.odds("fight", surprised=["a"], together=True)["a"] == (mine >= roll(3)).probability(True)


def test_a_tie_is_rolled_until_it_is_settled():
    scene = Scene(hero(), foe())
    scene.do("fight", [3, 3, 3, 3, 50, 50, 10, 90])
    assert scene["fight"].current == "z"


def test_volleys_and_group_tests_count_successes():
    scene = Scene(hero(), foe("y", weapons=["derringer"]), foe("z", weapons=["carabine"]))
    helpless = Scene(*scene.documents.values(), hero("b", vitality="unconscious"))
    odds = helpless.odds("volley", orders=[{"shooter": id, "target": "b"} for id in "yz"])
    assert (odds["0"], odds["2"]) == (Fraction(15 * 10, 36**2), Fraction(21 * 26, 36**2))
    assert scene.odds("group_test", characters=["a", "y"], skill="vigilance")["1"] == Fraction(2 * 21 * 15, 36**2)


def test_a_sale_against_the_usual_buyer():
    def percent(mine, theirs):
        rows = ((-7, 25), (-4, 50), (-1, 75), (2, 90), (5, 120), (8, 150))
        return next((share for top, share in rows if mine[1] - theirs[1] <= top), 180)

    scene = Scene(hero(skills={"baratin": 2}, weapons=["epee"]))
    assert scene.odds("sell", shelf="weapons", index=0) == exact(icepool.map(percent, marks(5), marks(4), star=False))


def test_control_and_ramming():
    scene = Scene(hero(), foe())
    entrants = [{"character": "a", "sample": "moto"}, {"character": "z", "sample": "voiture", "fleeing": True}]
    scene.do("chase", [5, 5, 2, 2], entrants=entrants, gap=0, terrain="dense")
    # Dextérité 3, handling 1, terrain -4, flat out -2: a crash on 5 or less.
    assert scene.odds("drive", pace="maximum")["accident"] == Fraction(10, 36)
    # 16 against 15 m a tour, less 2 of plating: only 11 and 12 reach 10.
    assert scene.odds("ram", target="z") == {"none": Fraction(33, 36), "superficial": Fraction(3, 36)}


def test_renown_is_foreseen_only_by_who_reads_the_stranger_s_sheet():
    scene = Scene(hero(gifts={"renommee:credit": 2}), foe(skills={"puissants": 1}))
    assert scene.odds("renown", target="z", circle="outside")["failure"] == Fraction(5, 36)
    del scene.documents["z"]
    with pytest.raises(TableeError):
        scene.odds("renown", target="z")


def test_favours_movement_effort_horror_and_purse():
    scene = Scene(hero(gifts={"influence": 1, "contacts": 3, "rapide": 1}))
    calls = scene.odds("favour", gimmick="influence", favour="information")
    assert calls == {str(600 * face): Fraction(1, 6) for face in range(1, 7)}
    assert scene.odds("favour", gimmick="contacts", favour="supplies", amount=5)["86400"] == Fraction(1, 2)
    assert scene.odds("move", pace="maximum") == exact(3 + 2 @ (icepool.d6 + icepool.d(3)))
    assert scene.odds("move", pace="fast", jump="long")["2.5"] == Fraction(1, 18)
    assert scene.odds("effort", characters=["a"], exertion="intense") == exact(2 + icepool.d6)
    assert scene.odds("horror", characters=["a"], horror=9)["crisis_3"] == Fraction(3, 36)
    assert scene.odds("create", rolled=2) == exact(3 + 2 @ icepool.d6)


def test_only_actions_whose_dice_are_incidental_have_no_odds():
    without = {kind.action for kind in GAME.actions if issubclass(kind, Unforeseen)}
    assert without == {"scholar.drain", "scholar.improve", "scholar.scenario"}
