"""A handout's words, for a member who has been shown it."""

from tablee.discord.messages import OutgoingMessage, Voice, embeds
from tablee.errors import Conflict
from tablee.locales import msg
from tablee.table.state.handouts import Handout
from tablee.table.views import markdown
from tablee.table.views.sight import Sight


def shown_handouts(sight: Sight) -> dict[int, Handout]:
    """By the entry that showed each to this seat, the latest first."""
    shown = {showing.entry: each for each in sight.all(Handout) if (showing := each.showing_to(sight.seat))}
    return dict(sorted(shown.items(), reverse=True))


def handout_message(sight: Sight, say: Voice, id: str) -> OutgoingMessage:
    handout = sight.documents.get(id)
    if not isinstance(handout, Handout):
        raise Conflict("discord.error.no_handout")
    blocks = [block.children or [block] for block in markdown.parse(handout.text) if block.content]
    words = ("".join("\n" if "break" in part.type else part.content for part in block) for block in blocks)
    has_pictures = any(part.type == "image" for block in blocks for part in block)
    footer = [msg("discord.pictures")] if has_pictures else []
    return OutgoingMessage(embeds(say, say(handout.name), ["\n\n".join(map(say, words))], footer=footer)[0])
