"""The preview that covers the map in Tiles while another is being generated."""

from earthworks.browser.bridge import put_pixels
from earthworks.browser.dom import Watch, el
from earthworks.core.colour import css
from earthworks.land.model import Land
from earthworks.land.render2d import NEUTRAL, Picture, surroundings
from earthworks.views.land.preview import enlarged
from earthworks.views.tiles.camera import TileCamera

_ENLARGED = 3


class TilePreview:
    """Stretches the far picture of a small Land over the map. The camera and the tiles stay as they are."""

    def __init__(self, camera: TileCamera) -> None:
        self._camera = camera
        self._shown: Land | None = None
        self.element = el("canvas", "map-preview", hidden=True)
        self._context = self.element.getContext("2d")
        self._place = Watch(self._box, self._move)

    def update(self, preview: Land | None, *, painting: bool) -> None:
        """Cover the map with a preview, or uncover it once there is none and the map is done `painting`."""
        if preview is not self._shown and (preview or not painting):
            self._shown, self.element.hidden = preview, not preview
            if preview:
                self._camera.end_close_up()
                land = enlarged(preview, _ENLARGED)
                self.element.width, self.element.height = land.size
                self.element.style.background = css(surroundings(land))
                picture = Picture(land, decorated=False, backdrop=NEUTRAL)
                put_pixels(self._context, picture.paint_far(land.bounds, 1), 0, 0)
        if self._shown:
            self._place.update()

    def _box(self) -> tuple[float, ...]:
        camera = self._camera
        right, bottom = camera.to_screen(camera.world.width, camera.world.height)
        return camera.x, camera.y, right - camera.x, bottom - camera.y

    def _move(self, box: tuple[float, ...]) -> None:
        for side, pixels in zip(("left", "top", "width", "height"), box, strict=True):
            self.element.style.setProperty(side, f"{pixels:.1f}px")
