"""The step that all readers of heights share: its settings, its checks and its questions."""

import io

import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.params import validate
from earthworks.core.work import finish
from earthworks.formats import FORMATS, Source, elevation, read_source
from earthworks.formats.elevation import DEGREES, FOOT, HEIGHT_PARAMS, HeightGrid
from earthworks.formats.source import AmbiguousFileError, Question
from earthworks.land.generators import GENERATORS
from earthworks.land.kinds.natural import WATER
from tests.helpers.format_helpers import files_of, opened, real_file
from tests.helpers.paths import MISREAD, SAMPLES


def misread(name, format=None, **given):
    given = {key.replace("_", "-"): value for key, value in given.items()}
    return opened(name, (SAMPLES / "misread" / name).read_bytes(), format, **given)


def hills(low=1000, high=1400, rows=48, columns=64):
    y, x = np.indices((rows, columns), np.float64)
    wave = np.sin(x / 9 + 1) * np.cos(y / 7) + 0.3 * np.sin((x + 2 * y) / 5)
    return low + (wave - wave.min()) / np.ptp(wave) * (high - low)


def made(samples, given=None, **metadata):
    """The Land, and its notes as one text."""
    source = Source("it", b"", settings=validate(HEIGHT_PARAMS, given))
    land = finish(elevation.land_of(source, HeightGrid(samples, **metadata)))
    return land, " ".join(note.text for note in source.notes)


def answers(samples, **metadata):
    """The Land that each answer to a question gives."""
    with pytest.raises(Question) as asked:
        made(samples, **metadata)
    return [made(samples, answer.settings, **metadata)[0] for answer in asked.value.answers]


def ends(land):
    return pytest.approx((land.height.min(), land.height.max()), abs=0.06)


def water(land):
    return (land.kinds() == WATER).mean()


def test_every_reader_of_heights_has_every_setting():
    readers = [each for each in FORMATS.values() if HEIGHT_PARAMS[0] in each.read_params]
    assert {"png16", "r16", "terrarium", "geotiff", "npy", "hgt", "asc"} <= {each.name for each in readers}
    assert all(param in each.read_params for each in readers for param in HEIGHT_PARAMS)


@pytest.mark.parametrize(
    ("given", "metadata", "expected"),
    [
        ({}, {"scale": 0.1, "offset": 50, "height_unit": FOOT}, (45.72, 57.91)),
        ({}, {"scale": -1}, (-1400, -1000)),
        ({"height-unit": "feet"}, {}, (304.8, 426.72)),
        ({"height-unit": "metres"}, {"height_unit": FOOT}, (1000, 1400)),
        ({"lowest": -100, "highest": 0}, {}, (-100, 0)),
        ({"lowest": 10}, {}, (10, 410)),
        ({"highest": 90}, {"scale": 5}, (0, 90)),
        ({"highest": 200, "whole-range": "yes"}, {"white": 2000}, (100, 140)),
    ],
)
def test_settings_come_before_what_the_file_states(given, metadata, expected):
    assert ends(made(hills(), given, **metadata)[0]) == expected


def test_a_scale_is_applied_before_large_whole_numbers_are_rounded():
    samples = (hills(0, 400) + 2**30).astype(np.int32)
    assert np.array_equal(made(samples, scale=1, offset=-(2**30))[0].height, samples - 2**30)


def test_heights_that_are_too_great_for_metres_are_a_question():
    feet, *_, metres = answers(hills(9000, 14400))
    assert (ends(feet), ends(metres)) == ((2743.2, 4389.12), (9000, 14400))
    assert ends(answers(hills(100_000, 140_000), cell=(5, 5), corner=(4e5, 5e6))[0]) == (1000, 1400)


def test_cells_in_feet_leave_the_unit_of_heights_a_question():
    feet, metres = answers(hills(), cell=(30, 30), cell_unit=FOOT)
    assert (ends(feet), ends(metres)) == ((304.8, 426.72), (1000, 1400))
    assert feet.cell_size == metres.cell_size == pytest.approx((9.144, 9.144))


@pytest.mark.parametrize(
    ("metadata", "size", "said"),
    [
        ({"cell": (20, 20), "cell_unit": 1, "corner": (0, 8_399_258), "mercator": True}, 10, ""),
        ({"cell": (10, 10), "cell_unit": DEGREES, "corner": (7e4, 195_000)}, 10, "no latitude"),
        ({"cell": (0.001, 0.001), "corner": (7, 46)}, 111.2, ""),
        ({"cell": (0.001, 0.001), "cell_unit": 1, "corner": (7, 46)}, 111.2, "read as degrees"),
        ({"cell": (0.1, 0.1), "cell_unit": 1, "corner": (4e5, 5e6)}, 0.1, "No terrain"),
        ({"cell": (1, 1), "corner": (0, 0)}, 1, ""),
    ],
)
def test_a_cell_size_is_checked_against_coordinates_and_slopes(metadata, size, said):
    land, notes = made(hills(), **metadata)
    assert land.cell_size[1] == pytest.approx(size, rel=1e-3)
    assert said in notes if said else not notes


