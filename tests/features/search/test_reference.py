"""Every result leads to a rule, and to the right one."""

import random
import re
from fnmatch import filter as matching

import pytest

from tablee.app import GAMES
from tablee.engine.fields import describe
from tablee.errors import NotFound, TableeError
from tablee.features.search.reference import card_seen, reasons, reference, rules_at
from tablee.locales import LANGUAGES, catalogue, translate
from tests.table.monkey import any_request

TABLES = [("ttgc", {"edition": "3"}), ("ttgc", {"edition": "4"}), ("scholar", {}), ("sixieme", {})]


def why(seat, root):
    with seat.session.look() as sight:
        return [reason.rule.id for reason in reasons(sight, card_seen(sight, root))]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_rule_has_a_chapter_both_languages_and_names_only_what_exists(game):
    actions = {kind.action.partition(".")[2] for kind in game.actions}
    for rule in reference(game):
        assert all((rule.chapter, *rule.title, rule.book or rule.ours)), rule.id
        assert all(set(part) == set(LANGUAGES) for part in (rule.book, rule.ours) if part), rule.id
        assert set(rule.actions) <= actions, rule.id
        assert {*rule.switches, *rule.when} <= {field.name for field in describe(game.settings)}, rule.id
        assert [key for key in rule.notes if not matching(catalogue(game.key), f"{game.key}.{key}")] == [], rule.id


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_both_languages_give_the_same_figures(game):
    def figures(text):
        """Without dice and ones, which a sentence may spell out, nor what separates thousands."""
        plain = re.sub(r"\bd\d+|(?<=\d)d\d+|(?<=\d)[ ,](?=000)", "", text)
        return sorted(int(figure) for figure in re.findall(r"\d+", plain) if int(figure) > 1)

    for rule in reference(game):
        for part in filter(None, (rule.book, rule.ours)):
            assert figures(part["fr"]) == figures(part["en"]), rule.id


@pytest.mark.parametrize(("game", "settings"), TABLES)
def test_every_action_of_a_table_has_a_rule(party, game, settings):
    with party(game, **settings).gm.session.look() as sight:
        explained = {f"{game}.{action}" for rule in rules_at(sight) for action in rule.actions}
        assert [name for name in sight.requests if "." in name and name not in explained] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_result_of_random_play_leads_to_a_rule_for_each_seat_that_sees_it(host, game):
    source, links = random.Random(0), host.demo(GAMES[game], "fr")
    gm = host.authenticate(links.table, links.gm_token)
    ana = host.authenticate(links.table, host.join(links.invite, "Ana"))
    for _ in range(150):
        with gm.look() as sight:
            request = any_request(sight, source)
        try:
            gm.act(request)
        except TableeError:
            continue
    for session in (gm, ana):
        with session.look() as sight:
            results = [card for card in sight.cards(150) if "." in card.action]
            assert len({card.action for card in results}) >= 6
            assert [card.action for card in results if not reasons(sight, card)] == []


@pytest.mark.parametrize(
    ("face", "first"), [(30, "test"), (5, "criticals"), (95, "criticals"), (42, "super_criticals")]
)
def test_the_rule_that_made_the_news_comes_first(party, face, first):
    ana = party("ttgc").ana
    ana.act("character", name="Léa")
    found = why(ana, ana.act("test", character="Léa", stats=["force"], dice=[face]))
    assert (found[0], "test" in found, "karma" in found) == (first, True, face != 30)


def test_a_fumble_leads_to_its_rule_and_to_how_the_table_has_set_it(party):
    ana = party("sixieme").ana
    ana.act("character", name="Léa")
    root = ana.act("test", character="Léa", competence="perception", dice=[20])
    with ana.session.look() as sight:
        rule = reasons(sight, card_seen(sight, root))[0].rule
        (switch,) = rule.switched(sight.settings)
    assert (rule.id, rule.chapter) == ("fumble", "Fumble")
    assert re.fullmatch(r"[^:]*fumble[^:]*: yes", translate(switch, "en"), re.IGNORECASE)


def test_a_table_has_only_its_edition_s_rules(party):
    def rules(edition):
        with party("ttgc", edition=edition).ana.session.look() as sight:
            return {rule.id for rule in rules_at(sight)} & {"luck", "forced", "elements", "illumination"}

    assert (rules("3"), rules("4")) == ({"luck", "forced"}, {"elements", "illumination"})


def test_why_gives_away_neither_a_secret_action_nor_a_blind_roll_s_result(party, dice):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    dice.load(66)
    root = table.ana.act("test", character="Léa", stats=["force"], blind=True)
    assert (why(table.ana, root), why(table.gm, root)[0]) == (["test"], "super_criticals")
    refusals = []
    for asked in (root, root + 1):
        with pytest.raises(NotFound) as refusal:
            why(table.bob, asked)
        refusals.append(refusal.value.text("en"))
    assert refusals[0] == refusals[1]
    table.gm.act("reveal", entry=root)
    assert why(table.bob, root)[0] == "super_criticals"
