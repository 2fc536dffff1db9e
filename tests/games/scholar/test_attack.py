from fractions import Fraction

import icepool
import pytest

from tablee.engine.odds import odds_of
from tablee.games.scholar.rules import Attack, Character
from tablee.games.scholar.rules.character.conditions import Wound, wound_malus
from tablee.games.scholar.rules.fights.combat import Assault, after_defence, attack
from tablee.games.scholar.rules.fights.damage import deal_damage, wound_level
from tablee.games.scholar.rules.rolls.checks import Mark
from tablee.testing import play_out

SHOOTER = Character(
    id="a", name="Thug", skills=[{"skill": "armes_de_poing", "level": 1}], weapons=[{"weapon": "moyen_calibre"}]
)
TARGET = Character(id="b", name="Marc", owner="bob", skills=[{"skill": "acrobaties", "level": 2}])


def shoot(dice, answers=("none",), weapon=None, **target):
    rule = Attack(character="a", target="b", weapon=weapon).run
    return play_out(rule, SHOOTER, TARGET.edited(**target), dice=dice, answers=answers)


@pytest.mark.parametrize(("defence", "left"), [(9, 14), (10, 13), (13, 10), (14, 9)])
def test_a_defence_takes_its_margin_plus_one_off_the_attack(defence, left):
    assert after_defence(Mark(0, 14), Mark(0, defence)).total == left


def test_a_critical_attack_lands_whatever_the_defence():
    assert after_defence(Mark(1, 18), Mark(0, 20)).total == 10


def test_wound_bands_at_constitution_3():
    expected = [None, *["superficial"] * 2, *["light"] * 2, *["serious"] * 2, *["grave"] * 2, "mortal", "mortal"]
    assert [wound_level(damage, 3) for damage in range(9, 20)] == expected


@pytest.mark.parametrize(("count", "malus"), [(1, 0), (2, 1), (3, 1)])
def test_superficial_wounds_count_by_twos(count, malus):
    assert wound_malus((Wound(severity="superficial"),) * count) == malus


def test_a_dodge_can_lessen_a_shot_and_still_not_stop_it():
    played = shoot([4, 5, 3, 3, 5, 4], ["dodge"], armours=[{"armour": "gilet"}])
    assert played.asked == ("bob",)
    assert played.get(Character, "b").wounds == (Wound(severity="superficial", location="chest"),)
    assert "going from 13 to 11" in played.text()
    assert "15 − 5 = 10" in played.text("fr")


def test_a_miss_asks_the_target_nothing():
    assert shoot([2, 3], []).result.key == "miss"


def test_only_a_melee_attack_can_be_parried():
    assert shoot([4, 4, 6, 5], ["parry"], weapon="poings").result.key == "miss"
    with pytest.raises(AssertionError, match="offers"):
        shoot([4, 4], ["parry"])


def test_a_helmet_turns_a_grave_wound_into_a_light_one():
    assert shoot([3, 3, 6, 4]).result.key == "grave"
    assert shoot([3, 3, 6, 4], armours=[{"armour": "casque"}]).result.key == "light"


@pytest.mark.parametrize(("total", "damage"), [(12, 12), (13, 13), (16, 14)])
def test_each_three_of_margin_add_a_point(total, damage):
    assault = Assault.bare(total - 7, None, 6, 3, 0)
    assert f"Damage: {damage}," in play_out(lambda play: attack(play, assault), dice=[3, 4, 3, 3]).text()


def test_margin_moves_the_blow_off_the_armour():
    played = shoot([4, 5, 5, 1], armours=[{"armour": "gilet"}])
    assert played.get(Character, "b").wounds == (Wound(severity="light", location="head"),)


def test_chain_mail_makes_it_matter_which_limb_is_hit():
    mail = [{"armour": "cotte_de_maille"}]
    assert shoot([3, 3, 3, 4, 2], armours=mail).get(Character, "b").wounds == (
        Wound(severity="superficial", location="arm"),
    )
    assert shoot([3, 3, 3, 4, 5], armours=mail).get(Character, "b").wounds == (Wound(severity="light", location="leg"),)


@pytest.mark.parametrize(("answer", "vitality", "willpower"), [("stay", "conscious", 0), ("faint", "unconscious", 1)])
def test_a_malus_above_constitution_costs_volonte_or_consciousness(answer, vitality, willpower):
    after = shoot([3, 3, 6, 4], ["none", answer], willpower=1).get(Character, "b")
    assert (after.vitality, after.willpower, after.malus) == (vitality, willpower, 4)


def test_destin_takes_the_place_of_a_killing_wound():
    played = shoot([3, 3, 6, 4, 5], wounds=[{"severity": "serious"}], destiny=3)
    after = played.get(Character, "b")
    assert (after.destiny, after.malus, after.vitality) == (2, 2, "unconscious")
    assert "5 hours" in played.text()


def test_without_destin_it_kills():
    assert shoot([3, 3, 6, 4], caracs={"constitution": 1}).get(Character, "b").vitality == "dead"


@pytest.mark.parametrize(("bonus", "defence", "armour"), [(5, None, 0), (7, 4, 2), (-3, 9, 0)])
def test_attack_odds_equal_an_independent_model(bonus, defence, armour):
    def total(first, second, extra, added):
        if first + second == 12:
            return True, max(10, 12 + extra + added)
        return False, min(9, 2 + added) if first + second == 2 else first + second + added

    def two_dice(added):
        return icepool.map(total, icepool.d6, icepool.d6, icepool.d6.explode(depth=5), added)

    def wound(hit, guard):
        critical, left = hit
        if left >= 10 and guard[1] >= 10:
            left = max(left - (guard[1] - 9), 10 if critical else 0)
        if left < 10:
            return "miss"
        names = ["none", "superficial", "light", "serious", "grave", "mortal"]
        damage = 2 @ icepool.d6 + 6 + (left - 10) // 3 - armour
        return damage.map(lambda points: names[max(0, min(5, (points - 8) // 2))])

    model = icepool.map(wound, two_dice(bonus), icepool.Die([(False, 0)]) if defence is None else two_dice(defence))
    odds = odds_of(lambda play: attack(play, Assault.bare(bonus, defence, 6, 3, armour)).key)
    assert odds.outcomes == {name: Fraction(ways, model.denominator()) for name, ways in model.items()}


@pytest.mark.parametrize(("damage", "ways"), [(6, 6), (7, 10)])
def test_guns_are_lethal_to_the_unarmoured(damage, ways):
    assault = Assault.bare(0, None, damage, 3, 0)
    odds = odds_of(lambda play: deal_damage(play, assault.blow, assault.body, 0))
    assert odds.chance(lambda wound: bool(wound) and wound.severity in ("grave", "mortal")) == Fraction(ways, 36)
