import csv
import io
import json
from dataclasses import replace

import numpy as np
import png
import pytest
from hypothesis import given
from hypothesis import strategies as st

from earthworks import formats, resize
from earthworks.core.colour import channels
from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.core.world import arrays, header, same
from earthworks.formats import FORMATS
from earthworks.land import serialization
from earthworks.land.generators import GENERATORS
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.kinds import GRASS, KINDS, SNOW, WATER
from earthworks.land.render2d import Picture
from earthworks.land.styling import styled
from tests.helpers.paths import SAMPLES
from tests.unit.formats.test_files import JSON, read, write, zipped
from tests.unit.land.test_map_code import scattered, seeded

HEADER = {"format": 1, "kind": "land"}
HEIGHT = np.array([[-30, 5, 80], [0, 410, 977.5]], np.float32)
GRID = [[1, 2, 3], [4, 5, 1], [3, 3, 2]]
TEXT_FORMATS = ["csv", "json", "code"]
EXPORTS = [name for name, format in FORMATS.items() if name != "earthworks" and "land" in format.kinds]


def painted(kinds):
    return finish(land_from_kinds(np.array(kinds, np.uint8), "Mine"))


def island(size=(30, 20)):
    return finish(GENERATORS["island"].make(2, size=size))


def test_a_restyled_land_comes_back_the_same():
    land = styled(island(), {"sea": 33, "theme": "autumn", "snow-colour": "#123456", "shading": False})
    land = replace(
        resize(land, (31, 17)), style=replace(land.style, corner=(-7, 12), density=3, seed=2**32 - 1)
    )
    land.paint[3, 4] = SNOW
    again = read(write(land))
    assert same(again, land)
    assert write(again) == write(land)


def test_a_land_of_format_1_keeps_opening():
    land = read((SAMPLES / "land-1.earthworks").read_bytes())
    assert np.array_equal(land.kinds(), np.loadtxt(SAMPLES / "kinds-1.csv", np.uint8, delimiter=","))
    assert (land.style.theme, land.style.corner, land.origin.generator) == ("autumn", (-3, 2), "island")


def test_another_program_needs_to_write_only_the_heights():
    land = read(zipped(HEADER, height=HEIGHT))
    assert np.array_equal(land.height, HEIGHT)
    assert land.kinds()[[0, 1, 1], [0, 1, 2]].tolist() == [WATER, GRASS, SNOW]


@seeded
@given(st.lists(st.floats(-9e7, 9e7), min_size=2, max_size=2).map(sorted))
def test_a_made_up_climate_holds_the_heights_with_the_sea_on_a_whole_percent(ends):
    climate = serialization.climate_for(*ends)
    assert climate.lowest <= ends[0] <= ends[1] <= climate.highest
    assert climate.level(climate.percent(0)) == climate.sea_level == 0
    land = serialization.restore({}, {"height": np.array([ends, ends], np.float32)})
    assert same(serialization.restore(header(land), arrays(land)), land)


BAD_WORLDS = {
    "no height": zipped(HEADER),
    "not all finite": zipped(HEADER, height=HEIGHT * np.float32("nan")),
    "heights run from": zipped(HEADER, height=HEIGHT * np.float32(1e30)),
    "not 3x1": zipped(HEADER, height=HEIGHT[:1]),
    "paint must be from 0 to 5, not 6": zipped(HEADER, height=HEIGHT, paint=np.full((2, 3), 6, np.uint8)),
    "moisture array": zipped(HEADER, height=HEIGHT, moisture=np.zeros((3, 2), np.uint8)),
    "cell_size must be from": zipped(HEADER | {"cell_size": [0, 1]}, height=HEIGHT),
    "sea_level must be": zipped(HEADER | {"climate": {"sea_level": float("nan")}}, height=HEIGHT),
    "above its lowest": zipped(HEADER | {"climate": {"lowest": 5, "highest": 5}}, height=HEIGHT),
    "sand-colour must be": zipped(HEADER | {"look": {"colours": {"sand": "tan"}}}, height=HEIGHT),
    "corner must be": zipped(HEADER | {"look": {"corner": [0, 1e12]}}, height=HEIGHT),
}


@pytest.mark.parametrize("cause", BAD_WORLDS)
def test_a_bad_land_gets_a_message_that_names_the_cause(cause):
    with pytest.raises(UserError, match=f"Cannot open mine.earthworks: .*{cause}"):
        read(BAD_WORLDS[cause])


def opens_or_is_refused(data, name):
    try:
        land = read(data, name)
    except UserError as error:
        return len(str(error).splitlines()) == 1
    return Picture(land).paint(land.bounds, 1).shape == land.height.shape


FACTS = painted(GRID).metadata
PLACES = [(key,) for key in FACTS] + [(key, inner) for key in ("climate", "look") for inner in FACTS[key]]


@seeded
@given(st.sampled_from(PLACES), JSON)
def test_any_value_in_the_header_gives_a_land_or_our_own_error(place, value):
    for key in reversed(place):
        value = {key: value}
    assert opens_or_is_refused(zipped(HEADER | value, height=HEIGHT), "mine.earthworks")


