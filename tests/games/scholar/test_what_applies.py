"""A speciality, a conditional gimmick or missing tools reach every roll that they bear on."""

import pytest

from tests.games.scholar.kit import Scene, foe, hero


def specialist(id="a", make=hero, **fields):
    skills = ("mecanique", "vigilance", "survie", "baratin", "informatique", "puissants", "teigneux", "telepathie")
    sheet = make(id, **fields)
    return sheet.edited(skills=[{"skill": key, "level": 2, "speciality": "la nuit"} for key in skills])


GEAR = [{"item": "pieges"}, {"item": "cellulaire_brouille"}]
ROLLS = [
    ("work", {"task": "new-4"}, [], 13),
    ("group_test", {"characters": ["a"], "skill": "vigilance"}, [], 13),
    ("hazard", {"characters": ["a"], "peril": "trap"}, [], 13),
    ("trap", {}, [], 13),
    ("sell", {"shelf": "gear", "index": 0}, [4], 13),
    ("wiretap", {"target": "z"}, [], 11),
    ("renown", {"target": "z"}, [], 14),
    ("gimmick", {"gimmick": "teigneux"}, [], 13),
    ("cast", {"spell": "telepathie"}, [], 13),
]


@pytest.mark.parametrize(("action", "fields", "answers", "plain"), ROLLS, ids=[row[0] for row in ROLLS])
@pytest.mark.parametrize(("using", "shift"), [([], -1), (["speciality"], 1)])
def test_a_speciality_gives_one_more_or_one_less(action, fields, answers, plain, using, shift):
    gifts = {"renommee:credit": 1, "teigneux": 1, "psycher": 2}
    scene = Scene(specialist(gear=GEAR, gifts=gifts, pools={"magic": 1}), specialist("z", foe))
    scene.do("task", name="Moteur", skill="mecanique")
    scene.do(action, [4, 4] * (1 + len(answers)), answers, using=using, **fields)
    first = next(note for note in scene.played.notes if note.parts)
    assert sum(part.value for part in first.parts) == plain + shift


def totals(scene):
    return [sum(part.value for part in note.parts) for note in scene.played.notes if note.parts]


def test_in_a_group_each_has_their_own_ticks_and_survivor_s_die():
    scene = Scene(specialist(gifts={"survivor:jungle": 3}), specialist("b", gifts={"survivor:désert": 3}))
    using = ["a@survivor:jungle", "B@speciality"]
    scene.do("group_test", [4, 4, 5, 4, 4], characters=["a", "b"], skill="vigilance", using=using)
    assert totals(scene) == [13 - 1 + 5, 13 + 1]


def test_survivor_s_die_helps_to_spot_a_trap_and_to_sense_danger():
    scene = Scene(hero(gifts={"survivor:jungle": 3, "sixieme_sens": 1}))
    scene.do("hazard", [1, 2, 5], characters=["a"], peril="trap", using=["survivor"])
    assert (totals(scene), scene.wounds("a")) == ([3 + 3 + 5], [])
    scene.do("gimmick", [1, 2, 2, 5], gimmick="sixieme_sens", using=["survivor"])
    assert totals(scene) == [3 + 3 + 2 + 5]


def test_the_gm_ticks_for_both_sides_of_a_contest():
    scene = Scene(specialist(), specialist("z", foe))
    scene.do("oppose", [4] * 4, rivals=["z"], skill="baratin", using=["speciality"])
    assert totals(scene) == [14, 12]
    scene.do("oppose", [4] * 4, rivals=["z"], skill="baratin", rival_using=["speciality"])
    assert totals(scene) == [12, 14]


@pytest.mark.parametrize(("hidden", "asked"), [(False, "seat-b"), (True, "gm")])
def test_against_a_player_the_other_side_is_asked_unless_that_would_give_a_prowler_away(hidden, asked):
    scene = Scene(hero(hidden=hidden), specialist("b", gifts={"survivor:jungle": 3}))
    scene.do("oppose", [4, 4, 4, 4, 5], ["all"], seat="seat-a", rivals=["b"], stealth=True)
    assert (scene.played.asked, totals(scene)) == ((asked,), [11, 13 + 1 + 5])


def test_a_rival_with_nothing_to_tick_is_asked_nothing_and_the_dead_keep_no_watch():
    scene = Scene(hero(), foe("y", skills={"vigilance": 6}, vitality="dead"), foe())
    scene.do("oppose", [4] * 4, seat="seat-a", rivals=["y", "z"], stealth=True)
    assert (scene.played.asked, totals(scene)) == ((), [11, 11])


@pytest.mark.parametrize(("gifts", "dice", "total"), [({}, [], 11 - 3), ({"bricolo": 2}, [4], 11 - 1 + 4)])
def test_bricolo_lessens_the_lack_of_tools_in_a_long_action(gifts, dice, total):
    scene = Scene(hero(gifts=gifts))
    scene.do("task", name="Moteur", skill="mecanique")
    scene.do("work", [4, 4, *dice], task=scene["Moteur"].id, lacking=3)
    assert totals(scene) == [total]


def test_the_best_kit_is_the_one_that_helps_and_wears():
    kits = [{"item": "trousse_de_soins"}, {"item": "trousse_de_soins", "quality": 1}]
    scene = Scene(hero(gear=kits), hero("b", wounds=["serious"]))
    scene.do("treat", [3, 4, 1, 3], target="b")
    assert (totals(scene), [kit.spent for kit in scene["a"].gear]) == ([10], [0, 3])


def test_a_watchful_mount_also_spots_a_trap_or_a_prowler():
    scene = Scene(hero(gifts={"monture_fantastique": 1}, mount_traits=["watchful"]), foe())
    # The rider sees it on 7 or more, 21 times in 36; failing that, the mount does on 6 or more, 26 times in 36.
    assert scene.odds("hazard", characters=["a"], peril="trap")["spotted"] * 36**2 == 21 * 36 + 15 * 26
    scene.do("hazard", [1, 2, 3, 3], characters=["a"], peril="trap")
    assert scene.wounds("a") == []
    scene.do("oppose", [5, 5, 1, 2, 3, 3], character="z", rivals=["a"], stealth=True)
    assert "scholar.mount.warns" in [note.text.key for note in scene.played.notes]
