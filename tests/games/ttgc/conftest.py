import pytest

from tablee.engine.maps.tokens import shown_maps, token_of
from tablee.engine.overlay import Overlay
from tablee.errors import Refusal
from tablee.games.ttgc.screens.turn_order import fight_of


class Table:
    """A real table, played by its GM. Every loaded die must be used, and the journal read in both languages."""

    def __init__(self, party, dice):
        self.gm, self.ana, self.bob = party.gm, party.ana, party.bob
        self.party, self._dice = party, dice

    def do(self, action, character=None, *, roll=(), by=None, answers=(), **fields):
        self._dice.load(*roll)
        first = (by or self.gm).act(action, **({"character": character} if character else {}), **fields)
        for answer in answers:
            self.gm.answer(**{"amount" if isinstance(answer, int) else "choice": answer})
        assert (self.gm.questions, self._dice._loaded) == ([], [])
        assert self.gm.text
        return "\n".join(entry["text"] for entry in self.gm.journal if entry["seq"] >= first)

    def refusal(self, action, character=None, **fields):
        """Why the rules refuse it, as the end of the message's key."""
        with pytest.raises(Refusal) as refused:
            self.do(action, character, **fields)
        return refused.value.key.removeprefix("ttgc.refused.")

    def hero(self, name="Léa", by=None, race="", **values):
        (by or self.ana).act("character", name=name, race=race)
        self.set(name, **values)

    def set(self, name, **values):
        stats = ("force", "esprit", "charisme", "agilite", "precision", "chance")
        paths = {f"stats.{key}" if key in stats else key: value for key, value in values.items()}
        sheet = self.gm[name]
        if any((sheet["stats"] | sheet)[key] != value for key, value in values.items()):
            self.gm.act("edit", document=name, values=paths)

    def read(self, name, *fields):
        values = tuple((self.gm[name]["stats"] | self.gm[name])[field] for field in fields)
        return values if fields[1:] else values[0]

    def fight(self, seat=None):
        with (seat or self.gm).session.look() as sight:
            return fight_of(sight)

    def names(self, slots):
        return [self.gm[slot.character]["name"] for slot in slots]

    def next(self, **script):
        return self.do("next", turn=self.fight().turn, **script)

    def place(self, name, x, y):
        self.gm.act("board", character=name, x=x, y=y)

    def square(self, name):
        with self.gm.session.look() as sight:
            return token_of(Overlay(sight.documents), self.gm[name]["id"]).square

    def map(self, seat=None):
        """The one shown, as a seat knows it."""
        with (seat or self.gm).session.look() as sight:
            return next((sight.map(map.id) for map in shown_maps(Overlay(sight.documents))), None)

    def teach(self, name, skill, **fields):
        self.gm.act("technique", character=name, written={"name": skill, **fields})


@pytest.fixture
def table(party, dice):
    """`table("grid", edition="4")` opens a table with those optional rules."""
    return lambda *options, **rules: Table(party("ttgc", options=options, **rules), dice)
