"""Heights from .hgt, .asc, GeoTIFF, .npy and CSV, and what is made of them."""

import io
import struct
import zipfile
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks import formats
from earthworks.core.errors import UserError
from earthworks.core.rng import chance_at
from earthworks.core.work import finish
from earthworks.core.world import arrays, header, same
from earthworks.formats import FORMATS, Source
from earthworks.formats.tiff import lzw
from earthworks.land.grids.filters import steepness
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, SNOW, WATER
from earthworks.land.serialization import restore
from tests.helpers.format_helpers import files_of, mutated, opened, opens_or_is_refused, real_file
from tests.unit.land.test_map_code import seeded

GRID = [[120.5, 98, 1310], [110, -7.25, 1204], [101, 97, 980]]


def hills(rows=60, columns=70, low=200, high=1100):
    y, x = np.indices((rows, columns), np.float64)
    waves = np.sin(x / 7) * np.cos(y / 9) + np.sin((x + 2 * y) / 17)
    return np.rint(low + (waves - waves.min()) / np.ptp(waves) * (high - low)).astype(np.float32)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def surveyed(height, **given):
    return opened("a.npy", npy(height), **given)


def shares(land):
    return np.bincount(land.kinds().ravel(), minlength=6) / land.bounds.area


def test_voids_are_counted_and_filled_and_no_other_cell_changes():
    whole = hills()
    holed = whole.copy()
    holed[0, 0], holed[30, 31], holed[40:43, 5:8] = np.inf, -3.4e38, np.nan
    land, [note] = surveyed(holed)
    assert note.text.startswith("11 voids")
    assert np.array_equal(land.height[holed == whole], whole[holed == whole])
    assert np.abs(land.height - whole).max() < 40


def test_a_large_void_in_a_slope_is_filled_without_steps_even_between_the_strips():
    y, x = np.indices((701, 403), np.float32)
    slope = x + 2 * y
    land, _ = surveyed(np.where((x - 200) ** 2 + (y - 330) ** 2 < 150**2, np.nan, slope))
    assert np.abs(land.height - slope).max() < 25
    assert steepness(land.height).max() < 4


def test_one_height_is_enough_and_none_is_refused():
    height = np.full((5, 9), np.nan)
    with pytest.raises(UserError, match="no heights"):
        surveyed(height)
    height[4, 8] = 12
    assert (surveyed(height)[0].height == 12).all()


def test_a_customary_marker_is_a_void_unless_the_sea_bed_reaches_it():
    assert surveyed(np.array([[-9999, 5], [6, 7]]))[0].height.min() >= 5
    assert surveyed(np.array([[-9999, -9900], [-9800, -9700]]))[0].height.min() == -9999


@pytest.mark.parametrize("place", [(20, 30), (0, 0), (59, 33)])
@pytest.mark.parametrize("tip", [9000, -2000])
def test_a_spike_is_reported_and_kept_until_its_remedy_is_taken(place, tip):
    spiked = hills()
    spiked[place] = tip
    land, [note] = surveyed(spiked)
    assert f"1 spike, which will stretch the range of an export. It is at row {place[0] + 1}," in note.text
    assert np.array_equal(land.height, spiked)
    assert land.climate == surveyed(hills())[0].climate
    mended, [note] = surveyed(spiked, **note.retry_option.settings)
    assert note.text == "1 spike was removed."
    assert np.argwhere(mended.height != spiked).tolist() == [list(place)]
    assert abs(mended.height[place] - hills()[place]) < 60


def test_a_pair_of_spikes_does_not_leak_into_the_void_beside_it():
    height = hills()
    height[20, 30:32], height[21:24, 29:33] = 20_000, np.nan
    land, notes = surveyed(height)
    assert "2 spikes" in notes[1].text
    assert (land.height > 1100).sum() == 2


