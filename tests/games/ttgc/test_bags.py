import html
import json
import re

import pytest

from tablee.errors import BadInput, NotFound, Refusal
from tablee.games.ttgc.rules import Character, Rules
from tablee.games.ttgc.rules.character.hero import Hero, money_slots
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.web.ui.screen import Viewpoint, render


def test_capacity_money_and_overload():
    sheet, rules = Character(name="A", stats={"force": 52, "agilite": 61}), Rules(options=["inventory"])
    assert (Hero(sheet, rules).capacity, Hero(sheet, rules).move, money_slots(5000), money_slots(5001)) == (20, 4, 1, 2)
    laden = Hero(sheet.edited(money=5001, items=[{"name": "Clous", "count": 191, "stack": 10}]), rules)
    assert (laden.overload, laden.score(Stat.AGILITE), laden.move) == (2, 51, 1)


def test_containers_and_two_handers_are_hard_limits_and_things_change_hands(table):
    t = table("inventory")
    t.hero(purse=1)
    t.hero("Tom", by=t.bob)
    t.do("container", "Léa", name="Ceinture", room=2)
    t.do("item", "Léa", name="Hache", slots=4, gear="two_handed")
    refused = [
        ("item", {"name": "Pique", "slots": 4, "gear": "two_handed"}),
        ("item", {"name": "Enclume", "slots": 4}),
        ("give", {"item": "Hache", "to": "Léa", "into": "ceinture"}),
        ("adjust", {"gauge": "money", "shift": 5001}),
        ("pay", {"coins": 1}),
    ]
    for action, fields in refused:
        with pytest.raises(Refusal):
            t.ana.act(action, character="Léa", **fields)
    t.do("give", "Léa", by=t.ana, item="Hache", to="Tom")
    t.do("loot", coins=101)
    t.do("pay", "Léa", by=t.ana, coins=20, to="Tom")
    assert (*t.read("Léa", "money", "items"), t.read("Tom", "money"), len(t.read("Tom", "items"))) == (31, [], 70, 1)


@pytest.fixture
def bags(table):
    t = table("inventory", "endurance")
    t.hero()
    t.hero("Tom", by=t.bob, money=70)
    t.gm.act("item", character="Tom", name="Flèche", count=12, stack=20)
    return t


def test_a_bag_is_shown_and_taken_from_only_if_its_player_agrees(bags):
    t = bags
    t.ana.act("take", character="Léa", holder="Tom")
    assert t.ana.questions == []
    t.bob.answer("no")
    assert (t.ana.questions, "70 gold" in json.dumps(t.ana.view) + t.ana.text) == ([], False)
    for choice, amount in (("0", 5), ("money", 30)):
        t.ana.act("take", character="Léa", holder="Tom")
        t.bob.answer("yes")
        t.ana.answer(choice)
        t.ana.answer(amount=amount)
    assert [(t.read(name, "money"), t.read(name, "items")[0]["count"]) for name in ("Léa", "Tom")] == [(30, 5), (40, 7)]


def test_the_gm_answers_for_the_unconscious_and_nothing_is_taken_twice(bags):
    t = bags
    t.set("Tom", pv=0)
    t.ana.act("take", character="Léa", holder="Tom")
    assert t.bob.questions == []
    t.gm.answer("yes")
    t.ana.answer("0")
    t.gm.act("give", character="Tom", item="Flèche", count=12)
    t.ana.answer(amount=12)
    assert t.read("Léa", "items") == t.read("Tom", "items") == []


def test_the_exhausted_can_drink_but_it_takes_their_action(bags):
    t = bags
    t.do("item", "Léa", name="Fiole", count=2, restores_pv=1)
    t.set("Léa", fp=10)
    t.do("fight")
    t.do("drink", "Léa", item="Fiole")
    with pytest.raises(Refusal, match=r"acted|agi"):
        t.do("drink", "Léa", item="Fiole")


def test_a_potion_is_given_to_an_unconscious_neighbour(table):
    t = table("inventory", "grid", "endurance")
    t.hero()
    t.hero("Tom", by=t.bob, fp=6)
    t.do("item", "Léa", name="Élixir", potion="phoenix", restores_pv=80)
    t.do("fight")
    elixir = {"character": "Léa", "item": "Élixir", "to": "Tom"}
    assert t.refusal("drink", **elixir) == "drinks_alone"
    t.set("Tom", pv=-5)
    t.place("Léa", 0, 0)
    t.place("Tom", 1, 1)
    assert t.refusal("drink", **elixir) == "range"
    t.place("Tom", 1, 0)
    t.do("drink", by=t.ana, **elixir)
    assert (t.read("Tom", "pv", "fp"), t.read("Léa", "items", "pv")) == ((75, 1), ([], 250))


