"""A Land's tile picture as a PNG."""

import io

import numpy as np
import png
import pytest

from earthworks import formats
from earthworks.core.colour import channels
from earthworks.core.errors import UserError
from earthworks.land.render2d import Picture
from tests.helpers.format_helpers import write
from tests.unit.formats.test_world_land import GRID, island, painted


@pytest.mark.parametrize(("size", "tile"), [((30, 20), 1), ((30, 20), 21), ((2, 3), 256)])
def test_an_exported_png_is_the_picture(size, tile):
    land = island(size)
    width, height, rows, _ = png.Reader(bytes=write(land, "png", tile=tile)).read()
    pixels = np.array([np.frombuffer(row, np.uint8) for row in rows]).reshape(height, width, -1)
    assert np.array_equal(pixels, channels(Picture(land).paint(land.bounds.scaled(tile), tile))[..., :3])


def test_pillow_sees_32_pixels_a_tile():
    image = pytest.importorskip("PIL.Image").open(io.BytesIO(write(painted(GRID), "png")))
    assert np.asarray(image).shape == (96, 96, 3)


def test_a_large_map_gets_the_largest_tiles_that_fit_unless_a_size_is_asked_for():
    land = painted(np.ones((2, 1000)))
    assert formats.named("png", "land").settings(land) == {"tile": 8}
    with pytest.raises(UserError, match="largest tile that fits is 8 px"):
        write(land, "png", tile=32)
