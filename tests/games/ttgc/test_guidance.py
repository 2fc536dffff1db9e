"""What the screens work out for a newcomer: a figure's arithmetic, a suggested character, the last attack."""

import json

import pytest

from tablee.engine.notes import Spot, Tone
from tablee.games.ttgc.rules import Character, Rules
from tablee.games.ttgc.rules.character.draft import Draft
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.character.table_content import Limit
from tablee.games.ttgc.screens import again, drafting, figures, view
from tablee.locales import translate


@pytest.mark.parametrize(
    ("values", "options", "needed", "said"),
    [
        ({"stats": {"force": 40}}, {}, 40, "A 42 always passes"),
        ({"stats": {"force": 70}, "fp": 6}, {}, 60, "Strength 70 · Moderate fatigue −10 = 60"),
        ({"stats": {"force": 55, "agilite": 60}}, {"stats": ["agilite"], "modifier": "10"}, 67, "A 66 always fails"),
        ({"stats": {"force": 80}}, {"modifier": "20"}, 100, "91 and up is a critical failure"),
        ({"karma": -5}, {"modifier": "-"}, 50, "a d10 is added"),
        ({"hexes": [3], "bonuses": [{"name": "Gant", "value": 5}]}, {}, 40, "Strength 50 · Aura −10 = 40"),
    ],
)
def test_a_stat_shows_what_its_die_must_not_exceed_and_why(values, options, needed, said):
    hero = Hero(Character(name="Léa", **values), Rules(options=["endurance"]))
    figure = figures.of_test(hero, Stat.FORCE, options and {"character": "lea", **options})
    assert figure.value == needed
    assert said in " ".join(translate(line, "en") for line in figure.working)


def test_the_ten_dice_are_split_evenly_for_life_or_for_magic():
    draft = Draft(name="Léa", owner="ana", reserve_dice=(10, 20, 30, 40, 50, 60, 70, 80, 90, 100))
    assert [(split.pv, split.pm) for split in drafting.splits(draft)] == [(280, 270), (400, 150), (150, 400)]


def test_the_stat_dice_are_swapped_only_as_far_as_the_class_asks():
    draft = Draft(name="Léa", owner="ana", stat_dice=(50, 30, 40, 70, 45, 25))
    assert list(drafting.suggested_stats(draft, []).values()) == [50, 30, 40, 70, 45, 25]
    mage = [Limit(on_stat="esprit", at_least=55)]
    assert list(drafting.suggested_stats(draft, mage).values()) == [50, 70, 40, 30, 45, 25]


def test_the_last_attack_follows_a_new_name_and_forgets_what_is_gone(table):
    t = table()
    t.hero()
    t.teach("Léa", "Épée", stats=["force"], amount="20")
    t.gm.act("foes", name="Loup")
    lea, wolf = t.gm["Léa"]["id"], t.gm["Loup"]["id"]

    def offered(remembered):
        with t.ana.session.look() as sight:
            return again.last_attack(sight, view.hero_named(sight, lea), remembered)

    with t.ana.session.look() as sight:
        key = view.hero_named(sight, lea).usable[0].key
    remembered = json.dumps({lea: {"technique": key, "targets": [wolf]}})
    t.gm.act("technique", character="Léa", replaces="Épée", written={"name": "Sabre", "stats": ["force"]})
    assert (offered(remembered).technique.name, offered(remembered).lost) == ("Sabre", None)
    t.set("Loup", hidden=True)
    assert translate(offered(remembered).lost, "en") == "The target is no longer in sight"
    t.gm.act("technique", character="Léa", replaces="Sabre")
    for stale in (remembered, "", "[", json.dumps({lea: {"amount": "2d"}})):
        assert offered(stale) is None


def test_a_result_leads_with_the_die_its_target_the_damage_and_the_wound(table):
    t = table()
    t.hero(force=60, karma=5)
    t.teach("Léa", "Épée", stats=["force"], amount="20")
    t.gm.act("foes", name="Loup", pv=30)
    t.do("use", "Léa", by=t.ana, technique="Épée", targets=["Loup"], roll=[12, 4])
    with t.ana.session.look() as sight:
        front = [note for note in sight.cards(1)[0].notes if note.spot]
    assert [(note.spot, translate(note.text, "en").strip()) for note in front] == [
        (Spot.TARGET, "Needs 60 or less"),
        (Spot.THROW, "12, karma −4: 8"),
        (Spot.EFFECT, "20 damage"),
        (Spot.EFFECT, "Loup · Badly hurt"),
    ]
    assert ([die.face for die in front[1].dice], front[1].tone) == ([12, 4], Tone.GREAT)
