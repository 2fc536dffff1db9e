"""Random play in both editions: money, items and XP move only as the journal says, and no value leaves its bounds."""

import json
from collections import Counter
from functools import partial

import pytest

from tablee.games.ttgc.rules import GAME, Rules
from tablee.games.ttgc.rules.character.hero import hero_in
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.table_content import Gene
from tablee.table.state.documents import Flow
from tests.games.ttgc.likely import Likely
from tests.random_play import play_at_random

pytestmark = pytest.mark.slow

SHARED = ["piloting", "endurance", "sanity", "grid", "turn_order", "inventory"]
HOUSE = {"natural_super_criticals": True, "restore_karma": True, "privation_grace_day": True}
# Aura and genes belong to different extensions, so no one table has every rule.
TABLES = {
    "genes": {"extension": "ancient_fortress", "options": SHARED, "skill_model": "progressive"},
    "aura": {"extension": "xyord", "options": SHARED, "skill_model": "standard", **HOUSE},
    "edition 3": {"edition": "3", "options": ["sanity", "destiny"]},
}
NOT_IN_EDITION_3 = {"ttgc.draft_roll", "ttgc.draft_choose", "ttgc.approve", "ttgc.advance"}
ITEMS_GAINED = {"ttgc.bag.takes": 1, "ttgc.bag.drops": -1, "ttgc.bag.drinks": -1, "ttgc.bag.administers": -1}
LOOT = {"take_loot": 1, "share_loot": 1, "give_item": 1, "return_loot": -1}
"""Which way each moves things. Its own tests count how many."""


def sheets(state):
    return {id: each for id, each in state.items() if isinstance(each, Character)}


def kept(step):
    """Each sheet that was there before the step and still is."""
    after = sheets(step.after)
    return [(old, after[id]) for id, old in sheets(step.before).items() if id in after]


def told(step, *keys):
    return [(note.text.key, dict(note.text.args)) for note in step.notes if getattr(note.text, "key", "") in keys]


def root_request(step):
    """The action that this step began, or went on with."""
    for flow in step.before.values():
        if isinstance(flow, Flow) and any(entry.root == flow.root for entry in step.entries[-1:]):
            return {"action": flow.action, **json.loads(flow.fields)}
    return step.request


def check_figure(step, field):
    moved, said = Counter(), Counter()
    for old, new in kept(step):
        moved[new.name] += getattr(new, field) - getattr(old, field)
    for _, change in told(step, "table.changed"):
        whose = dict(change["what"].args)
        if change["what"].key == "ttgc.whose" and whose["what"].key == f"ttgc.field.{field}":
            said[whose["name"]] += change["after"] - change["before"]
    assert moved == said, (field, step.request)
    return moved.total()


def check_money(step, request):
    gained = check_figure(step, "money")
    if request["action"] == "ttgc.loot":
        assert gained == int(request["coins"])
    elif request["action"] == "ttgc.pay" and not request.get("force"):
        assert gained == (0 if request.get("to") else -int(request["coins"]))
    elif request["action"] in LOOT:
        assert gained * LOOT[request["action"]] >= 0, request
    elif request["action"] not in ("ttgc.pay", "ttgc.adjust", "ttgc.approve"):
        assert gained == 0, request


def check_items(step, request):
    moved, said = Counter(), Counter()
    for old, new in kept(step):
        for sign, sheet in ((-1, old), (1, new)):
            for item in sheet.items:
                moved[sheet.name, item.name] += sign * item.count
    if request["action"] in LOOT:
        assert all(count * LOOT[request["action"]] >= 0 for count in moved.values()), request
        return
    for key, args in told(step, *ITEMS_GAINED, "ttgc.bag.gives"):
        count = args.get("count", 1)
        said[args["name"], args["item"]] += ITEMS_GAINED.get(key, -1) * count
        if other := {"ttgc.give": request.get("to"), "ttgc.take": request.get("holder")}.get(request["action"]):
            said[step.after[other].name, args["item"]] += count if key == "ttgc.bag.gives" else -count
    assert moved == said, request