def shapes():
    y, x = np.indices((41, 41), np.float32)
    return {
        "ramp": y * 200 + x * 5,
        "pyramid on a plain": (3 - np.maximum(abs(x - 20), abs(y - 20))).clip(0) * 900,
        "cliff": (x > 20) * np.float32(800),
        "wall": ((x == 20) & (y > 9)) * np.float32(250),
        "noise": chance_at(1, np.arange(41 * 41, dtype=np.intp)).reshape(41, 41) * 5000,
    }


@pytest.mark.parametrize("shape", shapes())
def test_steep_ground_is_no_spike(shape):
    assert surveyed(shapes()[shape])[1] == []


def test_a_hill_is_green_and_an_alp_has_snow():
    hill, alp = (shares(surveyed(hills(low=low, high=high))[0]) for low, high in [(200, 1100), (2100, 3900)])
    assert hill[SNOW] == hill[WATER] == alp[WATER] == alp[SAND] == 0
    assert 0.05 < alp[SNOW] < 0.35
    assert min(hill[GRASS], hill[FOREST], alp[GRASS], alp[FOREST]) > 0.2


def test_a_sea_of_exactly_0_m_is_water_and_stays_so_when_the_slider_is_put_back():
    land, _ = surveyed(hills(low=-500).clip(0))
    assert np.array_equal(land.kinds() == WATER, land.height == 0)
    assert land.climate.level(land.climate.percent(land.climate.sea_level)) == land.climate.sea_level


@pytest.mark.parametrize("height", [hills(), hills() / 1100, hills() * 0, hills() * 0 + 7, -hills()])
def test_any_heights_can_be_stored(height):
    land, _ = surveyed(height)
    assert same(restore(header(land), arrays(land)), land)
    assert land.climate.lowest <= height.min() <= height.max() <= land.climate.highest


@pytest.mark.parametrize("scale", [0.001, 1, 50])
def test_without_a_cell_size_the_slopes_are_believable_unless_one_is_set(scale):
    land, _ = surveyed(hills() * scale)
    assert 0.15 < steepness(land.height).mean() / land.cell_size[0] < 0.4
    assert surveyed(hills() * scale, **{"cell-size": "2.5"})[0].cell_size == (2.5, 2.5)


def hgt(side=121):
    return hills(side, side).astype(">i2").tobytes()


def test_a_zipped_srtm_tile_has_its_true_shape_and_its_voids_filled():
    height, file = hills(1201, 1201).astype(">i2"), io.BytesIO()
    height[600, 600:610] = -32768
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("N59E007.hgt", height.tobytes())
    land, [note] = opened("download.zip", file.getvalue())
    assert np.array_equal(land.height[height > 0], height[height > 0])
    assert (land.name, land.cell_size, land.height.min()) == ("N59E007", (47.0, 92.7), 200)
    assert note.text.startswith("10 voids")


def test_a_tiles_name_gives_its_southern_edge_or_a_note_says_that_it_does_not():
    north, south = (opened(name, hgt())[0] for name in ("n59w001 (1).HGT", "S60E100.SRTMGL3.hgt"))
    assert north.cell_size == south.cell_size == (470.3, 926.7)
    land, [note] = opened("alps.hgt", hgt())
    assert land.cell_size == (926.7, 926.7)
    assert "no latitude" in note.text


ASC = "ncols 3\nnrows 3\nxllcorner 5000\nyllcorner 9000\ncellsize 2.5\nNODATA_value -9999\n"
ASC_ROWS = "120.5 98 1310\n110 -7.25 1204\n101 97 980\n"
SAVED_GRIDS = {
    "plainly": ASC + ASC_ROWS,
    "in capitals, from Windows": (ASC.upper() + ASC_ROWS).replace("\n", "\r\n") + "\x1a",
    "in five lines, by centres": ASC.replace("corner", "center").rpartition("NODATA")[0] + ASC_ROWS,
    "with dx and dy": ASC.replace("cellsize 2.5", "dx 2.5\ndy 2.5") + ASC_ROWS,
    "wrapped": ASC + "120.5 98\n1310 110 -7.25 1204 101\n\n97\n9.8e2",
    "with decimal commas": (ASC + ASC_ROWS).replace(".", ","),
    "with commas between": ASC + ASC_ROWS.replace(" ", ","),
    "with tabs and a title": "My hill\n" + (ASC + ASC_ROWS).replace(" ", "\t"),
}


