"""Requests that a table is likely to send, and that chance alone would seldom get right."""

from collections import Counter

from tablee.engine.maps.tokens import token_of
from tablee.engine.overlay import Overlay
from tablee.errors import TableeError
from tablee.games.ttgc.rules.character.states import Potion
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.rolls.piloting import Vehicle
from tablee.games.ttgc.screens.turn_order import fight_of
from tablee.games.ttgc.screens.view import hero

WORDS = ("Fiole", "Corde", "Soin", "Soin+")


def _drafting(sight, source):
    drafts = sight.of_kind("draft")
    if not drafts:
        old = [sheet.id for sheet in sight.of_kind("character") if sheet.edition_3]
        yield {"action": "ttgc.draft", **({"character": old[0]} if old else {"name": "Nova"})}
        return
    draft = drafts[0]
    roll, choose = ({"action": action, "draft": draft.id} for action in ("ttgc.draft_roll", "ttgc.draft_choose"))
    if draft.afresh and not draft.reserve_dice:
        yield roll | {"throwing": "reserves"}
    elif not draft.has_reserves:
        yield choose | {"pv_dice": source.sample(range(10), 5)}
    elif not draft.stat_dice:
        yield roll | {"throwing": "stats"}
    elif not draft.assigned:
        talents = [each.id for each in hero(sight, draft.sheet).talents_on_offer[:4]]
        yield choose | {"assigned": dict(zip(draft.rolled_stats, draft.stat_dice, strict=True)), "talents": talents}
    else:
        yield {"action": "ttgc.approve", "draft": draft.id}


def _carrying(sheet, other, source):
    potion = {"potion": source.choice(list(Potion)), "restores_pv": source.choice([0, 40])}
    yield {"action": "ttgc.item", "name": source.choice(WORDS), "count": source.randint(1, 3), "stack": 5, **potion}
    yield {"action": "ttgc.pay", "coins": source.randint(1, 60), "to": source.choice([None, other])}
    yield {"action": "ttgc.container", "name": "Sac", "room": source.choice([0, 6])}
    yield {"action": "ttgc.take", "holder": other}
    yield {
        "action": "ttgc.adjust",
        "gauge": source.choice(["xp", "money", "pv", "aura_points"]),
        "shift": source.randint(-30, 90),
    }
    if sheet.items:
        item = source.choice(sheet.items)
        named = {"item": source.choice([item.key, item.name]), "container": item.container}
        yield {"action": "ttgc.give", "to": source.choice([None, other, sheet.id]), **named}
        yield {"action": "ttgc.drink", "to": source.choice([None, None, other]), **named}


def _growing(sight, sheet, source):
    if sheet.owed_levels:
        yield {"action": "ttgc.advance", "level": sheet.owed_levels[0], "stats": source.sample(list(Stat), 2)}
    yield {"action": "ttgc.level", "level": sheet.level + 1}
    yield {"action": "ttgc.mutate", "points": source.choice([60, 100, 200])}
    yield {
        "action": "ttgc.rest",
        "relief": source.choice(["meal", "pause", "rest"]),
        "hours": source.choice([2, 8, 12]),
    }
    yield {"action": "ttgc.destiny"} if sheet.goal_approved else {"action": "ttgc.goal", "goal": "Rentrer"}
    for mutation in sheet.mutations[:1]:
        yield {"action": "ttgc.therapy", "gene": mutation.gene}
    for skill in sight.of_kind("skill"):
        if skill.deity:
            yield {"action": "ttgc.bless", "deity": skill.deity}
    for kind, action in (("gene", "ttgc.gene"), ("skill", "ttgc.learn"), ("affiliation", "ttgc.affiliate")):
        if things := sight.of_kind(kind):
            yield {"action": action, kind: source.choice(things).id}


