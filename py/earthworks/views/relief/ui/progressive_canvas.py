"""Keeps the canvas up to date: at once while something moves, and in full detail at rest."""

import time

from earthworks.browser.bridge import Js
from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.work import Job, Work, finish
from earthworks.land.model import Land
from earthworks.land.render3d.camera import OrbitCamera
from earthworks.land.render3d.frame import FULL, Detail, RenderFrame
from earthworks.views.relief.adaptive_detail import AdaptiveDetail
from earthworks.views.relief.ui.gl import Target
from earthworks.views.relief.ui.renderer import Renderer

_UPLOAD_SECONDS = 0.03
_REST_SECONDS = 0.12
_STRIP = 260  # pixels of the full picture that software draws at once, so that a new move need not wait long


class ProgressiveCanvas:
    """Draws a Land roughly while it moves, and refines it at rest. It lasts as long as one WebGL context."""

    def __init__(self, canvas: Js, gl: Js, camera: OrbitCamera) -> None:
        self._canvas, self._gl, self._camera = canvas, gl, camera
        self._renderer = Renderer(gl, camera.land)
        self._rough, self._fine, self._capture, self._resolved = (Target(gl) for _ in range(4))
        self._accelerated = _accelerated(gl)
        # A stroke redraws only its own part of the picture, so it can often afford more detail than a turn.
        self._turning, self._sculpting = (AdaptiveDetail(accelerated=self._accelerated) for _ in range(2))
        self._timed: AdaptiveDetail | None = None
        self._view: object = None
        self._detail: Detail | None = None
        """The detail of the picture on the canvas, which shows `_view`."""
        self._edited = NOWHERE
        self._finishing: Job | None = None
        self._size: tuple[int, ...] = ()
        self._moved_at = 0.0
        self.drawn = self.finished = False

    def show(self, land: Land) -> None:
        self._renderer.textures.show(land)
        self._view, self.drawn = None, False

    def changed(self, rect: Rect) -> None:
        self._renderer.textures.invalidate(rect)
        self._edited |= rect

    def frame(self, seconds: float, ratio: float, *, stroking: bool) -> bool:
        """Draw whatever is due, and return whether another frame is wanted.

        `seconds` is the last frame's time.
        """
        camera = self._camera
        if self._timed:
            self._timed.record_frame(seconds)
        self._timed = None
        view = camera.settings, camera.x, camera.y, camera.zoom, camera.width, camera.height, ratio
        if view != self._view or self._edited:
            self._finishing, self.finished = None, False
            uploading = Job(
                "", self._renderer.textures.upload(camera.model), lambda _: self._redraw(view, ratio)
            )
            uploading.advance(_UPLOAD_SECONDS)
        elif self.finished:
            return False
        elif not stroking and time.perf_counter() - self._moved_at > _REST_SECONDS:
            self._finishing = self._finishing or Job("", self._finish(ratio), lambda _: None)
            self._finishing.advance(0)
        return True

    def render_pixels(self, frame: RenderFrame, piece: Rect, *, backdrop: bool) -> Pixels:
        """Draw one piece of a frame off the screen, and return its pixels."""
        finish(self._renderer.textures.upload_all(frame.model))
        self._capture.bind(piece.width, piece.height, smooth_edges=True)
        self._renderer.paint(frame, piece, piece, backdrop=backdrop)
        pixels = self._capture.read(self._resolved)
        if self._gl.isContextLost():
            raise UserError("The browser took the graphics away before the picture was finished. Try again.")
        return pixels

    def _redraw(self, view: object, ratio: float) -> None:
        """Draw at the detail that there is time for, and only the edited area if nothing else changed."""
        in_part = view == self._view
        adaptive = self._timed = self._sculpting if in_part else self._turning
        frame = RenderFrame(self._camera, adaptive.detail, ratio)
        area = frame.area_of(self._edited) if in_part and frame.detail is self._detail else frame.bounds
        # A new size waits for the GPU, so it comes before the drawing that it would else wait for.
        self._resize(frame)
        self._paint(frame, area).show()
        self._view, self._detail, self._edited = view, frame.detail, NOWHERE
        self._moved_at, self.drawn = time.perf_counter(), True

    def _finish(self, ratio: float) -> Work[None]:
        """Draw in full detail, a strip at a time, yielding until the GPU has finished each."""
        gl, frame = self._gl, RenderFrame(self._camera, FULL, ratio)
        yield from self._renderer.textures.upload_all(frame.model)
        width = frame.bounds.width if self._accelerated else _STRIP
        for left in range(0, frame.bounds.width, width):
            self._paint(frame, frame.bounds & Rect(left, 0, left + width, frame.bounds.bottom))
            fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
            gl.flush()
            try:
                while gl.getSyncParameter(fence, gl.SYNC_STATUS) == gl.UNSIGNALED:
                    yield left / frame.bounds.width
            finally:
                gl.deleteSync(fence)
        self._resize(frame)
        self._fine.show()
        self._detail, self.finished = FULL, True

    def _resize(self, frame: RenderFrame) -> None:
        if (size := frame.bounds[2:]) != self._size:
            self._canvas.width, self._canvas.height = self._size = size

    def _paint(self, frame: RenderFrame, area: Rect) -> Target:
        target = self._fine if frame.detail is FULL else self._rough
        target.bind(*frame.bounds[2:], frame.detail.smooth_edges)
        if area:
            self._renderer.paint(frame, frame.bounds, area)
        return target


def _accelerated(gl: Js) -> bool:
    """Guess from the renderer's name whether there is a GPU. The frames' times correct the guess."""
    about = gl.getExtension("WEBGL_debug_renderer_info")
    name = str(gl.getParameter(about.UNMASKED_RENDERER_WEBGL if about else gl.RENDERER)).lower()
    return not any(word in name for word in ("swiftshader", "llvmpipe", "software", "basic render"))
