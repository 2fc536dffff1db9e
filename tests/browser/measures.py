"""How much of a phone's screen is left for play, and what is in view on it."""

_ROOM = """() => {
    const rows = Array.from({length: innerHeight}, (_, y) => document.elementFromPoint(innerWidth / 2, y + 0.5));
    return rows.filter((element) => element?.closest(`[data-panel="${document.body.dataset.tab}"]`)).length;
}"""

_UNCOVERED = """(element) => {
    const {left, top, width, bottom} = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
}"""


def room(screen):
    """The height in pixels of the open tab, less whatever lies over it."""
    return screen.page.evaluate(_ROOM)


def in_view(element):
    """Whether it shows from top to bottom, with no scrolling and nothing over it."""
    element.wait_for()
    return element.evaluate(_UNCOVERED)