def test_a_fine_local_grid_with_gentle_slopes_is_in_metres():
    assert made(hills(10, 10.4), cell=(0.02, 0.02), corner=(5, 5))[0].cell_size == (0.02, 0.02)


@pytest.mark.parametrize(("value", "low"), [(0, 1000), (0, 60), (-999, 1000), (4000, 1000)])
def test_a_collar_of_one_value_is_a_question(value, low):
    samples = hills(low, low + 100)
    samples[np.add(*np.indices(samples.shape)) < 12] = value
    filled, kept = answers(samples)
    assert low <= filled.height.min() < filled.height.max() <= low + 100
    assert kept.height[0, 0] == value


@pytest.mark.parametrize("value", [32767, 65535, -20000])
def test_a_collar_that_is_no_height_is_filled(value):
    samples = hills()
    samples[:6] = value
    land, notes = made(samples)
    assert 1000 <= land.height.min() < land.height.max() <= 1400
    assert "384 cells" in notes


def test_a_sea_at_zero_is_no_collar():
    land, notes = made(hills(-200, 400).clip(0).round())
    assert (notes, water(land) > 0.1) == ("", True)


@pytest.mark.parametrize(("low", "high"), [(-50, 600), (-3, 12), (-3000, 2000)])
def test_negative_heights_that_were_stored_unsigned_are_unwrapped(low, high):
    right = hills(low, high).astype(np.int16)
    land, notes = made(right.view(np.uint16), {"sea-level": 0}, white=65535)
    assert np.array_equal(land.height, right)
    assert "signed" in notes
    assert made(right.view(np.uint16), {"sign": "unsigned"}, white=65535)[0].height.max() > 65000


def test_levels_that_were_stored_signed_are_unwrapped():
    right = hills(0, 65535).astype(np.uint16)
    assert np.array_equal(made(right.view(np.int16))[0].height, right)


def test_a_mask_and_a_full_range_do_not_wrap():
    for samples in (hills() > 1200) * 65535, hills(0, 65535):
        assert np.array_equal(
            made(samples.astype(np.uint16), white=65535)[0].height, samples.astype(np.uint16)
        )


def test_a_swapped_width_and_height_are_put_right_and_other_misfits_are_named():
    right = hills()
    land, notes = made(right.reshape(64, 48))
    assert np.allclose(land.height, right)
    assert "64 × 48" in notes
    assert "do not join" in made(right.reshape(32, 96))[1]


def test_voids_round_an_island_are_sea():
    land, [note] = misread("island-nodata-sea.asc")
    assert (water(land), land.height.max()) == (pytest.approx(7400 / 101**2, abs=0.002), 600)
    assert "became sea" in note.text


def test_voids_are_sea_along_a_coast_and_land_along_a_border():
    y, x = np.indices((120, 120))
    samples = hills(0, 10, 120, 120) + (x - 40).clip(0) * 15
    samples[(x < 25) | (x > 105) | ((abs(x - 70) < 3) & (abs(y - 60) < 3))] = np.nan
    wet = made(samples)[0].kinds() == WATER
    assert (wet[:, :25].all(), wet[:, 45:].any()) == (True, False)


def test_low_ground_that_could_be_dry_is_a_question():
    with pytest.raises(AmbiguousFileError, match=r"--set sea-level=-7 \(Dry.*--set sea-level=0 \(Sea"):
        misread("polder.npy")
    dry, wet = (misread("polder.npy", sea_level=level)[0] for level in (-7, 0))
    assert (ends(dry), water(dry), water(wet)) == ((-6, 1), 0, pytest.approx(0.945, abs=0.002))


def test_lines_of_spikes_are_removed():
    land, [note] = misread("spike-lines.png", remove_spikes="yes")
    assert (land.height.max() <= 1540, note.text) == (True, "13 spikes were removed.")


SPIKES = {
    "row": np.s_[20],
    "column": np.s_[:, 63],
    "two rows": np.s_[20:22, 5:50],
    "diagonal": (np.arange(5, 40), np.arange(10, 45)),
    "clump": np.s_[20:23, 30:33],
    "corner": np.s_[:2, :2],
    "wide clump": np.s_[20:26, 30:36],
}


@pytest.mark.parametrize("jump", [3000, -1500])
@pytest.mark.parametrize("shape", SPIKES)
def test_touching_spikes_are_removed_and_nothing_else_changes(shape, jump):
    right = hills().astype(np.float32)
    samples = right.copy()
    samples[SPIKES[shape]] += jump + (right[SPIKES[shape]] * 977 % 400)
    land, notes = made(samples, {"remove-spikes": "yes"})
    assert np.array_equal(land.height[samples == right], right[samples == right])
    assert np.abs(land.height - right).max() < 90
    assert notes == f"{np.count_nonzero(samples != right)} spikes were removed."