def test_things_stack_up_are_stowed_and_outlive_their_container(bags):
    t = bags
    t.do("container", "Tom", name="Carquois", room=1)
    t.do("item", "Tom", name="Flèche", count=9, stack=20)
    stow = {"character": "Tom", "item": "flèche", "to": "Tom", "into": "carquois"}
    assert t.refusal("give", count=21, **stow) == "full"
    t.do("give", count=20, **stow)
    assert [(item["container"], item["count"]) for item in t.read("Tom", "items")] == [("", 1), ("Carquois", 20)]
    t.do("container", "Tom", name="Carquois", room=0)
    assert [(item["container"], item["count"]) for item in t.read("Tom", "items")] == [("", 21)]


def test_the_best_piece_of_each_kind_of_armour_is_worn(bags):
    t = bags
    for name, gear, protection in (("Bonnet", "helmet", 1), ("Heaume", "helmet", 4), ("Bottes", "legwear", 2)):
        t.do("item", "Léa", name=name, gear=gear, protection=protection)
    t.do("damage", targets=["Léa"], amount=10)
    t.do("damage", targets=["Léa"], amount=10, piercing=True)
    assert t.read("Léa", "pv") == 250 - 4 - 10


@pytest.fixture
def vials(table):
    t = table("endurance", "inventory")
    t.hero(pv=100, money=10)
    t.hero("Tom", t.bob)
    for restored in (10, 100):
        t.do("item", "Léa", name="Fiole", restores_pv=restored)
    return t


def buttons(seat, action):
    with seat.session.look() as sight:
        page = render(sight, Viewpoint(picks={"page": "bag"}), "fr").regions["sheet"]
    sent = (json.loads(html.unescape(found)) for found in re.findall(r"data-send='([^']*)'", page))
    return [each for each in sent if each["action"] == action]


def test_each_of_two_namesakes_has_its_own_button(vials):
    t = vials
    _, second = buttons(t.ana, "ttgc.drink")
    t.ana.session.act(second)
    assert (t.read("Léa", "pv"), [each["restores_pv"] for each in t.read("Léa", "items")]) == (200, [10])
    with pytest.raises(NotFound):
        t.ana.session.act(second)


def test_a_script_that_names_two_things_is_asked_which(vials):
    t = vials
    t.ana.act("give", character="Léa", item="fiole", to="Tom")
    choices = t.ana.questions[0]["choices"]
    assert ["+100 HP" in each["label"] for each in choices] == [False, True]
    t.ana.answer(choices[1]["choice"])
    assert [each["restores_pv"] for each in t.read("Tom", "items")] == [100]
    t.do("drink", "Léa", item="Fiole")
    assert t.read("Léa", "pv") == 110


@pytest.mark.parametrize(
    ("state", "reason"), [({"pv": -50}, "down"), ({"fp": 10, "fm": 10}, "collapsed"), ({"fp": 10}, "exhausted")]
)
def test_handling_things_takes_a_waking_body(vials, state, reason):
    t = vials
    vial = buttons(t.ana, "ttgc.drink")[0]["item"]
    t.set("Léa", **state)
    t.set("Tom", pv=0)
    deeds = {
        "pay": {"coins": 1},
        "take": {"holder": "Tom"},
        "give": {"item": vial},
        "item": {"name": "Corde"},
        "container": {"name": "Sac", "room": 3},
        "drink": {"item": vial, "to": "Tom"},
    }
    assert {t.refusal(action, "Léa", by=t.ana, **fields) for action, fields in deeds.items()} == {reason}
    if reason != "exhausted":
        assert t.refusal("drink", "Léa", item=vial) == t.refusal("rest", "Léa", relief="meal") == reason
    t.do("pay", "Léa", coins=1, force=True)
    assert t.read("Léa", "money") == 9


def test_whoever_passed_out_from_exhaustion_can_be_made_to_drink(table):
    t = table("endurance")
    t.hero(fp=10, fm=10, money=1)
    t.hero("Tom", t.bob)
    t.do("item", "Tom", name="Tonique", potion="invigorating", by=t.bob)
    t.bob.session.act(buttons(t.bob, "ttgc.drink")[-1])
    t.do("pay", "Léa", coins=1)
    assert (t.read("Tom", "items"), t.read("Léa", "money")) == ([], 0)


def test_without_the_inventory_rule_a_bag_holds_potions_alone(table):
    t = table("endurance")
    t.hero(fp=6)
    t.do("item", "Léa", name="Soin", potion="healing_max", by=t.ana)
    t.ana.session.act(*buttons(t.ana, "ttgc.drink"))
    assert (t.read("Léa", "fp"), t.refusal("item", "Léa", name="Corde")) == (3, "potions_only")


def test_loot_for_nobody_is_refused_and_no_coin_is_lost_to_a_full_purse(vials):
    t = vials
    with pytest.raises(BadInput):
        t.do("loot", coins=10, targets=[])
    t.do("loot", coins=11)
    assert (t.read("Léa", "money"), t.read("Tom", "money")) == (16, 5)
    t.set("Tom", money=1_000_000_000)
    with pytest.raises(BadInput):
        t.do("pay", "Léa", coins=1, to="Tom")
    assert t.read("Léa", "money") == 16
