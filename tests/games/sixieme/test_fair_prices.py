"""Pouvoir and réussites come from somewhere, and buy something."""

import pytest

from tablee.errors import BadInput, Forbidden, Refusal
from tablee.games.sixieme.rules.rolls.results import Result
from tablee.games.sixieme.rules.rolls.shortcuts import shortcuts_of

ROPE = {"new_trucs": [{"name": "Rope", "points": 1}]}
SWORD = {"new_addons": [{"name": "Sword", "points": 1, "competence": "naturel"}]}


def pouvoir(table, name="Léa"):
    return table.gm[name]["pouvoir"]


def ills(table, foe):
    return [(each["name"], each["duree"]) for each in table.gm[foe]["grosses_merdes"]]


def test_one_gives_only_what_one_has_and_only_to_another_player(table):
    table.set("Léa", pouvoir=2)
    table.ana.act("character", name="Spare", pouvoir=9)
    for giver, to, amount in (("Léa", "Tom", 3), ("Spare", "Léa", 9)):
        with pytest.raises(Refusal):
            table.ana.act("give", character=giver, to=to, amount=amount)
    table.ana.act("give", character="Léa", to="Tom", amount=2)
    assert (pouvoir(table), pouvoir(table, "Tom"), "Starting power: 9" in table.gm.text) == (0, 2, True)


@pytest.mark.parametrize("fields", [{"artefacts": [{"name": "Grail", "value": 9}]}, {"npc": True}, {"copies": 2}])
def test_a_player_s_paper_sheet_holds_nothing_that_is_the_conteur_s(table, fields):
    with pytest.raises(Forbidden):
        table.ana.act("character", name="Spare", **fields)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"successes": 5, **ROPE}, "4 réussites ne serviraient"),
        ({"successes": 3, **ROPE, "zone": "amateur", "duree": "amateur"}, "1 réussite ne servirait"),
        ({"successes": 1, **SWORD, "duree": "brutasse"}, "Durée ne servirait"),
        ({"successes": 1, "victims": ["Tom"], "inflicts": "Sleep", "duree": "amateur"}, "Durée ne servirait"),
        ({"successes": 1, **ROPE, "cibles": "amateur"}, "exemplaires"),
        ({"successes": 6, "quality": 5}, "déjà brutasse"),
        ({"successes": 1, "quality": 1}, "Il manque 1"),
        ({"successes": 3, "gauge": "Door", "halvings": 3}, "que 2 fois"),
        ({"successes": 1, "extension": {"thing": "Ward", "duree": 1}}, "pas plus longtemps"),
        ({"successes": 1, "extension": {"thing": "Bandages", "duree": 1}}, "pas plus longtemps"),
        ({"successes": 1, "extension": {"thing": "Ward", "cibles": 1}}, "exemplaires"),
        ({"successes": 2, "foes": ["Chief"], "inflicts": "Stone", "duree": "amateur"}, "Il faut 3 réussites"),
    ],
)
def test_what_would_do_nothing_is_refused_and_costs_nothing(table, fields, words):
    table.set("Léa", pouvoir=20, trucs=[{"name": "Ward", "permanent": True}, {"name": "Bandages", "uses": 5}])
    table.gm.act("gauge", name="Door", delay=4, unit="seconds")
    table.gm.act("foe", name="Chief", niveau="professionnel")
    before = table.gm.view
    with pytest.raises((Refusal, BadInput), match=words):
        table.ana.act("buy", character="Léa", **fields)
    assert table.gm.view == before


@pytest.mark.parametrize(
    ("fields", "price"),
    [
        ({"successes": 1, **ROPE}, 1),
        ({"successes": 2, **ROPE, "zone": "amateur", "duree": "amateur"}, 4),
        ({"successes": 4, "quality": 3}, 4),
        ({"successes": 3, "portee": "amateur", "cibles": "professionnel"}, 6),
    ],
)
def test_the_same_purchases_go_through_at_their_price(table, fields, price):
    table.ana.act("buy", character="Léa", **fields)
    assert pouvoir(table) == -price


