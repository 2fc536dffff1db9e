"""A map for tests, at 1.5 m a square: a floor, and a back room behind a wall that stops short of the bottom.

   0 1 2 3 4 5 6 7 8 9   10 11 12 … 19
0  . . . . . . . . . . |  .  .  .
…                      |
5  . . . . . . . . . . |  .  .  .
6  . . . . . . . . . .    .  .  .
7  . . . . . . . . . .    .  .  .
"""

from tablee.engine.maps.documents import Map, Token, Walls, token_id, walls_id
from tests.games.scholar.kit import Scene

WALL = (10, 0, 10, 6)


def placed(*people, walls=(WALL,), scale=1.5, fighting=True, **rules):
    """Each of `people` is a sheet and its square. They act in that order, and no fog hides them."""
    tokens = [Token(id=token_id("map", sheet.id), map="map", character=sheet.id, x=x, y=y) for sheet, (x, y) in people]
    map = Map(id="map", name="Entrepôt", columns=20, rows=8, shown=1, scale=scale)
    sheets = [sheet for sheet, _ in people]
    scene = Scene(*sheets, map, Walls(id=walls_id("map"), map="map", segments=walls), *tokens, **rules)
    if fighting:
        scene.do("fight", [face for dice in ((5, 6), (4, 5), (3, 4), (1, 2))[: len(sheets)] for face in dice])
    return scene


def square(scene, id):
    return scene[token_id("map", id)].square


def set_up(table, *, shared=True, **squares):
    """At a real table, under line of sight. Ana plays Léa and Bob Milo; the other names are foes."""
    gun = {"skills": [{"skill": "armes_de_poing", "level": 2}], "weapons": [{"weapon": "moyen_calibre"}]}
    table.ana.act("character", name="Léa", **gun | {"weapons": [*gun["weapons"], {"weapon": "grenade"}]})
    table.bob.act("character", name="Milo", **gun)
    table.gm.act("blank_map", name="Entrepôt", columns=20, rows=8)
    table.gm.act("walls", map="Entrepôt", draw=[dict(zip(("x1", "y1", "x2", "y2"), WALL, strict=True))])
    table.gm.act("fog", map="Entrepôt", mode="sight", shared=shared)
    foes = [name for name in squares if name not in ("Léa", "Milo")]
    for name in foes:
        table.gm.act("foes", name=name, weapon="moyen_calibre", hidden=True)
    for name, (x, y) in squares.items():
        table.gm.act("token", character=name, x=x, y=y, map="Entrepôt")
    table.gm.act("show_map", map="Entrepôt")
    for name in foes:
        table.gm.act("edit", document=name, values={"hidden": False})
    return table
