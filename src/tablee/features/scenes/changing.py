"""Change scenes: put away the one on stage, and set the next as it was prepared, or as it was left."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tablee.engine.asking import clear_settled_calls
from tablee.engine.documents import Document, Presence, Someone
from tablee.engine.maps import moving
from tablee.engine.maps.documents import Fog, Map, Token, token_id
from tablee.engine.maps.tokens import of_the_party, parts_of, shown_maps
from tablee.engine.play import Finder, Play
from tablee.engine.presence import Stage, bring_on, take_off
from tablee.engine.staging import Company, PreparedScene
from tablee.features.cast.meeting import remember_meeting
from tablee.features.scenes.left import Kept, LeftScene, Standing, left_id
from tablee.table.state.documents import Scene
from tablee.table.state.games import game_of
from tablee.table.state.handouts import Handout, Illustration, illustration_id, pictures_in

SCENERY = illustration_id("scene")


@dataclass(frozen=True)
class Opened:
    """What is left for the caller to tell, and to hand out."""

    entered: list[Someone]
    pages: list[Handout]


def edition_of(table: Finder, scene: PreparedScene) -> int:
    picture = table.find(Illustration, illustration_id(scene.id))
    return zlib.crc32(f"{scene.name}\n{picture.picture if picture else ''}\n{scene.description}".encode())


def to_call(scene: PreparedScene) -> tuple[str, ...]:
    return (*scene.cast, *scene.handouts, *filter(None, [scene.map]))


def is_current(table: Finder, scene: PreparedScene) -> bool:
    """Whether it is on stage, with all that has been prepared for it."""
    stage = table.find(Stage, "stage") or Stage()
    return (stage.scene, stage.edition, set(stage.called)) == (scene.id, edition_of(table, scene), set(to_call(scene)))


def _with_pictures(play: Play, documents: Sequence[Document]) -> list[Document]:
    pictures = (play.find(Illustration, illustration_id(each.id)) for each in documents)
    return [*documents, *filter(None, pictures)]


def _send_off(play: Play, who: Someone) -> None:
    remember_meeting(play, who)
    take_off(play, who)


def _leave(play: Play, stage: Stage) -> None:
    cast = Company.on_stage(play, stage.scene).cast
    kept = _with_pictures(play, [play.get(Scene, "scene"), *game_of(play).staging.put_aside(play)])
    left = LeftScene(
        id=left_id(stage.scene),
        called=stage.called,
        edition=stage.edition,
        cast=tuple(Standing(character=who.id, hidden=who.hidden, in_sight_of=who.in_sight_of) for who in cast),
        maps=tuple(map.id for map in reversed(shown_maps(play))),
        kept=tuple(map(Kept.of, kept)),
        kept_pictures=tuple(sorted(pictures_in(kept))),
    )
    play.add(left)
    for document in kept:
        play.remove(document)
    play.add(Scene())
    clear_settled_calls(play)
    for who in cast:
        _send_off(play, who)


def _off_stage(table: Finder, id: str) -> Someone | None:
    """Not the dead, nor those who are absent, retired or in the bin."""
    who = table.find(Someone, id)
    return who if who and who.presence is Presence.OFF_STAGE else None


def _find_again(play: Play, left: LeftScene) -> list[str]:
    game, back = game_of(play), []
    play.remove(left)
    for kept in left.kept:
        play.add(kept.document(game))
    for standing in left.cast:
        if who := _off_stage(play, standing.character):
            play.add(bring_on(play, who, hidden=standing.hidden).edited(in_sight_of=standing.in_sight_of))
            back.append(who.id)
    return back


def _publish(play: Play, scene: PreparedScene) -> None:
    play.add(Scene(heading=scene.name, description=scene.description))
    if picture := play.find(Illustration, illustration_id(scene.id)):
        play.add(picture.edited(id=SCENERY, of="scene"))
    elif earlier := play.find(Illustration, SCENERY):
        play.remove(earlier)


def _placed_in_advance(play: Play, scene: PreparedScene) -> list[str]:
    """Those with a token on its map. Where scenes share a map, each keeps its own cast."""
    spoken_for = {id for other in play.all(PreparedScene) if other.map == scene.map for id in other.cast}
    return [token.character for token in parts_of(play, Token, scene.map) if token.character not in spoken_for]


def is_lost_in_the_fog(table: Finder, scene: PreparedScene, who: str) -> bool:
    """With no token on a map under fog, nobody can be said to see them."""
    map = table.find(Map, scene.map)
    return bool(map and map.fog is not Fog.OFF and not table.find(Token, token_id(map.id, who)))


def _call_cast(play: Play, scene: PreparedScene, called: Sequence[str]) -> list[str]:
    for id in called:
        who = play.find(Someone, id)
        if who and who.listed and id not in scene.cast and not of_the_party(who):
            game_of(play).staging.leave(play, who)
            _send_off(play, who)
    wanted = [id for id in scene.cast if id not in called]
    if scene.map and scene.map not in called:
        wanted += _placed_in_advance(play, scene)
    entering = (who for id in wanted if (who := play.find(Someone, id)))
    return [
        bring_on(play, who, hidden=who.id in scene.waiting or is_lost_in_the_fog(play, scene, who.id)).id
        for who in entering
        if who.presence is Presence.OFF_STAGE or (who.listed and who.hidden and who.id in scene.cast)
    ]


def _lead_in(play: Play, scene: PreparedScene, map: Map, elsewhere: Iterable[str]) -> None:
    """Those of the party who have no place yet take one near the entry."""
    entry = min(scene.x, map.columns - 1), min(scene.y, map.rows - 1)
    party = Company.on_stage(play, scene.id).party
    placed = [token for who in party if (token := play.find(Token, token_id(map.id, who.id)))]
    if placed and entry == (0, 0):
        entry = placed[0].square
    elif entry == (0, 0) and map.fog is Fog.SIGHT:
        # From the corner they would see, and remember, a place that the GM never chose.
        return
    for who in party:
        if not any(play.find(Token, token_id(each, who.id)) for each in (map.id, *elsewhere)):
            moving.put(play, who.id, map, moving.free_square_near(play, map, entry))


def _show_only(play: Play, maps: Sequence[Map]) -> None:
    """Showing a map looks through its fog, which must come after the cast is on and before anyone is named."""
    for rank, map in enumerate(maps):
        moving.show(play, map, also=rank > 0)
    for map in () if maps else shown_maps(play):
        moving.put_away(play, map)


def _set_maps(play: Play, scene: PreparedScene | None, called: Sequence[str], shown: Sequence[str]) -> None:
    own = play.find(Map, scene.map) if scene else None
    if own and own.id not in called:
        shown = [own.id]
    if scene and own and own.id in shown:
        _lead_in(play, scene, own, shown)
    _show_only(play, [map for id in shown if (map := play.find(Map, id))])


def change_scene(play: Play, scene: PreparedScene | None) -> Opened:
    """None is the improvised scene. On the one already on stage, it brings only what has been prepared since."""
    stage, id = play.find(Stage, "stage") or Stage(), scene.id if scene else ""
    shown = tuple(map.id for map in reversed(shown_maps(play)))
    entered, left = [], None
    if stage.scene != id:
        _leave(play, stage)
        stage, shown = Stage(scene=id, changes=stage.changes + 1), ()
        if left := play.find(LeftScene, left_id(id)):
            entered = _find_again(play, left)
            stage, shown = stage.edited(called=left.called, edition=left.edition), left.maps
    pages, called = [], stage.called
    if scene:
        if stage.edition != (edition := edition_of(play, scene)):
            _publish(play, scene)
        entered += _call_cast(play, scene, called)
        pages = [page for id in scene.handouts if id not in called and (page := play.find(Handout, id))]
        stage = stage.edited(called=to_call(scene), edition=edition)
    play.add(stage)
    _set_maps(play, scene, called, shown)
    if left:
        game_of(play).staging.found_again(play)
    return Opened([who for id in dict.fromkeys(entered) if (who := play.get(Someone, id)).listed], pages)
