"""How the table's maps meet Scholar's rules: in a fight a drag is a move, and the GM can set anyone's cover."""

from tablee.engine.actions import Action, Target
from tablee.engine.maps.documents import Map, Token
from tablee.engine.maps.geometry import Square
from tablee.engine.maps.rules import MapRules
from tablee.engine.narration import tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Finder, Play
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.catalogue import Pace
from tablee.games.scholar.rules.character.conditions import Cover
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.battle_map import (
    LARGEST_SQUARE,
    Shelter,
    metres_apart,
    on_battle_map,
    shelter_id,
    shelter_of,
)
from tablee.games.scholar.rules.fights.manoeuvres import Move
from tablee.games.scholar.rules.fights.movement import at_most, field_of, ground_left
from tablee.games.scholar.rules.fights.order import fight_of
from tablee.locales import Text, msg


class ScholarOnMap(MapRules):
    def move(self, table: Finder, character: str, to: Square) -> Action | None:
        sheet = table.find(Character, character)
        fight = fight_of(table, sheet) if sheet else None
        if sheet and field_of(table, sheet, fight) and (fight or not sheet.up):
            return Move(character=character, x=to[0], y=to[1], pace=at_most(sheet, Pace.NORMAL))
        return None

    def allowance(self, table: Finder, character: str) -> float | None:
        sheet = table.find(Character, character)
        fight = fight_of(table, sheet) if sheet else None
        map = sheet and fight and field_of(table, sheet, fight)
        if not (sheet and fight and map):
            return None
        return ground_left(sheet, map) / map.scale if sheet.able and fight.current == sheet.id else 0

    def apart(self, one: Token, other: Token, map: Map) -> Text | None:
        return msg("scholar.move.metres", metres=metres_apart(one, other, map)) if map.scale <= LARGEST_SQUARE else None

    def playing(self, table: Finder) -> frozenset[str]:
        fight = fight_of(table)
        return frozenset([fight.current] if fight and fight.current else [])

    def states(self, table: Finder, character: str) -> tuple[Text, ...]:
        sheet, placed = table.find(Character, character), on_battle_map(table, character)
        cover = shelter_of(table, placed[0]) if placed else None
        effects = tuple(dict.fromkeys(effect.label for effect in sheet.active)) if sheet else ()
        return (*effects, cover.label) if cover else effects


class SetCover(Action):
    """Give someone on a map a cover, in place of what the walls make, while they stay there. Without one, undo that."""

    action = "scholar.cover"
    gm_only = True
    in_menu = False

    character: Target
    cover: Cover | None = None

    def run(self, play: Play) -> None:
        sheet, placed = play.get(Character, self.character), on_battle_map(play, self.character)
        if placed is None:
            raise Conflict("table.map.no_token")
        token = placed[0]
        if shelter_of(play, token) is self.cover:
            raise BadInput("table.error.nothing_changed")
        if self.cover is None:
            play.remove(play.get(Shelter, shelter_id(token)))
            tell_about(play, sheet, Role.TITLE, "scholar.map.cover_by_walls")
            return
        play.add(
            Shelter(id=shelter_id(token), map=token.map, character=sheet.id, square=token.square, cover=self.cover)
        )
        tell_about(play, sheet, Role.TITLE, "scholar.map.cover_set", cover=self.cover.label)
