"""Portée, Cibles, Zone and Durée: each is bought at a niveau of the table's own scale ("Powa")."""

from tablee.engine.model import Model, Term
from tablee.games.sixieme.rules.grid import Niveau
from tablee.games.sixieme.rules.settings import PERMANENT, Rules
from tablee.locales import Message, Text, msg


class Powa(Term, prefix="sixieme.powa"):
    PORTEE = "portee"
    CIBLES = "cibles"
    ZONE = "zone"
    DUREE = "duree"

    def reach(self, niveau: Niveau, rules: Rules) -> Text:
        value = getattr(rules.column(niveau), self.value)
        return msg("sixieme.permanent") if self is Powa.DUREE and value == PERMANENT else str(value)

    def described(self, niveau: Niveau, rules: Rules) -> Message:
        return msg("table.words", items=(self.label, self.reach(niveau, rules)))


class Powas(Model, domain="sixieme"):
    portee: Niveau = Niveau.NULLISSIME
    cibles: Niveau = Niveau.NULLISSIME
    zone: Niveau = Niveau.NULLISSIME
    duree: Niveau = Niveau.NULLISSIME

    @property
    def paid(self) -> dict[Powa, Niveau]:
        """The first column is free, and does not count toward the limit."""
        chosen = {powa: getattr(self, powa.value) for powa in Powa}
        return {powa: niveau for powa, niveau in chosen.items() if niveau is not Niveau.NULLISSIME}


def powa_cost(niveau: Niveau) -> int:
    return niveau.rank - 1
