import pytest

from tablee.engine.maps.documents import Door, Map, Token, Walls, token_id, walls_id
from tablee.engine.tactics import Fate
from tablee.engine.trial import Ending
from tablee.games.ttgc.rules import GAME, Character, Fight, Rules
from tablee.games.ttgc.rules.combat.fight import Fighter, Slot
from tablee.locales import translate
from tests.features.trial.arena import agrees, tried

pytestmark = pytest.mark.slow

FIGHTS = 800
ORDER, GRID = Rules(options=["turn_order"]), Rules(options=["turn_order", "grid"])


def fighter(id, pv, *attacks, force=50, agility=50, **fields):
    """Foes' ids are x, y and z. An attack with no `stats` never misses."""
    return Character(
        **{"id": id, "name": id.upper(), "npc": id in "xyz", "posture": "offensive", "pv": pv} | fields,
        stats={"force": force, "agilite": agility},
        techniques=[{"name": f"Attack {number}", **attack} for number, attack in enumerate(attacks)],
    )


def duellists(**foe):
    sword = {"stats": ["force"], "amount": "10"}
    return [fighter("a", 10, sword, agility=60)], [fighter("z", 10, sword, force=30, agility=40, **foe)]


def taking_turns(*ids):
    return Fight(fighters=[Fighter(character=id) for id in ids], slots=[Slot(character=id, group=id) for id in ids])


def placed(blocks=(), segments=(), **squares):
    tokens = (Token(id=token_id("m", id), map="m", character=id, x=x, y=y) for id, (x, y) in squares.items())
    walls = Walls(id=walls_id("m"), map="m", blocks=blocks, segments=segments)
    return taking_turns(*squares), Map(id="m", name="Salle", columns=8, rows=8, shown=1), walls, *tokens


def outcome(tally):
    return next(iter(tally.endings)).value, tally.length_at(50)


def test_a_duel_to_first_blood_has_the_chance_and_length_worked_out_by_hand():
    # A hits on 1-50. Z hits on 1-30 and on 42. Karma cannot reach a die in so few rolls.
    both_miss = 0.5 * 0.69
    tally = tried(GAME, *duellists(), ORDER, fights=FIGHTS)
    assert agrees(tally.chance, 0.5 / (1 - both_miss), FIGHTS)
    assert agrees(tally.share(tally.lengths[1]), 1 - both_miss, FIGHTS)
    assert agrees(tally.share(tally.lengths[2]), both_miss * (1 - both_miss), FIGHTS)
    assert (tally.falls("z"), tally.falls("a")) == (tally.chance, 1 - tally.chance)


@pytest.mark.parametrize("edition", ["3", "4"])
def test_without_turn_order_either_duellist_may_strike_first(edition):
    # Edition 3's forced failure after a 66 moves this by under half a point.
    first = 0.5 / (1 - 0.5 * 0.69)
    tally = tried(GAME, *duellists(), Rules(edition=edition, options=[]), fights=FIGHTS)
    assert agrees(tally.chance, (first + 0.69 * first) / 2, FIGHTS)


def test_a_defender_dodges_and_takes_their_counter_attack():
    # Z dodges on 1-40 and 42. A's 39 plain hits, 10 criticals and one 42 need as good a dodge.
    lands = 0.39 * 0.59 + 0.10 * 0.89 + 0.01 * 0.99
    countered = 0.49 * 0.11 + 0.01 * 0.01
    goes_on = (1 - lands - countered * 0.31) * 0.69
    tally = tried(GAME, *duellists(posture="defensive"), ORDER, fights=FIGHTS)
    assert agrees(tally.chance, lands / (1 - goes_on), FIGHTS)


def test_the_attack_chosen_is_the_one_that_the_target_s_element_fears():
    mage = fighter("a", 9, {"amount": "25", "elements": ["feu"]}, {"amount": "20", "elements": ["eau"]}, agility=60)
    assert outcome(tried(GAME, [mage], [fighter("z", 120, {"amount": "1"}, elements=["feu"])], ORDER)) == ("victory", 3)


def test_a_skill_is_used_while_it_can_be_paid_for_and_has_recharged():
    # In Offensif: 63, 13, 63, then 13 a round, as the PM are gone.
    mage = fighter("a", 99, {"amount": "10"}, {"amount": "50", "pm_cost": 20, "cooldown": 1}, pm=40, agility=60)
    assert outcome(tried(GAME, [mage], [fighter("z", 175, {"amount": "1"})], ORDER)) == ("victory", 6)


