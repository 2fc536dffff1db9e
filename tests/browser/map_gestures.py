"""A map on someone's screen, used with a mouse or with fingers. Places are in squares, and may have fractions."""

from playwright.sync_api import expect

_TO_WINDOW = """(svg, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return {x: point.x, y: point.y};
}"""


def middle(x, y):
    return x + 0.5, y + 0.5


def new_map(screen):
    """Open the library's dialog for one."""
    if not screen.page.locator("#library").is_visible():
        screen.tap("Bibliothèque")
    screen.tap("Nouveau", screen.page.locator("#library"))
    screen.tap("Carte", screen.dialog)
    expect(screen.dialog.locator(".map-file[data-ready]")).to_be_attached()
    return screen.dialog


def bring_file(screen, name, data, kind="application/octet-stream"):
    screen.dialog.get_by_label("Déposez ou choisissez").set_input_files(
        {"name": name, "mimeType": kind, "buffer": data}
    )


class MapScreen:
    """With a mouse."""

    def __init__(self, screen):
        self.screen = screen
        self.page = screen.page
        self.board = self.page.locator(".map-board")
        self.view = self.page.locator(".map-view")
        self.panel = self.page.locator(".map-panel")
        self.measure = self.page.locator(".map-sketch .map-measure")

    def ready(self):
        """On a phone, it first goes to the map's tab."""
        expect(self.board).to_be_attached()
        if not self.board.is_visible():
            self.page.locator('.tabs [data-show="map"]').click()
        expect(self.page.locator(".map-sketch[data-ready]")).to_be_attached()
        return self

    def token(self, name):
        return self.page.locator(f'[data-token][data-said^="{name}"]')

    def expect_at(self, name, x, y):
        expect(self.token(name)).to_have_attribute("transform", f"translate({x} {y})")

    @property
    def shot(self):
        """Left, top, width and height of what is in view."""
        return [float(number) for number in self.view.get_attribute("viewBox").split()]

    def pixel(self, place):
        return self.view.evaluate(_TO_WINDOW, list(place))

    def choose(self, *tools):
        for tool in tools:
            self.board.get_by_role("radio", name=tool, exact=True).check()

    def press(self, place):
        self.page.mouse.move(**self.pixel(place))
        self.page.mouse.down()

    def slide(self, place):
        self.page.mouse.move(**self.pixel(place), steps=3)

    def release(self):
        self.page.mouse.up()

    def tap(self, place):
        self.press(place)
        self.release()

    def drag(self, start, end):
        self.press(start)
        self.slide(end)
        self.release()

    def tap_token(self, name):
        self.tap(middle(*(int(self.token(name).get_attribute(f"data-{axis}")) for axis in "xy")))
        expect(self.panel.get_by_role("heading", name=name).first).to_be_visible()

    def settled(self):
        """The table has answered what a tool sent."""
        expect(self.page.locator(".map-sketch > :not(.dot)")).to_have_count(0)


class TouchedMap(MapScreen):
    """With fingers, which the browser is sent as a phone's screen would send them."""

    def __init__(self, screen):
        super().__init__(screen)
        self._browser = self.page.context.new_cdp_session(self.page)
        self._browser.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
        self._finger = None

    def _touch(self, kind, *pixels):
        points = [{**pixel, "id": index} for index, pixel in enumerate(pixels)]
        self._browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def press(self, place):
        self._finger = self.pixel(place)
        self._touch("touchStart", self._finger)

    def slide(self, place):
        start, self._finger = self._finger, self.pixel(place)
        self._touch("touchMove", {axis: (start[axis] + self._finger[axis]) / 2 for axis in "xy"})
        self._touch("touchMove", self._finger)

    def release(self):
        self._touch("touchEnd")

    def tap(self, place):
        """In one call, since a busy machine could make a long press of two."""
        self._browser.send("Input.synthesizeTapGesture", {**self.pixel(place), "gestureSourceType": "touch"})

    def pinch(self, around, factor):
        centre = self.pixel(around)

        def fingers(apart):
            return ({"x": centre["x"] + side * apart, "y": centre["y"]} for side in (-1, 1))

        self._touch("touchStart", *fingers(60))
        self._touch("touchMove", *fingers(60 * factor))
        self._touch("touchEnd")