def landforms():
    y, x = np.indices((48, 64))
    away = np.hypot(x - 30, y - 22)
    return {
        "cliff": (x + y // 3 > 40) * 900,
        "tower": (away < 3.2) * 400,
        "mesa with a spur": ((x < 20) | ((y == 22) & (x < 26))) * 600,
        "summit": (1600 - 400 * away).clip(0),
        "horn": 1500 * np.exp(-away / 2),
    }


@pytest.mark.parametrize("name", landforms())
def test_real_landforms_stay_and_their_jump_is_named(name):
    samples = (hills() + landforms()[name]).astype(np.float32)
    land, notes = made(samples, {"remove-spikes": "yes"})
    assert np.array_equal(land.height, samples)
    assert notes.startswith("A jump of")


def test_a_japanese_tile_is_offered_as_one_before_mapbox():
    with pytest.raises(AmbiguousFileError, match=r"--from gsi .*--from mapbox"):
        opened("6463.png", (MISREAD / "gsi-tile.png").read_bytes())
    assert ends(misread("gsi-tile.png")[0]) == (435.85, 965.53)


def test_a_picture_that_the_browser_decodes_with_noise_gives_no_heights():
    data = (SAMPLES / "misread" / "terrarium-lossless.webp").read_bytes()
    source = Source("it.webp", data, decode=lambda: np.zeros((4, 4), np.uint32), decodes_exactly=False)
    with pytest.raises(UserError, match="adds noise"):
        finish(read_source(source, FORMATS["terrarium"]))


@pytest.mark.slow
@pytest.mark.parametrize("format", ["asc", "npy", "png16"])
@pytest.mark.parametrize("generator", GENERATORS)
def test_our_own_heights_come_back_with_no_question(generator, format):
    land = finish(GENERATORS[generator].make(2))
    [(name, data)] = files_of(land, format).items()
    assert opened(name, data)[0].size == land.size


@pytest.mark.parametrize(
    "name", ["grand_canyon_terrarium_11_385_803.png", "srtm_colorado.asc", "luxembourg_elev_lzw.tif"]
)
def test_real_terrain_raises_no_doubt(name):
    land, notes = opened(name, real_file(f"elevation/{name}"))
    assert ([note.text for note in notes if "filled" not in note.text], water(land)) == ([], 0)


def test_an_answer_is_named_as_an_option_in_one_line():
    stream = io.BytesIO()
    np.save(stream, hills(9000, 14400))
    with pytest.raises(AmbiguousFileError, match=r"\A[^\n]*--set height-unit=feet \(Feet\)[^\n]*\Z"):
        opened("high.npy", stream.getvalue())


@pytest.mark.parametrize("value", [-1, -999, -9999.9])
def test_a_patch_of_one_negative_value_is_a_question(value):
    samples = hills(2200, 3300)
    samples[10:30, 10:25] = value
    assert answers(samples)[0].height.min() >= 2200


def test_terraces_are_no_spikes_and_open_as_raw():
    y, x = np.indices((129, 129))
    samples = (hills(0, 31.9, 129, 129).astype(np.uint16) + (x * y % 97 == 1)) * np.uint16(2000)
    assert np.array_equal(made(samples, {"remove-spikes": "yes"}, white=65535)[0].height, samples)
    mesa = ((np.hypot(x - 64, y - 64) < 30) * 40000).astype("<u2")
    assert np.array_equal(opened("mesa.r16", mesa.tobytes())[0].height, mesa)


def test_a_raw_file_that_is_nearly_square_keeps_its_width():
    assert opened("it.raw", hills(rows=158, columns=156).astype("<u2").tobytes())[0].size == (156, 158)


@pytest.mark.parametrize("format", ["png16", "exr"])
@pytest.mark.parametrize("given", [{}, {"height-unit": "feet"}, {"lowest": 0, "highest": 100}])
def test_our_own_export_keeps_its_shore(format, given):
    land = finish(GENERATORS["peaks"].make(1))
    [(name, data)] = files_of(land, format).items()
    assert water(opened(name, data, **given)[0]) == pytest.approx(water(land), abs=0.02)


def test_whole_metres_that_slope_are_heights_and_large_tile_numbers_are_a_question():
    def table(numbers):
        return "\n".join(",".join(map(str, row)) for row in numbers.astype(int)).encode()

    assert ends(opened("low.csv", table(hills(34, 65)))[0]) == (34, 65)
    with pytest.raises(AmbiguousFileError, match="Tiled"):
        opened("layer.csv", table(np.take([0, 301, 17, 345, 302], hills(0, 4.9).astype(int))))
