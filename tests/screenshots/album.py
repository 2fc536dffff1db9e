"""Pictures of a screen at both widths, in light and dark, and contact sheets to look them over."""

from collections import defaultdict
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "build" / "screenshots"
SIZES = {"phone": (360, 740), "laptop": (1440, 900)}
VIEWS = tuple(f"{size}-{scheme}" for size in SIZES for scheme in ("light", "dark"))
ON_A_SHEET = {"phone": (5, 1), "laptop": (1, 2)}
"""Columns and rows."""
GAP = 16

_SETTLED = """async () => {
    await document.fonts.ready;
    const shown = [...document.images].filter((image) => image.checkVisibility() && image.loading !== "lazy");
    await Promise.allSettled(shown.map((image) => image.decode()));
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""


class Album:
    def __init__(self, title, views):
        self._title = title
        self._views = views
        self._taken = defaultdict(list)

    def take(self, screen, name):
        """`name` is a path such as `ttgc/sheet`. The screen is left at its own size."""
        page, own_size = screen.page, screen.page.viewport_size
        for view in self._views:
            size, scheme = view.split("-")
            page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
            page.emulate_media(color_scheme=scheme)
            self._taken[view].append(self.snap(screen, FOLDER / f"{name}.{view}.png"))
            assert screen.too_wide() == [], f"{name} scrolls sideways at {size} width"
        page.set_viewport_size(own_size)
        page.emulate_media(color_scheme="light")

    def snap(self, screen, path):
        """One picture, of the screen as it is."""
        screen.page.evaluate(_SETTLED)
        screen.page.screenshot(path=path)
        return path

    def write_contact_sheets(self):
        for view, files in self._taken.items():
            size = view.partition("-")[0]
            columns, rows = ON_A_SHEET[size]
            for number, start in enumerate(range(0, len(files), columns * rows), 1):
                sheet = _side_by_side(files[start : start + columns * rows], columns, SIZES[size])
                sheet.save(FOLDER / f"{self._title}.{view}.{number}.png", compress_level=1)


def _side_by_side(files, columns, size):
    width, height = (side + GAP for side in size)
    sheet = Image.new("RGB", (width * min(columns, len(files)), height * -(-len(files) // columns)), "grey")
    for index, file in enumerate(files):
        left, top = width * (index % columns) + GAP // 2, height * (index // columns)
        ImageDraw.Draw(sheet).text((left, top + 2), file.name.partition(".")[0], "white")
        with Image.open(file) as picture:
            sheet.paste(picture, (left, top + GAP))
    return sheet
