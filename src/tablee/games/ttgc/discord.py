"""The Tale of Great Cosmos on Discord."""

import re

from tablee.discord.discord_game import DiscordGame, Order, Payload, figure, opponents, turn_mark
from tablee.discord.messages import Section, Voice
from tablee.discord.odds import chance_of
from tablee.discord.option_parser import Pick, chosen
from tablee.engine.maps.tokens import token_of
from tablee.engine.overlay import Overlay
from tablee.errors import Conflict
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.character.table_content import Lore
from tablee.games.ttgc.rules.character.techniques import Sort
from tablee.games.ttgc.rules.combat.fight import EVERYONE, Fight
from tablee.games.ttgc.rules.combat.places import square_name
from tablee.games.ttgc.rules.settings import Addon, Rules
from tablee.games.ttgc.rules.summaries import notices_among, perk_text, summary
from tablee.locales import Text, msg


class Ttgc(DiscordGame[Character]):
    @property
    def _rules(self) -> Rules:
        return self.all(Rules)[0]

    @property
    def _fight(self) -> Fight | None:
        # A player's copy is already down to those present.
        return next((each.among(self.all(Character)) if self.sight.is_gm else each for each in self.all(Fight)), None)

    def _hero(self, sheet: Character) -> Hero:
        return Hero(sheet, self._rules, tuple(self.all(Lore)))

    def playing(self) -> list[str]:
        fight = self._fight
        return [slot.character for slot in fight.now] if fight else []

    def turn(self) -> Text:
        fight = self._fight
        if fight is None:
            return ""
        cast = self.cast
        names = tuple(cast[id].name for id in dict.fromkeys(self.playing()) if id in cast)
        whose = msg("ttgc.screen.turn_of", names=", ".join(names)) if names else msg("ttgc.screen.gm_turn")
        if names and fight.now[0].group == EVERYONE:
            whose = msg("ttgc.screen.free_order")
        return msg("discord.turn", round=msg("ttgc.round", round=fight.round), whose=whose)

    def trials(self, sheet: Character) -> list[Pick]:
        hero = self._hero(sheet)
        return [Pick(stat.value, stat.label, (hero.score(stat),)) for stat in Stat if stat not in self._rules.absent]

    def _modified(self, order: Order, sheet: Character) -> Payload:
        return {"character": sheet.id, "modifier": order.modifier - (order.difficulty or 0)}

    def test(self, order: Order) -> Payload:
        """One stat, the mean of several, or a number to roll under."""
        sheet = self.actor(order.character)
        stats = [chosen(each, self.trials(sheet)) for each in re.split("[+,]", order.what)]
        tested = {"target": stats[0]} if order.what.strip().isdecimal() else {"stats": stats}
        return {"action": "ttgc.test", **self._modified(order, sheet), **tested}

    def means(self, sheet: Character) -> list[Pick]:
        own = [Pick(each.key, each.name, tuple(summary(each, self._rules))) for each in self._hero(sheet).usable]
        return [*own, Pick("-", msg("discord.plain_attack"), (Stat.FORCE.label,))]

    def targets(self, order: Order) -> list[Pick]:
        sheet, fight = self.actor(order.character), self._fight
        picks = opponents(self.cast, sheet, (msg("ttgc.condition.down"),))
        return sorted(picks, key=lambda pick: bool(fight and not fight.fighter(pick.value)))

    def attack(self, order: Order) -> Payload:
        sheet, picks = self.actor(order.character), self.targets(order)
        usual = (each.key for each in self._hero(sheet).usable if each.hostile and each.sort is not Sort.FINAL)
        technique = chosen(order.what, self.means(sheet)) or next(usual, "-")
        whole = chosen(order.target, picks)
        targets = [whole] if whole in self.cast else [chosen(each, picks) for each in order.target.split(",")]
        fields = {"technique": "" if technique == "-" else technique, "targets": list(filter(None, targets))}
        return {"action": "ttgc.use", **self._modified(order, sheet), **fields}

    def next(self) -> Payload:
        fight = self._fight
        if fight is None:
            raise Conflict("discord.error.no_fight")
        return {"action": "ttgc.next", "turn": fight.turn}

    def vitals(self, sheet: Character) -> list[Text]:
        gauges = [("pv", sheet.pv, sheet.max_pv)]
        if not sheet.npc:
            gauges.append(("pm", sheet.pm, sheet.max_pm))
        return [figure(f"ttgc.field.{name}", msg("discord.out_of", value=now, most=most)) for name, now, most in gauges]

    def sheet(self, say: Voice, sheet: Character) -> tuple[list[str], list[Section]]:
        hero = self._hero(sheet)
        names = ["karma", "light", "dark"]
        if hero.on(Addon.ENDURANCE):
            names += ["fp", "fm"]
        if hero.on(Addon.SANITY):
            names.append("sanity_points")
        lines = [
            say(sheet.race, sheet.calling, msg("ttgc.screen.level", level=sheet.level), hero.posture_label),
            say(*self.vitals(sheet)),
            say(*(figure(f"ttgc.field.{name}", getattr(sheet, name)) for name in names)),
            *(f"⚠ {say(notice)}" for notice in notices_among(hero, self.cast.values())),
        ]
        stats = (
            say.row(
                pick.label, *pick.facts, chance_of(self.sight, self.test(Order(sheet.id, pick.value)), say.language)
            )
            for pick in self.trials(sheet)
        )
        bag = [say(each.name, f"×{each.count}" if each.count > 1 else "") for each in sheet.items]
        return lines, [
            Section(msg("ttgc.field.stats"), list(stats)),
            Section(msg("ttgc.page.skills"), [say.row(it.name, *summary(it, self._rules)) for it in hero.techniques]),
            Section(msg("ttgc.field.talents"), [say.row(it.name, *map(perk_text, it.perks)) for it in hero.talents]),
            Section(msg("ttgc.field.bonuses"), [say.row(each.name, perk_text(each)) for each in sheet.bonuses]),
            Section(msg("ttgc.page.bag"), [say(msg("ttgc.screen.coins", coins=sheet.money)), *bag]),
        ]

    def status(self, say: Voice) -> list[Section]:
        fight = self._fight
        if fight is None:
            return self.party(say)
        cast, lines = self.cast, []
        for slot in (slot for slot in fight.slots if slot.character in cast):
            token = token_of(Overlay(self.sight.documents), slot.character)
            square = f" `{square_name(token.square)}`" if token and self._rules.on(Addon.GRID) else ""
            mark = turn_mark(playing=slot in fight.now, done=slot.done)
            lines.append(f"{mark} {self.line(say, cast[slot.character])}{square}")
        return [Section(msg("ttgc.page.fight"), lines), self.bystanders(say, [slot.character for slot in fight.slots])]
