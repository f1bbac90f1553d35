"""A picture and a line of text by which the user judges how a file was read."""

import numpy as np

from earthworks.core.arrays import Pixels, nearest_indices
from earthworks.core.colour import channels
from earthworks.core.world import World
from earthworks.formats.registry import named
from earthworks.land.model import Land

_WATER = np.array([0.3, 0.62, 1], np.float32)


def preview_of(world: World, view: str) -> Pixels | str:
    """Draw a world small. Heights are judged by their shape, which the tiles would hide."""
    format = named("png16" if view == "relief" else "png", world.kind)
    if not format.preview or world.kind not in format.kinds:
        return ""
    picture = format.preview(world, format.settings(world))
    if view == "relief" and isinstance(world, Land) and not isinstance(picture, str):
        picture = np.ascontiguousarray(picture)
        rows, columns = map(nearest_indices, world.height.shape, picture.shape)
        colours, sea = channels(picture)[..., :3], world.height[rows][:, columns] < world.climate.sea_level
        colours[sea] = (colours[sea] // 3 + 150) * _WATER
    return picture


def caption_of(world: World, view: str) -> str:
    """Describe a world's size in one line. For Relief, add its cell size and its range of heights."""
    size = f"{world.bounds.width} × {world.bounds.height}"
    if view != "relief" or not isinstance(world, Land):
        return size
    cell = " × ".join(dict.fromkeys(f"{float(f'{side:.3g}'):,g}" for side in world.cell_size))
    low, high = float(world.height.min()), float(world.height.max())
    digits = 0 if high - low >= 50 else 2
    return f"{size} cells of {cell} m, from {low:z,.{digits}f} to {high:z,.{digits}f} m high".replace(
        "-", "−"
    )
