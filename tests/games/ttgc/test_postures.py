"""Postures, Light and Dark points and the extra actions that they bring, each from its first moment to its last."""

import pytest

from tests.games.ttgc.test_fights import duel

BITE = {"technique": "Croc", "targets": ["Léa"]}
BLOW = {"targets": ["Loup"], "amount": "20"}


def suggested(t, dice, character, *faces, **fields):
    """The figure put to the GM, who accepts it."""
    dice.load(*faces)
    t.gm.act("use", character=character, **fields)
    (asked,) = t.gm.questions
    t.gm.answer(amount=asked["amount"]["default"])
    assert asked["seat"] == "gm"
    return asked["amount"]["default"]


def ambush(table, *options):
    t = duel(table, "turn_order", *options)
    t.set("Léa", agilite=20)
    t.do("foes", name="Rat", agilite=30)
    t.do("fight")
    return t


def test_the_gm_gives_the_figure_of_a_posture_before_any_pv_is_lost(table, dice):
    t = duel(table)
    t.do("use", "Léa", roll=[30], **BLOW)
    t.do("posture", "Léa", posture="offensive")
    dice.load(30)
    t.ana.act("use", character="Léa", **BLOW)
    assert (t.read("Loup", "pv"), t.ana.questions) == (180, [])
    t.gm.answer(amount=33)
    assert (t.read("Loup", "pv"), "+13" in t.ana.text) == (147, True)


def test_the_suggested_figures_rank_the_postures_as_the_book_does(table, dice):
    t = duel(table)
    t.set("Léa", posture="offensive")
    offensive = suggested(t, dice, "Léa", 30, **BLOW)
    t.do("point", "Léa", point="dark")
    sepulcrale = suggested(t, dice, "Léa", 30, 1, **BLOW)
    t.do("fight")
    t.do("end_fight", roll=[1])
    backlash = suggested(t, dice, "Léa", 30, 1, **BLOW)
    assert (offensive, sepulcrale, backlash, t.read("Loup", "pv")) == (25, 30, 5, 140)


def test_a_figure_already_given_is_not_asked_again(table, dice):
    t = duel(table)
    t.set("Léa", posture="offensive", bonuses=[{"name": "Rage", "scope": "offensive_damage", "value": 7}])
    t.do("use", "Léa", roll=[30], **BLOW)
    t.do("use", "Loup", roll=[30], **BITE)
    assert (t.read("Loup", "pv"), t.read("Léa", "pv")) == (173, 235)
    t.do("posture", "Loup", posture="defensive")
    assert suggested(t, dice, "Loup", 30, **BITE) == 16


def test_frappe_eclair_goes_before_a_turn_in_which_nothing_was_done(table):
    t = ambush(table)
    assert "Léa acts first" in t.do("point", "Léa", by=t.ana, point="light", roll=[1])
    t.do("use", "Léa", by=t.ana, roll=[30, 1], **BLOW)
    t.ana.act("next", turn=t.fight(t.ana).turn)
    t.do("use", "Loup", roll=[80], **BITE)
    t.next()
    assert t.names(t.fight().now) == ["Rat"]


@pytest.mark.parametrize(
    ("action", "fields"), [("use", BITE | {"roll": [80], "force": True}), ("move", {"x": 2, "y": 1})]
)
def test_frappe_eclair_follows_a_turn_already_begun(table, action, fields):
    t = ambush(table, "grid")
    t.do(action, "Loup", **fields)
    assert "straight after" in t.do("point", "Léa", point="light", roll=[1])
    assert (t.names(t.fight().now), t.names(t.fight().slots)) == (["Loup"], ["Loup", "Léa", "Rat"])


def test_frappe_eclair_leaves_a_tie_and_gives_no_second_turn(table):
    t = duel(table, "turn_order")
    t.hero("Tom", by=t.bob, agilite=61)
    t.do("fight", ties="simultaneous")
    t.do("point", "Tom", point="light", roll=[1])
    assert t.names(t.fight().now) == ["Tom"]
    t.next()
    t.next()
    t.do("point", "Léa", point="light", roll=[1])
    assert t.names(t.fight().now) == ["Loup"]


