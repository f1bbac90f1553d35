"""What lies over the map: the grid, the tool's preview and the selection."""

from collections.abc import Callable

from earthworks.browser.bridge import Js
from earthworks.browser.dom import Watch, el
from earthworks.browser.preferences import recall, remember
from earthworks.core.camera import Camera
from earthworks.core.colour import css
from earthworks.core.rect import Point, Rect
from earthworks.editor.gestures import Gestures
from earthworks.land.edit.painting.patches import NOTHING
from earthworks.views.land.ui.line_overlay import LineOverlay
from earthworks.views.shared.ui.svg_paths import box_path
from earthworks.views.tiles import outlines
from earthworks.views.tiles.editor import TileEditor

_FINEST_GRID = 7  # screen pixels between lines


class TileOverlay:
    """The SVG layer over the tiles, each part of which is redrawn only when it changes."""

    def __init__(self, editor: TileEditor, gestures: Gestures, scene: Js, cursor: Callable[[], str]) -> None:
        """`cursor` names the mouse cursor that an object tool wants, if any."""
        self._cursor = cursor
        self._editor, self._gestures, self._camera = editor, gestures, gestures.camera
        self.grid = bool(recall("grid"))
        self._patch = NOTHING
        self._lines, self._fill_preview = el("path", "grid"), el("path", "fill-preview")
        self._area, self._borders = el("path", "area"), [el("path", "halo"), el("path", "border")]
        self._preview = el("g", "ghost", self._area, self._borders)
        self._frames = [el("path", "halo"), el("path", "ants")]
        self._element = el(
            "svg", "marks", self._lines, self._fill_preview, self._preview, self._frames, aria_hidden=True
        )
        self._line_overlay = LineOverlay()
        scene.append(self._element, self._line_overlay.element)

        def attribute(name: str, *elements: Js) -> Callable[[object], object]:
            return lambda value: [element.setAttribute(name, value) for element in elements]

        self._watches = [
            Watch(self._pointer, attribute("data-pointer", scene)),
            Watch(self._colour, lambda colour: self._element.style.setProperty("--tile", colour)),
            Watch(lambda: self.grid and _view(self._camera), lambda _: self._draw_grid()),
            Watch(lambda: self._box(editor.land.bounds), attribute("d", self._fill_preview)),
            Watch(lambda: [self._camera.to_screen(*end) for end in editor.cut or ()], self._draw_cut),
            Watch(self._selection, attribute("d", *self._frames)),
            Watch(self._preview_shape, lambda _: self._draw_preview()),
            Watch(self._preview_transform, attribute("transform", self._preview)),
            Watch(lambda: editor.paints and not editor.stroking, attribute("data-filled", self._preview)),
        ]

    def toggle_grid(self) -> None:
        self.grid = not self.grid
        remember("grid", self.grid)

    def update(self) -> None:
        editor = self._editor
        hidden = editor.stroking and not editor.tool.size
        self._patch = NOTHING if hidden else editor.preview(self._camera.visible)
        for watch in self._watches:
            watch.update()

    def _pointer(self) -> str:
        """Name the mouse cursor to show."""
        point, selection = self._editor.pointer, self._editor.tool_state.selection
        if self._gestures.grabbing:
            return "grab"
        return "move" if point and selection and selection.rect.holds(*point) else self._cursor() or "brush"

    def _colour(self) -> str:
        return css(self._editor.land.colour_of(self._editor.kind))

    def _selection(self) -> str:
        selection = self._editor.tool_state.selection
        return self._box(selection.rect) if selection else ""

    def _preview_shape(self) -> object:
        return self._patch.mask.shape, self._patch.mask.tobytes()

    def _preview_transform(self) -> str:
        if not self._patch.rect:
            return "scale(0)"
        x, y = self._camera.to_screen(*self._patch.rect[:2])
        zoom = self._camera.zoom
        return f"translate({x:.1f} {y:.1f}) scale({zoom} {zoom * self._camera.stretch})"

    def _draw_preview(self) -> None:
        self._area.setAttribute("d", outlines.area(self._patch.mask))
        border = outlines.border(self._patch.mask)
        for path in self._borders:
            path.setAttribute("d", border)

    def _draw_cut(self, ends: list[Point]) -> None:
        line = "M" * bool(ends) + " ".join(f"{x:.1f} {y:.1f}" for x, y in ends)
        self._line_overlay.draw(bold=line, pins=ends)

    def _draw_grid(self) -> None:
        """Draw the visible grid lines, on every 4th or 16th cell and so on where they would be too close."""
        camera, lines = self._camera, []
        if self.grid and (cells := camera.visible & camera.world):
            step = 1
            while step * camera.zoom < _FINEST_GRID:
                step *= 4
            (left, top), (right, bottom) = camera.to_screen(*cells[:2]), camera.to_screen(*cells[2:])
            numbers = cells.divided(step)
            for column in range(numbers.left, numbers.right):
                lines.append(f"M{round(camera.to_screen(column * step, 0)[0]) + 0.5} {top:.0f}V{bottom:.0f}")
            for row in range(numbers.top, numbers.bottom):
                lines.append(f"M{left:.0f} {round(camera.to_screen(0, row * step)[1]) + 0.5}H{right:.0f}")
        self._lines.setAttribute("d", "".join(lines))

    def _box(self, cells: Rect) -> str:
        """Return an SVG path round these cells, clipped to just outside the window."""
        camera = self._camera
        if not (shown := cells & camera.visible.grown(4)):
            return ""
        return box_path(*map(round, (*camera.to_screen(*shown[:2]), *camera.to_screen(*shown[2:]))))


def _view(camera: Camera) -> object:
    return camera.x, camera.y, camera.zoom, camera.width, camera.height, camera.world
