"""Real places, from the elevation arrays in matplotlib's sample data."""

import io
import zipfile
import zlib
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Mask
from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.land.climate import Climate
from earthworks.land.grids.filters import dilate
from earthworks.land.importing.from_heights import cell_in_metres, infer_moisture
from earthworks.land.model import Land

_RESERVOIR_LEVEL, _LAKE_DEPTH = 305, 100  # metres; centimetres
_LONGEST_CREEK = 60  # cells


class ElevationData(NamedTuple):
    """The heights, cell size and lakes that one sample file holds."""

    height: Floats
    """Heights in metres, with the north row first."""
    cell_size: tuple[float, float]
    lakes: Mask


class Place(NamedTuple):
    """A real place that can be opened as a Land."""

    name: str
    label: str
    about: str
    credit: str
    sample: str
    """The name of its file among matplotlib's sample data."""
    read: Callable[[Mapping[str, Array]], ElevationData]
    climate: Climate
    driest: int = 0
    """The moisture of its driest land. Wet land has narrow beaches."""

    def land(self, data: bytes) -> Land:
        """Build the Land from the bytes of the `sample` file."""
        try:
            with np.load(io.BytesIO(data)) as arrays:
                height, cell_size, lakes = self.read(arrays)
        except (EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise UserError(
                f"{self.label} did not load. Check the connection, or reload the page."
            ) from error
        moisture = finish(infer_moisture(height, self.climate, self.driest))
        water, paint = lakes * np.uint16(_LAKE_DEPTH), np.zeros(height.shape, np.uint8)
        return Land(self.label, height, moisture, water, paint, self.climate, cell_size)


def _read_jacksboro(arrays: Mapping[str, Array]) -> ElevationData:
    # Its `ymin` is the first row's latitude, which is the northern edge.
    latitude = (float(arrays["ymin"]) + float(arrays["ymax"])) / 2
    cell_size = cell_in_metres(float(arrays["dx"]), float(arrays["dy"]), latitude)
    height = arrays["elevation"].astype(np.float32, order="C")
    # The radar saw the reservoir's surface, which is the only dead level ground at this height.
    level = height == _RESERVOIR_LEVEL
    reservoir = ~dilate(~level)
    for _ in range(_LONGEST_CREEK):
        reservoir = dilate(reservoir) & level
    return ElevationData(height, cell_size, reservoir)


def _read_topobathy(arrays: Mapping[str, Array]) -> ElevationData:
    # Its first row is the southern edge.
    east, north = arrays["longitude"].tolist(), arrays["latitude"].tolist()
    across, down = ((degrees[-1] - degrees[0]) / (len(degrees) - 1) for degrees in (east, north))
    cell_size = cell_in_metres(across, down, (north[0] + north[-1]) / 2)
    height = arrays["topo"][::-1].astype(np.float32, order="C")
    return ElevationData(height, cell_size, np.zeros(height.shape, np.bool_))


PLACES = {
    place.name: place
    for place in (
        Place(
            "jacksboro",
            "Jacksboro fault",
            "Wooded ridges and valleys in Tennessee, 30 km across.",
            "SRTM elevation data (public domain), from Matplotlib's sample data.",
            "jacksboro_fault_dem.npz",
            _read_jacksboro,
            Climate(lowest=0, highest=1200, sea_level=0, snow_line=1200, forest=76),
        ),
        Place(
            "pacific-north-west",
            "Pacific north-west coast",
            "Vancouver Island, its straits and the Coast Mountains, 290 km across.",
            "Heights and depths from Matplotlib's sample data.",
            "topobathy.npz",
            _read_topobathy,
            Climate(lowest=-400, highest=2100, sea_level=0, snow_line=1200, forest=17),
            driest=204,
        ),
    )
}
