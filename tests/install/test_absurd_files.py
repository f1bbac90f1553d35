"""Files that claim or unpack to far too much. This file is also the program that opens them, under a cap."""

import io
import json
import os
import struct
import subprocess
import sys
import zipfile
import zlib
from base64 import b64encode
from contextlib import suppress
from pathlib import Path

import numpy as np
import png
import pytest
import tifffile

from earthworks.api.disk import read_file
from earthworks.core.errors import UserError
from earthworks.formats.heightmaps.exr_header import header_for
from earthworks.formats.reading import READERS

CAP = 1 << 30
HUGE = 60_000


def gigabyte():
    """Of zeros, in zlib. One packed megabyte is repeated, because packing them all takes seconds."""
    packer = zlib.compressobj(9)
    first, more = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + more * 1023


def png_of(side, bits, colour_type):
    file, header = io.BytesIO(), struct.pack(">2I5B", side, side, bits, colour_type, 0, 0, 0)
    png.write_chunks(file, [(b"IHDR", header), (b"IDAT", gigabyte()), (b"IEND", b"")])
    return file.getvalue()


def npy_of(descr):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        file, {"descr": descr, "fortran_order": False, "shape": (HUGE, HUGE)}
    )
    return file.getvalue()


def zip_of(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def zip_bomb():
    """Its one member is the gigabyte, and says so."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("N46E007.hgt", gigabyte()[2:])
        archive.filelist[0].compress_type, archive.filelist[0].file_size = zipfile.ZIP_DEFLATED, CAP
    return file.getvalue()


def tiff():
    tifffile.imwrite(file := io.BytesIO(), np.zeros((2, 2), np.float32))
    file.seek(0)
    with tifffile.TiffFile(file) as written:
        for tag in "ImageWidth", "ImageLength":
            written.pages.first.tags[tag].overwrite(HUGE)
    return file.getvalue()


def exr_bomb():
    header, packed = header_for((64, 16), "R", {}), gigabyte()
    return header + struct.pack("<Q2i", len(header) + 8, 0, len(packed)) + packed


def tiled_map(side):
    layer = {"type": "tilelayer", "width": side, "height": side, "encoding": "base64", "compression": "zlib"}
    tileset = {"firstgid": 1, "properties": [{"name": "earthworks-corners", "value": "1111"}]}
    layers = [layer | {"data": b64encode(gigabyte()).decode()}]
    return json.dumps({"type": "map", "width": side, "height": side, "tilesets": [tileset], "layers": layers})


def absurd_files():
    """Each with a word of the reason for refusing it."""
    world = {"world.json": '{"format": 1, "kind": "ground"}', "cells.npy": npy_of("|u1")}
    entities = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))
    return {
        "claim.earthworks": (zip_of(world), "60000x60000"),
        "bomb.zip": (zip_bomb(), "512 MB"),
        "claim.png": (png_of(HUGE, 16, 0), "60000x60000"),
        "deep.png": (png_of(8192, 16, 6), "256 MB"),
        "bomb.png": (png_of(64, 8, 2), "far more"),
        "claim.bmp": (b"BM" + struct.pack("<4I2i2H6I", 0, 0, 54, 40, HUGE, HUGE, 1, 24, *[0] * 6), "pixels"),
        "claim.tif": (tiff(), "60000x60000"),
        "claim.npy": (npy_of("<f8"), "60000x60000"),
        "claim.asc": (f"ncols {HUGE}\nnrows {HUGE}\ncellsize 1\n1 2", "60000x60000"),
        "claim.json": (f'{{"width": {HUGE}, "height": {HUGE}, "kinds": [1]}}', "60000x60000"),
        "claim.txt": (f"EW1-{HUGE}x{HUGE}-AAAA-00000000", "60000x60000"),
        "wide.csv": ("10.5," * 4_000_000, "limit"),
        "long.r16": (bytes(2 * 4097**2 + 2), "more samples"),
        "claim.pgm": (f"P2 {HUGE} {HUGE} 255 1 2", "60000x60000"),
        "claim.exr": (header_for((HUGE, HUGE), "R", {}), "60000x60000"),
        "bomb.exr": (exr_bomb(), "damaged"),
        "odd.hgt": (bytes(1 << 20 | 1), "no SRTM tile"),
        "claim.tmj": (tiled_map(HUGE), "60000x60000"),
        "bomb.tmj": (tiled_map(9), "more than the 81"),
        "flood.tmj": ('{"tilesets": [' + "{}," * 7_000_000, "limit"),
        "flood.tmx": ("<map >" + "<a/>" * 5_000_000, "limit"),
        "laughs.tmx": (f'<!DOCTYPE map [<!ENTITY a0 "ha">{entities}]><map a="&a10;"/>', "entities"),
    }


def open_them_all():
    """By its name, a file must be refused. Any reader that is told to may open it, within the cap."""
    for name, (data, cause) in absurd_files().items():
        (path := Path(name)).write_bytes(data.encode() if isinstance(data, str) else data)
        with pytest.raises(UserError, match=cause):
            read_file(path, None, {})
        for format in READERS:
            with suppress(UserError):
                read_file(path, format.name, {})


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_no_reader_needs_a_gigabyte_to_refuse_an_absurd_file(tmp_path):
    # OpenBLAS reserves memory for each core.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    result = subprocess.run(
        [sys.executable, __file__], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    open_them_all()
