"""The logo as a picture, for systems that take no SVG: a table seen from above, six seats and a die's three."""

from PIL import Image, ImageDraw

_NIGHT, _GOLD = "#2b2433", "#ffd479"
_SCALE = 16


def drawn() -> Image.Image:
    image = Image.new("RGBA", (64 * _SCALE,) * 2)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, *image.size), 16 * _SCALE, _NIGHT)
    seats = [((x, y), 4.5, "white") for x, y in ((32, 10), (51, 21), (51, 43), (32, 54), (13, 43), (13, 21))]
    pips = [((at, at), 2.25, _NIGHT) for at in (27, 32, 37)]
    for (x, y), radius, colour in (((32, 32), 13, _GOLD), *seats, *pips):
        pen.circle((x * _SCALE, y * _SCALE), radius * _SCALE, colour)
    return image.resize((256, 256), Image.Resampling.LANCZOS)
