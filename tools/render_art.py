"""`make art`: render the starter adventures' drawings, from `art/`, into their games' folders.

`art/GAME/SORT/NAME.svg` is the picture of the thing in `NAME.json`, or of all those in `NAME-1.json`, `NAME-2.json`…
The first scene's is also the game's cover on the home page.
Arguments, such as `ttgc/maps`, keep only the drawings whose path holds one of them.
"""

import re
import sys
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

import typst
from PIL import Image

from tablee.app import PROGRAM
from tablee.features.exchange.adventures.layout import MAPS, PICTURES, THINGS, picture_path
from tablee.features.exchange.adventures.starters import starter_folder
from tablee.table.files.imaging import picture_id
from tablee.table.files.map_pictures import Grid, cut_up, new_map_picture_id

ART = Path(__file__).parents[1] / "art"
WIDTHS = {"portraits": 480, "scenes": 1440}
COVER_WIDTH = 720
SQUARE = 100
"""In a map's drawing."""
PICTURE = re.compile(r'(?<="picture": ")[0-9a-f]+')
PIXELS = re.compile(r'(?<="pixels": )\d+')


def font_folders() -> list[str]:
    packages = (find_spec(game.typeface) for game in PROGRAM.games)
    return [str(Path(package.origin).parent) for package in packages if package and package.origin]


def rendered(drawing: Path, width: int) -> Image.Image:
    page = f'#set page(width: auto, height: auto, margin: 0pt)\n#image("{drawing.name}", width: {width}pt)'
    png = typst.compile(
        page.encode(), root=drawing.parent, font_paths=font_folders(), ignore_system_fonts=True, format="png", ppi=72
    )
    return Image.open(BytesIO(png)).convert("RGB")


def as_picture(drawing: Path) -> tuple[str, bytes]:
    file = BytesIO()
    rendered(drawing, WIDTHS[drawing.parent.name]).save(file, "WEBP", quality=80)
    return picture_id(file.getvalue()), file.getvalue()


def as_map(drawing: Path, thing: str, adventure: Path) -> tuple[str, bytes]:
    """It keeps its id for as long as it looks the same."""
    columns, rows = (int(side) // SQUARE for side in re.findall(r'viewBox="0 0 (\d+) (\d+)"', drawing.read_text())[0])
    pixels, id = int(PIXELS.findall(thing)[0]), PICTURE.findall(thing)[0]
    pieces = cut_up(rendered(drawing, columns * pixels), Grid(columns, rows, pixels, pixels), pixels)
    earlier = adventure / picture_path(id)
    return id if earlier.is_file() and earlier.read_bytes() == pieces else new_map_picture_id(), pieces


def render(drawing: Path, adventure: Path) -> None:
    things = adventure / THINGS
    files = [*things.glob(f"*/{drawing.stem}.json"), *things.glob(f"*/{drawing.stem}-[0-9].json")]
    if not files:
        sys.exit(f"{drawing} is the picture of nothing in {things}")
    is_map = drawing.parent.name == MAPS
    id, data = as_map(drawing, files[0].read_text("utf-8"), adventure) if is_map else as_picture(drawing)
    target = adventure / picture_path(id)
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(data)
    for file in files:
        file.write_text(PICTURE.sub(id, file.read_text("utf-8")), "utf-8")


def remove_unused(adventure: Path) -> None:
    used = {id for file in adventure.glob(f"{THINGS}/*/*.json") for id in PICTURE.findall(file.read_text("utf-8"))}
    for file in (*adventure.glob(f"{PICTURES}/*"), *adventure.glob(f"{MAPS}/*")):
        if file.stem not in used:
            file.unlink()


def main(wanted: list[str]) -> None:
    for game in PROGRAM.games:
        for drawing in sorted(ART.glob(f"{game.key}/*/*.svg")):
            if not wanted or any(words in drawing.as_posix() for words in wanted):
                render(drawing, starter_folder(game.key))
        remove_unused(starter_folder(game.key))
        first_scene = min(ART.glob(f"{game.key}/scenes/*.svg"))
        rendered(first_scene, COVER_WIDTH).save(game.folder / "screens/static/cover.webp", quality=80)


if __name__ == "__main__":
    main(sys.argv[1:])
