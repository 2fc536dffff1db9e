"""What the bot's shared commands mean in Dare."""

from tablee.discord.discord_game import DiscordGame, figure
from tablee.errors import BadInput


class DareOnDiscord(DiscordGame):
    def test(self, order):
        return {"action": "dare.test", "character": self.actor(order.character).id}

    def attack(self, order):
        raise BadInput("dare.no_fights")

    def next(self):
        raise BadInput("dare.no_fights")

    def playing(self):
        return []

    def trials(self, sheet):
        return []

    def means(self, sheet):
        return []

    def targets(self, order):
        return []

    def vitals(self, sheet):
        return [figure("dare.field.nerve", sheet.nerve)]

    def sheet(self, say, sheet):
        return [say.row(*self.vitals(sheet))], []

    def status(self, say):
        return self.party(say)
