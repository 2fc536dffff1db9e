"""Each game's demo as a fight that never ends: one GM, five players, and as many NPCs standing by as wanted."""

import itertools
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from tablee.app import GAMES
from tablee.dice import faces_of
from tablee.table.host import Host

PLAYERS = 5
MOST_COPIES = 30


class Request(NamedTuple):
    measure: str | None
    """What it counts as: a move, an attack, a turn. None only keeps the fight going."""
    seat: str
    payload: dict[str, Any]


class Fight:
    """`requests` reads the table before each one, so send each before taking the next."""

    def __init__(self, host: Host, game: str, npcs: int) -> None:
        self.host, self.game = host, game
        links = host.demo(GAMES[game], "fr")
        self.table = links.table
        self.tokens = {"gm": links.gm_token}
        self._source = random.Random(0)
        self._seat_players(links.invite)
        self._fill_to(npcs)

    def _act(self, seat: str, action: str, **fields: Any) -> None:
        self.host.session(self.table, seat).act({"action": action, **fields})

    def _documents(self, kind: str) -> list[dict[str, Any]]:
        with self.host.session(self.table).look() as sight:
            return [document.model_dump(mode="json") for document in sight.of_kind(kind)]

    def _sheet(self, id: str) -> dict[str, Any]:
        with self.host.session(self.table).look() as sight:
            return sight.documents[id].model_dump(mode="json")

    def _seat_players(self, invite: str) -> None:
        offered = [sheet["id"] for sheet in self._documents("character") if sheet["offered"]]
        for number in range(PLAYERS):
            token = self.host.join(invite, f"Joueur {number}")
            seat = self.host.authenticate(self.table, token).seat
            self.tokens[seat] = token
            if offered:
                self._act(seat, "claim", character=offered.pop(0))
            else:
                self._act(seat, "character", name=f"Renfort {number}")
        self.heroes = [sheet for sheet in self._documents("character") if not sheet["npc"]]
        self.foes = [sheet["id"] for sheet in self._npcs() if not sheet["hidden"]]

    def _npcs(self) -> list[dict[str, Any]]:
        everyone = self._documents("foe") + [sheet for sheet in self._documents("character") if sheet["npc"]]
        return [each for each in everyone if each["presence"] == "on_stage"]

    def _fill_to(self, npcs: int) -> None:
        while (missing := npcs - len(self._npcs())) > 0:
            fields = {"name": "Badaud", "copies": min(missing, MOST_COPIES)}
            if self.game == "sixieme":
                self._act("gm", "foe", **fields)
            else:
                self._act("gm", "character", npc=True, **fields)

    def _answers(self, measure: str) -> Iterator[Request]:
        """Everyone defends, and types their dice."""
        while True:
            with self.host.session(self.table).look() as sight:
                if not sight.questions:
                    return
                asked = sight.questions[0]
            answer: dict[str, Any] = {"action": "answer", "question": asked.question}
            if asked.offers:
                answer["choice"] = [offer.key for offer in asked.offers if not offer.obstacle][:2][-1]
            elif asked.amount:
                answer["amount"] = asked.amount.default
            else:
                answer["dice"] = self._source.choices(faces_of(asked.sides), k=asked.count)
            yield Request(measure, asked.seat, answer)

    def _whole(self, measure: str, seat: str, action: str, **fields: Any) -> Iterator[Request]:
        yield Request(measure, seat, {"action": action, **fields})
        yield from self._answers(measure)

    def _opponent(self, id: str) -> str:
        return self._source.choice([hero["id"] for hero in self.heroes[:3]] if id in self.foes else self.foes)

    def _restored(self, before: dict[str, Any], *fields: str) -> Iterator[Request]:
        values = {name: before[name] for name in fields if self._sheet(before["id"])[name] != before[name]}
        if values:
            yield Request(None, "gm", {"action": "edit", "document": before["id"], "values": values})

    def _ttgc_turn(self) -> Iterator[Request]:
        (fight,) = self._documents("fight")
        actor = next(slot["character"] for slot in fight["slots"] if not slot["done"])
        (shown,) = (each["id"] for each in self._documents("map") if each["shown"])
        (walls,) = (each for each in self._documents("walls") if each["map"] == shown)
        taken = [[each["x"], each["y"]] for each in self._documents("token") if each["map"] == shown] + walls["blocks"]
        x, y = self._source.choice([[x, y] for x in range(8) for y in range(8) if [x, y] not in taken])
        yield from self._whole("move", "gm", "move", character=actor, x=x, y=y, force=True)
        target = self._sheet(self._opponent(actor))
        attack = {"character": actor, "targets": [target["id"]], "amount": 5, "real_dice": True, "force": True}
        yield from self._whole("attack", "gm", "use", **attack)
        yield from self._restored(target, "pv")
        with self.host.session(self.table).look() as sight:
            turn = sight.documents["fight"].turn
        yield from self._whole("next", "gm", "next", turn=turn, force=True)

    def _scholar_turn(self) -> Iterator[Request]:
        (fight,) = self._documents("fight")
        target = self._sheet(self._opponent(fight["current"]))
        attack = {
            "character": fight["current"],
            "target": target["id"],
            "modifier": 6,
            "real_dice": True,
            "force": True,
        }
        yield from self._whole("attack", "gm", "attack", **attack)
        yield from self._restored(target, "wounds", "vitality")
        yield from self._whole("next", "gm", "next", tour=fight["tour"], turn=fight["current"], force=True)

    def _sixieme_turn(self) -> Iterator[Request]:
        hero, foe = self._source.choice(self.heroes), self._sheet(self.foes[0])
        roll = {"character": hero["id"], "competence": "naturel", "bonus": 15, "dice": [6]}
        yield from self._whole("test", "gm", "test", **roll, force=True)
        for result in self._documents("result"):
            yield from self._whole("strike", hero["owner"], "spend", result=result["id"], damage=1, foes=[foe["id"]])
        yield from self._restored(foe, "life")

    def requests(self, turns: int | None = None) -> Iterator[Request]:
        turn = {"ttgc": self._ttgc_turn, "scholar": self._scholar_turn, "sixieme": self._sixieme_turn}[self.game]
        for _ in itertools.islice(itertools.count(), turns):
            yield Request("say", self.heroes[0]["owner"], {"action": "say", "text": "À moi, compagnons !"})
            yield from turn()
