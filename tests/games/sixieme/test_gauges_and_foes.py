import pytest

from tablee.errors import BadInput, Refusal
from tablee.games.sixieme.rules.scene.gauges import duration, halved
from tablee.locales import translate

ZZZABUR = [{"at": 5, "label": "Back door"}, {"at": 10, "label": "Walls"}, {"at": 15, "label": "Treasure"}]


def test_a_gauge_rises_and_falls_and_its_paliers_stay_won(table):
    table.gm.act("gauge", name="Zzzabur", paliers=ZZZABUR)

    def state():
        gauge = table.ana["Zzzabur"]
        return gauge["points"], [palier["label"] for palier in gauge["paliers"] if palier["won"]]

    table.roll(30, 2, gauge="Zzzabur")
    table.spend(gauge="Zzzabur", fill=6)
    assert state() == (6, ["Back door"])
    table.roll(7, 13, who="Tom", gauge="Zzzabur")
    table.bob.answer("accept")
    assert (state(), table.all("result")) == ((4, ["Back door"]), [])
    table.ana.act("buy", character="Léa", successes=6, gauge="Zzzabur", fill=6)
    assert state() == (10, ["Back door", "Walls"])
    assert (table.bob.text.count("Back door"), "Treasure" in table.bob.text + str(table.bob.view)) == (1, False)
    assert [(each["name"], each["points"]) for each in table.bob["Zzzabur"]["contributions"]] == [
        ("Léa", 12),
        ("Tom", -2),
    ]


@pytest.mark.parametrize(("niveau", "marks"), [("nullissime", [3]), ("amateur", [3, 6]), ("brutasse", [3, 6, 9, 12])])
def test_a_niveau_gives_three_successes_a_palier(table, niveau, marks):
    table.gm.act("gauge", name="Door", niveau=niveau)
    gauge = table.gm["Door"]
    assert ([palier["at"] for palier in gauge["paliers"]], gauge["objective"]) == (marks, marks[-1])


def test_a_critique_brings_one_more_than_its_die_and_the_gauge_stays_in_bounds(table):
    table.gm.act("gauge", name="Door", objective=4)
    table.lose(2)
    table.suffer(gauge="Door", drain=2)
    table.roll(15, 15, 4, gauge="Door")
    with pytest.raises(BadInput):
        table.spend(gauge="Door", fill=5)
    table.spend(gauge="Door", fill=4)
    assert (table.gm["Door"]["points"], table.gm["Léa"]["pouvoir"]) == (4, 1)


def test_the_success_that_makes_a_gauge_roll_cannot_become_pouvoir(table):
    table.gm.act("gauge", name="Door")
    table.win(1, gauge="Door")
    table.spend()
    assert table.gm["Léa"]["pouvoir"] == 1


def test_halvings_compound_and_round_up(table):
    table.gm.act("gauge", name="Repair", delay=8, unit="hours")
    table.win(2, gauge="Repair")
    table.spend(gauge="Repair", halvings=3)
    assert "8 h → 1 h" in table.bob.text
    assert [translate(duration(halved(seconds, 1)), "en") for seconds in (45, 10_800, 1)] == [
        "23 s",
        "1 h 30 min",
        "1 s",
    ]


def test_a_foe_s_numbers_come_from_its_niveau(table):
    for niveau in ("nullissime", "amateur", "professionnel", "brutasse"):
        table.gm.act("foe", name=niveau, niveau=niveau)
    table.gm.act("foe", name="Boss", life=30, threshold=6, pouvoir=4)
    numbers = [(foe["life"], foe["threshold"], foe["pouvoir"]) for foe in table.all("foe")]
    assert numbers == [(1, 1, 0), (5, 2, 0), (10, 3, 0), (15, 4, 0), (30, 6, 4)]
    assert table.all("foe", table.ana) == []


@pytest.fixture
def gang(table):
    table.set("Léa", pouvoir=20)
    table.gm.act("foe", name="Chief", niveau="professionnel", pouvoir=20)
    table.gm.act("foe", name="Thug", copies=2, pouvoir=8)
    return table


def charm(table, successes, **fields):
    table.ana.act("buy", character="Léa", successes=successes, inflicts="Charm", **{"foes": ["Chief"]} | fields)
    return [foe["name"] for foe in table.all("foe") if foe["grosses_merdes"]]


def test_the_highest_niveau_targeted_sets_the_threshold(gang):
    both = {"foes": ["Chief", "Thug 1"], "cibles": "amateur"}
    with pytest.raises(Refusal, match="Il faut 3 réussites"):
        charm(gang, 2, **both)
    assert charm(gang, 3, **both) == ["Chief", "Thug 1"]
    assert gang.gm["Chief"]["life"] == 10


def test_other_foes_lift_it_for_niveau_times_duration(gang):
    charm(gang, 3, duree="amateur")

    def lift(*shares):
        gang.gm.act("lift", foe="Chief", name="charm", payers=[{"foe": foe, "pouvoir": n} for foe, n in shares])

    for wrong in ([("Chief", 15)], [("Thug 1", 8), ("Thug 2", 6)]):
        with pytest.raises(Refusal):
            lift(*wrong)
    with pytest.raises(BadInput):
        lift(("Thug 1", 8), ("Thug 1", 7))
    lift(("Thug 1", 8), ("Thug 2", 7))
    assert [(foe["pouvoir"], foe["grosses_merdes"]) for foe in gang.all("foe")] == [(20, []), (0, []), (1, [])]


def test_a_permanent_one_cannot_be_bought_off(gang):
    charm(gang, 3, duree="brutasse")
    with pytest.raises(Refusal, match="permanent"):
        gang.gm.act("lift", foe="Chief", name="Charm")


def test_one_success_does_not_both_fill_a_gauge_and_wound(table):
    table.gm.act("gauge", name="Door")
    table.gm.act("foe", name="Ogre", niveau="amateur")
    table.win(1, gauge="Door")
    with pytest.raises(Refusal, match="Il manque 1 réussite"):
        table.spend(gauge="Door", fill=2, foes=["Ogre"])
    table.spend(gauge="Door", fill=1, foes=["Ogre"])
    assert (table.gm["Door"]["points"], table.gm["Ogre"]["life"], table.gm["Léa"]["pouvoir"]) == (1, 4, 0)


def test_the_conteur_moves_a_gauge_by_hand_within_its_bounds_and_in_secret_if_it_is(table):
    table.gm.act("gauge", name="Alarme", hidden=True)
    table.gm.act("fill", gauge="alarme", points=4)
    table.gm.act("fill", gauge="alarme", points=-2)
    for points in (5, -3):
        with pytest.raises(BadInput):
            table.gm.act("fill", gauge="alarme", points=points)
    gauge = table.gm["Alarme"]
    assert (gauge["points"], [each["won"] for each in gauge["paliers"]], gauge["contributions"]) == (
        2,
        [True, False],
        [],
    )
    assert "gauge" not in table.ana.text
