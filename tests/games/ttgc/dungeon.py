"""A hall, and a crypt behind its east wall. A door joins them, on the third row."""

from tablee.engine.maps.documents import Door

EAST_WALL = [{"x1": 5, "y1": 0, "x2": 5, "y2": 2}, {"x1": 5, "y1": 3, "x2": 5, "y2": 6}]


def dungeon(t, *, fog="sight", shared=True):
    """Ana's Léa stands at B3 and Bob's Tom at B5. Both move 4 squares, and Léa plays first."""
    t.hero("Léa", agilite=70, force=60)
    t.hero("Tom", by=t.bob, agilite=65)
    t.gm.act("blank_map", name="Donjon", columns=12, rows=6)
    t.gm.act("walls", map="Donjon", draw=EAST_WALL)
    t.gm.act("draw_door", map="Donjon", line={"x1": 5, "y1": 2, "x2": 5, "y2": 3})
    t.gm.act("fog", map="Donjon", mode=fog, shared=shared)
    for name, y in (("Léa", 2), ("Tom", 4)):
        t.gm.act("token", map="Donjon", character=name, x=1, y=y)
    t.gm.act("show_map", map="Donjon")
    return t


def lurking(t, name, x, y, **figures):
    """A foe who comes onto the map without being announced."""
    t.gm.act("foes", name=name, hidden=True, **figures)
    t.gm.act("token", character=name, x=x, y=y)
    t.gm.act("edit", document=name, values={"hidden": False})


def open_door(t):
    with t.gm.session.look() as sight:
        (door,) = sight.all(Door)
    t.gm.act("door", door=door.id, state="open")