@pytest.mark.parametrize("how", SAVED_GRIDS)
def test_an_ascii_grid_opens_however_it_was_saved_and_named(how):
    for name, encoding in [("a.asc", "utf-8"), ("a.txt", "utf-16"), ("a.csv", "utf-8-sig"), ("a", "utf-8")]:
        land, notes = opened(name, SAVED_GRIDS[how].encode(encoding))
        assert (land.height.tolist(), land.cell_size, notes) == (GRID, (2.5, 2.5), [])


@pytest.mark.parametrize(
    ("declared", "written"),
    [
        ("-9999", "-9999.0"),
        ("0", "0"),
        ("-3.4e38", "-3.4028235e+38"),
        ("nan", "-nan"),
        ("MISSING", "missing"),
    ],
)
def test_an_ascii_grids_own_marker_is_a_void(declared, written):
    land, [note] = opened(
        "a.asc", (ASC.replace("-9999", declared) + ASC_ROWS.replace("98 ", f"{written} ")).encode()
    )
    assert note.text.startswith("1 void")
    assert 100 < land.height[0, 1] < 1310


def test_an_ascii_grids_degrees_become_metres_and_a_doubtful_unit_is_named():
    placed = ASC.replace("5000", "7").replace("9000", "59.9985") + ASC_ROWS
    assert opened("a.asc", placed.replace("2.5", "0.001").encode())[0].cell_size == (55.6, 111.2)
    coarse = placed.replace("2.5", "0.25").encode()
    land, [note] = opened("a.asc", coarse)
    assert land.cell_size[1] == 27_800
    assert opened("a.asc", coarse, **note.retry_option.settings)[0].cell_size == (0.25, 0.25)


@pytest.mark.parametrize("format", ["asc", "npy"])
def test_our_own_export_comes_back_the_same(format):
    land, _ = surveyed(hills() / 8, **{"cell-size": 0.02})
    [(name, data)] = files_of(land, format).items()
    again, notes = opened(name, data)
    assert np.array_equal(again.height, land.height)
    assert notes == []
    assert format == "npy" or again.cell_size == (0.02, 0.02)


@pytest.mark.parametrize("dtype", ["u1", ">i2", "<u2", "<i8", "<f2", ">f8"])
def test_an_array_of_any_numbers_opens_in_either_order(dtype):
    height = hills(9, 12, 3, 120)
    for array in (height.astype(dtype), np.asfortranarray(height, dtype), height[..., None].astype(dtype)):
        assert np.array_equal(surveyed(array)[0].height, height)


