"""Reading the real places, from small files of the same form. tests/install checks the real ones."""

import io

import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.world import arrays, header, same
from earthworks.land.importing.places import PLACES
from earthworks.land.serialization import restore

RISING = np.arange(12 * 16, dtype=np.int16).reshape(12, 16) * 5 - 100
SAMPLES = {
    "jacksboro": {"elevation": RISING + 500, "dx": 0.001, "dy": 0.001, "ymin": 60.5, "ymax": 59.5},
    "pacific-north-west": {
        "topo": RISING.astype(np.float32),
        "longitude": 230 + np.arange(16, dtype=np.float64) * 0.001,
        "latitude": 60 + np.arange(12, dtype=np.float64) * 0.001,
    },
}


def packed(sample):
    file = io.BytesIO()
    np.savez_compressed(file, **sample)
    return file.getvalue()


@pytest.mark.parametrize("name", PLACES)
def test_a_place_has_cells_in_metres_and_can_be_stored(name):
    land = PLACES[name].land(packed(SAMPLES[name]))
    assert land.cell_size == pytest.approx((55.6, 111.2))
    assert same(restore(header(land), arrays(land)), land)


def test_north_is_at_the_top_whichever_row_the_file_starts_with():
    hills, coast = (PLACES[name].land(packed(sample)) for name, sample in SAMPLES.items())
    assert np.array_equal(hills.height, RISING + 500)
    assert np.array_equal(coast.height, RISING[::-1])


@pytest.mark.parametrize("data", [b"", b"<h1>Not found</h1>", packed(SAMPLES["jacksboro"])[:300], packed({})])
def test_a_failed_download_gets_a_plain_message(data):
    with pytest.raises(UserError, match="Jacksboro fault did not load"):
        PLACES["jacksboro"].land(data)
