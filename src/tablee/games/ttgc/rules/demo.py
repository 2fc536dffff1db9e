"""A sample party in mid-fight. It is ours: the books have none."""

from tablee.engine.maps import moving
from tablee.engine.narration import give_verdict, tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.engine.presence import introduce
from tablee.games.ttgc.rules.character.creation import outfitted
from tablee.games.ttgc.rules.character.hero import hero_from, heroes_of
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import Stat, Stats
from tablee.games.ttgc.rules.combat.board import blank_board, set_blocks
from tablee.games.ttgc.rules.combat.fight import Fight, Fighter
from tablee.games.ttgc.rules.combat.order import order_round
from tablee.games.ttgc.rules.sample_content import add_sample, word
from tablee.games.ttgc.rules.settings import Addon, Extension, SkillModel, rules_of
from tablee.games.ttgc.rules.sheet_changes import update
from tablee.locales import Language, msg, translate

SQUARES = ((3, 4), (4, 6), (5, 5), (3, 3), (5, 2), (1, 2), (4, 0))
WALLS = ((2, 0), (2, 1), (6, 0), (6, 1), (1, 5))


def _stats(*scores: int) -> Stats:
    return Stats.model_validate(dict(zip(Stat, scores, strict=True)))


def demo(play: Play, language: Language) -> None:
    def say(key: str) -> str:
        return translate(msg(f"ttgc.demo.{key}"), language)

    options = (Addon.PILOTING, Addon.ENDURANCE, Addon.SANITY, Addon.GRID, Addon.TURN_ORDER, Addon.INVENTORY)
    chosen = {"extension": Extension.ANCIENT_FORTRESS, "options": options, "skill_model": SkillModel.PROGRESSIVE}
    play.change(rules_of(play), lambda now: now.edited(**chosen))
    ids = add_sample(play, language)

    def hero(name: str, race: str, calling: str, life: int, mana: int, stats: Stats, **more: object) -> None:
        sheet = Character(name=name, race=word(race, language), calling=word(calling, language), offered=True)
        sheet = outfitted(hero_from(play, sheet.edited(max_pv=life, max_pm=mana, stats=stats)))
        play.add(sheet.edited(**{"dna": 3, "skill_points": 4, "money": 120, "planetary": 5} | more))

    def attack(key: str, stat: Stat, amount: str, reach: int = 1, **more: object) -> dict[str, object]:
        return {"name": say(key), "stats": [stat], "amount": amount, "reach": reach, **more}

    potions = {"name": say("potion"), "count": 3, "stack": 5, "potion": "healing", "restores_pv": 50}
    hero(
        "Maëlle",
        "human",
        "knight",
        310,
        140,
        _stats(70, 40, 55, 48, 42, 45),
        level=5,
        newborn=False,
        pv=262,
        fp=4,
        light=3,
        dark=2,
        affiliation=ids["keepers"],
        rank=1,
        bonuses=[{"name": say("gauntlets"), "value": 5, "stat": Stat.FORCE}],
        alleles=[{"gene": ids["muscle"], "active": 2}, {"gene": ids["plates"], "active": 1}],
        mutation_points=60,
        mutations=[{"gene": ids["nerves"], "grade": "minor", "positive": True, "symptom": "slight", "value": 5}],
        techniques=[
            attack("greatsword", Stat.FORCE, "3d10+10"),
            attack("final", Stat.FORCE, "6d20+40", 2, sort="final", punchline=say("punchline"), elements=["light"]),
        ],
        containers=[{"name": say("belt"), "room": 3}],
        items=[
            {"name": say("greatsword"), "slots": 5, "gear": "two_handed"},
            {"name": say("breastplate"), "slots": 3, "gear": "breastplate", "protection": 5},
            potions | {"container": say("belt")},
        ],
    )
    hero(
        "Orphée",
        "starborn",
        "mage",
        180,
        340,
        _stats(28, 76, 60, 44, 52, 40),
        karma=6,
        pm=255,
        learnt=[ids["spark"], ids["wave"]],
        items=[potions],
        sanity_points=64,
        aura_points=2,
    )
    hero(
        "Sacha",
        "human",
        "scout",
        235,
        205,
        _stats(44, 46, 38, 72, 68, 57),
        karma=-5,
        level=2,
        owed_levels=[2],
        newborn=False,
        talents=[ids["night_eyes"]],
        techniques=[attack("bow", Stat.PRECISION, "2d10+8", 6)],
        items=[{"name": say("bow"), "slots": 2}],
    )
    foe = Character(name=say("wolf"), npc=True, light=0, dark=0).edited(
        posture="offensive", default_posture="offensive"
    )
    bite = [attack("bite", Stat.FORCE, "2d8+6")]
    introduce(play, foe.edited(pv=60, max_pv=60, stats=_stats(45, 20, 20, 60, 30, 40), techniques=bite), 3)
    warden = foe.edited(name=say("warden"), hidden=True, pv=600, max_pv=600, stats=_stats(80, 65, 30, 70, 55, 50))
    play.add(
        warden.edited(
            elements=["feu"], techniques=[attack("lantern", Stat.FORCE, "4d10+15", 2, elements=["feu"], knockback=1)]
        )
    )
    heroes = heroes_of(play)
    board = moving.show(play, blank_board(play, translate(msg("ttgc.grid.board"), language)))
    set_blocks(play, board, WALLS)
    for id, square in zip(heroes, SQUARES, strict=True):
        moving.put(play, id, board, square)
    fight = Fight(board=board.id, fighters=tuple(Fighter(character=id) for id in heroes))
    # The round has come to Maëlle, whose sheet shows first, and Sacha's arrow has hurt the wolf before her.
    maelle, _, _, wolf, *_ = heroes.values()
    slots = order_round(play, fight, heroes)
    turn = next(slot.position for slot in slots if slot.character == maelle.sheet.id)
    play.add(fight.edited(slots=tuple(slot.edited(done=slot.position > turn) for slot in slots)))
    update(play, wolf.sheet, pv=41)
    give_verdict(play, msg("ttgc.round", round=1))
    tell(play, Role.REMINDER, "ttgc.demo.hint")
