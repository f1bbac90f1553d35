"""The `.earthworks` file: a zip of `world.json` and one `.npy` an array, which `numpy.load` opens."""

import json
import math
import zipfile
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from earthworks import migrations
from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.json_text import parse_json_file
from earthworks.core.params import Settings
from earthworks.core.work import Work
from earthworks.core.world import World, arrays, header
from earthworks.formats import npy_header, zips
from earthworks.formats.format import Format
from earthworks.formats.source import Source
from earthworks.formats.world.kinds import KINDS, stored_form

HEADER = "world.json"
_LARGEST_HEADER = 4 << 20


def write(world: World, _: Settings) -> Work[bytes]:
    files: dict[str, list[bytes | memoryview]] = {HEADER: [json.dumps(header(world), indent=1).encode()]}
    for name, array in arrays(world).items():
        array = np.ascontiguousarray(array)
        files[f"{name}.npy"] = [npy_header.header_for(array), array.reshape(-1).view(np.uint8).data]
    return (yield from zips.pack_pieces(files))


def read(source: Source) -> Work[World]:
    if not source.data.startswith(b"PK"):
        raise UserError("it is not an Earthworks world, which is a zip.")
    with zips.open_checked(source.data) as (archive, members):
        return (yield from _read_archive(archive, members))


def kind_in(data: bytes) -> object:
    """Return the kind of world that a file says it holds, or None if it is not a sound world file."""
    if data.startswith(b"PK"):
        with suppress(UserError), zips.open_checked(data) as (archive, members):
            return migrations.upgrade(_read_header(archive, members.get(HEADER))).get("kind")
    return None


def _read_archive(archive: zipfile.ZipFile, members: zips.Members) -> Work[World]:
    metadata = _read_header(archive, members.get(HEADER))
    kind = stored_form(migrations.upgrade(metadata).get("kind"))
    found = {}
    for name, (dtype, largest) in kind.ARRAYS.items():
        if f"{name}.npy" in members:
            work = _read_array(archive, members[f"{name}.npy"], name, np.dtype(dtype), largest)
            found[name] = yield from work
    world: World = kind.restore(*(yield from migrations.upgrade_world(metadata, found)))
    return world


def _read_header(archive: zipfile.ZipFile, member: zipfile.ZipInfo | None) -> dict[str, Any]:
    if member is None:
        raise UserError(f"it is a zip, but has no {HEADER}.")
    with archive.open(member) as stream:
        return parse_header(stream.read(_LARGEST_HEADER + 1))


def parse_header(text: bytes) -> dict[str, Any]:
    """Parse `world.json`, which may be of any format."""
    metadata = parse_json_file(text, _LARGEST_HEADER, f"its {HEADER}")
    if not isinstance(metadata, dict):
        raise UserError(f"its {HEADER} is not a JSON object.")
    return metadata


def check_array(
    name: str, shape: tuple[int, ...], found: np.dtype[Any], wanted: DTypeLike, largest: tuple[int, int]
) -> None:
    """Refuse an array whose type or shape is not what its stored form's `ARRAYS` allows."""
    dtype = np.dtype(wanted)
    if found.newbyteorder("=") != dtype or len(shape) != 2:
        raise UserError(f"its {name} array must be rows by columns of {dtype}, not {shape} of {found}.")
    if not all(1 <= side <= most for side, most in zip(shape, largest, strict=True)):
        limit = f"{largest[1]}x{largest[0]}"
        raise UserError(f"its {name} array is {shape[1]}x{shape[0]}, and must be from 1x1 to {limit}.")


def _read_array(
    archive: zipfile.ZipFile,
    member: zipfile.ZipInfo,
    name: str,
    dtype: np.dtype[Any],
    largest: tuple[int, int],
) -> Work[Array]:
    """Unpack one `.npy` member in slices, after checking its type and shape."""
    with archive.open(member) as stream:
        layout = npy_header.read_header(stream)
        check_array(name, layout.shape, layout.dtype, dtype, largest)
        data = np.empty(math.prod(layout.shape) * dtype.itemsize, np.uint8)
        for start in range(0, len(data), zips.SLICE):
            place = data[start : start + zips.SLICE]
            place[...] = np.frombuffer(stream.read(len(place)), np.uint8).reshape(place.shape)
            yield start / len(data)
        if stream.read(1):  # reaching the end checks the zip's checksum
            raise UserError(f"its {name} array is longer than its header says.")
    return np.ascontiguousarray(layout.array(data), dtype)


def preserves(old: bytes, new: bytes) -> bool:
    """Return whether writing `new` over `old` loses nothing: only other members of its zip can be lost."""
    if not old.startswith(zips.SIGNATURE):
        return False
    with zips.open_checked(old) as (_, before), zips.open_checked(new) as (_, after):
        return HEADER in before and before.keys() <= after.keys()


FORMAT = Format(
    "earthworks",
    "world file",
    "The whole world, to open here again or to read with numpy.",
    ".earthworks",
    "application/zip",
    kinds=KINDS,
    write=write,
    preserves=preserves,
    read=read,
    signatures=(zips.SIGNATURE,),
)