@pytest.mark.parametrize("block", [1, 3, 10])
def test_erasing_the_paint_of_a_map_made_from_kinds_changes_no_tile(block):
    kinds = scattered(600 // block, 300 // block).repeat(block, 0).repeat(block, 1)
    land = painted(kinds)
    assert np.array_equal(land.paint, kinds)
    assert np.array_equal(land.natural_kinds(), kinds)
    assert land.climate.sea_level - land.height.min() < 0.05 * land.climate.span
    assert land.height[kinds == SNOW].min() > land.height[kinds != SNOW].max()
    assert np.array_equal(painted(kinds.T).height, land.height.T), "the strips show"


@seeded
@given(st.sampled_from(TEXT_FORMATS), st.integers(2, 12), st.integers(2, 12), st.integers(0, 999))
def test_kinds_come_back_from_text_under_the_files_name(format, width, height, seed):
    kinds = scattered(width, height, seed)
    land = read(write(painted(kinds), format), f"Old  town{FORMATS[format].extension.upper()}")
    assert (land.name, land.paint.tolist()) == ("Old town", kinds.tolist())


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_the_widest_map_is_written_and_read_in_slices(format):
    land = painted(scattered(4097, 70))
    data, name = write(land, format), f"wide{FORMATS[format].extension}"
    for work in (formats.write(land, FORMATS[format]), formats.read(name, data)):
        progress = list(work)
        assert len(progress) > 2
        assert progress == sorted(progress)
    assert same(read(data, name), replace(land, name="wide"))


def test_the_standard_readers_agree_with_our_csv_and_json():
    land = island()
    rows = csv.reader(io.StringIO(write(land, "csv").decode()))
    assert [list(map(int, row)) for row in rows] == land.kinds().tolist()
    legend = {str(kind): name for kind, name in KINDS.items()}
    expected = {"width": 30, "height": 20, "legend": legend, "kinds": land.kinds().ravel().tolist()}
    assert json.loads(write(land, "json")) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"width": 2, "height": 2, "kinds": [1, 2, 3]}', "has 3 kinds, and 2x2 cells need 4"),
        ('{"width": 2, "height": 2, "kinds": [1, 2, 3, 4, 5]}', "more than the 4 kinds"),
        ('{"width": 2, "height": 2, "kinds": [1, 2, null, 4]}', "row 2, column 1 is 'null'"),
        ('{"width": 2, "height": 2, "kinds": [[1, 2], [3, 4]]}', "one flat list"),
        ('{"width": 2, "height": 2, "kinds": [1, 2', "cut off"),
        ('{"width": 9000, "height": 2, "kinds": []}', "9000x2"),
        ('{"width": 2, "kinds": []}', 'no "height"'),
        ('{"kinds": [1,\n1]\n"width": 2}', "not valid JSON .line 3"),
        ('{"width": 2, "height": 2, "legend": {"1": "snow"}, "kinds": [1, 1, 1, 1]}', "its legend"),
        ('{"layers": []}', "not a JSON object with"),
    ],
)
def test_wrong_json_names_the_cause(text, cause):
    with pytest.raises(UserError, match=f"Cannot open a.json: .*{cause}"):
        read(text.encode(), "a.json")


@pytest.mark.parametrize("format", TEXT_FORMATS)
@seeded
@given(
    st.dictionaries(st.integers(0, 999), st.sampled_from(b'\0\r\n",; 09[]') | st.integers(0, 255), max_size=4)
)
def test_changed_text_gives_a_land_or_our_own_error(format, changes):
    data = bytearray(write(painted(GRID), format))
    for place, byte in changes.items():
        data[place % len(data)] = byte
    assert opens_or_is_refused(bytes(data), f"a{FORMATS[format].extension}")


@pytest.mark.parametrize(("size", "tile"), [((30, 20), 1), ((30, 20), 21), ((2, 3), 256)])
def test_an_exported_png_is_the_picture(size, tile):
    land = island(size)
    width, height, rows, _ = png.Reader(bytes=write(land, "png", tile=tile)).read()
    pixels = np.array([np.frombuffer(row, np.uint8) for row in rows]).reshape(height, width, -1)
    assert np.array_equal(pixels, channels(Picture(land).paint(land.bounds.scaled(tile), tile))[..., :3])


def test_pillow_sees_32_pixels_a_tile():
    image = pytest.importorskip("PIL.Image").open(io.BytesIO(write(painted(GRID), "png")))
    assert np.asarray(image).shape == (96, 96, 3)


def test_a_large_map_gets_the_largest_tiles_that_fit_unless_a_size_is_asked_for():
    land = painted(np.ones((2, 1000)))
    assert formats.named("png", "land").settings(land) == {"tile": 8}
    with pytest.raises(UserError, match="largest tile that fits is 8 px"):
        write(land, "png", tile=32)


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize("size", [(3, 2), (80, 42), (4097, 40)])
def test_an_export_has_a_summary_and_a_small_true_preview(name, size):
    land, format = painted(scattered(*size)), FORMATS[name]
    preview = format.preview(land, format.settings(land))
    assert format.summary(land, format.settings(land))
    if isinstance(preview, str):
        assert len(preview) < 1000
        assert write(land, name).decode().startswith(preview.splitlines()[0].rstrip("…"))
    else:
        assert max(preview.shape) <= 700