def breaches(state, id):
    """What the book forbids in a player's character."""
    hero = hero_in(state, id)
    sheet, routine = hero.sheet, hero.sheet.routine
    cap = 85 if sheet.level >= 3 else 80
    within = {
        "pv": sheet.pv <= sheet.max_pv,
        "pm": 0 <= sheet.pm <= sheet.max_pm,
        "stats": all(20 <= score <= cap for _, score in sheet.stats),
        "karma": -10 <= sheet.karma <= 10,
        "fatigue": -3 <= sheet.fp <= 10 and -3 <= sheet.fm <= 10,
        "sanity": hero.rules.v3 or 0 <= sheet.sanity_points <= 150,
        "aura": sheet.aura_points <= 4,
        "rank": sheet.rank <= (hero.affiliation.top_rank if hero.affiliation else 5),
        "three a day": max(routine.meals, routine.pauses) <= 3,
        "hours": routine.hours_rested <= 24,
        "two-handers": not hero.on("inventory") or sum(i.count for i in sheet.items if i.gear == "two_handed") <= 1,
        "alleles": all(hero.alleles(gene.id) <= gene.top for gene in hero.known(Gene)),
        "majeures": sheet.major_mutations == sum(each.grade == "major" for each in sheet.mutations),
        "posture": not sheet.surge or sheet.surge.tour <= 3,
        "levels": all(level <= sheet.level for level in sheet.owed_levels),
    }
    return {name for name, holds in within.items() if not holds}


def check(step, overruled):
    """`overruled` gathers the drafts that the GM let break a rule, which their approval then carries over."""
    request = root_request(step)
    # Nothing is refused after its die, unless an undo took away what the die was for.
    assert told(step, "table.error.gone") or not told(step, "table.stopped"), request
    if request["action"] != "edit":
        check_money(step, request)
        assert check_figure(step, "xp") == 0 or request["action"] == "ttgc.adjust"
    check_items(step, request)
    if request.get("force"):
        overruled.update(id for id, each in step.after.items() if each.kind == "draft" and each != step.before.get(id))
    elif not overruled & (step.before.keys() - step.after.keys()):
        for id, sheet in sheets(step.after).items():
            if not sheet.npc and sheet != step.before.get(id):
                standing = breaches(step.before, id) if id in step.before else set()
                assert breaches(step.after, id) <= standing, request


def to_its_end(table, action, **fields):
    """A defence, or a player's real dice, may be asked for on the way."""
    table.act("gm", {"action": action, "real_dice": False, **fields})
    while table.questions:
        table.act("gm", {"action": "close", "question": table.questions[0]})


def at_rest(table):
    """The GM can end the fight and the day without overruling anything, once what was sealed is resolved."""
    if "fight" in table.state and any(fighter.declared for fighter in table.state["fight"].fighters):
        to_its_end(table, "ttgc.next", turn=table.state["fight"].turn)
    if "fight" in table.state:
        to_its_end(table, "ttgc.end_fight")
    nights = [{"sleeper": id, "hangover": 3} for id in sheets(table.state)][:60]
    table.act("gm", {"action": "ttgc.next_day", "day": table.state["clock"].day, "nights": nights})


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_a_random_evening_keeps_its_accounts(host, rules):
    likely, audit = Likely(rules), partial(check, overruled=set())
    done = play_at_random(host, "ttgc", steps=600, prepare=likely.prepare, extra=likely, check=audit, at_rest=at_rest)
    settings = Rules(**rules)
    absent = settings.absent | (NOT_IN_EDITION_3 if settings.v3 else set())
    missed = [kind.action for kind in GAME.actions if kind.action not in absent and not done[kind.action]]
    # Which few an evening misses shifts with any change to a rule.
    assert len(missed) <= 3, missed
