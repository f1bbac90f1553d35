"""The 3D canvas on the stage, and what happens when WebGL is missing or goes away."""

from collections.abc import Callable

from earthworks.browser.bridge import Js, options
from earthworks.browser.dom import el, icon, rebuilt
from earthworks.browser.loop import Loop
from earthworks.browser.stage import Stage
from earthworks.core.rect import Rect
from earthworks.land.model import Land
from earthworks.land.render3d.camera import OrbitCamera
from earthworks.views.relief.ui.gl import Context
from earthworks.views.relief.ui.progressive_canvas import ProgressiveCanvas

Margins = tuple[float, float, float, float]
"""CSS pixels at the left, top, right and bottom."""
_MISSING = (
    "{} needs WebGL 2, which this browser lacks or has turned off. Dig, Battle and Tiles work without it."
)
_TOO_LARGE = "This device can show {} cells a side in 3D. Resample the map under Shape."
_LOST = "The browser has taken the graphics away for a moment. Your land is safe, and comes back with them."


class ReliefScene:
    """Shows a Land in 3D, or else says why it cannot."""

    def __init__(
        self,
        title: str,
        camera: OrbitCamera,
        panel_margins: Callable[[float, float], Margins],
        stage: Stage,
        loop: Loop,
    ) -> None:
        """`panel_margins` says how much the panels hide of a window of some size."""
        self._title, self.camera, self.panel_margins, self._stage = title, camera, panel_margins, stage
        element = self._canvas_element = el("canvas")
        gl = element.getContext("webgl2", options(antialias=False, depth=False))
        self.gl: Js = Context(gl) if gl else None
        self._largest = self.gl.getParameter(self.gl.MAX_TEXTURE_SIZE) if self.gl else 0
        self.canvas: ProgressiveCanvas | None = None
        self._restored()
        loop.on(element, "webglcontextlost", self._lost)
        loop.on(element, "webglcontextrestored", self._restored)
        self.element = el(
            "div",
            "scene relief-scene",
            element,
            rebuilt(el("div"), lambda: self.problem, self._problem_panel),
        )
        self.measure()

    @property
    def problem(self) -> str:
        """The message that says why there is no picture, or "" if there is one."""
        if not self.canvas:
            return _LOST if self.gl else _MISSING.format(self._title)
        return _TOO_LARGE.format(self._largest) if max(self.camera.land.size) > self._largest else ""

    @property
    def drawn(self) -> bool:
        return bool(self.problem or (self.canvas and self.canvas.drawn))

    def show(self, land: Land) -> None:
        self.camera.show(land)
        if self.canvas:
            self.canvas.show(land)

    def changed(self, rect: Rect) -> None:
        self.camera.height_bounds.invalidate(rect)
        if self.canvas:
            self.canvas.changed(rect)

    def frame(self, seconds: float, *, stroking: bool) -> bool:
        if (self.camera.width, self.camera.height) != self._stage.size:
            self.measure()
        if self.problem or not self.canvas:
            return False
        return self.canvas.frame(seconds, self._stage.pixel_ratio, stroking=stroking)

    def measure(self) -> None:
        """Give the camera the stage's size, and the margins that the panels hide."""
        width, height = self._stage.size
        left, top, right, bottom = self.panel_margins(width, height)
        self.camera.margins = left / width, top / height, right / width, bottom / height
        self.camera.resize(width, height)

    def _lost(self, event: Js) -> None:
        event.preventDefault()  # or it would never come back
        self.canvas = None

    def _restored(self, _: Js = None) -> None:
        if self.gl:
            self.canvas = ProgressiveCanvas(self._canvas_element, self.gl, self.camera)

    def _problem_panel(self) -> Js:
        self._canvas_element.hidden = bool(self.problem)
        return self.problem and el(
            "div", "panel graphics-problem", icon("mountain"), el("p", "", self.problem), role="alert"
        )
