"""A sample party, a gunfight under way and a getaway car. They are ours: the book has none."""

from tablee.engine.narration import give_verdict, tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.games.scholar.rules.calendar.clock import Clock, Span
from tablee.games.scholar.rules.character.conditions import Cover, Stance
from tablee.games.scholar.rules.character.creation import heroic
from tablee.games.scholar.rules.character.foes import SAMPLES
from tablee.games.scholar.rules.character.profile import Gift, Training
from tablee.games.scholar.rules.character.sheet import Character, Pools
from tablee.games.scholar.rules.custom.inventions import Caracs, Inventions
from tablee.games.scholar.rules.equipment.belongings import Carried, Holding, Item, Worn
from tablee.games.scholar.rules.fights.order import Fight, Fighter
from tablee.games.scholar.rules.rolls.contests import Task
from tablee.games.scholar.rules.travel.vehicles import RIDES, Vehicle
from tablee.games.scholar.rules.units import HOUR
from tablee.locales import Language, msg, translate


def _hero(name: str, caracs: Caracs, gifts: list[Gift], weapons: list[str], **skills: int) -> Character:
    trainings = tuple(Training(skill=skill, level=level) for skill, level in skills.items())
    carried = tuple(Carried(weapon=weapon) for weapon in weapons)
    return heroic(
        Character(
            name=name,
            caracs=caracs,
            skills=trainings,
            gimmicks=tuple(gifts),
            weapons=carried,
            offered=True,
            cents=300,
            xp=4,
        )
    )


def _party() -> dict[str, Character]:
    guard = _hero(
        "Nour",
        Caracs(dexterite=4, force=4, charisme=2, savoir=2),
        [Gift(gimmick="intouchable"), Gift(gimmick="increvable")],
        ["fusil_d_assaut", "couteau"],
        armes_d_epaule=4,
        corps_a_corps=3,
        acrobaties=3,
        athletisme=3,
        vigilance=3,
        soigner=2,
    )
    sleuth = _hero(
        "Gaspard",
        Caracs(perception=5, force=2, pouvoir=2),
        [Gift(gimmick="pilote_hors_pair"), Gift(gimmick="contacts", level=2)],
        ["gros_calibre"],
        remarquer=4,
        armes_de_poing=3,
        voiture=4,
        furtivite=2,
        crochetage=2,
        athletisme=1,
    )
    doctor = _hero(
        "Élise",
        Caracs(intelligence=4, pouvoir=4, force=2, agilite=2),
        [Gift(gimmick="magie", choice="blanche", level=2), Gift(gimmick="points_de_magie", choice="magic")],
        ["derringer"],
        soigner=4,
        psychologie=3,
        occultisme=3,
        armes_de_poing=2,
        guerison=2,
        aura=2,
    )
    return {
        "guard": guard.edited(armours=(Worn(armour="gilet"),), stance=Stance(usual=(1, 1), defences=1)),
        "sleuth": sleuth.edited(
            armours=(Worn(armour="cuir_souple"),),
            gear=(Item(item="trousse_de_crochetage"),),
            holdings=(Holding(good="moyenne_gamme"),),
        ),
        "doctor": doctor.edited(gear=(Item(item="trousse_de_soins"),), pools=Pools(magic=2)),
    }


def demo(play: Play, language: Language) -> None:
    def word(key: str) -> str:
        return translate(msg(f"scholar.demo.{key}"), language)

    heroes = [play.add(sheet.edited(concept=word(concept))) for concept, sheet in _party().items()]
    thugs = [play.add(SAMPLES["sbire"].sheet(f"{word('thug')} {number}", Inventions())) for number in (1, 2, 3)]
    play.add(
        SAMPLES["policier"]
        .edited(weapon="fusil_a_pompe", training=3)
        .sheet(word("chief"), Inventions())
        .edited(hidden=True)
    )
    play.add(SAMPLES["mort_vivant"].sheet(word("mummy"), Inventions()).edited(hidden=True))
    for key in ("voiture", "fourgon"):
        play.add(Vehicle(name=word(key), **dict(RIDES[key])))
    play.add(Task(name=word("crate"), skill="crochetage", goal=6, span=Span.MINUTE, difficulty=2))
    play.change(Clock(), lambda clock: clock.edited(seconds=23 * HOUR))
    fighters = [Fighter(character=hero.id, roll=roll) for hero, roll in zip(heroes, (17, 15, 9), strict=True)]
    fighters += (Fighter(character=thug.id, roll=12, foe=True, squad="thugs") for thug in thugs)
    play.add(Fight(fighters=tuple(fighters), current=heroes[0].id, distance=12, cover=Cover.HALF))
    tell(play, Role.TITLE, "scholar.turn.starts")
    give_verdict(play, msg("scholar.turn.of", name=heroes[0].name))
    tell(play, Role.REMINDER, "scholar.demo.hint")
