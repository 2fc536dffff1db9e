"""The shown map. Whoever has a picture's address on Discord can open it, so it is only ever an onlooker's."""

from dataclasses import replace

from tablee.discord.interaction import Exchange
from tablee.discord.messages import PICTURE, OutgoingMessage, embeds
from tablee.engine.maps.tokens import shown_maps
from tablee.engine.overlay import Overlay
from tablee.errors import Conflict
from tablee.locales import msg
from tablee.plugin import installed
from tablee.table.in_worker import portable
from tablee.table.seats.view_as import ONLOOKER
from tablee.table.session import Session


def _shown(onlooker: Session) -> tuple[str, bytes] | None:
    """Its name and its picture."""
    with onlooker.look() as sight:
        maps = shown_maps(Overlay(sight.documents))
    painters = (feature.map_picture for feature in installed().features if feature.map_picture)
    return next(((map.name, paint(onlooker, map.id)) for paint in painters for map in maps), None)


async def map_messages(exchange: Exchange) -> list[OutgoingMessage]:
    onlooker = replace(await exchange.session(), seat=ONLOOKER, deputy=None)
    resources, say = exchange.bot.resources, exchange.say
    shown = await resources.workers.run(onlooker.table, portable(resources.host.location, onlooker, _shown))
    if shown is None:
        raise Conflict("discord.error.no_map")
    name, picture = shown
    (embed,) = embeds(say, say(name), footer=[msg("discord.map_as_all_see_it")])
    return [OutgoingMessage(embed.set_image(url=f"attachment://{PICTURE}"), picture=picture)]
