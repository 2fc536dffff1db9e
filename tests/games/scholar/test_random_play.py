"""Scholar at random: money, belongings and XP move only as the journal says, and values keep to the book's bounds."""

import os
import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import permutations

import pytest

from tablee.engine.notes import explain
from tablee.games.scholar.rules import GAME, Character
from tablee.games.scholar.rules.catalogue import ARMOURS, GEAR, GOODS, SPELLS
from tablee.locales import translate
from tests.random_play import play_at_random

pytestmark = pytest.mark.slow

FEWEST_SEEDS = int(os.environ.get("TABLEE_SEEDS", "2"))
MOST_SEEDS = FEWEST_SEEDS + 10
EVERY_ACTION = {kind.action.removeprefix("scholar.") for kind in GAME.actions}
SHELVES = ("weapons", "armours", "gear", "holdings")
AMOUNT = r"(−?[\d.]+) PE"
PURSE = re.compile(rf"^Purse\b.*: {AMOUNT} → {AMOUNT}$", re.MULTILINE)
INCOME = re.compile(rf" earns {AMOUNT}, and has ")

GIFTS = {
    "psycher": 6,
    "magie:naturelle": 4,
    "facultes_surnaturelles": 4,
    "points_de_magie:magic": 4,
    "arme_fetiche": 2,
    "sixieme_sens": 1,
    "scientifique": 1,
    "influence": 6,
    "contacts": 6,
    "renommee:credit": 1,
    "parasite": 2,
}
KIT = ("pieges", "lampe", "mallette_mystere", "cellulaire_brouille", "trousse_de_soins", "cheval")


def prepare(table):
    """Two heroes who can try everything, under every option."""
    options = {"era": "space", "occult": True, "exhaustion": True, "monster_xp": True, "carac_xp": True}
    table.act("gm", {"action": "edit", "document": "settings", "values": options})
    table.act("gm", {"action": "blank_map", "name": "Cour", "columns": 8, "rows": 4})
    table.act("gm", {"action": "show_map", "map": "Cour"})
    for x, seat in ((0, "Ana"), (5, "Bob")):
        sheet = {
            "name": f"Mage {seat}",
            "skills": [{"skill": spell, "level": 2} for spell in SPELLS if spell not in ("aura", "change_visage")],
            "gimmicks": [{"gimmick": gift, "level": level} for gift, level in GIFTS.items()],
            "weapons": [
                {"weapon": "epee", "traits": ["quick"]},
                {"weapon": "derringer"},
                {"weapon": "petit_calibre"},
                {"weapon": "grenade"},
            ],
            "gear": [{"item": item, "spent": 1} for item in KIT] + [{"item": "parchemin", "topics": ["guerison"]}],
            "holdings": [{"good": "corvette"}, {"good": "studio"}],
        }
        table.act(seat, {"action": "character", "purse": 60, "savings": 20, "xp": 30, "magic": 20, **sheet})
        magazines = [{"weapon": "derringer", "spent": 1}, {"weapon": "petit_calibre", "jam": 5}]
        worn = {"magazines": magazines, "wounds": [{"severity": "serious", "stable": True}]}
        table.act("gm", {"action": "edit", "document": sheet["name"], "values": worn})
        table.act("gm", {"action": "token", "character": sheet["name"], "x": x, "y": 1})


