"""A Land's slopes as a normal map in a PNG."""

import numpy as np

from earthworks.core.arrays import Floats, Pixels
from earthworks.core.colour import pack
from earthworks.core.params import ChoiceParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.heightmaps import export_grid
from earthworks.formats.images.png_writer import write_png
from earthworks.formats.meshes.preview_grid import preview_grid, stretch_to_grid
from earthworks.formats.meshes.vertex_grid import HEIGHT_SCALE, normals
from earthworks.land.model import Land

GREEN = ChoiceParam(
    "green",
    "Green",
    "opengl",
    {"opengl": "OpenGL: Unity, Godot, Blender", "directx": "DirectX: Unreal"},
)


def _pixels(facing: Floats, settings: Settings) -> Pixels:
    """Encode normals as colours, with green pointing as the settings say."""
    south = 127.5 if settings[GREEN.name] == "directx" else -127.5
    return pack(facing[..., [0, 2, 1]] * np.array([127.5, south, 127.5], np.float32) + 128)


def summary(land: Land, settings: Settings) -> str:
    green = "south" if settings[GREEN.name] == "directx" else "north"
    about = export_grid.describe_grid(land, export_grid.grid_for(land, settings))
    return "\n".join([*about, f"Red is east, green is {green} and blue is up."])


def preview(land: Land, settings: Settings) -> Pixels:
    _, (bed, _), spacing = preview_grid(land, 400)
    facing = normals(bed, Rect(0, 0, *bed.shape[::-1]), spacing, settings[HEIGHT_SCALE.name])
    return _pixels(stretch_to_grid(facing, export_grid.grid_for(land, settings)), settings)


def write(land: Land, settings: Settings) -> Work[bytes]:
    grid = export_grid.grid_for(land, settings)
    heights = yield from export_grid.heights_on(land, grid)

    def paint(piece: Rect) -> Pixels:
        return _pixels(normals(heights, piece, grid.spacing, settings[HEIGHT_SCALE.name]), settings)

    return (yield from write_png(Rect(0, 0, *grid.size), paint))


FORMAT = export_grid.grid_format(
    "normal-map",
    "Normal map",
    "The true slopes of the land as a PNG, to light a flat or coarse mesh.",
    ".png",
    "image/png",
    write=write,
    params=(*export_grid.GRID_PARAMS, GREEN, HEIGHT_SCALE),
    preview=preview,
    summary=summary,
)