@pytest.mark.parametrize("spent", ["before", "during", "before_rejoining"])
def test_an_avantage_of_6_is_two_actions_a_round(table, spent):
    t = duel(table)
    if spent != "before":
        t.do("fight")
    t.do("point", "Léa", point="light", roll=[6])
    if spent == "before_rejoining":
        t.do("leave", "Léa")
    if spent != "during":
        t.do("fight")
    for _ in range(3):
        for _ in range(2):
            t.do("use", "Léa", roll=[80, 1], **BLOW)
        assert t.refusal("use", "Léa", **BLOW) == "acted"
        t.next()
    assert t.refusal("use", "Léa", **BLOW) == "backlash"


def test_the_second_action_ends_with_illumination(table):
    t = duel(table)
    t.set("Léa", level=5)
    t.teach("Léa", "Fin", sort="final", amount="9", punchline="Adieu")
    t.do("fight")
    t.do("point", "Léa", point="light", roll=[6])
    t.do("use", "Léa", technique="Fin", targets=["Loup"])
    assert t.refusal("use", "Léa", **BLOW) == "acted"


@pytest.mark.parametrize("fighting", [True, False])
def test_a_dark_point_s_second_action_is_no_potion(table, fighting):
    t = duel(table, edition="3")
    t.set("Léa", level=5)
    t.teach("Léa", "Fin", sort="final", amount="9")
    t.do("item", "Léa", name="Fiole", restores_pv=5)
    if fighting:
        t.do("fight")
    t.do("point", "Léa", point="dark", roll=[1])
    t.do("use", "Léa", technique="Fin", targets=["Loup"], answers=[9])
    assert t.refusal("drink", "Léa", item="Fiole") == "offensive_only"
    t.do("use", "Léa", roll=[80, 1], **BLOW)
    assert t.read("Léa", "openings") == []


def test_a_contre_attaque_is_an_attack(table):
    t = duel(table, "grid", "endurance")
    t.do("item", "Léa", name="Fiole", restores_pv=5, count=2)
    t.teach("Léa", "Soin", purposes=["healing"], amount="8")
    t.do("point", "Léa", point="dark")
    t.do("damage", targets=["Léa"], amount=10)
    t.do("drink", "Léa", item="Fiole")
    t.do("fight")
    t.do("concentrate", "Léa")
    for action, fields in (("drink", {"item": "Fiole"}), ("use", {"technique": "Soin"}), ("sprint", {})):
        assert t.refusal(action, "Léa", **fields) == "attack_only"
    t.do("use", "Léa", stats=["precision"], roll=[80, 1], **BLOW)
    assert t.refusal("drink", "Léa", item="Fiole") == "acted"


def test_a_riposte_heals_nobody(table):
    t = duel(table, "turn_order")
    t.teach("Léa", "Soin", purposes=["healing"], amount="8")
    t.do("fight")
    t.next()
    t.do("use", "Loup", roll=[30, 5], answers=["parade"], **BITE)
    assert t.refusal("use", "Léa", technique="Soin", targets=["Loup"]) == "not_turn"


def test_a_final_skill_needs_a_punchline_and_a_voice(table):
    t = duel(table, "endurance")
    t.set("Léa", level=5)
    t.gm.act("technique", character="Léa", written={"name": "Fin", "sort": "final", "amount": "9"}, force=True)
    t.do("point", "Léa", point="light", roll=[1])
    final = {"technique": "Fin", "targets": ["Loup"]}
    assert t.refusal("use", "Léa", **final) == "punchline_needed"
    t.set("Léa", fm=10)
    assert t.refusal("use", "Léa", punchline="Adieu", **final) == "mind_exhausted"
    t.set("Léa", fm=9)
    assert "“Adieu”" in t.do("use", "Léa", by=t.ana, punchline="Adieu", **final)
    assert t.read("Loup", "pv") == 191


@pytest.mark.parametrize(("tour", "reels"), [(1, False), (2, False), (3, True)])
def test_after_a_final_skill_no_point_for_two_rounds_and_a_backlash_from_the_third_tour(table, tour, reels):
    t = duel(table)
    t.set("Léa", level=5)
    t.teach("Léa", "Fin", sort="final", amount="9", punchline="Adieu")
    t.do("fight")
    t.do("point", "Léa", point="light", roll=[1])
    for _ in range(tour - 1):
        t.next()
    t.do("use", "Léa", technique="Fin", targets=["Loup"])
    for _ in range(2):
        t.next()
        assert (t.refusal("point", "Léa", point="dark"), bool(t.read("Léa", "backlash"))) == ("point_cooldown", reels)
    t.next()
    t.do("point", "Léa", point="dark")
    assert t.read("Léa", "backlash") is None


