"""The surface's shaded colours in a texture, for moving the camera without shading each frame."""

import math
from collections.abc import Mapping

import numpy as np

from earthworks.browser.bridge import Js
from earthworks.core.rect import Rect
from earthworks.land.render3d import meshes
from earthworks.land.render3d.frame import FULL, RenderFrame
from earthworks.land.render3d.height_bounds import PATCH
from earthworks.land.render3d.uniforms import Vector, overhead
from earthworks.views.relief.ui.gl import Mesh, Programs, Texture
from earthworks.views.relief.ui.textures import Textures

_MOST_TEXELS = 3  # to a pixel of the frame; zoomed in further, most would be out of sight
_SHARPNESS, _LEAST_SHARPNESS = 1.15, 0.6  # texels to a pixel
_TOLERANCE = 1.45  # by how many times the scale may be off before it is baked again
_LARGEST_SIDE = 2048  # texels, which every WebGL 2 has


class BakedSurface:
    """The diorama's surface as drawn from straight above, kept while only the camera changes."""

    def __init__(self, gl: Js, programs: Programs, textures: Textures) -> None:
        self._gl, self._programs, self._textures = gl, programs, textures
        self._texture = Texture(gl, "baked", "RGBA8")
        self._mesh = Mesh(gl, 2, meshes.faces(PATCH)).load(np.zeros((1, 2), np.float32))
        self._contents: object = None
        self._scale = 0.0
        """Texels to a cell, or 0 if the texture is out of date."""

    def prepare(self, frame: RenderFrame, uniforms: Mapping[str, list[Vector]]) -> bool:
        """Bake the texture if that pays, and return whether the frame can use it.

        Baking replaces the shared uniforms.
        """
        land, settings = frame.model.land, frame.model.settings
        contents = self._textures.revision, overhead(uniforms, land.size, 1)
        if contents != self._contents:
            # While the land or the light changes, a texture would serve for only one frame.
            self._contents, self._scale = contents, 0
            return False
        if frame.detail is FULL or settings.style != "diorama" or settings.contours:
            return False
        scale = min(frame.zoom * _SHARPNESS, math.sqrt(frame.bounds.area * _MOST_TEXELS / land.bounds.area))
        scale = min(scale, _LARGEST_SIDE / max(land.size))
        if scale < frame.zoom * _LEAST_SHARPNESS:
            return False
        if not 1 / _TOLERANCE < self._scale / scale < _TOLERANCE:
            self._scale = scale
            self._programs.share(overhead(uniforms, land.size, scale))
            self._programs.use("surface", "DIORAMA", "PAINTED" * self._textures.has_own_colours)
            bounds = Rect(0, 0, *(max(int(side * scale), 1) for side in land.size))
            with self._texture.drawn_into(bounds):
                self._mesh.draw(self._gl.TRIANGLES)
        return True
