"""A Ground in a world file and as a PNG, and the limits and names of files."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import png
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks import formats
from earthworks.core.colour import channels
from earthworks.core.errors import UserError
from earthworks.core.world import same
from earthworks.formats import FORMATS
from earthworks.ground.render import Picture
from earthworks.ground.styling import styled
from tests.helpers.dig_harness import DigHarness, make
from tests.helpers.format_helpers import read, write
from tests.helpers.old_worlds import first_version
from tests.helpers.paths import SAMPLES

HEADER = {"format": 1, "kind": "ground", "name": "Mine"}
CELLS = np.ones((4, 6), np.uint8)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def zipped(header=HEADER, folder="", **members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        if header is not None:
            archive.writestr(
                folder + "world.json", header if isinstance(header, bytes) else json.dumps(header)
            )
        for name, member in members.items():
            archive.writestr(f"{folder}{name}.npy", member if isinstance(member, bytes) else npy(member))
    return file.getvalue()


def test_a_dug_world_comes_back_the_same():
    harness = DigHarness(styled(make("caves"), {"palette": "dunes", "water": 12}), "blast")
    harness.stroke((200, 200))
    assert same(read(write(harness.ground)), harness.ground)


def test_numpy_opens_a_world_file():
    ground = make()
    with np.load(io.BytesIO(write(ground))) as file:
        assert np.array_equal(file["cells"], ground.cells)
        assert (
            json.loads(file["world.json"]).items()
            >= {"format": 2, "kind": "ground", "name": ground.name}.items()
        )


def test_a_file_of_format_1_keeps_opening():
    ground = read((SAMPLES / "ground-1.earthworks").read_bytes())
    assert same(ground, styled(first_version("canyon", 4, (320, 180)), {"theme": "arctic"}))


@pytest.mark.parametrize(
    "data",
    [
        zipped(cells=CELLS),
        zipped(folder="Mine/", cells=CELLS),
        zipped(cells=np.asfortranarray(CELLS)),
        zipped(
            json.dumps(HEADER, indent=2).replace("\n", "\r\n").encode("utf-8-sig"), cells=CELLS, more=CELLS
        ),
    ],
    ids=["plain", "in a folder", "by columns", "from Windows"],
)
def test_another_program_needs_to_write_only_the_cells(data):
    ground = read(data, "MINE.ZIP")
    assert np.array_equal(ground.cells, CELLS)
    assert Picture(ground).paint(ground.bounds).shape == (4, 6)


def claiming_to_unpack_to_a_gigabyte():
    data = bytearray(zipped(cells=CELLS))
    size = data.rindex(b"PK\x01\x02") + 24
    data[size : size + 4] = (1 << 30).to_bytes(4, "little")
    return bytes(data)


BAD = {
    "empty": b"",
    "not an Earthworks world": b"Dear diary",
    "damaged or cut short": zipped(cells=CELLS)[:-30],
    "damaged": zipped(cells=npy(CELLS)[:-3]),
    "no world.json": zipped(None, cells=CELLS),
    "not valid JSON": zipped(b"{", cells=CELLS),
    "newer Earthworks": zipped(HEADER | {"format": 4}, cells=CELLS),
    "kind of world": zipped(HEADER | {"kind": "moon"}, cells=CELLS),
    "no cells": zipped(),
    "of uint8": zipped(cells=CELLS.astype(object)),
    "8192x4096": zipped(cells=npy(CELLS).replace(b"(4, 6), }     ", b"(99999, 6), } ")),
    "512 MB": claiming_to_unpack_to_a_gigabyte(),
    "wall array": zipped(cells=CELLS, wall=CELLS[:2]),
    "flow array does not": zipped(HEADER | {"format": 2}, cells=CELLS, flow=CELLS[:2]),
    "holds 31, which is no liquid": zipped(HEADER | {"format": 2}, cells=CELLS, flow=CELLS * 31),
    "theme must be": zipped(HEADER | {"look": {"theme": "lunar"}}, cells=CELLS),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_gets_a_message_that_names_it_and_the_cause(cause):
    with pytest.raises(UserError, match=f"Cannot open mine.earthworks: .*{cause}"):
        read(BAD[cause])


def test_a_file_past_the_limit_is_refused_by_its_length():
    formats.check_length("a", 512 << 20)
    with pytest.raises(UserError, match="513 MB"):
        formats.check_length("a", (512 << 20) + 1)


SMALL = make("flat", size=(24, 16))


def opens_or_is_refused(data):
    try:
        ground = read(data)
    except UserError as error:
        return "\n" not in str(error)
    return Picture(ground).paint(ground.bounds).shape == ground.cells.shape


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.dictionaries(st.integers(0, len(write(SMALL)) - 1), st.integers(0, 255), max_size=4))
def test_changed_bytes_give_a_world_or_our_own_error(changes):
    assert opens_or_is_refused(bytes(changes.get(place, byte) for place, byte in enumerate(write(SMALL))))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["seed", "hue", "settings"]), inner)
    ),
    max_leaves=4,
)


@pytest.mark.slow
@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.sampled_from([*HEADER, *SMALL.metadata]), JSON)
def test_any_value_in_the_header_gives_a_world_or_our_own_error(key, value):
    assert opens_or_is_refused(zipped(HEADER | {key: value}, cells=CELLS))


@pytest.mark.parametrize("scale", [1, 2, 3, 4])
@pytest.mark.parametrize("sky", [True, False])
def test_an_exported_png_is_the_picture(scale, sky):
    ground = make(size=(410, 130))
    width, height, rows, _ = png.Reader(bytes=write(ground, "png", scale=scale, sky=sky)).read()
    pixels = np.array([np.frombuffer(row, np.uint8) for row in rows]).reshape(height, width, -1)
    expected = channels(Picture(ground, sky=sky).paint(ground.bounds, scale))[..., : 3 if sky else 4]
    assert (width, height) == (410 * scale, 130 * scale)
    assert np.abs(pixels.astype(int) - expected).max() <= 1


def test_pillow_sees_a_transparent_sky():
    image = pytest.importorskip("PIL.Image").open(io.BytesIO(write(make(), "png", sky=False)))
    assert (image.getpixel((0, 0))[3], image.getpixel((0, 299))[3]) == (0, 255)


def test_an_export_that_is_too_large_says_which_scale_fits():
    with pytest.raises(UserError, match="Choose 2x"):
        write(make("flat", size=(3000, 8)), "png", scale=3)


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../a/b:c", "-a-b-c"), ("<b>", "-b-"), ("...", "World"), ("CON", "World CON"), ("Höhle", "Höhle")],
)
def test_a_name_stays_one_harmless_file_name(name, stem):
    assert formats.file_name(replace(SMALL, name=name), FORMATS["png"]) == f"{stem}.png"
