"""Rock in the exports, the masks' files, and Terrain3D's."""

from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.work import finish
from earthworks.formats import FORMATS
from earthworks.formats.heightmaps.export_grid import grid_for
from earthworks.formats.heightmaps.exr_blocks import read_channels
from earthworks.formats.heightmaps.exr_header import read_header
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import GRASS
from earthworks.land.masks.rock import painted_with_rock
from tests.helpers.format_helpers import files_of, only_file, summary_of
from tests.unit.formats.test_meshes import island, land_of, pixels_in, weights_of


def control_in(data):
    return np.ascontiguousarray(finish(read_channels(data, read_header(data)))["R"]).view(np.uint32)


def hillside(*kinds, snow_line=9000, cell_size=(10, 10)):
    """Grass whose slope grows to the east, by a twentieth in each cell of 10 m."""
    land = land_of(np.tile(np.arange(40.0) ** 2 / 4, (20, 1)), cell_size)
    table = land.content.kinds
    for kind in kinds:
        table, _ = table.added(kind)
    climate = replace(land.climate, snow_line=snow_line, forest=0)
    return replace(land, climate=climate, content=replace(land.content, kinds=table))


@pytest.mark.parametrize(("snow_line", "under", "last", "first"), [(9000, 0, 14, 20), (-500, 4, 17, 26)])
def test_rock_takes_over_softly_and_later_from_snow(snow_line, under, last, first):
    weights = weights_of(hillside(snow_line=snow_line))[7]
    assert (weights[: last + 1, under] == 255).all()
    assert (weights[first:, 5] == 255).all()
    assert (np.diff(weights[last : first + 1, 5]) > 0).all()
    assert (weights[:, under] + weights[:, 5] == 255).all()


def test_rock_follows_the_slope_in_metres():
    assert not weights_of(hillside(cell_size=(40, 10)))[..., 5].any()


def test_paint_water_and_steep_kinds_stay_on_a_cliff():
    land = hillside(BUILT_IN["cliff"]._replace(steeper_than=1.6))
    land.paint[3], land.water[5] = GRASS, 100
    weights = weights_of(land)
    assert (weights[3, :, 0] == 255).all()
    assert (weights[5, :, 2] == 255).all()
    assert weights[9, [25, 36]].argmax(axis=1).tolist() == [6, 5]


@pytest.mark.parametrize("rock", [BUILT_IN["rock"]._replace(name="granite"), Kind(0, "Rock")])
def test_a_table_with_rock_gets_no_second(rock):
    land = hillside(rock, BUILT_IN["road"])
    land.paint[0, 0] = 6
    weights = weights_of(land, layout="grey")
    assert weights.shape[2] == 7
    assert weights[0, [0, 1, 30], 5].tolist() == [255, 0, 255]


def test_one_splat_map_counts_rock_as_sand():
    assert weights_of(hillside(), layout="four")[0, 30].tolist() == [0, 255, 0, 0]


def test_a_models_texture_has_rock_and_its_land_is_unchanged():
    land = hillside()
    drawn = finish(painted_with_rock(land))
    assert [drawn.content.kinds[kind].name for kind in drawn.kinds()[4, [10, 30]]] == ["grass", "rock"]
    assert only_file(land, "glb", tile=2) == only_file(drawn, "glb", tile=2, rock=False)
    assert not land.paint.any()


@pytest.mark.parametrize("name", ["weights", "glb", "terrain3d"])
def test_previews_show_rock(name):
    land, format = hillside(), FORMATS[name]
    land.height[:] = land.height[:, ::-1]  # so that the cliff faces the viewer
    bare, green = (format.preview(land, format.settings(land, {"rock": rock})) for rock in (True, False))
    assert (bare != green).mean() > 0.05


@pytest.mark.parametrize("engine", ["any", "unity", "unreal", "terrain3d"])
def test_the_slope_mask_is_that_of_the_heights_for_the_same_engine(engine):
    land, format = island(), FORMATS["masks"]
    slope = pixels_in(only_file(land, "masks", engine=engine, mask="slope"))[..., 0] / 65535 * 90
    heights = np.frombuffer(only_file(land, "r32", engine=engine), "<f4").reshape(slope.shape)
    across, down = grid_for(land, format.settings(land, {"engine": engine})).spacing
    expected = np.degrees(np.arctan(np.hypot(*np.gradient(heights, down, across))))
    rows = len(slope) // 2
    assert np.abs(slope - expected)[:rows].max() < 0.01


def test_all_four_masks_are_named():
    names = ["Plot-slope.png", "Plot-flow.png", "Plot-sediment.png", "Plot-wetness.png"]
    assert list(files_of(hillside(), "masks")) == names


def test_the_control_map_holds_the_two_heaviest_weights_and_holes_beyond_the_land():
    land = hillside(BUILT_IN["road"])
    land.paint[:5] = 6
    files = files_of(land, "terrain3d")
    control = control_in(files["Plot-control.exr"])
    weights = weights_of(land, engine="terrain3d")[..., [0, 1, 2, 3, 4, 6, 5]]
    base, overlay, blend = (control >> shift & mask for shift, mask in ((27, 31), (22, 31), (14, 255)))
    first, second = (
        np.take_along_axis(weights, ids.astype(np.intp)[..., None], 2)[..., 0] for ids in (base, overlay)
    )
    ranked = np.sort(weights, axis=2)
    assert np.array_equal(first, ranked[..., -1])
    assert np.array_equal(second * (blend > 0), ranked[..., -2])
    assert np.abs(blend - 255 * ranked[..., -2] / (first + ranked[..., -2])).max() <= 0.5
    assert not (control[:128] & 0x3FFF).any()
    assert (control[128:] & 0x3FFF == 4).all()
    assert list(files)[-2:] == ["Plot-5-rock.png", "Plot-6-road.png"]


def test_kinds_past_terrain3ds_textures_count_as_natural_ones():
    land = hillside(*(Kind(0, f"kind {number}", acts_as=5) for number in range(40)))
    land.paint[:] = 45
    format = FORMATS["terrain3d"]
    assert (control_in(files_of(land, "terrain3d")["Plot-control.exr"]) >> 27 == 4).all()
    assert "The last 16 kinds" in format.summary(land, format.settings(land))


@pytest.mark.parametrize(
    ("cell", "spacing", "scale"), [(64, "10", "1"), (6400, "100", "0.1"), (0.64, "1", "10")]
)
def test_terrain3ds_spacing_is_within_its_limits(cell, spacing, scale):
    summary = summary_of(hillside(cell_size=(cell, cell)), "terrain3d")
    assert f"Vertex Spacing\t{spacing}\nImport Scale\t{scale}\n" in summary
