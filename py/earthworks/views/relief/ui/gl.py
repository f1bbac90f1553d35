"""Thin wrappers of WebGL 2's objects, as far as Relief needs them. All of them die with their context."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import js
import numpy as np
from pyodide.ffi import to_js

from earthworks.browser.bridge import Js
from earthworks.core.arrays import Array, Pixels
from earthworks.core.rect import Rect

SAMPLERS = (
    "heights",
    "ground",
    "slopes",
    "cover",
    "streams",
    "painted",
    "light",
    "noise",
    "gullies",
    "drape",
    "baked",
)
"""Each texture stays bound to a unit of its own."""
_SHADERS = Path(__file__).with_name("shaders")


class Context:
    """A WebGL context that caches each method and constant, so as to cross to JavaScript less often."""

    def __init__(self, gl: Js) -> None:
        self._gl = gl

    def __getattr__(self, name: str) -> Js:
        return vars(self).setdefault(name, getattr(self._gl, name))


def _typed(array: Array) -> Js:
    return to_js(np.ascontiguousarray(array).reshape(-1))


def _source(name: str) -> str:
    """Read a shader's file, with the files that it names in lines of `#include name` put in their place."""
    text = (_SHADERS / f"{name}.glsl").read_text()
    return re.sub(r"^#include (\w+)$", lambda found: _source(found[1]), text, flags=re.MULTILINE)


class Texture:
    """A 2D texture, bound for good to the unit of its sampler."""

    def __init__(self, gl: Js, name: str, layout: str, *, smooth: bool = True, repeats: bool = False) -> None:
        """`name` is one of `SAMPLERS`, and `layout` is WebGL's name of a sized format, such as RGBA8."""
        self._gl, self._unit, self._layout = gl, gl.TEXTURE0 + SAMPLERS.index(name), getattr(gl, layout)
        self._channels = getattr(gl, layout.rstrip("0123456789F"))
        self._type = gl.FLOAT if layout.endswith("F") else gl.UNSIGNED_BYTE
        self.bounds, self._texture = Rect(0, 0, 0, 0), gl.createTexture()
        self.uploads = 0
        gl.activeTexture(self._unit)
        gl.bindTexture(gl.TEXTURE_2D, self._texture)
        for name in (gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER):
            self._set(name, gl.LINEAR if smooth else gl.NEAREST)
        for name in (gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T):
            self._set(name, gl.REPEAT if repeats else gl.CLAMP_TO_EDGE)
        self.resize(Rect(0, 0, 1, 1))

    def resize(self, bounds: Rect) -> None:
        if bounds != self.bounds:
            gl, self.bounds = self._gl, bounds
            gl.activeTexture(self._unit)
            gl.texImage2D(gl.TEXTURE_2D, 0, self._layout, *bounds[2:], 0, self._channels, self._type, None)

    def put(self, rect: Rect, texels: Array) -> None:
        """Upload texels into one rectangle."""
        gl, box = self._gl, (rect.left, rect.top, rect.width, rect.height)
        gl.activeTexture(self._unit)
        gl.texSubImage2D(gl.TEXTURE_2D, 0, *box, self._channels, self._type, _typed(texels))
        self.uploads += 1

    def load(self, texels: Array) -> None:
        """Replace the whole texture, and take the size of these texels."""
        self.resize(Rect(0, 0, texels.shape[1], texels.shape[0]))
        self.put(self.bounds, texels)

    @contextmanager
    def drawn_into(self, bounds: Rect) -> Iterator[None]:
        """Resize the texture, and make it the target of all drawing inside a `with` block."""
        gl, frame = self._gl, self._gl.createFramebuffer()
        before, viewport = gl.getParameter(gl.FRAMEBUFFER_BINDING), gl.getParameter(gl.VIEWPORT)
        self.resize(bounds)
        gl.bindFramebuffer(gl.FRAMEBUFFER, frame)
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, self._texture, 0)
        gl.viewport(*bounds)
        yield
        gl.bindFramebuffer(gl.FRAMEBUFFER, before)
        gl.viewport(*(viewport or bounds))  # a lost context has none
        gl.deleteFramebuffer(frame)

    def shrink_smoothly(self, smoothly: bool) -> None:
        """Turn mipmaps on, making them afresh, or off. They are too slow to keep up with a stroke."""
        gl = self._gl
        gl.activeTexture(self._unit)
        if smoothly:
            gl.generateMipmap(gl.TEXTURE_2D)
        self._set(gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR if smoothly else gl.LINEAR)

    def _set(self, name: int, value: int) -> None:
        self._gl.texParameteri(self._gl.TEXTURE_2D, name, value)


class Mesh:
    """A vertex array with one attribute of `width` floats, for each vertex or for each instance."""

    def __init__(self, gl: Js, width: int, indices: Array | None = None) -> None:
        """Make an empty mesh. With `indices`, each loaded row draws one instance of them."""
        self._gl, self._array, self._buffer, self._rows = gl, gl.createVertexArray(), gl.createBuffer(), 0
        self._indices = 0 if indices is None else indices.size
        gl.bindVertexArray(self._array)
        gl.bindBuffer(gl.ARRAY_BUFFER, self._buffer)
        gl.enableVertexAttribArray(0)
        gl.vertexAttribPointer(0, width, gl.FLOAT, False, 0, 0)
        if indices is not None:
            gl.vertexAttribDivisor(0, 1)
            gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer())
            gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, _typed(indices.astype(np.uint16)), gl.STATIC_DRAW)

    def load(self, rows: Array) -> "Mesh":
        gl, self._rows = self._gl, len(rows)
        if self._rows:
            gl.bindBuffer(gl.ARRAY_BUFFER, self._buffer)
            gl.bufferData(gl.ARRAY_BUFFER, _typed(rows), gl.DYNAMIC_DRAW)
        return self

    def draw(self, mode: int, most: int | None = None) -> None:
        """Draw the loaded rows or, of a mesh without indices, only the first so many."""
        gl = self._gl
        gl.bindVertexArray(self._array)
        if self._rows and self._indices:
            gl.drawElementsInstanced(mode, self._indices, gl.UNSIGNED_SHORT, 0, self._rows)
        elif self._rows:
            gl.drawArrays(mode, 0, min(self._rows, most or self._rows))
        gl.bindVertexArray(None)


