import icepool

from tablee.engine.tactics import Fate
from tablee.games.scholar.rules import GAME, Rules
from tablee.games.scholar.rules.calendar.clock import Clock
from tablee.games.scholar.rules.fights.order import Fight, Fighter
from tests.features.trial.arena import agrees, tried
from tests.games.scholar.kit import foe, hero

FIGHTS = 800
LETHAL = {"force": 20}
"""Any blow that lands is mortal."""


def duel(first, second, *, fights, distance=None, cover="none", **plan):
    fighters = [Fighter(character=first.id, roll=99), Fighter(character=second.id, roll=1)]
    fight = Fight(fighters=fighters, current=first.id, distance=distance, cover=cover)
    party, foes = sorted((first, second), key=lambda sheet: sheet.npc)
    return tried(GAME, [party], [foes], Rules(), Clock(), fight, fights=fights, **plan)


def roll(bonus):
    """A test's total and whether it is a critical success, from the book."""

    def read(natural, extra):
        if natural == 12:
            return max(10, 12 + extra + bonus), True
        return (min(9, 2 + bonus) if natural == 2 else natural + bonus), False

    return icepool.map(read, 2 @ icepool.d6, icepool.d6.explode(depth=4))


def succeeds(bonus):
    return roll(bonus).map(lambda total, critical: total >= 10, star=True).probability(True)


def kills(bonus, defence):
    def lands(attack, guard):
        return attack[1] or attack[0] - max(0, guard[0] - 9) >= 10

    return icepool.map(lands, roll(bonus), roll(defence), star=False).probability(True)


def test_a_lethal_duel_has_the_chance_that_icepool_gives():
    # Z has yet to act, so parries and then strikes, each at -2. A has acted, and cannot defend.
    a = hero(caracs=LETHAL | {"agilite": 3}, skills={"corps_a_corps": 1})
    z = foe(caracs=LETHAL | {"agilite": 4}, skills={"corps_a_corps": 1})
    hit, killed = succeeds(4), kills(4, 5 - 2)
    lost = (hit - killed) * succeeds(5 - 2) + (1 - hit) * succeeds(5)
    tally = duel(a, z, fights=FIGHTS)
    assert agrees(tally.chance, killed / (killed + lost), FIGHTS)
    assert agrees(tally.share(tally.lengths[1]), killed + lost, FIGHTS)
    assert tally.share(tally.fates["a", Fate.DEAD]) == 1 - tally.chance


def test_volonte_rerolls_a_miss():
    a, z = hero(caracs=LETHAL, willpower=1), foe(effects=[{"source": "catatonia"}])
    tally = duel(a, z, fights=300)
    assert agrees(tally.share(tally.lengths[1]), 1 - (1 - succeeds(3)) ** 2, 300)


def test_destin_is_told_from_death():
    brute = foe(caracs=LETHAL | {"agilite": 20})
    fates = [duel(brute, hero(destiny=points, effects=[{"source": "catatonia"}]), fights=5).fates for points in (0, 1)]
    assert (fates[0]["a", Fate.DEAD], fates[1]["a", Fate.SAVED]) == (5, 5)


def test_a_melee_fighter_must_first_cross_the_distance():
    # Agilité 20 runs 3 + 2d12 m a tour: 60 m takes three tours at best, and the blow a fourth.
    a, z = hero(caracs=LETHAL | {"agilite": 20}), foe(effects=[{"source": "catatonia"}])
    far, near = duel(a, z, fights=20, distance=60), duel(a, z, fights=20, distance=4)
    assert (far.chance, min(far.lengths) >= 4, near.length_at(50)) == (1, True, 1)
    assert duel(a.posed(target="z"), z, fights=20, distance=60).length_at(50) == 1


def test_a_shot_takes_the_range_and_the_foes_cover():
    # Dextérité 3, skill 6, -2 past the 40 m that Force 20 throws, -4 for the cover. Any hit kills.
    a = hero(skills={"armes_de_jet": 6}, caracs={"force": 20, "agilite": 0}, weapons=["couteau_de_lancer"])
    tally = duel(a, foe(effects=[{"source": "catatonia"}]), fights=300, distance=60, cover="most")
    assert agrees(tally.share(tally.lengths[1]), succeeds(3 + 6 - 2 - 4), 300)


def test_an_empty_or_jammed_weapon_costs_the_tours_it_takes_to_fix():
    z = foe(effects=[{"source": "catatonia"}], caracs={"constitution": 0})
    a = hero(caracs={"dexterite": 20, "intelligence": 20}, weapons=["gros_calibre"])
    states = ({}, {"spent": 6}, {"spent": 6, "jam": 5})
    shooters = (a.edited(magazines=[{"weapon": "gros_calibre", **state}]) for state in states)
    assert [duel(each, z, fights=15, distance=10).length_at(10) for each in shooters] == [1, 2, 3]


def test_an_unarmed_mage_casts_projectile():
    mage = hero(caracs={"pouvoir": 20, "force": 0}, skills={"projectile": 1}, pools={"magic": 3})
    assert duel(mage, foe(), fights=15, distance=10).length_at(50) == 1


def test_fighters_who_cannot_act_never_finish():
    frozen = {"effects": [{"source": "catatonia"}]}
    assert [ending.value for ending in duel(hero(**frozen), foe(**frozen), fights=1).endings] == ["unfinished"]