def test_a_later_column_of_cibles_makes_only_the_copies_that_it_adds(table):
    others = [f"Friend {number}" for number in range(3)]
    for name in others:
        table.gm.act("character", name=name)
    table.set("Léa", trucs=[{"name": "Potion", "cibles": "amateur"}])
    widened = {"character": "Léa", "extension": {"thing": "Potion", "cibles": 1}}
    with pytest.raises(Refusal, match="pour 2 au plus"):
        table.ana.act("buy", **widened, recipients=others)
    table.ana.act("buy", **widened, recipients=others[:2])
    assert [table.values(name, "trucs") for name in others] == [{"Potion": 1}, {"Potion": 1}, {}]


def test_pouvoir_that_leaves_a_plain_roll_short_is_refused(table):
    table.gm.act("ask", characters=["Léa", "Tom"], threshold=4)
    table.roll(12, 9, call=table.call)
    with pytest.raises(Refusal, match="il faut 3"):
        table.ana.act("commit", result=table.result["id"], pouvoir=2)
    with pytest.raises(Refusal, match="il faut 4"):
        table.bob.act("forgo", character="Tom", successes=3, call=table.call)
    assert (pouvoir(table), pouvoir(table, "Tom")) == (0, 0)


def test_a_paper_sheet_or_a_ready_made_one_moves_its_addons_free_until_it_acts(table):
    table.ana.act("character", name="Nova", addons=[{"name": "Elf", "value": 5, "competence": "naturel"}])
    table.gm.act("ready_made", language="en")
    for name, start in (("Nova", 0), ("Capucine", 2)):
        thing = next(each["name"] for each in table.gm[name]["addons"] if each["value"] == 5)
        table.gm.act("move", character=name, thing=thing, competence="blocage")
        assert pouvoir(table, name) == start
        table.gm.act("buy", character=name)
        table.gm.act("move", character=name, thing=thing, competence="primitif")
        assert pouvoir(table, name) == start - 1 - 3


@pytest.mark.parametrize(("damage", "gained"), [(2, 0), (0, 2)])
def test_a_critique_s_grosse_merde_beats_any_seuil(table, damage, gained):
    table.gm.act("foe", name="Titan", niveau="brutasse")
    table.roll(9, 9, 2)
    table.spend(foes=["Titan"], inflicts="Stone", damage=damage)
    assert (ills(table, "Titan"), pouvoir(table)) == ([("Stone", 1)], gained)


@pytest.mark.parametrize(
    ("threshold", "surplus", "paid", "lands", "gained"),
    [
        (3, 2, 0, True, 0),
        (3, 3, 0, True, 1),
        (3, 1, 1, True, -1),
        (2, 2, 0, True, 1),
        (4, 3, 0, True, 0),
        (5, 3, 9, False, 1),
    ],
)
def test_a_grosse_merde_takes_the_reussites_that_it_needs(table, threshold, surplus, paid, lands, gained):
    table.gm.act("foe", name="Chief", niveau="professionnel", threshold=threshold)
    table.win(surplus)
    table.spend(foes=["Chief"], inflicts="Stone", pouvoir=paid)
    assert (bool(ills(table, "Chief")), pouvoir(table)) == (lands, gained)


def test_reussites_that_heal_do_not_also_meet_a_pnj_s_seuil(table):
    table.gm.act("foe", name="Chief", niveau="professionnel")
    table.set("Tom", grosses_merdes=[{"name": "Charm"}])
    table.roll(17, 1, aim="Charm")
    both = {"heal": [{"thing": "Charm"}], "foes": ["Chief"], "inflicts": "Stone"}
    # Three to heal and three for the seuil, out of four.
    with pytest.raises(Refusal, match="Il manque 2"):
        table.spend(**both)
    table.spend(**both, pouvoir=2)
    assert (ills(table, "Chief"), pouvoir(table)) == ([("Stone", 1)], -2)