def _fighting(sight, sheet, other, source):
    yield {"action": "ttgc.aura", "victim": other}
    yield {"action": "ttgc.technique", "written": {"name": source.choice(WORDS), "stats": ["force"], "amount": "3d20"}}
    yield {"action": "ttgc.point", "point": source.choice(["light", "dark"])}
    yield from ({"action": action} for action in ("ttgc.leave", "ttgc.reset", "ttgc.luck", "ttgc.intuition"))
    yield {"action": "ttgc.test", "stats": ["force"]}
    for call in sight.of_kind("roll_call")[-1:]:
        yield {"action": "ttgc.asked_test", "call": call.id}
    yield {"action": "ttgc.karma", "shift": 1}
    yield {"action": "ttgc.posture", "posture": source.choice(["offensive", "defensive"])}
    yield {"action": "ttgc.pilot", "vehicle": source.choice(list(Vehicle))}
    for technique in hero(sight, sheet).usable:
        yield {"action": "ttgc.use", "technique": technique.key, "targets": [other]}
    if (fight := fight_of(sight)) and fight.fighter(sheet.id):
        token = token_of(Overlay(sight.documents), sheet.id)
        x, y = token.square if token else (1, 1)
        yield {"action": "ttgc.move", "x": x + source.choice([-1, 1]), "y": y}
        yield from ({"action": action} for action in ("ttgc.sprint", "ttgc.concentrate"))
        yield {"action": "ttgc.declare", "words": "Je crie"}


def _running(sight, source):
    fight = fight_of(sight)
    yield {"action": "ttgc.next", "turn": fight.turn} if fight else {"action": "ttgc.fight", "ties": "simultaneous"}
    yield from ({"action": action} for action in ("ttgc.end_fight", "ttgc.sample"))
    yield {"action": "ttgc.foes", "name": "Rat", "amount": "1d6", "reach": 9}
    yield {"action": "ttgc.character", "name": "Scribe", "race": "Humain", "edition_3": source.random() < 0.5}
    yield {"action": "ttgc.board", "width": source.randint(9, 12), "height": 9}
    yield {"action": "ttgc.next_day", "day": sight.documents["clock"].day}
    yield {"action": "ttgc.time", "minutes": source.choice([15, 240, 720]), "relief": source.choice([None, "rest"])}
    yield {"action": "ttgc.ask", "stats": ["esprit"]}
    yield from ({"action": "close_ask", "call": call.id} for call in sight.of_kind("roll_call")[1:2])
    yield {"action": "ttgc.loot", "coins": source.randint(1, 9_000)}
    yield {"action": "ttgc.define", "talent": {"name": f"Don {source.randint(1, 99)}"}}
    kind = source.choice(["race", "calling", "affiliation", "skill"])
    for thing in sight.of_kind(kind)[:1]:
        yield {"action": "edit", "document": thing.id, "values": {"name": f"Nom {source.randint(1, 99)}"}}


def _goes_through(sight, request):
    try:
        return request["action"] == "edit" or bool(sight.rehearse(request))
    except TableeError:
        return False


class Likely:
    """Favours the actions least sent so far, and puts the table's rules back whenever chance has changed them."""

    def __init__(self, rules):
        self._rules = {"action": "ttgc.rules", **rules}
        self._settings = None
        self._sent = Counter()

    def prepare(self, table):
        table.act("gm", self._rules)
        table.act("Ana", {"action": "ttgc.character", "name": "Doyenne", "edition_3": True, "money": 300})
        # Equal Agilité makes for simultaneous turns.
        for name in ("Maëlle", "Orphée", "Sacha"):
            table.act("gm", {"action": "edit", "document": name, "values": {"stats.agilite": 60, "aura_points": 3}})
        table.act("gm", {"action": "ttgc.end_fight"})
        table.act("gm", {"action": "ttgc.fight", "ties": "simultaneous", "targets": ["Maëlle", "Orphée", "Sacha"]})
        self._settings = table.state["settings"]

    def __call__(self, sight, source):
        if sight.is_gm and sight.settings != self._settings:
            return self._rules
        requests = [*_drafting(sight, source), *(_running(sight, source) if sight.is_gm else ())]
        fight = fight_of(sight)
        mine = [each for each in sight.of_kind("character") if not each.npc or (fight and fight.playing(each.id))]
        if mine:
            playing = [each for each in mine if fight and fight.playing(each.id)]
            sheet, other = source.choice(mine + playing * 3), source.choice(sight.outlines("character")).id
            own = (
                *_carrying(sheet, other, source),
                *_growing(sight, sheet, source),
                *_fighting(sight, sheet, other, source),
            )
            requests += (each | {"character": sheet.id} for each in own)
            requests.append({"action": "ttgc.damage", "targets": [other], "amount": "3d100"})
        source.shuffle(requests)
        requests.sort(key=lambda request: self._sent[request["action"]] * source.random())
        chosen = next((request for request in requests if _goes_through(sight, request)), requests[0])
        self._sent[chosen["action"]] += 1
        return chosen
