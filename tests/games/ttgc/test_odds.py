"""Odds beyond the plain test, against figures counted by hand."""

from fractions import Fraction

import pytest

from tablee.errors import NotFound


def odds(seat, action, **fields):
    with seat.session.look() as sight:
        found = sight.odds({"action": f"ttgc.{action}", **fields})
    return {outcome.key: chance for outcome, chance in found.outcomes.items()}, found.chance(lambda o: o.success)


# At 50, an attack is super-critical on 1 face, critical on 10 and plain on 39.
# Force 60 answers them on 1, 11 and 60 faces.
STOPPED = Fraction(1 * 1 + 10 * 11 + 39 * 60, 10_000)


def test_whoever_reads_both_sheets_gets_the_odds_of_the_whole_exchange(table):
    t = table()
    t.hero(force=60)
    t.do("foes", name="Loup", posture="defensive")
    outcomes, hit = odds(t.gm, "use", character="Loup", targets=["Léa"])
    assert (outcomes["stopped"], hit, sum(outcomes.values())) == (STOPPED, Fraction(1, 2) - STOPPED, 1)
    assert odds(t.ana, "use", character="Léa", targets=["Loup"]) == odds(t.ana, "test", character="Léa", target=60)


def test_the_exchange_counts_illumination_and_postures(table):
    t = table()
    t.hero(force=60)
    t.hero("Tom", by=t.bob, posture="offensive")
    t.do("foes", name="Loup")
    assert odds(t.gm, "use", character="Loup", targets=["Léa", "Tom"])[1] == Fraction(1, 2)
    t.do("point", "Léa", point="light", roll=[1])

    def parries(needed):
        scores = [face if face in (42, 66) else face - pull for face in range(1, 101) for pull in range(1, 11)]
        return Fraction(sum(score == 42 or score <= needed for score in scores), 1_000)

    missed = [1 - parries(-99), 10 * Fraction(3, 10) * (1 - parries(10)), 39 * Fraction(3, 10) * (1 - parries(60))]
    assert odds(t.gm, "use", character="Loup", targets=["Léa"])[1] == sum(missed) / 100


def test_nobody_defends_against_a_simultaneous_attack(table):
    t = table("turn_order")
    t.hero()
    t.do("foes", name="Loup")
    t.do("fight", ties="simultaneous")
    assert odds(t.gm, "use", character="Loup", targets=["Léa"])[1] == Fraction(1, 2)


def test_a_player_s_odds_count_the_party_s_co_pilots_but_no_foe(table):
    t = table("piloting")
    t.hero(planetary=3)
    t.hero("Tom", by=t.bob, planetary=4, astral=9)
    t.do("foes", name="Droïde")
    crew = {"character": "Léa", "copilots": ["Tom"]}
    for seat in (t.ana, t.gm):
        assert [odds(seat, "pilot", vehicle=each, **crew)[1] for each in ("heavy", "titan")] == [Fraction(7, 10), 0]
    with pytest.raises(NotFound):
        odds(t.ana, "pilot", character="Léa", vehicle="heavy", copilots=["Droïde"])


def test_a_level_s_luck_test_counts_the_die_put_on_chance(table):
    t = table()
    t.hero(chance=44)
    t.do("level", "Léa", level=2)
    level = {"character": "Léa", "level": 2}
    assert odds(t.ana, "advance", stats=["force"], **level)[1] == Fraction(44, 100)
    assert odds(t.ana, "advance", stats=["force", "chance"], **level)[1] == Fraction(495, 1_000)


def test_damage_has_odds(table):
    t = table(extension="ancient_fortress")
    t.hero(chance=60)
    assert odds(t.gm, "damage", targets=["Léa"], amount="2d6")[0]["7"] == Fraction(1, 6)


def test_a_conversion_s_two_dice_stand_if_each_and_their_total_fit(table):
    t = table()
    t.ana.act("character", name="Léa", edition_3=True)
    t.do("draft", "Léa", by=t.ana)
    standing = sum(60 <= one + other <= 140 for one in range(20, 81) for other in range(20, 81))
    assert odds(t.ana, "draft_roll", draft="Léa", throwing="stats")[1] == Fraction(standing, 10_000)
