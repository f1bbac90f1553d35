"""Other people's sheets, which are not ours to copy. These tests skip without the shared data."""

import pytest

from earthworks.core.work import finish
from earthworks.formats.images.png_reader import read_png
from earthworks.land.sheets.recognition import recognise
from tests.helpers.format_helpers import REAL_FILES
from tests.helpers.sheets import padded, pasted, props, spaced

# The tile size, the first tile of each block, and how many patterns each has.
SHEETS = {
    "buch-outdoor": (16, [(0, 0), (7, 0), (13, 0), (0, 6), (7, 6)], 15),
    "buch_floating_islands_corners": (16, [(1, 0), (1, 3)], 15),
    "buch_floating_islands_corners_and_sides": (16, [(0, 0), (0, 4)], 47),
    "buch_floating_islands_sides": (16, [(1, 0), (1, 4)], 16),
    "jess_DemoGrassTiles": (16, [(0, 0)], 15),
    "kenney_pixel_platformer": (18, [(0, 0)], 15),
    "kenney_tiny_town": (16, [(2, 0)], 15),
    "phaser3autotile_blob": (16, [(0, 0)], 5),
    "wangblob": (32, [(0, 0)], 47),
    "webtyler_minitiles_grass": (16, [(0, 0)], 5),
}
# Each gives the changed sheet, its scale, where its first tile is, and its spacing.
CHANGES = {
    "as it is": lambda sheet, size: (sheet, 1, 0, 0, 0),
    "padded": lambda sheet, size: (padded(sheet, 5, 11, 9, 3), 1, 5, 11, 0),
    "spaced": lambda sheet, size: (spaced(sheet, size, 3, 2), 1, 3, 3, 2),
    "enlarged": lambda sheet, size: (sheet.repeat(2, axis=0).repeat(2, axis=1), 2, 0, 0, 0),
    "recoloured": lambda sheet, size: (sheet ^ 0x00FF00FF, 1, 0, 0, 0),
    "among props": lambda sheet, size: (
        pasted(props(32, 18, size, 1), sheet, 4 * size, 3 * size),
        *(1, 4 * size, 3 * size, 0),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("name", SHEETS)
def test_its_blocks_are_found(name, change):
    path = REAL_FILES / "tilesets" / f"{name}.png"
    if not path.is_file():
        pytest.skip("The shared data is not beside the checkout.")
    size, places, patterns = SHEETS[name]
    original = finish(finish(read_png(path.read_bytes())).pixels())
    sheet, scale, left, top, spacing = CHANGES[change](original, size)
    reading, pitch = finish(recognise(sheet)), size * scale + spacing
    assert reading.grid.width == size * scale
    found = [reading.grid.pixels_under(block.rect)[:2] for block in reading.blocks]
    assert found == [(left + x * pitch, top + y * pitch) for x, y in places]
    assert {len(set(block.patterns.values())) for block in reading.blocks} == {patterns}
    assert reading.is_clear or change == "among props"
