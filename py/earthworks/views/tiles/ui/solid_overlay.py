"""The tint over whatever blocks the way."""

from collections.abc import Collection

from js import Path2D

from earthworks.browser.bridge import put_pixels
from earthworks.browser.preferences import recall, remember
from earthworks.core.colour import css
from earthworks.core.document import Document
from earthworks.core.rect import NOWHERE, Rect
from earthworks.land.model import Land
from earthworks.views.tiles.objects.changes import objects_key
from earthworks.views.tiles.objects.marks import SOLID_COLOUR, open_corners_path, solid_path, solid_picture
from earthworks.views.tiles.ui.map_canvas import Bitmap, MapCanvas

_MOST_SAMPLES = 512 * 512
_DETAILED = 200 * 200  # cells, beyond which a corner is too small to see


class SolidOverlay:
    """Keeps a picture of the solid cells round the view, and redraws the parts of it that change."""

    def __init__(self, document: Document[Land]) -> None:
        self._document, self._bitmap = document, Bitmap()
        self.shown = bool(recall("solid"))
        self._cells = self._stale = NOWHERE
        self._stride, self._corners = 1, ""
        self._objects: tuple[object, str] = None, ""
        document.watchers.append(self._changed)

    def show(self, shown: bool) -> None:
        self.shown = shown
        remember("solid", shown)

    def draw(self, canvas: MapCanvas, cells: Rect) -> None:
        """Draw the tint in some cells of the map, on a canvas that is still clear."""
        land, context, colour = self._document.world, canvas.context, css(SOLID_COLOUR)
        self._update(land, cells)
        area = cells.divided(self._stride).scaled(self._stride)
        context.globalAlpha = 0.5
        canvas.picture(self._bitmap.element, area.left, area.top, area.width, area.height, smooth=False)
        context.globalAlpha = 1
        if self._corners:
            context.globalCompositeOperation = "destination-out"
            context.fill(Path2D.new(self._corners))
            context.globalCompositeOperation = "source-over"
        if (key := (objects_key(land.content), cells)) != self._objects[0]:
            self._objects = key, solid_path(land, cells)
        canvas.path(self._objects[1], colour, fill=colour + "80", halo=False)

    def _update(self, land: Land, cells: Rect) -> None:
        if cells != self._cells:
            self._cells, self._stride = cells, 1
            while cells.divided(self._stride).area > _MOST_SAMPLES:
                self._stride *= 2
            self._bitmap.show(solid_picture(land, cells.divided(self._stride), self._stride))
        elif stale := (self._stale & cells):
            part, whole = stale.divided(self._stride), cells.divided(self._stride)
            pixels = solid_picture(land, part, self._stride)
            put_pixels(self._bitmap.context, pixels, part.left - whole.left, part.top - whole.top)
        else:
            return
        self._stale = NOWHERE
        self._corners = open_corners_path(land, cells) if cells.area <= _DETAILED else ""

    def _changed(self, rect: Rect | None, _layers: Collection[str]) -> None:
        if rect is None:
            self._cells = NOWHERE
        else:
            self._stale |= rect