def test_the_same_grosse_merde_again_keeps_the_longer_duree(table):
    table.set("Léa", pouvoir=20)
    table.gm.act("foe", name="Rat")
    seen = []
    for name, duree in (
        ("Pierre", "amateur"),
        ("pierre", "nullissime"),
        ("Pierre", "brutasse"),
        ("Pierre", "nullissime"),
    ):
        table.ana.act("buy", character="Léa", foes=["Rat"], inflicts=name, duree=duree)
        seen += ills(table, "Rat")
    table.ana.act("buy", character="Léa", foes=["Rat"], inflicts="Pierre+")
    assert (seen, ills(table, "Rat")) == ([("Pierre", 5)] * 2 + [("Pierre", 0)] * 2, [("Pierre", 0), ("Pierre+", 1)])


def test_a_fallen_pnj_frees_nobody(table):
    table.gm.act("foe", name="Rat", copies=2, pouvoir=1)
    table.ana.act("buy", character="Léa", foes=["Rat 1"], inflicts="Sleep")
    table.ana.act("buy", character="Léa", foes=["Rat 2"])
    with pytest.raises(Refusal, match="hors de combat"):
        table.gm.act("lift", foe="Rat 1", name="Sleep", payers=[{"foe": "Rat 2", "pouvoir": 1}])


def offered(table):
    with table.ana.session.look() as sight:
        return [payload for _, payload in shortcuts_of(sight.documents, sight.seat, sight.all(Result)[-1])]


@pytest.mark.parametrize("amount", range(5))
def test_each_point_of_pouvoir_lessens_a_grosse_merde(table, amount):
    table.set("Léa", pouvoir=2)
    table.gm.act("ask", characters=["Léa"], threshold=5, inflicts="Sleep")
    table.roll(12, 9, call=table.call)
    table.ana.session.act(offered(table)[amount])
    assert (sum(table.values("Léa", "grosses_merdes").values()), pouvoir(table)) == (4 - amount, 2 - amount)


@pytest.mark.parametrize("amount", [0, 1])
def test_a_refusal_that_reaches_zero_fails_only_once_the_player_stands(table, amount):
    table.roll(7, 11)
    table.ana.answer("refuse-0")
    table.ana.answer(dice=[4])
    assert "The refusal failed" not in table.ana.text
    table.ana.act("commit", result=table.result["id"], pouvoir=amount)
    assert ("The refusal failed" in table.ana.text, "Made it" in table.ana.text) == (not amount, bool(amount))
    if not amount:
        assert (table.result["stage"], table.result["decider"], table.result["budget"]) == ("failures", "gm", 0)
        table.gm.act("suffer", result=table.result["id"], new_desagrements=[{"name": "Sore", "competence": "naturel"}])
        assert table.values("Léa", "desagrements") == {"Sore": 0}


def test_the_largest_values_meet_a_cap_or_a_refusal(table):
    table.set("Léa", pouvoir=9_999)
    table.set("Tom", pouvoir=5)
    table.gm.act("grant", characters=["Léa"], amount=99)
    with pytest.raises(BadInput):
        table.bob.act("give", character="Tom", to="Léa", amount=5)
    table.gm.act("foe", name="Rat")
    table.set("Rat", grosses_merdes=[{"name": f"Curse {number}", "duree": 0} for number in range(20)])
    with pytest.raises(BadInput):
        table.ana.act("buy", character="Léa", foes=["Rat"], inflicts="One more")
    assert (pouvoir(table), pouvoir(table, "Tom"), len(ills(table, "Rat"))) == (9_999, 5, 20)


def test_a_permanent_truc_that_is_recharged_still_wears_at_its_tenth_use(table):
    table.set("Léa", trucs=[{"name": "Ward", "value": 1, "permanent": True, "wear": 8}])
    table.ana.act("buy", character="Léa", improve=[{"thing": "Ward"}])
    values = []
    for _ in range(2):
        table.ana.act("use", character="Léa", thing="Ward")
        values.append(table.values("Léa", "trucs")["Ward"])
    assert values == [2, 1]