def test_a_cast_is_seen_through():
    mage = fighter("a", 99, {"amount": "10"}, {"amount": "90", "cast": 2}, agility=60)
    assert outcome(tried(GAME, [mage], [fighter("z", 90, {"amount": "1"})], ORDER)) == ("victory", 3)


def test_an_attack_with_no_amount_deals_the_default_damage_and_says_so():
    tally = tried(GAME, [fighter("a", 99, {}, agility=60)], [fighter("z", 45, {"amount": "1"})], ORDER, usual_damage=7)
    assert outcome(tally) == ("victory", 5)
    assert "7 a blow for: A." in translate(next(tally.trial.assumptions), "en")


def test_on_the_grid_a_fighter_walks_into_reach_and_strikes():
    # Agilité 60 walks 3 squares.
    sides = [fighter("a", 1, {"amount": "9", "reach": 1}, agility=60)], [fighter("z", 9, {"amount": "9"})]
    assert outcome(tried(GAME, *sides, GRID, *placed(a=(0, 0), z=(4, 0)))) == ("victory", 1)
    assert outcome(tried(GAME, *sides, GRID, *placed(a=(0, 0), z=(5, 0)))) == ("defeat", 1)


def test_a_fighter_finds_the_way_round_a_wall():
    wall = [(1, y) for y in range(7)]
    sides = [fighter("a", 99, {"amount": "9", "reach": 1}, agility=60)], [fighter("z", 9, agility=0)]
    tally = tried(GAME, *sides, GRID, *placed(wall, a=(0, 0), z=(2, 0)), fights=20)
    # Fifteen squares, at 3 to 9 a round, and a sprint takes the round's action.
    assert (tally.chance, set(tally.lengths) <= {3, 4, 5}) == (1, True)


@pytest.mark.parametrize(("state", "ending"), [("closed", Ending.VICTORY), ("locked", Ending.UNFINISHED)])
def test_an_archer_shoots_through_no_wall_and_opens_an_unlocked_door(state, ending):
    sides = [fighter("a", 9, {"amount": "9", "reach": 9}, agility=60)], [fighter("z", 9, {"amount": "0", "reach": 1})]
    board = placed(segments=[(4, 0, 4, 7)], a=(0, 0), z=(7, 0))
    tally = tried(GAME, *sides, GRID, *board, Door(id="door", map="m", line=(4, 7, 4, 8), state=state))
    assert (dict(tally.endings), tally.length_at(50) == 1) == ({ending: 1}, False)


def test_an_area_is_not_aimed_where_it_would_catch_a_friend():
    mage = fighter("a", 99, {"amount": "99", "area": 1}, {"amount": "30"}, agility=60)
    board = placed(a=(0, 0), b=(4, 1), z=(4, 0))
    tally = tried(GAME, [mage, fighter("b", 50, {"amount": "1"})], [fighter("z", 60, {"amount": "1"})], GRID, *board)
    assert (outcome(tally), tally.fates["b", Fate.STANDING]) == (("victory", 2), 1)


def test_a_fight_that_cannot_end_is_stopped_and_has_no_length():
    sides = [fighter("a", 9, {"amount": "9", "reach": 1})], [fighter("z", 9, {"amount": "9", "reach": 1})]
    tally = tried(GAME, *sides, GRID, *placed([(1, y) for y in range(8)], a=(0, 0), z=(5, 0)))
    assert (dict(tally.endings), tally.length_at(50), tally.chance) == ({Ending.UNFINISHED: 1}, None, 0)


def test_in_a_simultaneous_turn_both_sides_can_fall():
    sides = [fighter("a", 9, {"amount": "9"})], [fighter("z", 9, {"amount": "9"})]
    fight = taking_turns("a", "z").edited(slots=[Slot(character=id, group="tied") for id in "az"])
    assert outcome(tried(GAME, *sides, ORDER, fight)) == ("wipeout", 1)


def test_a_fight_under_way_goes_on_from_the_turn_it_has_reached():
    sides = [fighter("a", 9, {"amount": "9"}, agility=60)], [fighter("z", 9, {"amount": "9"})]
    assert outcome(tried(GAME, *sides, ORDER, taking_turns("z", "a").edited(round=7))) == ("defeat", 1)
    awaiting_dice = taking_turns("z", "a").edited(slots=(), ordering=True)
    assert outcome(tried(GAME, *sides, ORDER, awaiting_dice)) == ("victory", 1)
