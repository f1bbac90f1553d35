"""The header of numpy's `.npy` format, which tells an array's shape and type before any of it is read."""

import io
import tokenize
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.lib import format as npy

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError

SIGNATURE = npy.MAGIC_PREFIX
_DAMAGE = ValueError, TypeError, IndexError, SyntaxError, RecursionError, OverflowError, tokenize.TokenError


class NpyHeader(NamedTuple):
    """The shape, order and type of the array in a `.npy` file."""

    shape: tuple[int, ...]
    by_columns: bool
    dtype: np.dtype[Any]

    def array(self, data: Array) -> Array:
        """View the bytes that follow the header as the array that it describes."""
        return data.view(self.dtype).reshape(self.shape, order="F" if self.by_columns else "C")


def read_header(stream: IO[bytes]) -> NpyHeader:
    """Read a header of any version, and leave the stream at the array's first byte."""
    try:
        first_version = npy.read_magic(stream) == (1, 0)
        return NpyHeader(*(npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0)(stream))
    except _DAMAGE as error:
        raise UserError("it is damaged or cut short.") from error


def header_for(array: Array) -> bytes:
    file = io.BytesIO()
    npy.write_array_header_1_0(file, npy.header_data_from_array_1_0(array))
    return file.getvalue()
