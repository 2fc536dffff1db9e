"""A library, written as the lines that the GM sees."""

from tablee.features.library import view
from tablee.web.ui.screen import Screen, Viewpoint


def add_npc(gm, name, **fields):
    game = gm.view["game"]
    if game == "sixieme":
        gm.act("foe", name=name, **fields)
    else:
        gm.act("character", name=name, npc=True, **fields)


def write(gm, *names, folder=None):
    for name in names:
        gm.act("handout", name=name, folder=folder)


def tree(gm, *, sorting="", marks=False, **search):
    """Every folder is unfolded."""
    with gm.session.look() as sight:
        picks = view.unfolding(*view.catalogue(sight).folders) | {"sorting": sorting}
        screen = Screen(sight, Viewpoint(picks=picks, forms={"library": search}))
        lines = view.listing(sight, view.wanted_by(screen)).lines
    return [
        "  " * line.depth + line.label.name + "/" * (not line.label.kind) + " (shown)" * (marks and line.label.shown)
        for line in lines
        if isinstance(line, view.Line)
    ]