def a_character_s(sight, source, sheet):
    other = source.choice(sight.outlines("character")).id
    shelf = source.choice(SHELVES)
    thing = source.choice([each.id for each in getattr(sheet, shelf)] or [""])
    severity = source.choice([wound.severity for wound in sheet.wounds] or ["serious"])
    ware = source.choice([("weapon", ["couteau"]), ("armour", [*ARMOURS]), ("item", [*GEAR]), ("good", [*GOODS])])
    requests = [
        {"action": "buy", ware[0]: source.choice(ware[1])},
        {"action": "sell", "shelf": shelf, "thing": thing, "parting": source.choice(["sell", "sell", "drop"])},
        {"action": "fit", "thing": "corvette", "fitting": "ordinateur"},
        {"action": "pay", "payment": source.choice(["spend", "give", "withdraw"]), "amount": 7, "target": other},
        {"action": "cast", "spell": source.choice([*SPELLS]), "target": other},
        {"action": "cast", "spell": "guerison", "severity": severity, "scroll": source.random() < 0.3},
        {"action": "treat", "target": sheet.id, "severity": severity},
        {"action": "improve", "skill": source.choice(["vigilance", "histoire", "guerison"])},
        {"action": "retrain", "gain": "survie", "loss": "empathie"},
        {"action": "customise", "weapon": "epee", "traits": ["quick", "deadly"]},
        {"action": "favour", "gimmick": "influence", "favour": "information"},
        {"action": "gimmick", "gimmick": source.choice(["sixieme_sens", "scientifique"])},
        {"action": "attack", "target": other, "weapon": source.choice(sheet.arsenal).key},
        {"action": "refill", "item": "lampe"},
        {"action": "mount", "item": "cheval", "name": "Jolly"},
        {"action": "reload", "weapon": "derringer"},
        {"action": "repair", "weapon": "petit_calibre"},
        {"action": "disengage", "foes": [other]},
        {"action": "oppose", "rivals": [other], "stealth": True},
        {"action": "test", "skill": "vigilance"},
        *({"action": action, "target": other} for action in ("renown", "drain", "wiretap", "aim")),
        *({"action": action} for action in ("trap", "light", "smuggle", "ready", "drive", "move", "shelve")),
        *({"action": "end_effect", "source": effect.source} for effect in sheet.effects[:1]),
        {"action": "cover", "cover": source.choice(["half", "most"])},
        *({"action": "asked_test", "call": call.id} for call in sight.of_kind("roll_call")[-1:]),
        *({"action": "work", "task": task.id} for task in sight.of_kind("task")[:1]),
    ]
    return [request | {"character": sheet.id} for request in requests]


def the_table_s(sight, source):
    one, other = (each.id for each in source.sample(sight.outlines("character"), 2))
    runners = [{"character": one, "sample": "moto"}, {"character": other, "sample": "voiture", "fleeing": True}]
    requests = [
        {"action": "create", "name": f"Neuf {source.randrange(9)}", "rolled": 2},
        {"action": "chase", "entrants": runners, "gap": 0},
        {"action": "volley", "orders": [{"shooter": one}], "target": other},
        {"action": "invent", "own_skill": {"name": "Danse", "carac": source.choice(["agilite", "charisme"])}},
        {"action": "catch_up"},
        {"action": "end_fight"},
        {"action": "fight"},
        {"action": "time", "span": source.choice(["tour", "minute", "hour", "night"])},
        {"action": "scenario", "interval": source.choice(["days", "season"])},
        {"action": "award", "merits": [{"character": one}], "major": 2},
        {"action": "task", "name": "Radeau", "skill": "survie"},
        {"action": "group_test", "characters": [one, other], "skill": "vigilance"},
        {"action": "ask", "skill": "vigilance"},
        *({"action": "close_ask", "call": call.id} for call in sight.of_kind("roll_call")[:1]),
    ]
    for fight in sight.of_kind("fight"):
        requests += (
            {"action": "next", "tour": fight.tour, "turn": fight.current, "delay": source.random() < 0.5},
            {"action": "arrange", "places": [{"character": fight.current, "rank": source.randrange(20)}]},
            {"action": "leave", "character": one},
            *({"action": "step_in", "character": id} for id in fight.delayed),
        )
        for rammer, rammed in permutations([runner.character for runner in fight.runners][:2], 2):
            requests.append({"action": "ram", "character": rammer, "target": rammed, "force": sight.is_gm})
    return requests


def likely(sight, source, played):
    """A request that fits the table, which chance alone would rarely make. The least played come first."""
    sheets = [each for each in sight.all(Character) if each.up and (sight.is_gm or each.owner == sight.seat)]
    requests = the_table_s(sight, source)
    if able := [each for each in sheets if each.gifted("psycher") or each.outfitting] or sheets:
        requests += a_character_s(sight, source, source.choice(able))
    weights = [1 / (1 + played[request["action"]]) for request in requests]
    return source.choices(requests, weights)[0]


