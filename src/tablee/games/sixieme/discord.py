"""Sixième Monde on Discord. It has no turns and no attack roll: a blow is what a test's réussites are spent on."""

from collections.abc import Iterator

from tablee.discord.discord_game import Decision, DiscordGame, Order, Payload, Step, figure
from tablee.discord.messages import Section, Voice
from tablee.discord.odds import chance_of
from tablee.discord.option_parser import Pick, chosen
from tablee.engine.documents import GM
from tablee.errors import Conflict, NotFound
from tablee.games.sixieme.rules.character.belongings import BOOSTS, Stock
from tablee.games.sixieme.rules.character.sheet import Character, Truc
from tablee.games.sixieme.rules.grid import GRID, Category, Competence
from tablee.games.sixieme.rules.rolls.calls import Call
from tablee.games.sixieme.rules.rolls.pot import Pot, dice_for_arrival
from tablee.games.sixieme.rules.rolls.results import Result, Stage
from tablee.games.sixieme.rules.rolls.shortcuts import blow, headline, may_strike, needs_a_counter, shortcuts_of
from tablee.games.sixieme.rules.scene import floor
from tablee.games.sixieme.rules.scene.foes import Foe, standing
from tablee.games.sixieme.rules.scene.gauges import Gauge, duration
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import Text, msg

_WRITTEN_IN: dict[Stage, dict[str, tuple[str, ...]]] = {
    Stage.SURPLUS: {
        "discord.sixieme.split": ("quality", "gauge", "fill", "pouvoir"),
        "discord.sixieme.heal": ("heal.thing", "heal.points"),
        "discord.sixieme.improve": ("improve.thing", "improve.points"),
        "discord.sixieme.truc": ("new_trucs.name", "new_trucs.points"),
    },
    Stage.FAILURES: {
        "discord.sixieme.desagrement": tuple(f"new_desagrements.{name}" for name in ("name", "points", "competence")),
        "discord.sixieme.grosse_merde": ("new_grosses_merdes.name", "new_grosses_merdes.points"),
        "discord.sixieme.wear": ("wear_down.thing", "wear_down.points"),
    },
}
_SETTLED_BY = {Stage.SURPLUS: "sixieme.spend", Stage.FAILURES: "sixieme.suffer"}


