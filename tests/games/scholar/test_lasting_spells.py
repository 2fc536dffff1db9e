"""A spell's time comes first, and its effect stays tied to its own cause."""

import pytest

from tablee.errors import Conflict, Refusal
from tests.games.scholar.kit import Scene, foe, hero


def mage(spell, level=2, **fields):
    return hero(**{"skills": {spell: level}, "gifts": {"psycher": 6}, "pools": {"magic": 3}} | fields)


def fight(*sheets):
    scene = Scene(*sheets)
    scene.do("fight", [5, 5, 2, 2])
    return scene


def play_to_the_last_turn_of(scene, tour):
    while (scene["fight"].tour, scene["fight"].current) != (tour, "b"):
        scene.next()


def healing():
    scene = fight(mage("guerison"), hero("b", wounds=["serious"]))
    scene.do("cast", spell="guerison", target="b", severity="serious")
    return scene


def test_guerison_in_a_fight_is_paid_and_rolled_after_its_twenty_tours():
    scene = healing()
    play_to_the_last_turn_of(scene, 20)
    assert (scene.wounds("b"), scene["a"].pools.magic, scene.effects("a")) == (["serious"], 3, ["concentrating"])
    scene.next(dice=[4, 4])
    assert (scene.wounds("b"), scene["a"].pools.magic, scene.effects("a")) == (["light"], 2, [])
    assert [each.kind for each in scene.documents.values()].count("casting") == 0


def test_a_caster_does_nothing_else_meanwhile_but_may_give_up_for_free():
    scene = healing()
    play_to_the_last_turn_of(scene, 2)
    with pytest.raises(Refusal):
        scene.do("test", skill="vigilance", as_action=True)
    scene.do("end_effect", seat="seat-a", source="concentrating")
    play_to_the_last_turn_of(scene, 22)
    assert (scene.wounds("b"), scene["a"].pools.magic) == (["serious"], 3)


def test_a_caster_who_falls_loses_the_spell_and_pays_nothing():
    scene = healing()
    scene.set("a", vitality="dead")
    play_to_the_last_turn_of(scene, 22)
    assert (scene.wounds("b"), scene["a"].pools.magic, scene.effects("a")) == (["serious"], 3, [])


def test_no_spell_is_rolled_on_one_who_died_meanwhile():
    scene = healing()
    scene.set("b", vitality="dead")
    scene.do("end_fight")
    assert "A’s spell comes to nothing" in scene.do("catch_up")
    assert (scene.wounds("b"), scene["a"].pools.magic) == (["serious"], 3)


def test_a_spell_begun_in_a_fight_goes_off_at_its_own_moment_of_a_longer_wait():
    scene = healing()
    scene.do("end_fight")
    # A light wound after a minute, healed an hour later; had the spell waited, the patient would have bled.
    scene.do("time", [4, 4], span="minute", count=61)
    assert scene.wounds("b") == []


def test_telekinesie_lifts_after_its_tours_and_is_kept_up_from_the_next():
    scene = fight(mage("telekinesie"), hero("b"))
    scene.do("cast", [3], spell="telekinesie", load=1)
    play_to_the_last_turn_of(scene, 3)
    assert scene.effects("a") == ["concentrating"]
    scene.next(dice=[4, 4])
    assert (scene.effects("a"), scene["a"].pools.magic) == (["telekinesie"], 2)
    play_to_the_last_turn_of(scene, 4)
    scene.next(answers=["keep"])
    assert (scene.effects("a"), scene["a"].pools.magic) == (["telekinesie"], 1)


def test_a_change_of_form_is_paid_when_it_is_done():
    scene = fight(mage("change_forme", 4), hero("b"))
    scene.do("cast", spell="change_forme", choice="bear")
    play_to_the_last_turn_of(scene, 2)
    assert (scene["a"].size, scene["a"].pools.magic) == (3, 3)
    scene.next()
    assert (scene["a"].size, scene["a"].pools.magic) == (4, 2)


def regenerating(level, *wounds):
    return Scene(mage("regeneration", level, wounds=wounds), aggravation=False)


def test_each_regeneration_lowers_its_own_wound():
    scene = regenerating(4, {"severity": "serious", "location": "head"}, {"severity": "light", "location": "chest"})
    for severity in ("serious", "light"):
        scene.do("cast", spell="regeneration", severity=severity)
    scene.do("time", span="tour", count=199)
    assert scene.wounds("a") == ["serious", "light"]
    scene.do("time", span="tour")
    assert [(wound.location, wound.severity) for wound in scene["a"].wounds] == [
        ("head", "light"),
        ("chest", "superficial"),
    ]
    assert scene["a"].pools.magic == 1


def test_one_wound_takes_one_regeneration_which_does_not_outlive_it():
    scene = regenerating(1, "light")
    scene.do("cast", spell="regeneration", severity="light")
    with pytest.raises(Conflict):
        scene.do("cast", spell="regeneration", severity="light")
    scene.do("time", span="hour")
    assert (scene.wounds("a"), scene.effects("a")) == ([], [])


