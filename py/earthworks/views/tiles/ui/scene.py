"""A Land's tile picture on the stage."""

from earthworks.browser.stage import Stage
from earthworks.browser.tiled_canvas import TiledCanvas
from earthworks.browser.viewport import Viewport
from earthworks.core.arrays import Pixels
from earthworks.core.camera import Camera
from earthworks.core.rect import Rect
from earthworks.land.model import Land
from earthworks.land.render2d import Picture

_CLOSEST = 256  # screen pixels to a cell
_PHONE = 621
_SCALES = tuple(2.0**power for power in range(-7, 6))
_BASE_PIXELS = 1_000_000  # the default map then needs no second level


class TileScene(Viewport):
    """Paints a Land's tiles into a tiled canvas, at whichever scale the zoom needs."""

    unit = 16

    def __init__(self, land: Land, stage: Stage) -> None:
        footing = 0.72 if stage.size[0] < _PHONE else 0.5  # a phone has its panel along the top
        camera = Camera(land.bounds, *stage.size, anchor_y=footing, least_height=0.48, closest=_CLOSEST)
        super().__init__(stage, camera, TiledCanvas(_SCALES, _BASE_PIXELS))
        self._picture = Picture(land)
        self._canvas.show(land.bounds.scaled(self.unit), [self._paint])

    def show(self, land: Land) -> None:
        """Show another Land.

        One of the same size is painted over the last, so that a slider's drag never looks blurred.
        """
        self._picture, same_size, self._bounds = Picture(land), land.bounds == self._bounds, land.bounds
        if same_size:
            self.changed(land.bounds)
        else:
            self._canvas.show(land.bounds.scaled(self.unit), [self._paint])

    def changed(self, cells: Rect) -> None:
        self._canvas.invalidate(0, Picture.affected(cells).scaled(self.unit))

    def _paint(self, rect: Rect, scale: float) -> Pixels:
        tile = scale * self.unit
        if tile < 1:
            return self._picture.paint_far(rect.scaled(scale), round(1 / tile))
        return self._picture.paint(rect.scaled(scale), round(tile))
