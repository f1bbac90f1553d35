"""A Land's tile picture on the stage."""

import asyncio
import time
from collections.abc import Collection

from earthworks.browser.bridge import Js
from earthworks.browser.loop import Loop
from earthworks.browser.stage import Stage
from earthworks.browser.stretched_canvas import StretchedCanvas
from earthworks.browser.viewport import Viewport
from earthworks.core.arrays import Pixels
from earthworks.core.colour import css
from earthworks.core.document import Document
from earthworks.core.edit import TABLES
from earthworks.core.rect import Point, Rect
from earthworks.land.model import Land
from earthworks.land.render2d import NEUTRAL, Picture, surroundings
from earthworks.land.render2d.animation import animations_of
from earthworks.land.render2d.cell_size import art_size, cell_size, is_pixel_art
from earthworks.views.tiles.camera import TileCamera
from earthworks.views.tiles.detail import CLOSEST, cell_widths
from earthworks.views.tiles.first_map import opening_place
from earthworks.views.tiles.playback import TilePlayback

_BASE_PIXELS = 1_000_000  # the default map then needs no second level
_PIXELS_AT_ONCE = 50_000, 12_000  # at rest and while busy, for a map with content, which is slower to paint
_SMALLEST_ANIMATED = 8  # screen pixels to a cell
_CRISP_FROM = 0.5 / 0.9  # of the art's size, above which it is painted at that size and not averaged


class TileScene(Viewport):
    """Paints a document's Land into a tiled canvas, at whichever scale the zoom needs."""

    unit = 16
    camera: TileCamera
    _canvas: StretchedCanvas

    def __init__(self, document: Document[Land], stage: Stage, loop: Loop) -> None:
        land = document.world
        camera = TileCamera(land.bounds, *stage.size, least_height=0.48, closest=CLOSEST)
        super().__init__(stage, camera, StretchedCanvas(_BASE_PIXELS))
        self._document, self._loop = document, loop
        self._playback = TilePlayback()
        self._timer: asyncio.TimerHandle | None = None
        self._layout: object = None
        self._crisp = False
        self.begin_close_up(land)
        self.show(land)

    def begin_close_up(self, land: Land) -> None:
        """Have fitting show a new island from near enough to paint, until another map takes its place."""
        self.camera.close_up, self._close_up_of = opening_place(land), (land.origin, land.size)

    def keep_clear_of(self, panels: Js) -> None:
        """Have the camera fit the map between the panels in an element."""

        def measure() -> list[Rect]:
            stage = self._stage.element.getBoundingClientRect()
            x, y = stage.left, stage.top
            boxes = [panel.getBoundingClientRect() for panel in panels.querySelectorAll(".panel")]
            found = (Rect.covering(box.left - x, box.top - y, box.right - x, box.bottom - y) for box in boxes)
            return [rect for rect in found if rect.area > 1]

        self.camera.panels = measure

    def show(self, land: Land) -> None:
        """Show another Land.

        One of the same size is painted over the last, so that a slider's drag never looks blurred.
        """
        if (land.origin, land.size) != self._close_up_of:
            self.camera.end_close_up()
        self._follow(land)
        self._content, self._bounds = land.content, land.bounds
        self.element.style.background = css(surroundings(land)) if land.content.shows_kinds else ""
        if (layout := (land.bounds, land.content.tile_size)) == self._layout:
            self.changed(land.bounds)
            return
        self._layout, unit = layout, self.unit
        densities: dict[float, Point] = {}
        for width in cell_widths(land.content):
            height = width if width <= 1 else cell_size(land.content, round(width))[1]
            densities[width / unit] = width / unit, height / unit
        self._canvas.show_levels(land.bounds.scaled(unit), densities, self._paint)

    def changed(self, cells: Rect) -> None:
        """Repaint exactly these cells."""
        self._canvas.invalidate(0, cells.scaled(self.unit))

    def follow_edit(self, cells: Rect, layers: Collection[str]) -> Rect:
        """Take up a change to some layers in some cells, and return the cells that look different."""
        land, before = self._document.world, self._content if TABLES in layers else None
        if before is not None and before.tile_size != land.content.tile_size:
            self.show(land)
            return land.bounds
        self._playback.forget()
        if land is not self._land:
            self._follow(land)
        self._content = self._content if before is None else land.content
        return self._picture.affected(cells, before) & land.bounds

    def on_drawn(self) -> None:
        """Give the camera the shape of a picture that has just appeared."""
        camera, (width, height) = self.camera, art_size(self._land.content)
        reshaped = (camera.world, camera.stretch) != (self._bounds, height / width)
        camera.stretch = height / width
        self._canvas.element.style.transformOrigin = "0 0"
        self._canvas.element.style.transform = f"scaleY({camera.stretch})" * (width != height)
        self._note_pixel_size()
        if reshaped or camera.fitted:
            camera.frame(self._bounds)

    def update(self, *, busy: bool, animated: bool) -> bool:
        """Run a frame, and return whether another is wanted at once."""
        self._note_pixel_size()
        self._canvas.pixels_at_once = _PIXELS_AT_ONCE[busy] if self._land.content else None
        unfinished = self.frame(busy=busy)
        if (crisp := 0 < self.camera.even_zoom * _CRISP_FROM < self.camera.zoom) != self._crisp:
            self._crisp = self.element.classList.toggle("pixel-art", crisp)
        # A frame of the animation waits for the last one, so that a slow machine drops frames.
        if animated and not (busy or unfinished) and self.camera.zoom >= _SMALLEST_ANIMATED:
            return self._animate()
        return unfinished

    def _note_pixel_size(self) -> None:
        content = self._land.content
        self.camera.even_zoom = is_pixel_art(content) * art_size(content)[0] / self._stage.pixel_ratio

    def _follow(self, land: Land) -> None:
        self._playback.forget()
        self._land = land
        self._picture = Picture(land, backdrop=NEUTRAL, milliseconds=self._playback.milliseconds)

    def _animate(self) -> bool:
        """Start on the tiles whose next frame is due, or else ask to be woken for it."""
        land, playback, now = self._land, self._playback, int(time.perf_counter() * 1000)
        if not animations_of(land.content.tilesets):
            return False
        changed = playback.advance(land, self.camera.visible & land.bounds, now)
        self._picture = Picture(land, backdrop=NEUTRAL, milliseconds=playback.milliseconds)
        for cells in changed:
            self._canvas.invalidate_detail(cells.scaled(self.unit))
        if self._timer:
            self._timer.cancel()
        if playback.due is not None and not changed:
            wait = max(playback.due - now, 0) / 1000
            self._timer = asyncio.get_running_loop().call_later(wait, lambda: self._loop.wake(panels=False))
        return bool(changed)

    def _paint(self, rect: Rect, scale: float) -> Pixels:
        width = scale * self.unit
        if width <= 1:
            return self._picture.paint_far(rect, round(1 / width))
        return self._picture.paint(rect, cell_size(self._land.content, round(width)))
