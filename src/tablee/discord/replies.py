"""The bot's private messages to one seat: its questions, its decisions, its sheet and the state of play."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tablee.discord.cards import COLOURS, card_embed, headline
from tablee.discord.controls import Press, Verb
from tablee.discord.discord_game import Decision, Step, discord_game_of
from tablee.discord.handouts import page_buttons
from tablee.discord.messages import Control, OutgoingMessage, Section, Voice, clip, embeds
from tablee.discord.odds import chance_of
from tablee.engine.notes import Secrecy, Tone
from tablee.locales import msg, percent
from tablee.table.views.sight import Asked, Card, Sight

MOST_WAITING = 4
SHEET_PAGES = 3
RECENT = 30
LATEST = 3
_ASKING = COLOURS[Tone.GREAT]


def fingerprint(step: Step) -> int:
    """It changes with what the step would do, so that an old button never does something new."""
    meaning = json.dumps([step.payload, step.blanks], sort_keys=True)
    return int(hashlib.sha256(meaning.encode()).hexdigest()[:15], 16)


@dataclass(frozen=True)
class Replies:
    sight: Sight
    say: Voice
    target: str = ""

    def _id(self, verb: Verb, subject: int, rank: int = 0) -> str:
        return str(Press(self.sight.id, verb, subject, rank, self.target))

    def card(self, card: Card) -> OutgoingMessage:
        reveal = Control(self._id(Verb.REVEAL, card.root), self.say.plain(msg("table.action.reveal")))
        return OutgoingMessage(card_embed(self.say, card), (reveal,) if card.may_reveal else ())

    def question(self, asked: Asked) -> OutgoingMessage:
        say, controls = self.say, []
        for rank, offer in enumerate(asked.offers):
            chance = f" · {percent(float(offer.chance), say.language)}" if offer.chance is not None and rank else ""
            label = clip(say.plain(offer.label), 70) + chance
            controls.append(Control(self._id(Verb.PICK, asked.question, rank), label, disabled=bool(offer.obstacle)))
        if not asked.offers:
            label = say.plain(msg("discord.button.dice" if asked.count else "discord.button.amount"))
            controls.append(Control(self._id(Verb.TYPE, asked.question), label, primary=True))
        if asked.count:
            controls.append(Control(self._id(Verb.ROLL, asked.question), say.plain(msg("web.question.roll_for_me"))))
        another = asked.seat != self.sight.seat
        obstacles = dict.fromkeys(offer.obstacle for offer in asked.offers if offer.obstacle)
        if self.sight.is_gm and (another or obstacles):
            controls.append(Control(self._id(Verb.CLOSE, asked.question), say.plain(msg("web.question.close"))))
        footer = [msg("web.question.answer_for", name=self.sight.seats[asked.seat])] if another else []
        (embed,) = embeds(say, say(asked.text), map(say, (asked.about, *obstacles)), colour=_ASKING, footer=footer)
        return OutgoingMessage(embed, tuple(controls))

    @cached_property
    def decisions(self) -> list[Decision]:
        game = discord_game_of(self.sight)
        found = list(game.decisions(self.target))
        offered = [each for each in game.cast.values() if each.offered]
        if offered and not game.characters():
            claims = [Step(each.name, {"action": "claim", "character": each.id}) for each in offered]
            found.append(Decision("", msg("table.action.claim"), claims))
        return found

    def decision(self, decision: Decision) -> OutgoingMessage:
        say, controls = self.say, []
        for step in decision.steps:
            label = clip(say.plain(step.label), 70)
            if step.blanks:
                label += "…"
            elif chance := chance_of(self.sight, step.payload, say.language):
                label += f" · {chance}"
            controls.append(
                Control(self._id(Verb.FILL if step.blanks else Verb.STEP, fingerprint(step)), label, step.primary)
            )
        return OutgoingMessage(
            embeds(say, say(decision.text), [say(decision.about)], colour=_ASKING)[0], tuple(controls)
        )

    def waiting(self, questions: Iterable[Asked], decisions: Iterable[Decision]) -> list[OutgoingMessage]:
        """The member's own first. The rest show as these are settled."""
        own_first = sorted(questions, key=lambda asked: asked.seat != self.sight.seat)[:MOST_WAITING]
        return [*map(self.question, own_first), *map(self.decision, list(decisions)[: MOST_WAITING - len(own_first)])]

    def sheet(self, typed: str) -> list[OutgoingMessage]:
        game = discord_game_of(self.sight)
        sheet = game.actor(typed)
        lines, sections = game.sheet(self.say, sheet)
        pages = embeds(self.say, self.say(sheet.name), lines, sections, colour=COLOURS[Tone.NEUTRAL], most=SHEET_PAGES)
        return list(map(OutgoingMessage, pages))

    def status(self) -> list[OutgoingMessage]:
        sight, say, game = self.sight, self.say, discord_game_of(self.sight)
        secrets = [card for card in sight.cards(RECENT) if card.secrecy is not Secrecy.OPEN and not card.undone]
        told = [clip(say.row(card.author, *headline(card)), 300) for card in secrets[:LATEST]]
        readable = [(self._id(Verb.READ, card.root), headline(card)[0]) for card in secrets[:LATEST]]
        readers = [Control(id, say.plain(msg("discord.button.read", what=what))) for id, what in readable]
        readers += page_buttons(sight, say, LATEST)
        (embed,) = embeds(
            say,
            say(getattr(sight.documents["scene"], "heading", "") or sight.name),
            [say(game.turn())],
            [*game.status(say), Section(msg("discord.status.secrets"), told)],
            colour=COLOURS[Tone.NEUTRAL],
            footer=[sight.my_name, sight.game.title],
        )
        return [OutgoingMessage(embed, tuple(readers)), *self.waiting(sight.questions, self.decisions)]