def test_one_of_two_effects_of_a_source_is_ended_by_its_id():
    scene = regenerating(1, "serious", "light")
    for severity in ("serious", "light"):
        scene.do("cast", spell="regeneration", severity=severity)
    scene.do("end_effect", source="regeneration", effect=scene["a"].effects[1].id)
    assert [effect.subject for effect in scene["a"].effects] == ["serious"]


def creatures(scene):
    return [each.name for each in scene.documents.values() if getattr(each, "npc", False)]


def test_a_creature_goes_when_its_summoner_is_dead():
    scene = Scene(mage("invocation"))
    scene.do("cast", [4, 4], spell="invocation", creature="Loup")
    scene.set("a", vitality="dead")
    scene.do("time", span="hour")
    assert (creatures(scene), scene.effects("a")) == ([], [])


def test_in_a_fight_it_goes_with_the_tour_that_was_paid_for():
    scene = fight(mage("invocation"), hero("b"))
    scene.do("cast", [4, 4, 1, 2], spell="invocation", creature="Loup")
    scene.set("a", vitality="dead")
    while scene["fight"].tour == 1:
        scene.next()
    assert creatures(scene) == []


def test_two_creatures_are_each_paid_for():
    scene = Scene(mage("invocation", pools={"magic": 4}))
    for name in ("Loup", "Ours"):
        scene.do("cast", [4, 4], spell="invocation", creature=name)
    scene.do("time", answers=["drop", "keep"], span="tour")
    assert (creatures(scene), scene["a"].pools.magic) == (["Ours"], 1)


@pytest.mark.parametrize(("removed", "left"), [("Léa", []), ("Loup", ["Léa"])])
def test_removing_a_summoner_or_a_creature_ends_the_summoning(party, dice, removed, left):
    table = party("scholar")
    table.ana.act("character", name="Léa", skills=[{"skill": "invocation"}], gimmicks=[{"gimmick": "magie:naturelle"}])
    dice.load(5, 5)
    table.ana.act("cast", character="Léa", spell="invocation", creature="Loup")
    table.gm.act("remove", document=removed)
    sheets = [each for each in table.gm.view["documents"] if each["kind"] == "character"]
    assert [(each["name"], each["effects"]) for each in sheets] == [(name, []) for name in left]


def test_healing_costs_no_destin_after_the_bear_s_wounds_have_cost_one():
    bear = hero("b", wounds=["grave", "serious", "light"], destiny=3, effects=[{"source": "bear", "for_scene": True}])
    scene = Scene(mage("guerison"), bear)
    scene.do("end_scene", [3])
    assert scene["b"].destiny == 2
    scene.do("cast", [4, 3], spell="guerison", target="b", severity="light")
    assert (scene["b"].destiny, scene.wounds("b")) == (2, ["grave", "serious", "superficial"])


def test_a_scroll_adds_to_a_projectile_s_damage():
    scene = Scene(mage("projectile", 1, gear=[{"item": "parchemin", "topics": ["projectile"]}]), foe())
    scene.do("cast", [4, 4, 4, 4], spell="projectile", target="z", scroll=True)
    # 4 + 4, Pouvoir 3, the spell's 1 and the scroll's 2: 14, a serious wound.
    assert (scene.wounds("z"), scene["a"].gear) == (["serious"], ())


def test_the_point_that_paid_for_a_spell_is_not_offered_for_its_reroll():
    scene = Scene(mage("telepathie", pools={}, willpower=1))
    scene.do("cast", [1, 2], spell="telepathie")
    assert (scene.played.asked, scene["a"].willpower) == ((), 0)


def test_closing_a_reroll_keeps_the_scroll_which_cannot_serve_twice_meanwhile(party, dice):
    table = party("scholar")
    gear = [{"item": "parchemin", "topics": ["telepathie"]}]
    table.ana.act("character", name="Léa", gimmicks=[{"gimmick": "psycher"}], gear=gear)
    dice.load(1, 2)
    table.ana.act("cast", character="Léa", spell="telepathie", scroll=True)
    with pytest.raises(Refusal):
        table.ana.act("cast", character="Léa", spell="telepathie", scroll=True)
    table.gm.act("close", question=table.gm.questions[0]["question"])
    assert [item["item"] for item in table.ana["Léa"]["gear"]] == ["parchemin"]


def test_a_summoning_that_backfires_is_no_success_even_when_a_five_passes():
    scene = Scene(mage("invocation", 1), spell_success="5")
    # Pouvoir 3 + 1, less Puissance 2: a total of 7 or less is 5 or less on the dice.
    odds = scene.odds("cast", spell="invocation", power=2)
    assert 36 * (odds["failure"] + odds["critical_failure"]) == 10
