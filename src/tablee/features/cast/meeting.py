"""Players go on reading the description of someone whom they have met."""

from tablee.engine.asides import without_asides
from tablee.engine.documents import Audience, Someone
from tablee.engine.play import Play
from tablee.features.cast.documents import Acquaintance, Description, acquaintance_id, description_id
from tablee.table.state.handouts import Illustration, illustration_id


def _either(one: Audience, other: Audience) -> Audience:
    return None if one is None or other is None else tuple(dict.fromkeys((*one, *other)))


def remember_meeting(play: Play, who: Someone) -> None:
    """As they leave the stage."""
    described = play.find(Description, description_id(who.id))
    if described is None or described.backstage({who.id: who}):
        return
    earlier = play.find(Acquaintance, acquaintance_id(who.id))
    picture = play.find(Illustration, illustration_id(who.id))
    if text := without_asides(described.public_description):
        met = Acquaintance(
            id=acquaintance_id(who.id),
            character=who.id,
            called=who.name,
            description=text,
            portrait=picture.picture if picture else "",
            met_by=_either(earlier.met_by if earlier else (), who.witnesses),
        )
        play.add(met)
    elif earlier:
        play.remove(earlier)
