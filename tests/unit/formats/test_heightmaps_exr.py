"""Heights as EXR. tests/readers checks many more forms against the OpenEXR library."""

import struct
import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.formats.heightmaps.exr_blocks import write_channel
from earthworks.formats.heightmaps.exr_header import attribute, header_for
from tests.helpers.format_helpers import mutated, only_file, opened, opens_or_is_refused
from tests.helpers.paths import MISREAD
from tests.unit.formats.test_heightmaps import land_of
from tests.unit.formats.test_images import hills

HILL = (hills(37, 35) * 900 - 100).astype(np.float32)


def exr_of(heights=HILL, **attributes):
    return finish(write_channel(header_for(heights.shape[::-1], "R", attributes), heights))


def channel_list(*names, sampling=1):
    return "chlist", b"".join(name + struct.pack("<xI4x2i", 2, sampling, 1) for name in names) + b"\0"


def test_the_misread_file_opens_with_its_right_values():
    land, notes = opened("hill.exr", (MISREAD / "hill.exr").read_bytes())
    assert (land.size, notes) == ((20, 16), [])
    assert (land.height.min(), land.height.max()) == pytest.approx((1093.4, 1336.8), abs=0.05)


@pytest.mark.parametrize(
    "heights",
    [
        HILL,
        HILL[:2, :2],
        hills(40, 40),
        hills(40, 40) * 7 - 6,
        hills(40, 40) * 20_000,
        np.pad(HILL + 2000, 4),
        np.full((9, 9), -9999),
    ],
    ids=["hill", "tiny", "under a metre", "polder", "tall", "plateau", "like a marker"],
)
def test_our_file_opens_again_as_it_was_with_no_question(heights):
    land = land_of(heights, (12.5, 0.3))
    land = replace(land, climate=replace(land.climate, sea_level=-7.5))
    again, _ = opened("no extension", only_file(land, "exr"))
    assert np.array_equal(again.height, land.height)
    assert (again.cell_size, again.climate.sea_level) == ((12.5, 0.3), -7.5)


def test_settings_come_before_what_our_file_states():
    land, _ = opened("it.exr", only_file(land_of(HILL), "exr"), **{"sea-level": 40, "cell-size": 3})
    assert (land.climate.sea_level, land.cell_size) == (40, (3, 3))


@pytest.mark.parametrize(("side", "cell"), [(10, 20), (float("nan"), None)])
def test_our_cell_size_follows_a_resized_picture_unless_it_is_damaged(side, cell):
    metadata = {"heightUnit": attribute("double", 1), "cellCount": attribute("v2i", 74, 70)}
    land, _ = opened("it.exr", exr_of(cellSize=attribute("v2d", side, side), **metadata))
    assert land.cell_size == ((cell, cell) if cell else opened("it.exr", exr_of())[0].cell_size)


def bomb():
    header, packed = header_for((4, 4), "R", {}), zlib.compress(bytes(1 << 24))
    return header + struct.pack("<Q2i", len(header) + 8, 0, len(packed)) + packed


FAULTS = {
    "compressed with PIZ": lambda: exr_of(compression=attribute("compression", 4)),
    "compressed with method 99": lambda: exr_of(compression=attribute("compression", 99)),
    "60000x60000": lambda: exr_of(dataWindow=attribute("box2i", 0, 0, 59999, 59999)),
    "512 MB": lambda: exr_of(
        dataWindow=attribute("box2i", 0, 0, 4096, 4096), channels=channel_list(*b"a b c d e f g h".split())
    ),
    "subsampled": lambda: exr_of(channels=channel_list(b"BY", sampling=2)),
    "deep": lambda: exr_of().replace(b"\1\2\0\0\0", b"\1\2\x08\0\0", 1),
    "header is damaged": lambda: exr_of()[:100],
    "before its first row": lambda: header_for((4, 4), "R", {}),
    "from row 33": lambda: exr_of()[:-1],
    "from row 1": bomb,
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_file_is_refused_with_the_cause(cause):
    with pytest.raises(UserError, match=cause):
        opened("it.exr", FAULTS[cause]())


@settings(max_examples=300, derandomize=True, deadline=None)
@given(mutated(only_file(land_of(HILL[:20, :8]), "exr")) | mutated((MISREAD / "hill.exr").read_bytes()))
def test_a_mutated_file_opens_or_is_refused(data):
    opens_or_is_refused("mutant.exr", data)
