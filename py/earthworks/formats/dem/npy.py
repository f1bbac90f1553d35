"""Heights as one numpy array. Nothing is ever unpickled."""

import io
import math

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.params import Settings, validate
from earthworks.core.work import Work
from earthworks.formats import npy_header
from earthworks.formats.elevation import HEIGHT_PARAMS, HeightGrid, land_of
from earthworks.formats.elevation.voids import USUAL_MARKERS
from earthworks.formats.format import Format
from earthworks.formats.heightmaps import export_grid
from earthworks.formats.limits import check_cells
from earthworks.formats.sampling import heights_at
from earthworks.formats.source import Source
from earthworks.land.model import Land


def read(source: Source) -> Work[Land]:
    if not source.data.startswith(npy_header.SIGNATURE):
        raise UserError("it does not begin as numpy's .npy files do.")
    stream = io.BytesIO(source.data)
    header = npy_header.read_header(stream)
    if header.dtype.kind not in "iuf":
        what = (
            "Python objects, which are never unpickled" if header.dtype.hasobject else str(header.dtype)[:40]
        )
        raise UserError(f"it is an array of {what}. Heights must be integers or floats.")
    # Image libraries leave an axis for the one channel.
    shape = header.shape if len(header.shape) == 2 else tuple(side for side in header.shape if side != 1)
    if len(shape) != 2:
        raise UserError(f"its array has the shape {str(header.shape)[:60]}, and must be rows by columns.")
    check_cells(shape[1], shape[0])
    data = np.frombuffer(source.data, np.uint8)[stream.tell() :]
    length = math.prod(shape) * header.dtype.itemsize
    if len(data) < length:
        raise UserError(f"it is cut off, with {len(data):,} of the {length:,} bytes of its heights.")
    samples = header._replace(shape=shape).array(data[:length])
    is_picture = header.dtype.kind == "u" and header.dtype.itemsize <= 2
    return land_of(source, HeightGrid(samples, white=np.iinfo(header.dtype).max if is_picture else None))


def write(land: Land, _: Settings) -> Work[bytes]:
    height = yield from heights_at(land, land.size)
    if height.max() in USUAL_MARKERS and np.isin(height, USUAL_MARKERS).all():
        raise UserError(
            f"Every height is a number that marks a void in a .npy file, such as {height.max():g}, "
            "so the file could not be opened again. Write it as asc."
        )
    return b"".join([npy_header.header_for(height), height.data])


def preview(land: Land, _: Settings) -> Pixels:
    return export_grid.preview(land, validate(export_grid.GRID_PARAMS, export_grid.defaults(land)))


def summary(land: Land, _: Settings) -> str:
    return f"{land.bounds.height} rows of {land.bounds.width} heights in metres, as float32, north row first"


FORMAT = Format(
    "npy",
    "numpy array",
    "The heights in metres, for numpy.load.",
    ".npy",
    "application/octet-stream",
    kinds=("land",),
    write=write,
    preview=preview,
    summary=summary,
    read=read,
    read_params=HEIGHT_PARAMS,
    signatures=(npy_header.SIGNATURE,),
)
