"""Scholar System on Discord."""

from tablee.discord.discord_game import DiscordGame, Order, Payload, figure, opponents, turn_mark
from tablee.discord.messages import Section, Voice
from tablee.discord.odds import chance_of
from tablee.discord.option_parser import Pick, chosen
from tablee.errors import Conflict
from tablee.games.scholar.rules.calendar.time_effects import bleeding
from tablee.games.scholar.rules.catalogue import INVENTED, SKILLS, SPELLS, Carac, skill_label
from tablee.games.scholar.rules.character.conditions import Vitality
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.order import Fight
from tablee.games.scholar.rules.rolls.contests import Task
from tablee.games.scholar.rules.settings import Rules
from tablee.locales import Text, msg


class Scholar(DiscordGame[Character]):
    @property
    def _fight(self) -> Fight | None:
        return next(iter(self.all(Fight)), None)

    def playing(self) -> list[str]:
        return [fight.current for fight in self.all(Fight)]

    def turn(self) -> Text:
        fight = self._fight
        if fight is None:
            return ""
        who = self.cast.get(fight.current)
        whose = msg("scholar.turn.of", name=who.name) if who else msg("scholar.screen.gm_plays")
        return msg("discord.turn", round=msg("scholar.turn.tour", tour=fight.tour), whose=whose)

    def _trained(self, sheet: Character) -> list[Pick]:
        return [Pick(each.ref, each.label, (each.level,)) for each in sheet.skills if each.skill not in SPELLS]

    def _caracs(self, sheet: Character) -> list[Pick]:
        return [Pick(carac.value, carac.label, (sheet.carac(carac),)) for carac in Carac]

    def trials(self, sheet: Character) -> list[Pick]:
        rules = self.all(Rules)[0]
        others = (key for key, skill in SKILLS.items() if rules.offers(skill.era) and key not in (*SPELLS, INVENTED))
        untrained = [Pick(key, skill_label(key), (0,)) for key in others if not sheet.training(key)]
        return [*self._trained(sheet), *self._caracs(sheet), *untrained]

    def test(self, order: Order) -> Payload:
        """A skill, a carac, or two of them joined by a plus."""
        sheet = self.actor(order.character)
        first, _, second = order.what.partition("+")
        named = [chosen(each, self.trials(sheet)) for each in (first, second) if each.strip()]
        caracs = [each for each in named if each in tuple(Carac)]
        skills = [each for each in named if each not in caracs]
        return {
            "action": "scholar.test",
            "character": sheet.id,
            "skill": "+".join(skills) or None,
            **dict(zip(("carac", "second_carac"), caracs, strict=False)),
            "modifier": order.modifier,
            "difficulty": order.difficulty or 0,
        }

    def means(self, sheet: Character) -> list[Pick]:
        def rounds(left: int | None, most: int) -> Text:
            return "" if left is None else msg("discord.out_of", value=left, most=most)

        return [Pick(arm.key, arm.label, (rounds(sheet.rounds(arm), arm.stats.capacity),)) for arm in sheet.arsenal]

    def targets(self, order: Order) -> list[Pick]:
        return opponents(self.cast, self.actor(order.character), (Vitality.DEAD.label, Vitality.UNCONSCIOUS.label))

    def attack(self, order: Order) -> Payload:
        sheet = self.actor(order.character)
        return {
            "action": "scholar.attack",
            "character": sheet.id,
            "target": chosen(order.target, self.targets(order)),
            "weapon": chosen(order.what, self.means(sheet)) or None,
            "modifier": order.modifier - (order.difficulty or 0),
        }

    def next(self) -> Payload:
        fight = self._fight
        if fight is None:
            raise Conflict("discord.error.no_fight")
        return {"action": "scholar.next", "tour": fight.tour, "turn": fight.current}

    def vitals(self, sheet: Character) -> list[Text]:
        said: list[Text] = []
        if bleeding(sheet, aggravation=self.all(Rules)[0].aggravation):
            said.append(msg("scholar.screen.bleeding"))
        if sheet.strain:
            said.append(figure("scholar.screen.malus", -sheet.strain))
        if not sheet.npc:
            said.append(figure("scholar.screen.will", sheet.willpower))
        return said

    def sheet(self, say: Voice, sheet: Character) -> tuple[list[str], list[Section]]:
        def tested(pick: Pick) -> str:
            chance = chance_of(self.sight, self.test(Order(sheet.id, pick.value)), say.language)
            return say.row(pick.label, *pick.facts, chance)

        figures = {"destiny": sheet.destiny, "sanity": sheet.sanity, "initiative": sheet.initiative}
        lines = [
            say(sheet.concept, sheet.people or msg(f"scholar.race.{sheet.race}"), sheet.condition),
            say(
                *self.vitals(sheet), *(figure(f"scholar.figure.{name}.label", value) for name, value in figures.items())
            ),
        ]
        parts = {
            "wounds": [say.row(each.severity.label, each.location.label) for each in sheet.wounds],
            "effects": [say(each.label) for each in sheet.effects],
            "caracs": [tested(pick) for pick in self._caracs(sheet)],
            "skills": [*map(tested, self._trained(sheet)), *(say.row(it.label, it.level) for it in sheet.castable)],
            "gimmicks": [say.row(each.label, each.level) for each in sheet.gimmicks],
            "weapons": [say.row(pick.label, *pick.facts) for pick in self.means(sheet)],
            "armours": [say(each.label) for each in sheet.armours],
            "gear": [say(each.label) for each in sheet.gear],
        }
        side_by_side = ("caracs", "skills")
        return lines, [
            Section(msg(f"scholar.field.{name}"), rows, name in side_by_side) for name, rows in parts.items()
        ]

    def status(self, say: Voice) -> list[Section]:
        tasks = Section(msg("scholar.action.task"), [say(task.name) for task in self.all(Task) if not task.finished])
        fight = self._fight
        if fight is None:
            return [*self.party(say), tasks]
        cast, lines = self.cast, []
        # A player's copy of the fight is already in order.
        fighters = [each for each, _ in fight.ordered(self.sight.documents)] if self.sight.is_gm else fight.fighters
        ids = [each.character for each in fighters if each.character in cast]
        for id in ids:
            mark = turn_mark(playing=id == fight.current, done=id in fight.done)
            runner = fight.carrier(id)
            where = f" · {say(msg('scholar.move.metres', metres=round(runner.position)))}" if runner else ""
            lines.append(f"{mark} {self.line(say, cast[id])}{where}")
        return [Section(msg("scholar.page.fight"), lines), self.bystanders(say, ids), tasks]