class Sixieme(DiscordGame[Character]):
    deciding = frozenset({Result.kind, Call.kind})

    @property
    def _stock(self) -> Stock:
        return Stock.among(self.all(Rules)[0], self.sight.documents.values())

    @property
    def _voices(self) -> list[floor.Voice]:
        """The one silent longest first."""
        return sorted((each for each in self.all(floor.Voice) if each.seat in self.sight.seats), key=lambda it: it.turn)

    def playing(self) -> list[str]:
        return [sheet.id for voice in self._voices if (sheet := voice.plays(self.all(Character)))]

    def trials(self, sheet: Character) -> list[Pick]:
        rules, best_first = self._stock.rules, sorted(Competence, key=lambda each: -sheet.score(each))
        return [Pick(each.value, sheet.label(each, rules), (sheet.score(each),)) for each in best_first]

    def _rolled(self, order: Order, sheet: Character) -> Payload:
        """A compétence, or one of its addons, then any trucs: "Perception + Jumelles"."""
        first, *trucs = order.what.split("+")
        competence = chosen(first, self.trials(sheet))
        if competence not in tuple(Competence):
            competence = chosen(first, (Pick(each.competence.value, each.name) for each in sheet.addons))
        return {
            "action": "sixieme.test",
            "character": sheet.id,
            "competence": competence,
            "trucs": [each.strip() for each in trucs],
            "bonus": order.modifier,
            "threshold": 1 if order.difficulty is None else order.difficulty,
        }

    def test(self, order: Order) -> Payload:
        """It answers a roll that the conteur has asked for, if it fits and sets no seuil of its own."""
        sheet = self.actor(order.character)
        payload = self._rolled(order, sheet)
        if order.difficulty is None and not order.secret and payload["competence"] in tuple(Competence):
            for call in self.all(Call):
                if sheet.id in call.waiting and call.allows(sheet, Competence(payload["competence"])):
                    return payload | {"call": call.id}
        return payload

    def means(self, sheet: Character) -> list[Pick]:
        return sorted(self.trials(sheet), key=lambda pick: pick.value not in GRID[Category.OFFENSES])

    def _foes(self) -> list[Pick]:
        return [Pick(each.id, each.name, (each.condition or "",)) for each in standing(self.sight.outlines("foe"))]

    def _by_the_conteur(self, order: Order) -> bool:
        return self.sight.is_gm and not order.character

    def targets(self, order: Order) -> list[Pick]:
        heroes = [Pick(each.id, each.name) for each in self.cast.values()]
        if self._by_the_conteur(order):
            return heroes
        return self._foes() + [pick for pick in heroes if pick.value != self.actor(order.character).id]

    def attack(self, order: Order) -> Payload:
        """The conteur never rolls: their targets defend against the seuil."""
        picks = self.targets(order)
        if self._by_the_conteur(order):
            return {
                "action": "sixieme.ask",
                "characters": [chosen(each, picks) for each in order.target.split(",")],
                "attack": True,
                "reason": order.what,
                "bonus": order.modifier,
                "threshold": 1 if order.difficulty is None else order.difficulty,
            }
        if chosen(order.target, picks) not in (pick.value for pick in picks):
            raise NotFound("discord.error.no_target", name=order.target[:80])
        sheet = self.actor(order.character)
        what = order.what.strip() or self.means(sheet)[0].value
        return self._rolled(Order(what=what, modifier=order.modifier, difficulty=order.difficulty), sheet)

    def next(self) -> Payload:
        """A player takes the floor. The conteur gives it to whoever has been silent longest."""
        if not self.sight.is_gm:
            return {"action": "sixieme.floor"}
        for voice in self._voices:
            if voice.present:
                return {"action": "sixieme.floor", "player": voice.seat}
        raise Conflict("discord.error.nobody_here")

    def _blows(self, result: Result, target: str) -> Iterator[Step]:
        aimed = [Pick(target, self.cast[target].name)] if target in self.cast else self._foes()
        for pick in (pick for pick in aimed if target in ("", pick.value)):
            struck = {"victims" if pick.value in self.cast else "foes": [pick.value]}
            yield Step(*blow(result, pick.label, **struck), primary=bool(target))

    def _settling(self, result: Result, target: str) -> list[Step]:
        merde = self._stock.rules.grosse_merde
        steps: list[Step] = []
        blows: list[Step] = []
        if result.attempt.character in self.sight.documents:
            base = {"action": _SETTLED_BY.get(result.stage), "result": result.id, "secret": result.attempt.secret}
            if may_strike(result):
                blows += self._blows(result, target)
            shortcuts = shortcuts_of(self.sight.documents, self.sight.seat, result)
            steps += (Step(label, payload, primary=not target and len(shortcuts) == 1) for label, payload in shortcuts)
            steps += (
                Step(msg(key, what=merde), base, blanks) for key, blanks in _WRITTEN_IN.get(result.stage, {}).items()
            )
            if needs_a_counter(result):
                steps.append(Step(msg("discord.sixieme.commit"), base | {"action": "sixieme.commit"}, ("pouvoir",)))
        if self.sight.is_gm:
            steps.append(Step(msg("sixieme.screen.dismiss"), {"action": "sixieme.withdraw", "result": result.id}))
        # Unless one was aimed at, the foes come last: there may be more of them than menus hold.
        return blows + steps if target else steps + blows

    def _answering(self, call: Call, sheet: Character) -> list[Step]:
        if call.competence:
            open_to = [call.competence]
        elif call.category:
            open_to = list(GRID[call.category])
        else:
            open_to = list(Competence)
        base = {"character": sheet.id, "call": call.id}
        likely = GRID[Category.DEFENSES] if call.stakes.attack else ()
        rolls = [
            Step(
                msg("table.words", items=(pick.label, *pick.facts)),
                base | {"action": "sixieme.test", "competence": pick.value},
            )
            for pick in sorted(self.trials(sheet), key=lambda pick: pick.value not in likely)
            if pick.value in open_to
        ]
        return [*rolls, Step(msg("sixieme.screen.pay_instead"), base | {"action": "sixieme.forgo"}, ("successes",))]

    def decisions(self, target: str) -> Iterator[Decision]:
        seat, rules = self.sight.seat, self._stock.rules
        latest_first = self.all(Result)[::-1]
        for result in sorted(latest_first, key=lambda each: each.decider != seat):
            if seat in (GM, result.decider):
                yield Decision(result.title, headline(result), self._settling(result, target), result.id)
        for call in reversed(self.all(Call)):
            for sheet in (each for each in self.all(Character) if each.id in call.waiting and each.owner == seat):
                about = msg("table.labelled", label=sheet.name, value=call.about)
                yield Decision(about, call.terms(rules), self._answering(call, sheet), call.id)
        if any(voice.seat == seat and not voice.present for voice in self._voices):
            label = msg("sixieme.screen.sit", dice=dice_for_arrival(sum(voice.present for voice in self._voices)))
            yield Decision("", msg("sixieme.screen.new_evening"), [Step(label, {"action": "sixieme.arrive"})])

    def vitals(self, sheet: Character) -> list[Text]:
        merde = self._stock.rules.grosse_merde
        ills = (msg("table.labelled", label=merde, value=f"{each.name} {each.value}") for each in sheet.grosses_merdes)
        return [figure("sixieme.field.pouvoir", sheet.pouvoir), *ills]

    def sheet(self, say: Voice, sheet: Character) -> tuple[list[str], list[Section]]:
        stock, sections = self._stock, []
        for category, row in GRID.items():
            lines = []
            for each in row:
                chance = chance_of(self.sight, self._rolled(Order(what=each.value), sheet), say.language)
                lines.append(say.row(sheet.label(each, stock.rules), sheet.score(each), chance))
                lines += (f"↳ {say(msg('table.words', items=(it.label, it.value)))}" for it in sheet.cell(each))
            sections.append(Section(stock.rules.label(category), lines, inline=True))
        things = [say.row(held.thing.name, held.size, *self._uses(held.thing)) for held in stock.own(sheet, BOOSTS)]
        sections.append(Section(msg("sixieme.field.trucs"), things))
        sections.append(Section(msg("sixieme.field.riches"), say(sheet.riches).splitlines()))
        return [say(sheet.people, *self.vitals(sheet))], sections

    @staticmethod
    def _uses(thing: object) -> list[Text]:
        return (
            [msg("discord.sixieme.uses", count=thing.uses)] if isinstance(thing, Truc) and not thing.permanent else []
        )

    def status(self, say: Voice) -> list[Section]:
        seats, voices = self.sight.seats, [voice for voice in self._voices if voice.present]
        table = [say(msg("sixieme.screen.pot", dice=self.all(Pot)[0].dice))]
        if voices and voices[-1].turn:
            table.append(say(msg("sixieme.floor.has", name=seats[voices[-1].seat])))
            if len(voices) > 1:
                table.append(say(msg("discord.sixieme.silent", name=seats[voices[0].seat])))
        gauges = [
            say.row(
                each.name,
                msg("discord.out_of", value=each.points, most=each.objective or "?"),
                duration(each.seconds) if each.seconds else "",
                *(palier.label for palier in each.paliers if palier.won),
                msg("table.field.hidden") if each.hidden else "",
            )
            for each in self.all(Gauge)
        ]
        foes = [say.row(each.name, each.condition or "", *self._life(each.id)) for each in self.sight.outlines("foe")]
        return [
            Section(msg("discord.sixieme.table"), table),
            Section(msg("discord.status.party"), [self.line(say, who) for who in self.cast.values()]),
            Section(msg("discord.status.foes"), foes),
            Section(msg("sixieme.screen.gauges"), gauges),
        ]

    def _life(self, id: str) -> list[Text]:
        foe = self.sight.documents.get(id)
        if not isinstance(foe, Foe):
            return []
        life = figure("sixieme.field.life", msg("discord.out_of", value=foe.life, most=foe.full_life))
        return [life, msg("table.field.hidden")] if foe.hidden else [life]
