"""RAW heights of every sample type."""

import hashlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.formats.registry import format_for
from earthworks.formats.source import AmbiguousFileError
from earthworks.land.generators import GENERATORS
from tests.helpers.format_helpers import mutated, only_file, opened, opens_or_is_refused, summary_of
from tests.helpers.paths import MISREAD
from tests.unit.formats.test_heightmaps import land_of
from tests.unit.formats.test_images import hills, scrambled

NOISE = b"".join(hashlib.sha256(b"%d" % number).digest() for number in range(256))


def raw(width, height, dtype="<u2", top=60000):
    samples = np.rint(hills(width, height) * top)
    return samples, samples.astype(dtype).tobytes()


@pytest.mark.parametrize("dtype", ["<u2", ">u2"])
@pytest.mark.parametrize(("side", "top"), [(33, 60000), (64, 900)])
def test_a_square_raw_file_just_opens_in_either_byte_order(dtype, side, top):
    samples, data = raw(side, side, dtype, top)
    assert np.array_equal(opened("hills.raw", data)[0].height, samples)
    assert np.array_equal(opened("hills.r16", data, **{"first-row": "south"})[0].height, samples[::-1])


def test_a_byte_order_that_is_not_evident_is_the_users_to_choose():
    samples, data = raw(33, 33, top=255)
    with pytest.raises(AmbiguousFileError, match="byte-order=little"):
        opened("hills.r16", data)
    assert np.array_equal(opened("hills.r16", data, **{"byte-order": "big"})[0].height, samples * 256)


@pytest.mark.parametrize("size", [(80, 42), (42, 80), (128, 32)])
def test_an_oblong_whose_rows_join_up_opens_and_says_its_size(size):
    samples, data = raw(*size, top=900)
    land, [note] = opened("hills.r16", data)
    assert np.array_equal(land.height, samples)
    assert f"read as {size[0]} × {size[1]}, 16-bit, little-endian" in note.text


def test_a_raw_file_that_is_cut_down_to_a_smaller_square_opens_with_a_warning():
    _, data = raw(64, 64, top=900)
    assert not opened("hills.r16", data)[1]
    assert "rows do not join up" in opened("hills.r16", data[: 2 * 47 * 47])[1][0].text


def test_a_raw_files_size_can_be_given_or_be_in_its_name():
    data = scrambled(6, 10).astype("<u2").tobytes()
    order = {"byte-order": "little"}
    assert opened("noise.r16", data, size=(10, 6), **order)[0].size == (10, 6)
    assert opened("noise_6x10.r16", data, **order)[0].size == (6, 10)
    assert opened("noise.bin", data, "r16", columns=20, **order)[0].size == (20, 3)
    for wrong in {"columns": 7}, {"size": (9, 9)}:
        with pytest.raises(UserError, match="120 bytes"):
            opened("noise.r16", data, **wrong)


@pytest.mark.parametrize(
    "data", [raw(65, 65)[1][:-cut] for cut in (1, 2, 4, 1000)] + [bytes(1000), b"ab"], ids=len
)
def test_a_raw_file_that_fits_no_size_names_its_byte_count(data):
    with pytest.raises(UserError, match=f"its {len(data)} bytes fit no"):
        opened("hills.r16", data)


@pytest.mark.parametrize(
    ("name", "dtype", "side", "ends", "said"),
    [
        ("signed.raw", "<i2", 65, (-50, 600), "signed"),
        ("float32-64.raw", "<f4", 64, (0, 1), "64 × 64, 32-bit float"),
        ("hill.r32", "<f4", 65, (0, 1), "within 1 of zero"),
    ],
)
def test_the_misread_files_open_with_their_right_values(name, dtype, side, ends, said):
    data = (MISREAD / name).read_bytes()
    land, notes = opened(name, data)
    assert (land.height.min(), land.height.max()) == ends
    assert np.array_equal(land.height, np.frombuffer(data, dtype).reshape(side, side))
    assert said in notes[0].text


@pytest.mark.parametrize("size", [(64, 64), (65, 65), (80, 42), (32, 128)])
@pytest.mark.parametrize("dtype", ["u1", "<i2", ">i2", "<i4", ">i4", "<f4", ">f4", "<f8", ">f8"])
@pytest.mark.parametrize("sea", [0, 0.5])
def test_type_order_and_size_are_inferred_and_told(dtype, size, sea):
    shape = hills(*size).clip(sea)
    heights = (shape * 255 if dtype == "u1" else shape * 1500 - 100).astype(dtype)
    land, notes = opened("hills.raw", heights.tobytes())
    assert np.array_equal(land.height, heights.astype(np.float32))
    assert bool(notes) or (dtype, sea) == ("<i2", 0.5)


@pytest.mark.parametrize(("name", "dtype"), [("a.r8", "u1"), ("a.r16", "<u2"), ("a.R32", "<f4")])
def test_a_square_of_the_type_that_its_extension_names_needs_no_note(name, dtype):
    assert not opened(name, (hills(64, 64) * (255 if dtype == "u1" else 900)).astype(dtype).tobytes())[1]


def test_an_extension_that_gives_noise_is_overruled():
    heights = (hills(64, 64) * 900).astype("<f4")
    land, [note] = opened("hills.r16", heights.tobytes())
    assert np.array_equal(land.height, heights)
    assert "32-bit float" in note.text


@pytest.mark.parametrize("size", [(64, 64), (80, 42)])
def test_eight_bits_widened_to_sixteen_are_sixteen(size):
    samples = raw(*size, top=255)[0] * 257
    assert np.array_equal(opened("hills.raw", samples.astype("<u2").tobytes())[0].height, samples)