def amount(text):
    return Decimal(text.replace("−", "-"))


def xp_of(sheet):
    return sheet.xp + Fraction(sheet.xp_part)


def belongings(sheet):
    things = (thing for shelf in SHELVES for thing in getattr(sheet, shelf))
    return Counter((type(thing), thing.id) for thing in things)


def label_of(sheet, key):
    things = (thing for shelf in SHELVES for thing in getattr(sheet, shelf))
    return next(translate(thing.label, "en") for thing in things if (type(thing), thing.id) == key)


class Laws:
    def __init__(self, played):
        self.played = played
        self.told = {}
        """All that each action has said so far, by its first entry."""
        self.sender = {}

    def __call__(self, step):
        self.played[step.request["action"].removeprefix("scholar.")] += 1
        for entry in step.entries:
            self.told[entry.root] = self.told.get(entry.root, "") + explain(entry.notes, "en") + "\n"
            self.sender.setdefault(entry.root, step.seat)
        said, thread = explain(step.notes, "en"), "".join(self.told[entry.root] for entry in step.entries)
        pairs = [
            (before, step.after[id])
            for id, before in step.before.items()
            if isinstance(before, Character) and id in step.after and before.presence != "model"
        ]
        self.money(pairs, said)
        self.experience(pairs, step)
        for before, after in pairs:
            for gone in belongings(before) - belongings(after):
                assert label_of(before, gone) in thread or "no savings left" in thread, (step.request, gone)
            for come in belongings(after) - belongings(before):
                assert label_of(after, come) in said, (step.request, come)
            if "overrule" not in thread.lower():
                self.bounds(before, after, step)
        if step.entries and self.sender[step.entries[-1].root] != "gm":
            assert step.after["clock"].seconds - step.before["clock"].seconds in (0, 3), step.request

    def money(self, pairs, said):
        journal = [amount(after) - amount(before) for before, after in PURSE.findall(said)]
        journal += map(amount, INCOME.findall(said))
        assert sum(journal) * 100 == sum(after.cents - before.cents for before, after in pairs), said
        assert all(after.savings == before.savings or f"→ {after.savings}" in said for before, after in pairs), said

    def experience(self, pairs, step):
        told = [(note.text.key, dict(note.text.args)) for note in step.notes if not isinstance(note.text, str)]
        gained = sum(Fraction(args["xp"]) for key, args in told if key == "scholar.xp.gains")
        spent = sum(args["cost"] for key, args in told if key == "scholar.xp.buys")
        assert gained - spent == sum(xp_of(after) - xp_of(before) for before, after in pairs), step.request

    def bounds(self, before, after, step):
        """A sheet entered beyond a bound may stay there, but no rule takes one further."""
        assert after.cents >= min(before.cents, 0 if after.outfitting else -1_000), step.request
        assert after.willpower <= max(6, before.willpower, after.secondary("volonte")), step.request
        assert after.destiny <= before.destiny, step.request
        assert after.sanity <= before.sanity, step.request
        assert after.pools.stolen <= max(before.pools.stolen, 2 * after.gifted("parasite")), step.request
        assert after.pools.magic <= max(before.pools.magic, 12), step.request
        assert all(each.level <= max(6, before.level(each.ref)) for each in after.skills if each.skill != "autre")
        assert before.vitality != "dead" or after.vitality == "dead", step.request


def gm_can_go_on(table):
    if "fight" in table.state:
        table.act("gm", {"action": "end_fight"})
    table.act("gm", {"action": "time", "span": "minute"})


def test_random_play_of_every_action_keeps_the_books(host, dice):
    """Further seeds are played for as long as some action has never gone through."""
    played = Counter()
    for seed in range(MOST_SEEDS):
        if seed >= FEWEST_SEEDS and played.keys() >= EVERY_ACTION:
            break
        dice.seed(seed)
        hooks = {"prepare": prepare, "extra": partial(likely, played=played), "at_rest": gm_can_go_on}
        play_at_random(host, GAME.key, seed=seed, steps=500, check=Laws(played), **hooks)
    assert (EVERY_ACTION | {"answer", "close"}) - played.keys() == set()
