"""A Land as a closed solid for a 3D printer, in binary STL."""

import io
import struct

import numpy as np

from earthworks.core.arrays import Floats, Indices, Pixels, indices
from earthworks.core.colour import rgb
from earthworks.core.params import FloatParam, Settings
from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.formats.meshes import oblique, vertex_grid
from earthworks.formats.meshes.preview_grid import preview_grid
from earthworks.formats.meshes.vertex_grid import HEIGHT_SCALE, POINTS, WATERS, VertexGrid
from earthworks.formats.sampling import heights_at
from earthworks.land.model import Land

WIDTH = FloatParam("print-width", "Width, west to east", 150, 0.01, 10_000, " mm")
BASE = FloatParam("base", "Base", 3, 0.1, 1000, " mm")
# Some readers take a file that begins with "solid" for text.
_HEADER = b"Earthworks terrain, in millimetres with Z up".ljust(80)
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])
_POINTS_AT_ONCE = 1 << 14
_FILAMENT = np.array(rgb("#e4d9c6"), np.float32)


def defaults(land: Land) -> Settings:
    """Choose a print width that gives the longer side the usual length, so that it fits a printer."""
    points = vertex_grid.defaults(land)
    width, depth = vertex_grid.vertex_grid_for(land, points).extent
    return points | {WIDTH.name: max(round(WIDTH.default * min(width / depth, 1), 2), WIDTH.low)}


def _millimetres_a_metre(vertices: VertexGrid, settings: Settings) -> float:
    return float(settings[WIDTH.name]) / vertices.extent[0]


def _above_bed(heights: Floats, vertices: VertexGrid, settings: Settings) -> Floats:
    """Convert heights to millimetres above the printer's bed, with the lowest on top of the base."""
    scale = _millimetres_a_metre(vertices, settings) * settings[HEIGHT_SCALE.name]
    above: Floats = (heights - heights.min()) * np.float32(scale) + np.float32(settings[BASE.name])
    return above


def _preview_heights(land: Land, vertices: VertexGrid, settings: Settings, side: int) -> Floats:
    bed, top = preview_grid(land, side).shape
    return _above_bed(top if settings[WATERS.name] else bed, vertices, settings)


def _facet_count(vertices: VertexGrid) -> int:
    """Count the triangles: two for each square, and three for each edge of the rim."""
    across, down = (points - 1 for points in vertices.grid.size)
    return 2 * across * down + 6 * (across + down)


def summary(land: Land, settings: Settings) -> str:
    vertices = vertex_grid.vertex_grid_for(land, settings)
    scale, count = _millimetres_a_metre(vertices, settings), _facet_count(vertices)
    width, depth = (f"{round(side * scale, 2):g}" for side in vertices.extent)
    megabytes = max(count * _FACET.itemsize / 1e6, 0.1)
    tall = float(_preview_heights(land, vertices, settings, POINTS.high).max())
    return (
        f"{width} × {depth} mm, and about {tall:,.1f} mm tall\n"
        f"{vertex_grid.describe_vertices(land, vertices)}: {count:,} triangles, {megabytes:.1f} MB"
    )


def preview(land: Land, settings: Settings) -> Pixels:
    vertices = vertex_grid.vertex_grid_for(land, settings)
    width, depth = (side * _millimetres_a_metre(vertices, settings) for side in vertices.extent)
    heights = _preview_heights(land, vertices, settings, oblique.SIDE)
    block = oblique.Block(heights, (width, depth), 0, lambda *_: _FILAMENT, lambda *_: _FILAMENT * 0.85)
    return oblique.draw_block(block)


def write(land: Land, settings: Settings) -> Work[bytes]:
    vertices = vertex_grid.vertex_grid_for(land, settings)
    heights = yield from heights_at(land, vertices.grid.size, water=settings[WATERS.name])
    heights, scale = _above_bed(heights, vertices, settings), _millimetres_a_metre(vertices, settings)
    (columns, rows), (across, down) = vertices.grid.size, vertices.grid.spacing

    def corners(points: Indices, *, on_top: bool = True) -> Floats:
        """The south-west corner of the base is the origin."""
        row, column = np.divmod(points, columns)
        x, y = column * (across * scale), (rows - 1 - row) * (down * scale)
        return np.stack((x, y, heights.take(points) * on_top), axis=-1, dtype=np.float32)

    file = io.BytesIO()
    file.write(_HEADER + struct.pack("<I", _facet_count(vertices)))
    for strip in vertices.bounds.strips(_POINTS_AT_ONCE):
        first = strip.top * columns
        near = corners(indices(first, min(strip.bottom + 1, rows) * columns))
        file.write(_facets(near.take(vertices.triangles(vertices.squares(strip)) - first, axis=0)))
        yield strip.bottom / rows

    # The base is a fan, so that each edge of a wall meets exactly one other.
    rim = np.concatenate([side[:-1] for side in vertices.rim])
    top, foot = corners(rim), corners(rim, on_top=False)
    next_top, next_foot = np.roll(top, -1, axis=0), np.roll(foot, -1, axis=0)
    middle = np.broadcast_to(foot.max(axis=0) / 2, foot.shape)
    for triangles in ((top, foot, next_foot), (top, next_foot, next_top), (middle, next_foot, foot)):
        file.write(_facets(np.stack(triangles, axis=1)))
    return file.getvalue()


def _facets(triangles: Floats) -> bytes:
    """Encode triangles as STL's records, each with its normal."""
    first, second, third = triangles.astype(np.float64).swapaxes(0, 1)
    normals = np.cross(second - first, third - first)
    facets = np.zeros(len(triangles), _FACET)
    facets["normal"] = normals / np.sqrt(np.einsum("ij,ij->i", normals, normals))[:, None]
    facets["corners"] = triangles
    return facets.tobytes()


FORMAT = Format(
    "stl",
    "3D print (STL)",
    "A closed solid in millimetres, with walls and a flat base.",
    ".stl",
    "model/stl",
    kinds=("land",),
    write=write,
    params=(WIDTH, BASE, HEIGHT_SCALE, POINTS, WATERS),
    defaults=defaults,
    preview=preview,
    summary=summary,
)
