"""Draws a Land with WebGL, into whichever target is bound."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from earthworks.browser.bridge import Js
from earthworks.core.arrays import Indices
from earthworks.core.rect import Rect
from earthworks.land.model import Land
from earthworks.land.render3d import meshes
from earthworks.land.render3d.frame import FULL, RenderFrame
from earthworks.land.render3d.trees import tree_spacing
from earthworks.land.render3d.uniforms import uniforms
from earthworks.views.relief.ui.baked_surface import BakedSurface
from earthworks.views.relief.ui.gl import Mesh, Programs
from earthworks.views.relief.ui.textures import Textures

_SQUARES_PER_TREE = 4
_LEAST_SHADED_TREE = 5  # pixels


class Renderer:
    """Issues the draw calls for the sky, the surface, the sides and the trees, in each style."""

    def __init__(self, gl: Js, land: Land) -> None:
        gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1)
        self._gl, self._programs, self.textures = gl, Programs(gl), Textures(gl, land)
        self._meshes: dict[object, Mesh] = {}
        self._view: object = None
        self._baked = BakedSurface(gl, self._programs, self.textures)

    def paint(self, frame: RenderFrame, window: Rect, area: Rect, *, backdrop: bool = True) -> None:
        """Draw `area` of a frame into the bound target, which covers `window` of that frame."""
        gl, model, settings = self._gl, frame.model, frame.model.settings
        baked = False
        # Between the frames of a stroke, the uniforms seldom change.
        view = model, model.floor, frame.zoom, frame.origin, frame.step, frame.bounds, window
        if view != self._view:
            self._view, shared = view, uniforms(frame, window)
            baked = self._baked.prepare(frame, shared)
            self._programs.share(shared)
        with self._enabled(gl.SCISSOR_TEST):
            gl.scissor(area.left - window.left, window.bottom - area.bottom, area.width, area.height)
            gl.clearColor(0, 0, 0, backdrop)
            gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
            with self._enabled(gl.DEPTH_TEST):
                if settings.style == "wireframe":
                    self._wireframe(frame, area)
                    return
                self._solid(frame, area, baked=baked)
                # After the land, the sky is shaded only where it shows.
                if backdrop:
                    self._programs.use("sky")
                    gl.drawArrays(gl.TRIANGLES, 0, 3)
                if settings.style == "diorama" and not settings.see_through:
                    self._trees(frame)

    def _wireframe(self, frame: RenderFrame, area: Rect) -> None:
        gl, settings, use = self._gl, frame.model.settings, self._programs.use
        wires = self._patches(meshes.wires, frame, area)
        if not settings.hidden_lines:
            use("surface", "MASK")
            self._patches(meshes.faces, frame, area).draw(gl.TRIANGLES)
        use("surface", "WIRE")
        wires.draw(gl.LINES)
        if settings.see_through and not settings.hidden_lines:
            with self._behind():
                use("surface", "WIRE", piece=(1, 0.45, 3, 0.7))
                wires.draw(gl.LINES)

    def _solid(self, frame: RenderFrame, area: Rect, *, baked: bool) -> None:
        gl, settings, use = self._gl, frame.model.settings, self._programs.use
        curved = "CURVED" * (frame.step < 1)
        fine, painted = "FINE" * (frame.detail is FULL), "PAINTED" * self.textures.has_own_colours
        surface = "surface", curved, *(("BAKED",) if baked else (settings.style.upper(), fine, painted))
        program = ("blocks", painted) if frame.model.block else surface
        mesh = self._patches(meshes.block_faces if frame.model.block else meshes.faces, frame, area)
        use(*program, "DIMMED" * settings.see_through)
        mesh.draw(gl.TRIANGLES)
        if settings.see_through:
            with self._behind():
                use(*program, "BEHIND")
                mesh.draw(gl.TRIANGLES)
        if not frame.model.block:
            (width, depth), (east, south) = frame.model.land.size, frame.model.projection.nearer
            for length, piece in (
                (width, (0, (depth - 1) * (south > 0), 1, 0)),
                (depth, ((width - 1) * (east > 0), 0, 0, 1)),
            ):
                use("sides", curved, piece=piece)
                gl.drawArrays(gl.TRIANGLE_STRIP, 0, 2 * math.ceil((length - 1) / frame.step) + 2)

    def _trees(self, frame: RenderFrame) -> None:
        gl, trees = self._gl, self.textures.trees
        most = frame.detail.squares // _SQUARES_PER_TREE * 6
        size = tree_spacing(frame.model.land) * frame.zoom
        if frame.model.settings.shadows and frame.detail.resolution >= 1 and size > _LEAST_SHADED_TREE:
            with self._blending():
                self._programs.use("trees", "SHADE")
                trees.draw(gl.TRIANGLES, most)
        self._programs.use("trees")
        gl.blendFuncSeparate(gl.ONE, gl.ZERO, gl.ONE, gl.ONE)
        with self._enabled(gl.BLEND), self._enabled(gl.SAMPLE_ALPHA_TO_COVERAGE):
            trees.draw(gl.TRIANGLES, most)

    def _patches(self, joined: Callable[[int], Indices], frame: RenderFrame, area: Rect) -> Mesh:
        """Load the patches that show in `area` as instances of one grid, whose indices `joined` gives."""
        key = joined, round(frame.patch_side / frame.step)
        if key not in self._meshes:
            self._meshes[key] = Mesh(self._gl, 2, joined(key[1]))
        return self._meshes[key].load(frame.patches(area))

    @contextmanager
    def _behind(self) -> Iterator[None]:
        """Draw only what is hidden, blended over what hides it."""
        gl = self._gl
        gl.depthFunc(gl.GREATER)
        with self._blending():
            yield
        gl.depthFunc(gl.LESS)

    @contextmanager
    def _blending(self) -> Iterator[None]:
        """Draw with alpha blending, and leave the depth buffer as it is."""
        gl = self._gl
        gl.depthMask(False)
        gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
        with self._enabled(gl.BLEND):
            yield
        gl.depthMask(True)

    @contextmanager
    def _enabled(self, feature: int) -> Iterator[None]:
        self._gl.enable(feature)
        try:
            yield
        finally:
            self._gl.disable(feature)