class Programs:
    """The shader programs, each compiled when first used.

    They share one block of uniforms, and each has its own uniform `vec4 piece`.
    """

    def __init__(self, gl: Js) -> None:
        self._gl, self._block = gl, ""
        self._compiled: dict[tuple[str, ...], tuple[Js, Js]] = {}
        gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer())

    def share(self, uniforms: Mapping[str, Sequence[Sequence[float]]]) -> None:
        """Upload the uniforms that all programs share. The first call also declares their block."""
        gl = self._gl
        self._block = self._block or "".join(
            f"vec4 {name}{f'[{len(rows)}]' * (len(rows) > 1)};" for name, rows in uniforms.items()
        )
        block = np.array([row for rows in uniforms.values() for row in rows], np.float32)
        gl.bufferData(gl.UNIFORM_BUFFER, _typed(block), gl.DYNAMIC_DRAW)

    def use(self, name: str, *flags: str, piece: Sequence[float] = (1, 1, 1, 1)) -> None:
        """Draw from now on with the shader of this name, compiled with `flags` as its defines."""
        key = name, *filter(None, flags)
        if key not in self._compiled:
            self._compiled[key] = self._compile(name, key[1:])
        program, location = self._compiled[key]
        self._gl.useProgram(program)
        self._gl.uniform4f(location, *piece)

    def _compile(self, name: str, flags: Sequence[str]) -> tuple[Js, Js]:
        gl, program = self._gl, self._gl.createProgram()
        body = _source("common") + _source(name)
        stages = {
            gl.VERTEX_SHADER: "#define VERTEX\n#define SHARED out\n",
            gl.FRAGMENT_SHADER: "#define SHARED in\nout vec4 pixel;\n",
        }
        shaders = [gl.createShader(stage) for stage in stages]
        for shader, own in zip(shaders, stages.values(), strict=True):
            head = "#version 300 es\nprecision highp float;\nprecision highp int;\n" + own
            head += "".join(f"#define {flag}\n" for flag in flags)
            gl.shaderSource(
                shader, f"{head}layout(std140) uniform Frame {{{self._block}}}; uniform vec4 piece;\n{body}"
            )
            gl.compileShader(shader)
            gl.attachShader(program, shader)
        gl.linkProgram(program)
        if not (gl.getProgramParameter(program, gl.LINK_STATUS) or gl.isContextLost()):
            raise RuntimeError(
                f"{name}: {''.join(map(gl.getShaderInfoLog, shaders))}{gl.getProgramInfoLog(program)}"
            )
        gl.useProgram(program)
        for unit, sampler in enumerate(SAMPLERS):
            gl.uniform1i(gl.getUniformLocation(program, sampler), unit)
        return program, gl.getUniformLocation(program, "piece")


class Target:
    """An off-screen framebuffer with colour and depth."""

    def __init__(self, gl: Js) -> None:
        self._gl, self._frame = gl, gl.createFramebuffer()
        self._buffers = {
            (gl.COLOR_ATTACHMENT0, gl.RGBA8): gl.createRenderbuffer(),
            (gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24): gl.createRenderbuffer(),
        }
        self._shape = 0, 0, False

    def bind(self, width: int, height: int, smooth_edges: bool = False) -> None:
        """Draw into this target from now on. It keeps its picture if it keeps its size."""
        gl = self._gl
        gl.bindFramebuffer(gl.FRAMEBUFFER, self._frame)
        gl.viewport(0, 0, width, height)
        if (width, height, smooth_edges) != self._shape:
            self._shape = width, height, smooth_edges
            for (role, layout), buffer in self._buffers.items():
                gl.bindRenderbuffer(gl.RENDERBUFFER, buffer)
                gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4 * smooth_edges, layout, width, height)
                gl.framebufferRenderbuffer(gl.FRAMEBUFFER, role, gl.RENDERBUFFER, buffer)

    def show(self) -> None:
        """Copy the picture to the canvas, which has the same size."""
        self._copy_to(None)

    def read(self, through: "Target") -> Pixels:
        """Read the pixels back, with premultiplied alpha.

        They are copied into `through` first, as a multisampled buffer cannot be read.
        """
        gl, (width, height, _) = self._gl, self._shape
        through.bind(width, height)
        self._copy_to(through._frame)
        gl.bindFramebuffer(gl.FRAMEBUFFER, through._frame)
        data = js.Uint8Array.new(width * height * 4)
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data)
        return np.frombuffer(data.to_bytes(), np.uint32).reshape(height, width)[::-1].copy()

    def _copy_to(self, frame: Js) -> None:
        gl, box = self._gl, (0, 0, *self._shape[:2])
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, self._frame)
        gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, frame)
        # Without this, WebKit clears a canvas that it has shown after the copy, not before.
        gl.clear(gl.COLOR_BUFFER_BIT)
        gl.blitFramebuffer(*box, *box, gl.COLOR_BUFFER_BIT, gl.NEAREST)
