"""Eight catégories of three compétences, and the four niveaux ("Compétence", "Niveau")."""

from tablee.engine.model import Term


class Category(Term, prefix="sixieme.category"):
    OBSERVATIONS = "observations"
    OFFENSES = "offenses"
    MANOEUVRES = "manoeuvres"
    DEFENSES = "defenses"
    ARTS = "arts"
    CONNAISSANCES = "connaissances"
    DIALOGUES = "dialogues"
    ACOLYTES = "acolytes"


class Competence(Term, prefix="sixieme.competence"):
    """In the grid's order: each catégorie's emotional, physical and spiritual one."""

    INTUITION = "intuition"
    PERCEPTION = "perception"
    STRATEGIE = "strategie"
    SAUVAGERIE = "sauvagerie"
    PERFORMANCE = "performance"
    SANG_FROID = "sang_froid"
    SUR_NATUREL = "sur_naturel"
    NATUREL = "naturel"
    TECHNOLOGIE = "technologie"
    RESISTANCE = "resistance"
    EVITEMENT = "evitement"
    BLOCAGE = "blocage"
    PRIMITIF = "primitif"
    CONTEMPORAIN = "contemporain"
    FUTURISTE = "futuriste"
    MYSTIQUES = "mystiques"
    ORDINAIRES = "ordinaires"
    SCIENTIFIQUES = "scientifiques"
    SEDUCTION = "seduction"
    INTIMIDATION = "intimidation"
    MANIPULATION = "manipulation"
    ACOLYTE_1 = "acolyte_1"
    ACOLYTE_2 = "acolyte_2"
    ACOLYTE_3 = "acolyte_3"


GRID = {category: tuple(Competence)[3 * row : 3 * row + 3] for row, category in enumerate(Category)}


class Niveau(Term, prefix="sixieme.niveau"):
    NULLISSIME = "nullissime"
    AMATEUR = "amateur"
    PROFESSIONNEL = "professionnel"
    BRUTASSE = "brutasse"

    @property
    def rank(self) -> int:
        return list(Niveau).index(self) + 1


def niveau_of(score: int) -> Niveau:
    """The book skips a score of 10; as Amateur it makes bands of ten."""
    return list(Niveau)[(score > 0) + (score > 10) + (score > 20)]


def niveau_of_value(value: int) -> Niveau:
    """That of an addon or a truc."""
    return list(Niveau)[(value + 2) // 3]