def test_eight_bits_twice_as_wide_as_high_could_be_a_square_of_sixteen():
    samples, data = raw(128, 64, "u1", 255)
    with pytest.raises(AmbiguousFileError, match=r"sample-type=uint8.*sample-type=uint16") as asked:
        opened("hills.raw", data)
    for name, answer in ("a.raw", asked.value.guesses[0].settings), ("a.r8", {}), ("a-128x64.raw", {}):
        assert np.array_equal(opened(name, data, **answer)[0].height, samples)


@pytest.mark.parametrize(
    ("dtype", "void"), [("<i2", -32768), (">i2", -9999), ("<i4", -9999), ("<f4", np.nan), (">f4", -3.4e38)]
)
def test_voids_sway_neither_the_type_nor_the_sign(dtype, void):
    heights = raw(65, 65, top=900)[0] + 1000
    faulty = heights.copy()
    faulty[20:30, 20:23] = void
    land, notes = opened("hills.raw", faulty.astype(dtype).tobytes())
    assert np.abs(land.height - heights).max() < 100
    assert "30 voids" in notes[-1].text


def test_a_sea_bed_could_be_the_top_of_the_unsigned_range():
    depths = raw(33, 33, top=3000)[0] - 4000
    data = depths.astype("<i2").tobytes()
    with pytest.raises(AmbiguousFileError, match=r"sample-type=int16.*sample-type=uint16"):
        opened("bed.raw", data)
    for answer in {"sample-type": "int16"}, {"sign": "signed"}:
        assert np.array_equal(opened("bed.raw", data, **answer)[0].height, depths)


def test_a_given_type_is_obeyed_though_the_ground_wraps():
    land, _ = opened("signed.raw", (MISREAD / "signed.raw").read_bytes(), **{"sample-type": "uint16"})
    assert land.height.max() == 65535


def test_the_whole_range_of_32_bits_opens_as_that_of_16_does():
    shape = hills(65, 65)
    data = np.rint(shape * (2**32 - 1)).astype("<u4").tobytes()
    land, notes = opened("hterrain.raw", data)
    assert np.abs(land.height - shape * 65535).max() < 0.01
    assert notes[-1].retry_option
    land, _ = opened("hterrain.raw", data, lowest=-20, highest=400)
    assert np.abs(land.height - (shape * 420 - 20)).max() < 0.001


@pytest.mark.parametrize("name", ["a.raw", "a.r8", "a.r16", "a.r32"])
def test_noise_is_not_offered_but_can_be_insisted_on(name):
    with pytest.raises(UserError, match="look like noise"):
        opened(name, NOISE)
    assert opened(name, NOISE, **{"sample-type": "uint16", "byte-order": "big"})[0].size == (64, 64)


def test_slanting_ridges_do_not_hide_an_oblongs_width():
    heights = np.fromfile(MISREAD / "hill.r32", "<f4").reshape(65, 65)[:40, :60]
    assert np.array_equal(opened("hill.r32", heights.tobytes())[0].height, heights)


@pytest.mark.parametrize("side", [64, 65, 129])
@pytest.mark.parametrize("dtype", ["<u2", "<f4"])
def test_a_regular_pattern_that_joins_up_at_many_widths_is_a_square(side, dtype):
    y, x = np.mgrid[:side, :side]
    for pattern in (x + side * y) / 7, 9 * x + 0 * y, 9 * y + 0 * x, 400 + 200 * np.sin(x * np.pi / 8) + y:
        assert opened("it.raw", pattern.astype(dtype).tobytes())[0].size == (side, side)


@pytest.mark.parametrize("cut", [1, 2, 4, 1000])
def test_cut_off_floats_are_refused_as_floats(cut):
    with pytest.raises(UserError, match="fit no square of 32-bit float samples"):
        opened("hill.raw", (MISREAD / "hill.r32").read_bytes()[:-cut])


@pytest.mark.parametrize("size", [(2, 2), (5, 5), (33, 33), (80, 42)])
@pytest.mark.parametrize("generator", GENERATORS)
def test_our_r32_opens_again_with_the_same_heights(generator, size):
    land = finish(GENERATORS[generator].make(3, size=size))
    if size == (80, 42) and not np.ptp(land.height):
        pytest.skip("Nothing in a flat file tells its width.")
    assert np.array_equal(opened("it.r32", only_file(land, "r32"))[0].height, land.height)


@pytest.mark.parametrize("level", [0, 100, -3.25])
def test_a_flat_r32_opens_again(level):
    assert (opened("it.r32", only_file(land_of(np.full((32, 32), level)), "r32"))[0].height == level).all()


def test_floats_come_with_the_numbers_for_their_engine():
    land = land_of(hills(80, 40) * 500, (30, 30))
    assert summary_of(land, "r32", engine="godot").endswith("Map Width\t80\nMap Depth\t40\nSpacing\t30")
    text = summary_of(land, "exr", engine="hterrain")
    assert text.startswith("129 × 129 points")
    assert text.endswith("Map Scale X\t18.60465\nMap Scale Z\t9.302326")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from(["u1", "<u2", ">i2", "<u4", "<f4", "<f8"]).flatmap(
        lambda dtype: mutated(raw(18, 18, dtype, 255)[1])
    ),
    st.sampled_from(["mutant.raw", "mutant.r8", "mutant.r16", "mutant.r32"]),
    st.sampled_from([None, "r16"]),
)
def test_a_mutated_raw_file_opens_or_is_refused(data, name, format):
    opens_or_is_refused(name, data, format)


def test_sixteen_bits_are_never_written_under_the_extension_of_eight():
    assert not format_for("it.r8", "land").write
