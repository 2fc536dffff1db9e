"""The words of a page or of the scene, for a member who may read them."""

from tablee.discord.controls import Press, Verb
from tablee.discord.messages import Control, OutgoingMessage, Voice, embeds
from tablee.engine.maps.documents import Map
from tablee.engine.play import find
from tablee.engine.written import Written
from tablee.errors import Conflict
from tablee.locales import Text, msg
from tablee.table.state.documents import Scene
from tablee.table.state.handouts import Handout
from tablee.table.views.sight import Sight
from tablee.table.views.wiki import words_of

PAGES_OF_A_SCENE = 5


def shown_handouts(sight: Sight) -> list[tuple[int, Handout]]:
    """With the entry that showed each to this seat, the latest first."""
    shown = ((showing.entry, each) for each in sight.all(Handout) if (showing := each.showing_to(sight.seat)))
    return sorted(shown, key=lambda pair: -pair[0])


def page_buttons(sight: Sight, say: Voice, most: int) -> list[Control]:
    return [
        Control(
            str(Press(sight.id, Verb.HANDOUT, entry, target=page.id)),
            say.plain(msg("discord.button.read", what=page.name)),
        )
        for entry, page in shown_handouts(sight)[:most]
    ]


def _message(sight: Sight, say: Voice, title: Text, source: Written, field: str, *buttons: Control) -> OutgoingMessage:
    has_pictures = source.pictures or "![" in source.texts[field] or f"picture-{source.id}" in sight.documents
    footer = [msg("discord.pictures")] if has_pictures else []
    paragraphs = words_of(sight, source.id, field).split("\n\n")
    return OutgoingMessage(embeds(say, say(title), ["\n\n".join(map(say, paragraphs))], footer=footer)[0], buttons)


def handout_message(sight: Sight, say: Voice, id: str) -> OutgoingMessage:
    handout = sight.documents.get(id)
    if not isinstance(handout, Handout):
        raise Conflict("discord.error.no_handout")
    return _message(sight, say, handout.name, handout, "text")


def scene_message(sight: Sight, say: Voice) -> OutgoingMessage:
    scene, buttons = find(sight.documents, Scene, "scene"), page_buttons(sight, say, PAGES_OF_A_SCENE)
    if any(map.shown for map in sight.all(Map)):
        buttons.append(Control(str(Press(sight.id, Verb.MAP, 0)), say.plain(msg("discord.button.map"))))
    return _message(sight, say, scene.heading or scene.title, scene, "description", *buttons)
