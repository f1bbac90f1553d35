"""Tables of heights and of tile kinds, as people save them, and how one is told from the other."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks.core.errors import UserError
from earthworks.formats.source import AmbiguousFileError
from earthworks.land.kinds.natural import FOREST, GRASS, NATURAL, SAND, SNOW, WATER
from tests.helpers.format_helpers import mutated, opened, opens_or_is_refused, read
from tests.helpers.paths import MISREAD
from tests.unit.land.test_map_code import HI, HI_KINDS, scattered, seeded

HEIGHTS = [[120.5, 98, 1310], [110, -7.25, 1204], [101, 97, 980]]
TILES = [[1, 2, 3], [4, 5, 1], [3, 3, 2]]


def text_of(rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows).encode()


def ways_to_read(data):
    with pytest.raises(AmbiguousFileError) as asked:
        opened("a.csv", data)
    return asked.value.guesses


SAVED_SHEETS = {
    "plainly": "120.5,98,1310\n110,-7.25,1204\n101,97,980",
    "in Germany": "120,5;98;1.310\r\n110;-7,25;1.204\r\n101;97;980\r\n",
    "in France": "120,5;98;1\u202f310\n110;−7,25;1\u202f204\n101;97;980",
    "with spaces and decimal commas": "120,5 98 1310\n110 -7,25 1204\n101 97 980",
    "with quoted thousands": '120.5,98,"1,310"\n110,(7.25),"1,204"\n101,97,980',
    "with quoted decimal commas": '"120,5",98,1310\n110,"-7,25",1204\n101,97,980',
    "with units": "120.5 m\t98 m\t1310 m\n110 m\t-7.25 m\t1204 m\n101 m\t97 m\t980 m",
    "with titles, blanks and margins": (
        "Survey 2024,,,,\n2024-01-05\n\n,A,B,C,\n,120.5,98,1310,\n\n,110,-7.25,1204,\n,101,97,980,\n,,,,"
    ),
    "with every second row empty": "120.5;98;1310\n;;\n110;-7.25;1204\n;;\n101;97;980",
    "with an empty row among named ones": "A,120.5,98,1310\n,,,\nB,110,-7.25,1204\nC,101,97,980",
    "by pandas": ",0,1,2\n0,120.5,98,1310\n1,110,-7.25,1204\n2,101,97,980",
    "by R": '"","V1","V2","V3"\n"1",120.5,98,1310\n"2",110,-7.25,1204\n"3",101,97,980',
    "by R's write.table": '"V1" "V2" "V3"\n"1" 120.5 98 1310\n"2" 110 -7.25 1204\n"3" 101 97 980',
    "with a stray quote": '"Hill\n120.5,98,1310\n110,-7.25,1204\n101,97,980',
    "with details above": "Rows,3,\nCell size,30,\n120.5,98,1310\n110,-7.25,1204\n101,97,980",
    "with a line of units": "a,b,c\n-,-,-\n120.5,98,1310\n110,-7.25,1204\n101,97,980",
    "by numpy": "# hill\n1.205e+02 9.8e+01 1.31e+03\n1.1e+02 -7.25e+00 1.204e+03\n1.01e+02 9.7e+01 9.8e+02",
    "with coordinates": "y/x,50000,50030,50060\n9060,120.5,98,1310\n9030,110,-7.25,1204\n9000,101,97,980",
    "with named rows": "Line,West,Middle,East\nA,120.5,98,1310\nB,110,-7.25,1204\nC,101,97,980",
}


@pytest.mark.parametrize("how", SAVED_SHEETS)
def test_a_sheet_of_heights_opens_however_it_was_saved(how):
    for name, encoding in [("a.csv", "utf-8"), ("a.tsv", "utf-8-sig"), ("a.txt", "utf-16")]:
        land, notes = opened(name, SAVED_SHEETS[how].encode(encoding))
        assert (land.height.tolist(), notes) == (HEIGHTS, [])


def test_remarks_and_totals_are_left_out_with_a_word_and_a_line_of_units_counts():
    land, notes = opened("a.csv", b"Line,a,b,Remarks\n,ft,ft,\nA,100,200,good\nB,300,400,\nTotal,400,600,")
    assert land.height == pytest.approx(np.array([[100, 200], [300, 400]]) * 0.3048)
    assert [note.text for note in notes] == [
        "The text below the table, from row 5, was left out.",
        "Column 4 holds only text, and was left out.",
    ]


@pytest.mark.parametrize(("separator", "end"), [(",", ",,"), (";", ";"), (" ", " "), ("", "")])
def test_a_long_table_is_read_alike_throughout(separator, end):
    kinds = scattered(90, 400)
    lines = [separator.join(map(str, row)) + end for row in kinds.tolist()]
    assert np.array_equal(opened("a.csv", "\n".join(lines).encode())[0].kinds(), kinds)
    lines[350] = "x" + lines[350][1:]
    with pytest.raises(UserError, match="row 351, column 1 is 'x'"):
        opened("a.csv", "\n".join(lines).encode())


def test_a_long_table_of_names_is_read_alike_throughout():
    kinds = scattered(90, 100)
    names = [[NATURAL[kind].title() for kind in row] for row in kinds.tolist()]
    assert np.array_equal(opened("a.csv", text_of(names))[0].kinds(), kinds)
    names[90][3] = "Grassy"
    with pytest.raises(UserError, match="row 91, column 4 is 'Grassy'"):
        opened("a.csv", text_of(names))


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_row_of_empty_cells_among_heights_is_a_question(separator):
    data = text_of([HEIGHTS[0], [""] * 3, *HEIGHTS[1:], [""] * 3], separator)
    with pytest.raises(AmbiguousFileError, match="Row 2 has only empty cells") as asked:
        opened("a.csv", data)
    spaced, (filled, [note]) = (opened("a.csv", data, **guess.settings) for guess in asked.value.guesses)
    assert (spaced[0].height.tolist(), spaced[1]) == (HEIGHTS, [])
    assert filled.height[[0, 2, 3]].tolist() == HEIGHTS
    assert note.text.startswith("3 voids")


def test_blank_cells_are_voids_wherever_they_lie():
    land, [note] = opened("a.csv", b',20,35\n20,#N/A,30\n25,30,\n"20,5",,')
    assert note.text.startswith("5 voids")
    assert (land.size, land.height.min(), land.height[3, 0]) == ((3, 4), 20, 20.5)


@pytest.mark.parametrize("steps", [(1, 12), (12, 1), (10, 100)])
def test_a_ramp_is_not_taken_for_row_and_column_numbers(steps):
    y, x = np.indices((9, 12), np.intp)
    ramp = (x * steps[0] + y * steps[1]).tolist()
    land, notes = opened("a.csv", "\n".join(",".join(map(str, row)) for row in ramp).encode())
    assert (land.height.tolist(), notes) == (ramp, [])


def test_column_numbers_and_footnotes_are_left_out_with_a_word():
    data = b"0,1,2\n500,520,510\n505,530,515\nMeasured by me"
    land, [footnote, numbers] = opened("a.csv", data)
    assert (land.size, footnote.text) == ((3, 2), "The text below the table, from row 4, was left out.")
    assert opened("a.csv", data, **numbers.retry_option.settings)[0].height[0].tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("text", "likeliest"), [("987;1.012\n990;1.020", "comma"), ('"1,012",987\n990,985', "point")]
)
def test_a_mark_that_could_be_thousands_or_decimals_is_asked_about(text, likeliest):
    with pytest.raises(AmbiguousFileError, match=r"\(1.012 is 1012\).*\(1.012 is 1\.012\)") as asked:
        opened("a.csv", text.encode())
    assert [guess.format for guess in asked.value.guesses] == ["height-csv"] * 2
    assert asked.value.guesses[0].settings == {"decimal-mark": likeliest}
    assert 1012 in opened("a.csv", text.encode(), **{"decimal-mark": likeliest})[0].height


def test_three_decimals_are_no_cause_to_ask():
    for text in (b"1.012\t2.500\n3.125\t9.000", b"101,012;2,500\n1300,125;9,000"):
        assert opened("a.csv", text)[0].height[0, 1] == 2.5


@pytest.mark.parametrize("corner", ["", "NaN"])
def test_a_void_in_the_corner_does_not_make_headings(corner):
    land, _ = opened("a.csv", text_of([[corner, *HEIGHTS[0][1:]], *HEIGHTS[1:]]))
    assert land.size == (3, 3)


def test_a_layer_from_tiled_is_a_question_and_both_answers_open():
    data = (MISREAD / "tiled-layer.csv").read_bytes()
    tiles, heights = ways_to_read(data)
    land, [note] = opened("a.csv", data, tiles.format, **tiles.settings)
    assert land.kinds()[3, :7].tolist() == [WATER, SAND, GRASS, FOREST, FOREST, SNOW, FOREST]
    assert note.text.endswith("0 as grass, 1 as sand, 3 as forest, 4 as snow, empty as water.")
    assert np.array_equal(opened("a.csv", data, "csv")[0].kinds(), land.kinds())
    land, _ = opened("a.csv", data, heights.format)
    assert (land.height.min(), land.height.max(), land.paint.any()) == (-1, 4, False)


def test_a_layers_tiles_get_the_kinds_in_order_whichever_way_they_are_flipped():
    data = text_of([[-1, 17, 17 - 2**31], [17 + 2**30, 130, 400]])
    assert [way.format for way in ways_to_read(data)] == ["csv", "height-csv"]
    assert opened("a.csv", data, "csv")[0].kinds().tolist() == [[WATER, GRASS, GRASS], [GRASS, SAND, FOREST]]


def test_a_layer_with_more_tiles_than_there_are_kinds_says_so():
    with pytest.raises(UserError, match="it uses 7 different tiles"):
        opened("a.csv", b"-1,10,20,30\n40,50,60,70", "csv")


@pytest.mark.parametrize("text", ["0,0,0\n4,5,1\n3,3,2", "0,1\n1,0", "1,2,3\n4,55,1", "17,17,48\n17,48,48"])
def test_small_whole_numbers_are_a_question(text):
    assert {way.format for way in ways_to_read(text.encode())} == {"csv", "height-csv"}
    land, _ = opened("a.csv", text.encode(), "height-csv")
    assert text_of(land.height.astype(int).tolist()).decode() == text


@pytest.mark.parametrize(
    "text", ["10,20,30\n40,50,60", "1,2\n2.5,3", "-3,0\n1,2", "300,300,300\n300,300,400"]
)
def test_other_numbers_are_heights(text):
    assert opened("a.csv", text.encode())[0].height[0, 0] == float(text.split(",")[0])


@pytest.mark.parametrize("size", [(3, 25), (4, 4), (2, 2)])
def test_a_table_of_only_kinds_is_tiles_in_any_shape(size):
    assert np.array_equal(opened("a.csv", text_of(scattered(*size).tolist()))[0].kinds(), scattered(*size))


SAVED_KINDS = {
    "semicolons and decimal commas": "1,0;2,0;3,0\n4,0;5,0;1,0\n3,0;3,0;2,0",
    "tabs": "1\t2\t3\t\n4\t5\t1\t\n3\t3\t2\t\n",
    "Markdown": "| a | b | c |\n|---|---|---|\n| 1 | 2 | 3 |\n| 4 | 5 | 1 |\n| 3 | 3 | 2 |",
    "a fence": "```csv\n1,2,3\n4,5,1\n3,3,2\n```\n",
    "spaces": "Level 1\n 1  2 3\n 4  5 1\n 3  3 2",
    "bare digits": "Forest map\n123\n451\n332\n",
    "quotes": '"1", "2", "3"\r"4","5","1,0"\r"3","3","2"\r',
    "whole rows in quotes": '"1,2,3"\n"4,5,1"\n"3,3,2"',
    "names": "Grass,SAND,water\nforest,Snow, grass\nwater,water,sand",
    "floats": "1.0,2.00,3e0\n4.0,5.0,1.0\n3.0,3.0,2.0",
    "blank rows and columns": "\r\n,,,\r\n,1,2,3,,\r\n\r\n,4,5,1,,\r\n,3,3,2,,\r\n,,,,,\r\n",
    "titles and a header": "sep=,\nForest\nMade 2024-01-05, by me\nx1,x2,x3\n1,2,3\n4,5,1\n3,3,2",
    "row numbers from R": '"","V1","V2","V3"\n"1",1,2,3\n"2",4,5,1\n"3",3,3,2',
}


@pytest.mark.parametrize("how", SAVED_KINDS)
def test_a_table_opens_however_it_was_saved(how):
    for encoding, name in [("utf-8", "a.txt"), ("utf-8-sig", "a.csv"), ("utf-16", "a.tsv")]:
        assert read(SAVED_KINDS[how].encode(encoding), name).kinds().tolist() == TILES


def test_numbered_rows_and_columns_are_no_part_of_the_map():
    kinds = scattered(7, 7).tolist()
    lines = [["", *range(7)], *([number, *row] for number, row in enumerate(kinds))]
    assert (
        read("\n".join(",".join(map(str, line)) for line in lines).encode(), "a.csv").kinds().tolist()
        == kinds
    )


def test_a_typo_among_numbered_rows_and_columns_does_not_make_heights_of_them():
    lines = [["", *range(9)], *([number, *row] for number, row in enumerate(scattered(9, 9).tolist()))]
    lines[4][6] = 33
    assert ways_to_read(text_of(lines))[0].label == "tile kinds, though row 5, column 7 is '33'"


@pytest.mark.parametrize("rows", ["1,2,\n3,4,\n", "10.5,20,\n30,40,\n"], ids=["kinds", "heights"])
@pytest.mark.parametrize(
    ("header", "notes"),
    [("", []), ("a,b,\n", []), ("a,b,c\n", ["Column 3, 'c', is empty, and was left out."])],
)
def test_a_blank_last_column_is_left_out_with_a_word_if_it_has_a_name(rows, header, notes):
    land, said = opened("a.csv", (header + rows).encode())
    assert (land.size, [note.text for note in said]) == ((2, 2), notes)


def test_a_code_opens_from_a_csv():
    assert np.array_equal(read(f'Hi,,\n"{HI}",,\n'.encode("utf-16"), "a.csv").kinds(), HI_KINDS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2,3\n\n4,x,1\n3,3,2", "row 3, column 2 is 'x'"),
        ("1,2,3\n4,,1\n3,3,2", "row 2, column 2 is empty"),
        (",2,3\n4,5,1\n3,3,2", "row 1, column 1 is empty"),
        ("1,2,3\n4,5\n3,3,2", "row 2 has 2 cells, where row 1 has 3"),
        ("1,2,3,4\n4,5,1\n3,3,2", "row 2 has 3 cells, where row 1 has 4"),
        ("1,2,3\nThe middle\n4,5,1", "row 2, column 1 is 'The middle'"),
        ("l,l,l\n4,5,1\n3,3,2", "row 1, column 1 is 'l'"),
        ("1;2;3\n4,5,1\n3,3,2", "row 2 has 3 cells, where row 1 has 1"),
        ("gras,sand\nsand,sand\nsnow,snow", "row 1, column 1 is 'gras'"),
        ("1x3\n451\n332", "row 1, column 2 is 'x'"),
        ("1,2,3", "it is 3x1 cells"),
        ("Dear diary", "it holds neither a map code nor rows"),
        ("100,1O2,104\n101,103,105", "row 1, column 2 is '1O2', which is not a height"),
        ("100,102,104\n101,water,105", "row 2, column 2 is 'water', which is not a height"),
        ("100,102,104\n101,103,105\n100,1", "it is cut off at row 3"),
        ("100,5;102,5\n101,5;103.25", "row 2, column 2 is '103.25'"),
        ("inf,2,3\n4,5,1", "row 1, column 1 is 'inf'"),
        (HI[:-1], "it has too few digits"),
    ],
)
def test_a_wrong_table_names_the_place_and_the_value(text, cause):
    with pytest.raises(UserError, match=f"Cannot open a.csv: {cause}"):
        read(text.encode(), "a.csv")


@seeded
@given(st.sampled_from([",", ";", " ", ""]), st.booleans(), st.integers(2, 9), st.data())
def test_a_typo_in_the_first_row_is_never_taken_for_a_title(separator, named, width, data):
    spell = NATURAL.get if named and separator else str
    rows = [list(map(spell, row)) for row in scattered(width, 3, data.draw(st.integers(0, 99))).tolist()]
    rows[0][data.draw(st.integers(0, width - 1))] = data.draw(st.sampled_from("x09?"))
    with pytest.raises(UserError, match="row 1, column"):
        opened("a.csv", text_of(rows, separator), "csv", numbering="kinds")


@pytest.mark.parametrize(("width", "height"), [(4200, 2), (2, 5000), (1 << 20, 2)])
def test_a_table_past_the_limit_is_refused_before_its_cells_are_read(width, height):
    with pytest.raises(UserError, match="limit of 4097x4097"):
        read((b"1," * width + b"\n") * (height - 1) + b"x," * width, "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        SAVED_SHEETS["by pandas"],
        SAVED_SHEETS["in Germany"],
        SAVED_KINDS["Markdown"],
        SAVED_KINDS["bare digits"],
        "-1,0,7\n0,0,7",
    ],
)
@settings(seeded, max_examples=40)
@given(st.data())
def test_a_changed_table_gives_a_land_or_our_own_error(text, data):
    changed = data.draw(mutated(text.encode()))
    for format in (None, "csv", "height-csv", "xyz"):
        opens_or_is_refused("a.csv", changed, format)


def test_a_table_with_added_kinds_opens_in_the_way_that_is_offered():
    rows = [[1, 2, 3, 3], [4, 5, 1, 1], [6, 6, 64, 2]]
    likeliest = ways_to_read(text_of(rows))[0]
    land, (note,) = opened("a.csv", text_of(rows), likeliest.format, **likeliest.settings)
    assert land.kinds().tolist() == rows
    assert list(land.content.kinds.names.values())[5:] == ["kind 6", "kind 64"]
    assert "plain: 6, 64" in note.text
    with pytest.raises(UserError, match=r"row 3, column 1 is '6'.*numbering=added"):
        opened("a.csv", text_of(rows), "csv", numbering="kinds")
    with pytest.raises(UserError, match=r"row 4, column 2 is '65'.*from 1 to 64"):
        opened("a.csv", text_of([*rows, [1, 65, 1, 1]]), "csv", numbering="added")


@pytest.mark.parametrize(
    "text",
    [
        "110.5,120,130,\n111,121,131,\n112,122,132,\n",
        "110.5;120;130;;\n111;121;131;;\n112;122;132\n",
        "110.5,120,130\n111,121,131,\n112,122,132,\n",
    ],
)
def test_trailing_separators_make_no_column(text):
    land, notes = opened("a.csv", text.encode())
    assert (land.height.tolist(), notes) == ([[110.5, 120, 130], [111, 121, 131], [112, 122, 132]], [])


def test_one_height_keeps_a_last_column_that_is_otherwise_empty():
    height = opened("a.csv", b"110.5,120,130,\n111,121,131,\n112,122,132,142\n")[0].height
    assert (height.shape, height[2, 3]) == ((3, 4), 142)