def lzw_packed(data):
    """The textbook's way, a byte at a time."""
    bits, table, string = ["100000000"], {}, b""

    def put(code):
        bits.append(f"{code:0{(258 + len(table)).bit_length()}b}")

    for byte in (bytes([each]) for each in data):
        if string and string + byte not in table:
            put(table.get(string, string[0]))
            table[string + byte], string = 258 + len(table), b""
            if len(table) == 3836:
                put(256)
                table.clear()
        string += byte
    put(table.get(string, string[0]))
    table[b""] = 0
    put(257)
    text = "".join(bits)
    return int(text + "0" * (-len(text) % 8), 2).to_bytes(-(-len(text) // 8))


def test_lzw_gives_back_noise_runs_and_patterns_over_several_tables():
    noise = (chance_at(1, np.arange(9000, dtype=np.intp)) * 256).astype(np.uint8).tobytes()
    data = b"a" * 5000 + noise + b"abc" * 4000 + hills().tobytes() + noise[:7]
    assert b"".join(lzw.decode(memoryview(lzw_packed(data)))) == data


def tiff(height, compression=1, tags=(), pack=None):
    """Little-endian, in one strip. A tag's value is text, whole numbers or floats."""
    data = (pack or {1: bytes, 5: lzw_packed}.get(compression, zlib.compress))(height.tobytes())
    sample = {258: [height.itemsize * 8], 339: [" uif".index(height.dtype.kind)]}
    layout = {
        256: [height.shape[1]],
        257: [len(height)],
        259: [compression],
        262: [1],
        273: [8],
        279: [len(data)],
    }
    every = sorted((layout | sample | dict(tags)).items())
    entries, rest = b"", data
    for code, value in every:
        kind, letter = {str: (2, ""), int: (4, "I"), float: (12, "d")}[type(value[0])]
        packed = struct.pack(f"<{len(value)}{letter}", *value) if letter else value.encode() + b"\0"
        inline = packed.ljust(4, b"\0") if len(packed) <= 4 else struct.pack("<I", 8 + len(rest))
        entries += struct.pack("<HHI", code, kind, len(value) if letter else len(packed)) + inline
        rest += packed
    return (
        b"II*\0"
        + struct.pack("<I", 8 + len(rest))
        + rest
        + struct.pack("<H", len(every))
        + entries
        + bytes(4)
    )


SMALL = hills(8, 10).astype("<i2")
IN_DEGREES = {
    33550: [0.001, 0.001, 0.0],
    33922: [0.0, 0, 0, 7, 60.004, 0],
    34735: [1, 1, 0, 1, 1024, 0, 1, 2],
}


@pytest.mark.parametrize("compression", [1, 5, 8])
def test_a_geotiff_opens_under_any_name(compression):
    for name in ("a.tiff", "a.png"):
        land, notes = opened(name, tiff(SMALL, compression, IN_DEGREES))
        assert (land.height.tolist(), land.cell_size, notes) == (SMALL.tolist(), (55.6, 111.2), [])


def test_a_geotiffs_feet_become_metres():
    keys = [1, 1, 0, 3, 1024, 0, 1, 1, 3076, 0, 1, 9002, 4099, 0, 1, 9002]
    land, _ = opened("a.tif", tiff(SMALL, tags={33550: [10.0, 20.0, 0.0], 34735: keys}))
    assert land.cell_size == pytest.approx((3.048, 6.096))
    assert land.height == pytest.approx(SMALL * 0.3048)


def test_what_a_strip_holds_past_its_rows_is_never_unpacked():
    bomb = tiff(SMALL, 8, pack=lambda data: zlib.compress(data + bytes(20 << 20), 1)[:-4] + b"oops")
    assert np.array_equal(opened("a.tif", bomb)[0].height, SMALL)


BAD_FILES = [
    ("N46E007.hgt", bytes(2_000_000), "it is cut off, or is no SRTM tile: it has 2,000,000 bytes"),
    ("N46E007.hgt", b"\x80\0" * 121**2, "it holds no heights"),
    ("N46E007.hgt.gz", b"\x1f\x8b\x08 and so on", "gzip"),
    ("a.asc", b"-----BEGIN PGP SIGNATURE-----", "its header has no ncols"),
    ("a.asc", (ASC + ASC_ROWS[:20]).encode(), "it is cut off at row 2"),
    ("a.asc", (ASC + ASC_ROWS + "5").encode(), "more than the 9 heights"),
    ("a.asc", (ASC + ASC_ROWS.replace("97", "9?")).encode(), r"row 3, column 2 is '9\?'"),
    ("a.asc", ASC.replace("3", "2000000000").encode(), "2000000000x2000000000 cells"),
    ("a.asc", (ASC.replace("2.5", "0") + ASC_ROWS).encode(), "its cell size is 0"),
    ("a.npy", npy(np.array([[None, 1], [2, 3]])), "never unpickled"),
    ("a.npy", npy(np.zeros((4, 4, 3))), r"shape \(4, 4, 3\)"),
    ("a.npy", npy(SMALL)[:-1], "it is cut off"),
    ("a.npy", npy(SMALL).replace(b"(8, 10), }    ", b"(8, 100000), }"), "100000x8 cells"),
    ("a.npy", npy(SMALL * 1e9), "its heights run from"),
    ("a.tif", b"Not found", "does not begin as a TIFF"),
    ("a.tif", tiff(SMALL)[:100], "it is cut off"),
    ("a.tif", tiff(SMALL, tags={279: [9999]}), "it is cut off"),
    ("a.tif", tiff(SMALL, 5, pack=lambda data: lzw_packed(data[:90])), "cut off or damaged at row 5"),
    ("a.tif", tiff(SMALL, 5, pack=lambda _: int("100000000" * 8, 2).to_bytes(9) * 999), "are damaged"),
    ("a.tif", tiff(SMALL, 50000), "compressed with ZSTD, not Deflate, LZW or PackBits"),
    ("a.tif", tiff(SMALL, tags={256: [3], 262: [2], 277: [3]}), "it is a colour picture"),
    ("a.tif", tiff(SMALL, tags={256: [2**31]}), "2147483648x8 cells"),
    ("a.tif", tiff(SMALL, tags={322: [2**30], 323: [16]}), "claims blocks of 1073741824x16"),
]


@pytest.mark.parametrize(("name", "data", "cause"), BAD_FILES, ids=[cause for *_, cause in BAD_FILES])
def test_a_bad_file_names_its_cause(name, data, cause):
    with pytest.raises(UserError, match=f"Cannot open {name}: .*{cause}"):
        opened(name, data)


SOUND_FILES = {
    "N46E007.hgt": hgt(11),
    "a.asc": (ASC + ASC_ROWS).encode(),
    "a.npy": npy(hills(6, 7)),
    "lzw.tif": tiff(SMALL, 5, IN_DEGREES | {317: [2], 42113: "-32768"}),
    "deflate.tif": tiff(hills(6, 7), 8, IN_DEGREES | {317: [3]}),
}


@pytest.mark.parametrize("name", SOUND_FILES)
@settings(seeded, max_examples=40)
@given(st.data())
def test_a_changed_file_gives_a_land_or_our_own_error(name, data):
    opens_or_is_refused(name, data.draw(mutated(SOUND_FILES[name])))


def test_a_large_file_is_read_in_many_slices():
    height = hills(300, 400)
    height[5, 5], height[99, 99] = -9999, 9000
    rows = "\n".join(" ".join(map(str, row)) for row in height.astype(np.int32).tolist())
    files = {
        "asc": f"ncols 400\nnrows 300\n{rows}".encode(),
        "height-csv": rows.encode(),
        "geotiff": tiff(height, 8),
    }
    for format, data in files.items():
        source = Source("a", data)
        [guess] = finish(formats.identify(source, FORMATS[format]))
        progress = list(formats.read_as(source, guess))
        assert len(progress) > 10
        assert all(0 <= share <= 1 for share in progress)


def test_the_colorado_grid_gives_its_right_values():
    land, notes = opened("colorado.asc", real_file("elevation/srtm_colorado.asc"))
    assert (land.size, land.height.min(), land.height.max(), land.height[0, 0]) == (
        (144, 144),
        2186,
        3345,
        2588,
    )
    assert land.cell_size == pytest.approx((71, 93), abs=0.5)
    assert notes == []


def test_the_luxembourg_tiff_gives_its_right_values():
    land, [note] = opened("luxembourg.tif", real_file("elevation/luxembourg_elev_lzw.tif"))
    assert (land.size, land.height.min(), land.height.max()) == ((95, 90), 141, 547)
    assert note.text.startswith("3,942 voids")
