"""What a result puts in front: the figure to reach, the dice with their sum, and what came of it."""

from tablee.engine.notes import Role, Spot, Tone, note_text
from tests.games.scholar.kit import Scene, foe, hero


def in_front(scene):
    return [(note.spot, note_text(note, "en")) for note in scene.played.notes if note.spot]


def verdict(scene):
    note = [note for note in scene.played.notes if note.role is Role.VERDICT][-1]
    return note_text(note, "en"), note.tone


def gunman(weapon="moyen_calibre"):
    return Scene(hero(weapons=[weapon]), foe(vitality="unconscious"))


def test_a_test_shows_what_it_needs_and_how_the_dice_make_its_total():
    scene = Scene(hero(skills={"vigilance": 2}))
    scene.do("test", [3, 4], skill="vigilance", difficulty=2)
    assert in_front(scene) == [
        (Spot.TARGET, "Needs 10"),
        (Spot.THROW, "Test: 10 (2d6 7, Perception +3, Alertness +2, Difficulty −2)"),
    ]


def test_an_opposed_test_needs_no_10():
    scene = Scene(hero(), foe())
    scene.do("oppose", [3, 4, 2, 3], rivals=["z"], skill="baratin")
    assert [spot for spot, _ in in_front(scene)] == [Spot.THROW, Spot.THROW]


def test_a_double_1_is_named_and_is_no_ordinary_miss():
    scene = gunman()
    scene.do("attack", [1, 1, 6], target="z", modifier=8)
    assert verdict(scene) == ("Critical failure: a miss", Tone.AWFUL)
    assert in_front(scene)[:2] == [
        (Spot.TARGET, "Fails, whatever the total"),
        (Spot.THROW, "Attack: 13 (Double 1: 2, Dexterity +3, Handguns +0, Modifier +8)"),
    ]
    scene.do("attack", [1, 2], target="z")
    assert verdict(scene) == ("Miss", Tone.BAD)


def test_a_kill_is_in_front_and_only_a_double_6_is_drawn_as_a_critical():
    scene = gunman()
    scene.do("attack", [3, 4, 6, 6], target="z")
    assert in_front(scene)[-1] == (Spot.FATAL, "Z dies")
    assert verdict(scene) == ("Mortal wound (head)", Tone.GOOD)
    scene = gunman()
    scene.do("attack", [6, 6, 1, 6, 6], target="z")
    assert verdict(scene) == ("Critical! Mortal wound (head)", Tone.GREAT)


def test_a_burst_keeps_its_attack_in_front_of_each_bullet_s_dice():
    scene = gunman("fusil_d_assaut")
    # Margin 0 and a recoil of 2: (6 − 2) / 2 bullets, of 9 damage each.
    scene.do("attack", [3, 4, 6, 1, 1, 1, 1], target="z", burst=6)
    assert [text.partition(" (")[0] for spot, text in in_front(scene) if spot is Spot.THROW] == [
        "Attack: 10",
        "2 of 6 bullets",
    ]
