"""The minimap of the Tiles view."""

from earthworks.browser.bridge import Js, put_pixels
from earthworks.browser.dom import Watch, el
from earthworks.browser.loop import Loop
from earthworks.core.camera import Camera
from earthworks.core.rect import NOWHERE, Rect
from earthworks.land.model import Land
from earthworks.land.render2d import NEUTRAL, Picture, overview_stride
from earthworks.land.render2d.cell_size import art_size

_WIDTH, _HEIGHT = 168, 110  # the most that it takes of the page
_PIXELS_AT_ONCE = 6000


class Minimap:
    """Shows the whole map in small, with the window's place on it. A press moves the window there."""

    def __init__(self, land: Land, camera: Camera, loop: Loop) -> None:
        self._camera, self._shape = camera, (NOWHERE, 1.0)
        self._canvas = el("canvas", on_contextrestored=lambda _: self.show(self._land))
        window = el("div", "window")
        self._context = self._canvas.getContext("2d")
        self.element = el("div", "minimap", self._canvas, window, role="img", aria_label="Minimap")
        self._window = Watch(self._inset, lambda inset: window.style.setProperty("inset", inset))
        self.show(land)
        for event in ("pointerdown", "pointermove"):
            loop.on(self.element, event, self._on_pointer)

    def show(self, land: Land) -> None:
        self._land, self._stride = land, overview_stride(land, _WIDTH)
        self._tile = 1 << min(max(_WIDTH // max(land.size), 1).bit_length() - 1, 4)
        self._stale = small = self._pixels_of(land.bounds)
        across, down = art_size(land.content)
        if (shape := (land.bounds, down / across)) != self._shape:
            self._shape, tall = shape, small.height * down / across
            scale = min(_WIDTH / small.width, _HEIGHT / tall)
            self._canvas.width, self._canvas.height = small.width, small.height
            for side, pixels in (("width", small.width), ("height", tall)):
                self.element.style.setProperty(side, f"{max(pixels * scale, 8):.0f}px")

    def changed(self, cells: Rect, land: Land) -> None:
        self._land = land
        self._stale |= self._pixels_of(cells)

    def update(self, *, busy: bool) -> bool:
        """Paint one stale strip, and return whether it did. It waits while the map itself is `busy`."""
        self._window.update()
        if self._stale and not busy:
            strip = next(self._stale.strips(_PIXELS_AT_ONCE))
            picture, tile = Picture(self._land, decorated=False, backdrop=NEUTRAL), self._tile
            pixels = picture.paint(strip, tile) if tile > 1 else picture.paint_far(strip, self._stride)
            put_pixels(self._context, pixels, strip.left, strip.top)
            self._stale = self._stale._replace(top=strip.bottom)
            return True
        return False

    def _pixels_of(self, cells: Rect) -> Rect:
        return cells.divided(self._stride).scaled(self._tile)

    def _inset(self) -> str:
        """Compute the CSS `inset` of the box that marks the window."""
        camera = self._camera
        (left, top), (right, bottom) = camera.to_world(0, 0), camera.to_world(camera.width, camera.height)
        width, height = camera.world.width, camera.world.height
        gaps = top / height, 1 - right / width, 1 - bottom / height, left / width
        return " ".join(f"{max(gap, 0):.1%}" for gap in gaps)

    def _on_pointer(self, event: Js) -> None:
        if event.type == "pointerdown":
            event.preventDefault()  # or the stage would lose the focus
            self.element.setPointerCapture(event.pointerId)
        if self.element.hasPointerCapture(event.pointerId):
            box, world = self.element.getBoundingClientRect(), self._camera.world
            across, down = (event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height
            self._camera.centre_on(min(max(across, 0), 1) * world.width, min(max(down, 0), 1) * world.height)
