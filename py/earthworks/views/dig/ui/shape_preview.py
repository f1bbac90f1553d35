"""The outline of the line or rectangle that is being dragged out."""

from earthworks.browser.bridge import Js
from earthworks.browser.dom import Watch, el
from earthworks.core.camera import Camera
from earthworks.core.colour import css
from earthworks.views.dig.drawing import ShapeStroke
from earthworks.views.dig.palette_editor import PaletteEditor
from earthworks.views.dig.ui.swatches import main_colour


class ShapePreview:
    """Marks a shape over the world as Tiles does, in the colour that it will have."""

    def __init__(self, editor: PaletteEditor, camera: Camera, scene: Js) -> None:
        self._editor, self._camera = editor, camera
        self._paths = [el("path", name, fill_rule="evenodd") for name in ("area", "halo", "border")]
        self._group = el("g", "", self._paths)
        self._element = el("svg", "marks", self._group, aria_hidden=True)
        self.update = Watch(self._read, self._show).update
        scene.append(self._element)

    def _read(self) -> tuple[str, str, str]:
        """Return the shape's path, its transform and its colour, which is empty if it removes."""
        stroke, camera = self._editor.held_stroke, self._camera
        if not isinstance(stroke, ShapeStroke):
            return "", "", ""
        entry = stroke.laid_entry
        colour = css(main_colour(entry, stroke.tool_state, stroke.ground)) if entry else ""
        return stroke.outline(), f"translate({camera.x} {camera.y}) scale({camera.zoom})", colour

    def _show(self, preview: tuple[str, str, str]) -> None:
        outline, transform, colour = preview
        self._element.style.display = "" if outline else "none"
        self._element.style.setProperty("--tile", colour)
        self._group.setAttribute("transform", transform)
        self._group.setAttribute("data-filled", "true" if colour else "false")
        for path in self._paths:
            path.setAttribute("d", outline)
