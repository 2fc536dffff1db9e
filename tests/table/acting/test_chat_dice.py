import pytest

from tablee.errors import BadInput


@pytest.mark.parametrize(
    ("typed", "dice_faces", "ending"),
    [
        ("4D6kh3 # Force", [5, 3, 1, 6], "Ana rolls 4d6kh3 # Force\n[5, 3, (1), 6] = 14\nTotal: 14"),
        ("d100 ≤ 45", [46], "Failure: 46"),
        ("2#1d6", [2, 5], "Totals: 2, 5"),
        ("3 des 6", [1, 2, 3], "Total: 6"),
        ("10d10>=8", [1] * 10, "write 10d10cs>=8.\nSuccess: 10"),
        ("3 des 6 gardes dorment", [], "Ana: 3 des 6 gardes dorment"),
        ("déférence oblige", [], "Ana: déférence oblige"),
        ("Déf 12 ?", [], "Ana: Déf 12 ?"),
        ("/r1d20", [7], "Total: 7"),
        ("de 3 à 5", [], "Ana: de 3 à 5"),
    ],
)
def test_the_chat_box_speaks_the_whole_dialect(party, dice, typed, dice_faces, ending):
    table = party("ttgc")
    dice.load(*dice_faces)
    table.ana.act("chat", text=typed)
    assert table.bob.text.endswith(ending)


def test_a_mistyped_roll_is_corrected_rather_than_said(party):
    with pytest.raises(BadInput, match="ro1"):
        party("ttgc").ana.act("chat", text="2d6r1")


def test_real_dice_are_asked_for_as_they_explode(party):
    ana = party("ttgc").ana
    ana.act("roll", expression="2d6!+2dF", real_dice=True)
    for faces in ("6 6", "1 2"):
        assert ana.questions[0]["dice"] == {"sides": 6, "count": 2}
        ana.answer(dice=faces)
    assert ana.questions[0]["text"].endswith("roll 2dF")
    ana.answer(dice="+ +")
    assert ana.journal[-1]["text"].endswith("Total: 17")


@pytest.mark.parametrize("typed", ["/w MJ je vole la bague", "/gmroll 1d20", "/rire"])
def test_another_tool_s_secret_command_is_never_said_aloud(party, typed):
    with pytest.raises(BadInput, match=r"padlock|cadenas"):
        party("ttgc").ana.act("chat", text=typed)


@pytest.mark.parametrize(
    ("typed", "rolled"),
    [
        ("1d100 perception", "1d100 # perception"),
        ("/r 1d100 perception", "1d100 # perception"),
        ("1d20+5  Esquive du garde !", "1d20 + 5 # Esquive du garde !"),
        ("2d6 dégâts", "2d6 # dégâts"),
        ("2d6 d’attaque", "2d6 # d’attaque"),
        ("1d6 de feu", "1d6 # de feu"),
        ("1d100 résistance", "1d100 # résistance"),
        ("2d20 kh sang-froid", "2d20kh1 # sang-froid"),
        ("1d100<=45 minage", "1d100 <= 45 # minage"),
    ],
)
def test_words_after_the_dice_label_the_roll(party, typed, rolled):
    ana = party("ttgc").ana
    ana.act("chat", text=typed)
    assert ana.journal[-1]["notes"][0]["text"].replace(" ", "") == f"Ana rolls {rolled}".replace(" ", "")


@pytest.mark.parametrize(
    "typed",
    [
        "4d6 kj3",
        "4d6kj",
        "4d6 kj",
        "4d6 keep 3",
        "1d20 max",
        "1d20 min force",
        "1d20 + force",
        "1d20 force +3",
        "/r force",
    ],
)
def test_a_mistyped_modifier_is_never_taken_for_a_label(party, typed):
    with pytest.raises(BadInput):
        party("ttgc").ana.act("chat", text=typed)


def test_outside_the_chat_a_label_still_needs_its_sign(party):
    with pytest.raises(BadInput, match="#"):
        party("ttgc").ana.act("roll", expression="1d100 perception")


@pytest.mark.parametrize(("option", "sender_reads"), [("secret_dice", True), ("blind_dice", False)])
def test_the_roll_options_hide_typed_dice_and_leave_talk_aloud(party, option, sender_reads):
    table = party("ttgc")
    for typed in ("2d1+3", "Bonsoir"):
        table.ana.act("chat", text=typed, **{option: True})
    assert ["Total: 5" in seat.text for seat in (table.gm, table.ana, table.bob)] == [True, sender_reads, False]
    assert table.bob.text.endswith("Ana: Bonsoir")


@pytest.mark.parametrize(("option", "secrecy"), [("secret_dice", "secret"), ("blind_dice", "blind")])
def test_the_roll_options_hide_a_typed_roll_and_leave_talk_aloud(party, option, secrecy):
    table = party("ttgc")
    for text in ("1d20 perception", "Bonsoir"):
        table.ana.act("chat", text=text, **{option: True})
    assert [entry["secrecy"] for entry in table.gm.journal[-2:]] == [secrecy, "open"]
    assert "perception" not in table.bob.text
