"""A Land's kinds as CSV, JSON and a map code."""

import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from earthworks import formats
from earthworks.core.errors import UserError
from earthworks.core.world import same
from earthworks.formats import FORMATS
from earthworks.land.content import Content
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.kinds.table import CLASSIC
from tests.helpers import tiled_maps
from tests.helpers.format_helpers import read, write
from tests.unit.formats.test_world_land import GRID, island, opens_or_is_refused, painted
from tests.unit.land.test_map_code import scattered, seeded

TEXT_FORMATS = ["csv", "json", "code"]


@seeded
@given(st.sampled_from(TEXT_FORMATS), st.integers(2, 12), st.integers(2, 12), st.integers(0, 999))
def test_kinds_come_back_from_text_under_the_files_name(format, width, height, seed):
    kinds = scattered(width, height, seed)
    land = read(write(painted(kinds), format), f"Old  town{FORMATS[format].extension.upper()}")
    assert (land.name, land.kinds().tolist()) == ("Old town", kinds.tolist())


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_the_widest_map_is_written_and_read_in_slices(format):
    land = painted(scattered(4097, 70))
    data, name = write(land, format), f"wide{FORMATS[format].extension}"
    for work in (formats.write(land, FORMATS[format]), formats.read(name, data)):
        progress = list(work)
        assert len(progress) > 2
        assert all(0 <= share <= 1 for share in progress)
    assert same(read(data, name), replace(land, name="wide"))


def test_the_standard_readers_agree_with_our_csv_and_json():
    land = island()
    rows = csv.reader(io.StringIO(write(land, "csv").decode()))
    assert [list(map(int, row)) for row in rows] == land.kinds().tolist()
    legend = {str(kind): name for kind, name in NATURAL.items()}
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
        ('{"width": 2, "height": 2, "table": [{"number": 1, "name": null}], "kinds": []}', "as its name"),
        ('{"width": 2, "height": 2, "table": [{"name": "a"}], "kinds": []}', "must have a number"),
        ('{"width": 2, "height": 2, "table": [{"color": 1}], "kinds": []}', "unknown key 'color'"),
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


def test_a_kind_may_be_named_as_another_is_numbered():
    table, kind = CLASSIC.added(Kind(0, "3"))
    land = replace(island(), content=Content(table))
    land.paint[0, 0] = kind.number
    assert read(write(land, "json"), "a.json").kinds().tolist() == land.kinds().tolist()


@pytest.mark.parametrize("format", ["json", "code"])
def test_kinds_as_text_do_not_point_at_tilesets_that_are_left_behind(format):
    land, _ = tiled_maps.opened_files(tiled_maps.meadow())
    again = read(write(land, format), f"a{FORMATS[format].extension}")
    assert again.content.kinds.names == land.content.kinds.names
    assert land.content.kinds.terrains.any()
    assert not again.content.kinds.terrains.any()
