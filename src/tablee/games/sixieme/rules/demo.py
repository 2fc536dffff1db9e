"""A sample party, its foes and a scene under way. They are ours: the book has none."""

from collections.abc import Callable

from tablee.engine.actions import Action
from tablee.engine.model import Term
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.games.sixieme.rules.character.row_ids import identified
from tablee.games.sixieme.rules.character.sheet import Acolyte, Addon, Artefact, Character, Desagrement, Truc
from tablee.games.sixieme.rules.grid import Category, Competence, Niveau
from tablee.games.sixieme.rules.rolls.calls import AskRoll
from tablee.games.sixieme.rules.rolls.pot import Pot
from tablee.games.sixieme.rules.scene.foes import NewFoe
from tablee.games.sixieme.rules.scene.gauges import Gauge, Palier
from tablee.locales import Language, msg, translate

_POT = 5
"""Left by the échecs of earlier scenes."""

# Each addon: its word in the messages, its value, its compétence.
_PARTY = {
    "Capucine": [
        ("elf", 4, "intuition"),
        ("night_eyes", 5, "perception"),
        ("spyglass", 6, "perception"),
        ("longbow", 6, "performance"),
        ("patience", 5, "sang_froid"),
        ("rooftops", 6, "naturel"),
        ("supple", 4, "evitement"),
        ("smile", 3, "seduction"),
        ("alleys", 2, "ordinaires"),
        ("sharp_beak", 5, "acolyte_1"),
    ],
    "Boulon": [
        ("robot", 6, "resistance"),
        ("plating", 6, "resistance"),
        ("piston", 6, "sauvagerie"),
        ("tracks", 4, "technologie"),
        ("toolbox", 6, "futuriste"),
        ("archives", 5, "scientifiques"),
        ("siren", 5, "intimidation"),
        ("radar", 4, "perception"),
        ("boiler", 5, "sauvagerie"),
        ("door", 4, "blocage"),
    ],
    "Madame Zéphyr": [
        ("human", 2, "ordinaires"),
        ("tarot", 6, "intuition"),
        ("spirits", 6, "mystiques"),
        ("grimoire", 5, "mystiques"),
        ("wind", 6, "sur_naturel"),
        ("patter", 6, "manipulation"),
        ("umbrella", 3, "blocage"),
        ("airs", 5, "manipulation"),
        ("veils", 4, "seduction"),
        ("walls", 4, "acolyte_1"),
    ],
}


class Tongue(Term, prefix="sixieme.tongue"):
    FR = "fr"
    EN = "en"


def _words(language: Language) -> Callable[[str], str]:
    return lambda key: translate(msg(f"sixieme.demo.{key}"), language)


def _offer_party(play: Play, word: Callable[[str], str], *, fresh: bool) -> dict[str, Character]:
    extras: dict[str, dict[str, object]] = {
        "Capucine": {
            "acolytes": (Acolyte(name=word("magpie")),),
            "trucs": (Truc(name=word("smoke"), value=3),),
            "riches": word("buttons"),
        },
        "Boulon": {
            "desagrements": (Desagrement(name=word("rust"), value=-2, competence=Competence.TECHNOLOGIE),),
            "trucs": (Truc(name=word("lamp"), value=2, uses=5, zone=Niveau.AMATEUR, duree=Niveau.AMATEUR),),
        },
        "Madame Zéphyr": {"acolytes": (Acolyte(name=word("ghost")),), "pouvoir": 6},
    }
    sheets = {}
    for name, rows in _PARTY.items():
        addons = tuple(Addon(name=word(key), value=value, competence=Competence(cell)) for key, value, cell in rows)
        sheet = Character(name=name, people=addons[0].name, addons=addons, pouvoir=2, offered=True)
        sheets[name] = play.add(identified(sheet.edited(**extras[name], fresh=fresh)))
    return sheets


class ReadyMade(Action):
    """Offer the three sample characters to this table's players."""

    action = "sixieme.ready_made"
    gm_only = True
    in_menu = False

    language: Tongue = Tongue.FR

    def run(self, play: Play) -> None:
        if any(sheet.name in _PARTY for sheet in play.all(Character)):
            play.forbid(msg("sixieme.error.already_offered"))
        party = _offer_party(play, _words("fr" if self.language is Tongue.FR else "en"), fresh=True)
        tell(play, Role.TITLE, "table.introduced", names=tuple(party), count=len(party))


def demo(play: Play, language: Language) -> None:
    word = _words(language)
    sheets = _offer_party(play, word, fresh=False)
    play.add(Artefact(name=word("watch"), value=4, bearer=sheets["Madame Zéphyr"].id))
    paliers = tuple(Palier(at=3 * rank, label=word(f"palier_{rank}")) for rank in (1, 2, 3))
    boarding = play.add(
        Gauge(name=word("boarding"), objective=9, paliers=paliers, seconds=60).moved(sheets["Capucine"], 2)
    )
    play.add(Gauge(name=word("suspicion"), objective=6, hidden=True))
    NewFoe(name=word("porter"), copies=2, pouvoir=2).run(play)
    NewFoe(name=word("conductor"), niveau=Niveau.PROFESSIONNEL, pouvoir=6, hidden=True).run(play)
    # A roll is waiting and the pot has dice, so that the first tap shows the game even with nobody seated.
    play.change(Pot(), lambda pot: pot.edited(dice=_POT))
    talker = sheets["Madame Zéphyr"].id
    AskRoll(characters=(talker,), reason=word("bluff"), category=Category.DIALOGUES, gauge=boarding.id).run(play)
