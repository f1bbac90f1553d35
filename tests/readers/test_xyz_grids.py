"""We read the XYZ grids that GDAL writes, and read others as GDAL does."""

import numpy as np
import pytest

from tests.helpers.format_helpers import opened
from tests.helpers.paths import MISREAD
from tests.readers.test_surveys import translate
from tests.unit.formats.test_dem import hills
from tests.unit.formats.test_tables import text_of

HEIGHT = hills(40, 50) / 4


@pytest.mark.parametrize(
    "options",
    [
        "",
        "-co ADD_HEADER_LINE=YES -co COLUMN_SEPARATOR=,",
        "-co COLUMN_SEPARATOR=; -co DECIMAL_PRECISION=5",
    ],
)
@pytest.mark.parametrize(("x", "y", "cell"), [(410_000, 5_600_000, 2.5), (-112.3, 36.1, 1 / 1200)])
def test_gdals_xyz_gives_the_land_of_the_grid_that_it_came_from(tmp_path, options, x, y, cell):
    height = HEIGHT.copy()
    height[5:8, 9] = -9999
    header = f"ncols 50\nnrows 40\nxllcorner {x}\nyllcorner {y}\ncellsize {cell}\nNODATA_value -9999\n"
    (grid := tmp_path / "a.asc").write_bytes(header.encode() + text_of(height.tolist(), " "))
    expected, _ = opened("a.asc", grid.read_bytes())
    for name in ("a.xyz", "a.csv"):
        land, [note] = opened(name, translate(f"-of XYZ {options}", grid, tmp_path / name).read_bytes())
        assert np.array_equal(land.height, expected.height)
        assert land.cell_size == pytest.approx(expected.cell_size, rel=0.002)
        assert note.text.startswith("3 voids")


def test_gdal_finds_the_same_heights_at_the_same_places_in_the_sample(tmp_path):
    land, _ = opened("points.xyz", (MISREAD / "points.xyz").read_bytes())
    x, y, z = np.loadtxt(translate("-of XYZ", MISREAD / "points.xyz", tmp_path / "a.xyz")).T
    assert np.array_equal(
        land.height[(y.max() - y).astype(int), (x - x.min()).astype(int)], z.astype(np.float32)
    )
    assert land.height.size == len(z)
