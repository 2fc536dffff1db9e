"""Bring someone on, send them off, and keep notes on them."""

from typing import Annotated, ClassVar

from tablee.engine.actions import Action, Copies
from tablee.engine.documents import GM_ONLY, Document, Presence, Someone
from tablee.engine.maps.looking import look_around
from tablee.engine.maps.tokens import of_the_party
from tablee.engine.model import ANYTHING, SOMEONE, Prose, Reference
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.engine.presence import IN_THE_LIBRARY, announce, bring_on, names_on_stage, take_off
from tablee.errors import BadInput, Conflict
from tablee.features.cast.copying import copies_of
from tablee.features.cast.documents import GmNotes
from tablee.features.cast.meeting import remember_meeting
from tablee.table.state.games import game_of

Who = Annotated[str, Reference(SOMEONE)]


class Casting(Action, domain="cast"):
    gm_only: ClassVar[bool] = True
    in_menu = False
    minds_the_game = True


class WriteGmNotes(Casting):
    """Replace the GM's notes on a character, a foe, a scene or any other thing. No player ever reads them."""

    action = "gm_notes"

    document: Annotated[str, Reference(ANYTHING)]
    text: Prose = ""

    def run(self, play: Play) -> None:
        thing = play.get(Document, self.document)
        notes = GmNotes.part_for(thing)
        play.add(notes.edited(gm_notes=self.text) if notes else thing.edited(notes=self.text))
        tell(play, Role.TITLE, "cast.noted", name=thing.title, to=GM_ONLY)


class BringOn(Casting):
    """Bring someone into the scene from the library, or back into play. A model gives numbered `copies`."""

    action = "bring_on"

    character: Who
    copies: Copies = 1
    hidden: bool = False

    def run(self, play: Play) -> None:
        who = play.get(Someone, self.character)
        if who.listed:
            raise Conflict("cast.error.already_on_stage", name=who.name)
        entering = [who]
        if who.presence is Presence.MODEL:
            entering = copies_of(play, who, self.copies, names_on_stage(play, hidden_too=self.hidden))
        elif self.copies > 1:
            raise BadInput("cast.error.no_model", name=who.name)
        for each in entering:
            bring_on(play, each, hidden=self.hidden)
        look_around(play)
        announce(play, [play.get(Someone, each.id) for each in entering])


class SetPresence(Casting):
    """Whoever is not `on_stage` leaves the lists and the turn order, and keeps their sheet."""

    action = "presence"

    character: Who
    presence: Presence

    def awaits(self, other: Action) -> bool:
        return f'"{self.character}"' in other.model_dump_json()

    def depends_on(self) -> str:
        return self.character

    def run(self, play: Play) -> None:
        who = play.get(Someone, self.character)
        if who.presence is self.presence:
            raise BadInput("table.error.nothing_changed")
        if self.presence in IN_THE_LIBRARY and of_the_party(who):
            raise BadInput("cast.error.of_the_party", name=who.name)
        if self.presence is Presence.ON_STAGE:
            bring_on(play, who)
            look_around(play)
            announce(play, [play.get(Someone, who.id)])
            return
        # Players who see someone go learn nothing of what the GM keeps them as.
        said = Presence.OFF_STAGE if who.listed and self.presence is Presence.MODEL else self.presence
        audience = GM_ONLY if self.presence in IN_THE_LIBRARY and not who.listed else who.witnesses
        tell(play, Role.TITLE, f"cast.now.{said.value}", name=who.name, to=audience)
        if who.listed:
            game_of(play).staging.leave(play, who)
            remember_meeting(play, who)
        gone = take_off(play, who, self.presence)
        if self.presence is Presence.MODEL:
            play.add(gone.edited(extra_of=""))
