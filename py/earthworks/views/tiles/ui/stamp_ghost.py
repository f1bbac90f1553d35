"""The translucent picture of the tiles that a press would lay."""

from earthworks.browser.bridge import Js, put_pixels
from earthworks.browser.dom import Watch, el
from earthworks.core.arrays import Array
from earthworks.core.camera import Camera
from earthworks.core.rect import Point
from earthworks.land.edit.painting.patches import NOTHING
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.tile_pictures import block_picture


class StampGhost:
    """A canvas over the map, which is drawn again only when its tiles change."""

    def __init__(self, editor: TileEditor, camera: Camera, scene: Js) -> None:
        self._editor, self._camera = editor, camera
        self._canvas = el("canvas", "stamp-ghost", hidden=True, aria_hidden=True)
        self._patch = NOTHING
        self._gids: Array | None = None
        self._corner: Point = 0, 0
        self._size: Point = 0, 0
        scene.append(self._canvas)
        self._watches = [
            Watch(lambda: editor.mode, lambda mode: scene.setAttribute("data-mode", mode)),
            Watch(self._tiles, lambda _: self._draw()),
            Watch(self._place, lambda css: setattr(self._canvas.style, "cssText", css)),
        ]

    def update(self) -> None:
        editor = self._editor
        shown = editor.mode == "tiles" and not editor.stroking
        self._patch = editor.preview(self._camera.visible) if shown else NOTHING
        self._gids = editor.ghost(self._patch)
        for watch in self._watches:
            watch.update()

    def _tiles(self) -> object:
        gids = self._gids
        return None if gids is None else (gids.shape, gids.tobytes(), self._editor.land.content.tilesets)

    def _draw(self) -> None:
        self._canvas.hidden = self._gids is None
        if self._gids is not None:
            pixels, self._corner, self._size = block_picture(self._editor.land.content, self._gids)
            self._canvas.height, self._canvas.width = pixels.shape
            put_pixels(self._canvas.getContext("2d"), pixels)

    def _place(self) -> str:
        if self._gids is None:
            return ""
        rect, zoom = self._patch.rect, self._camera.zoom
        x, y = self._camera.to_screen(rect.left + self._corner[0], rect.top + self._corner[1])
        width, height = self._size[0] * zoom, self._size[1] * zoom * self._camera.stretch
        return f"width:{width:.1f}px;height:{height:.1f}px;translate:{x:.1f}px {y:.1f}px"