def test_a_final_skill_before_the_fight_bars_points_for_its_first_two_rounds(table):
    t = duel(table)
    t.set("Léa", level=5)
    t.teach("Léa", "Fin", sort="final", amount="9", punchline="Adieu")
    t.do("point", "Léa", point="light", roll=[1])
    t.do("use", "Léa", technique="Fin", targets=["Loup"])
    t.do("fight")
    t.next()
    assert t.refusal("point", "Léa", point="dark") == "point_cooldown"
    t.next()
    assert "Sepulchral" in t.do("point", "Léa", point="dark")


@pytest.mark.parametrize(("face", "rounds"), [(3, 2), (4, 2), (6, 4)])
def test_a_desavantage_ends_with_its_backlash(table, face, rounds):
    t = duel(table)
    t.do("fight")
    t.do("point", "Léa", point="dark")
    t.next()
    t.next()
    assert "Léa acts after the others" in t.next(roll=[face])
    for _ in range(rounds):
        assert (t.read("Léa", "backlash") is not None, bool(t.read("Léa", "omens"))) == (True, face == 3)
        t.next()
    assert t.read("Léa", "backlash", "omens") == (None, [])


@pytest.mark.parametrize("cast", ["before_the_fight", "in_an_earlier_fight", "in_round_1"])
def test_a_duration_of_2_covers_the_next_two_rounds(table, cast):
    t = duel(table)
    t.teach("Léa", "Élan", purposes=["strengthening"], perks=[{"value": 10}], duration=2)
    if cast != "before_the_fight":
        t.do("fight")
    t.do("use", "Léa", technique="Élan")
    if cast == "in_an_earlier_fight":
        t.do("end_fight")
    if cast == "in_round_1":
        t.next()
    else:
        t.do("fight")
    needed = []
    for _ in range(3):
        needed.append("Needs 70" in t.do("test", "Léa", stats=["force"], roll=[30]))
        t.next()
    assert needed == [True, True, False]


def test_a_renamed_skill_keeps_cooling_and_renews_its_own_effect(table):
    t = duel(table)
    skill = {"purposes": ["strengthening"], "perks": [{"value": 10}], "duration": 9, "cooldown": 3}
    t.teach("Léa", "Élan", **skill)
    t.do("fight")
    t.do("use", "Léa", technique="Élan")
    t.do("technique", "Léa", written={"name": "Fougue", **skill}, replaces="Élan")
    t.teach("Léa", "Élan", purposes=["utility"])
    for _ in range(3):
        t.next()
        assert t.refusal("use", "Léa", technique="Fougue") == "cooldown"
        t.do("use", "Léa", technique="Élan")
    t.next()
    t.do("use", "Léa", technique="Fougue")
    assert "Needs 70" in t.do("test", "Léa", stats=["force"], roll=[30])


def test_a_cast_of_2_is_released_in_the_second_round_after_unless_its_caster_falls(table):
    t = duel(table)
    t.teach("Léa", "Nova", amount="10", cast=2)
    nova = {"technique": "Nova", "targets": ["Loup"]}
    t.do("fight")
    t.do("use", "Léa", **nova)
    t.next()
    assert t.refusal("use", "Léa", **nova) == "casting"
    t.next()
    t.do("use", "Léa", **nova)
    t.next()
    t.do("use", "Léa", **nova)
    t.do("damage", targets=["Léa"], amount=300)
    assert "Léa stops casting Nova" in t.next()
    assert t.read("Loup", "pv") == 190


def test_what_waited_on_the_next_action_ends_with_its_scene(table):
    t = duel(table, edition="3")
    t.do("luck", "Léa", roll=[6, 4])
    t.do("time", minutes=60)
    assert "Needs 60" in t.do("test", "Léa", stats=["force"], roll=[30])
    t.do("luck", "Léa", roll=[6, 1])
    t.do("test", "Léa", stats=["force"], roll=[30])
    t.do("fight")
    t.do("use", "Léa", roll=[80], **BLOW)
    assert t.refusal("use", "Léa", **BLOW) == "acted"
