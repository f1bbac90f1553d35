"""Builds the meshes of a Land: its terrain, the water on it, and the earth under it."""

import numpy as np

from earthworks.core.arrays import Floats, indices
from earthworks.core.colour import mix, rgb
from earthworks.core.work import Work
from earthworks.formats.meshes.gltf import Material, Mesh
from earthworks.formats.meshes.vertex_grid import VertexGrid, normals
from earthworks.land.grids.filters import dilate
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import Land

SOIL, ROCK = Material("Soil", rgb("#b98552")), Material("Rock", rgb("#7a5140"))
SOIL_SHARE = 0.35
"""The soil's share of the thinnest part of the sides."""
_THICKNESS = 0.035
"""The height of the sides under the lowest point, as a share of the model's length."""
_POINTS_AT_ONCE = 1 << 15
_UP, _DOWN, _OUTWARD = (0, 1, 0), (0, -1, 0), ((0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0))


def water_material(land: Land) -> Material:
    return Material("Water", mix(land.style.colour(WATER), rgb("#1f8fd8"), 0.3), 0.15, 0.55)


def thickness(vertices: VertexGrid) -> float:
    """Return how far the sides reach below the lowest point, in metres."""
    return max(vertices.extent) * _THICKNESS


def terrain(vertices: VertexGrid, heights: Floats, picture: bytes) -> Work[Mesh]:
    """Build the mesh of the ground, with the PNG `picture` for its texture."""
    columns, rows = vertices.grid.size
    uvs: list[Floats] = []
    mesh = Mesh(Material("Terrain", picture), [], [], [], uvs)
    for strip in vertices.bounds.strips(_POINTS_AT_ONCE):
        points = indices(strip.top * columns, strip.bottom * columns)
        mesh.positions.append(vertices.positions(points, heights[strip.slices].ravel()))
        mesh.normals.append(normals(heights, strip, vertices.grid.spacing, 1))
        mesh.triangles.append(vertices.triangles(vertices.squares(strip)).astype(np.uint32))
        row, column = np.divmod(points, columns)
        uvs.append(np.stack(((column + 0.5) / columns, (row + 0.5) / rows), axis=1, dtype=np.float32))
        yield strip.bottom / rows
    return mesh


def sides(vertices: VertexGrid, heights: Floats, floor: float) -> list[Mesh]:
    """Build the walls and the base: a layer of soil over rock that reaches down to `floor`."""
    soil, rock = Mesh(SOIL, [], [], []), Mesh(ROCK, [], [], [])
    under_soil = heights - np.float32(thickness(vertices) * SOIL_SHARE)
    _add_walls(soil, vertices, heights, under_soil)
    _add_walls(rock, vertices, under_soil, np.broadcast_to(np.float32(floor), heights.shape))
    _add_plane(rock, vertices, floor, _DOWN)
    return [soil, rock]


def water(
    vertices: VertexGrid, material: Material, bed: Floats, top: Floats, sea: float, *, walled: bool
) -> Work[Mesh]:
    """Build the mesh of the water: one plane for the sea, and the squares that lakes and rivers touch."""
    mesh, (columns, rows) = Mesh(material, [], [], []), vertices.grid.size
    if (bed < sea).any():
        _add_plane(mesh, vertices, sea, _UP)
    if walled:
        _add_walls(mesh, vertices, np.maximum(top, bed), bed)
    yield 0
    # Resampling leaves a trace of water on dry land.
    trace = 1e-4 * float(top.max() - bed.min())
    for strip in vertices.bounds.strips(_POINTS_AT_ONCE):
        first = max(strip.top - 1, 0)
        ground, level = bed[first : strip.bottom + 2], top[first : strip.bottom + 2]
        wet = level > np.maximum(ground, sea) + trace
        touched = wet[:-1, :-1] | wet[:-1, 1:] | wet[1:, :-1] | wet[1:, 1:]
        if len(squares := vertices.squares(strip)[touched[strip.top - first : strip.bottom - first]]):
            # At the shore, it goes level into a bank, and dips under ground that falls away.
            beside, depth = dilate(np.where(wet, level, -np.inf)), dilate((level - ground) * wet)
            levels = np.where(wet, level, np.where(ground >= beside, beside, ground - depth))
            points, triangles = np.unique(vertices.triangles(squares), return_inverse=True)
            _add(mesh, vertices.positions(points, levels.take(points - first * columns)), _UP, triangles)
        yield strip.bottom / rows
    return mesh


def _add(mesh: Mesh, positions: Floats, normal: tuple[int, int, int], triangles: object) -> None:
    """Append flat triangles to a mesh. Their corners are indices into `positions`."""
    mesh.triangles.append(np.array(triangles, np.uint32) + sum(piece.size // 3 for piece in mesh.positions))
    mesh.positions.append(positions)
    mesh.normals.append(np.full(positions.shape, normal, np.float32))


def _add_plane(mesh: Mesh, vertices: VertexGrid, level: float, normal: tuple[int, int, int]) -> None:
    """Append a level rectangle as large as the model, facing up or down."""
    corners = np.array([side[0] for side in vertices.rim], np.intp)[:: normal[1]]
    _add(mesh, vertices.positions(corners, level), normal, [0, 1, 2, 0, 2, 3])


def _add_walls(mesh: Mesh, vertices: VertexGrid, top: Floats, bottom: Floats) -> None:
    """Append walls round the rim, wherever `top` is higher than `bottom`."""
    for side, normal in zip(vertices.rim, _OUTWARD, strict=True):
        upper, lower, count = top.flat[side], bottom.flat[side], len(side)
        stands, left = upper > lower, indices(0, count - 1)[:, None]
        halves = (
            (left + np.array([0, count, count + 1]))[stands[:-1]],
            (left + np.array([0, count + 1, 1]))[stands[1:]],
        )
        if stands.any():
            positions = vertices.positions(np.tile(side, 2), np.concatenate((upper, lower)))
            _add(mesh, positions, normal, np.concatenate(halves))
