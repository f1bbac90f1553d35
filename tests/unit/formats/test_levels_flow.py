"""Exports hold a Ground's liquids, gases and powders."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest

from earthworks.core.colour import channels, lay_over, rgb
from earthworks.core.edit import Edit
from earthworks.core.shapes import Disc, box
from earthworks.core.work import finish
from earthworks.formats import FORMATS
from earthworks.formats.levels.level_layers import picture_layers
from earthworks.formats.levels.wrapping import wrap_ground
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.carving import carve
from earthworks.ground.edit.pouring import pour
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.model import skyline
from earthworks.ground.render import Picture
from earthworks.ground.sea import with_sea
from earthworks.land.grids.filters import dilate
from earthworks.views.battle.rules.terrain import playable
from tests.helpers.dig_harness import make
from tests.helpers.format_helpers import files_of, only_file
from tests.unit.formats.test_levels import SVG, layers_of, pixels_in, stacked
from tests.unit.grounds import SIZE, ground_named


def deep_in(ground, material):
    inside = ~dilate(~ground.mask(material), 4)
    assert inside.any()
    return inside


def test_an_svg_has_a_group_of_paths_for_each_material_between_the_wall_and_the_earth():
    root = ElementTree.fromstring(only_file(ground_named("flowing"), "svg"))
    layers = {group.get("id"): group for group in root.findall(f"{SVG}g")}
    names = list(layers)
    assert names[names.index("wall") :][:4] == ["wall", "water", "powders", "band-01"]
    assert names[-1] == "glow"
    groups = {
        each.get("id").removeprefix("material-"): each for each in [*layers["water"], *layers["powders"]]
    }
    assert {"water", "oil", "lava", "fire", "steam", "sand", "snow", "gunpowder"} <= set(groups)
    assert {path.tag for group in groups.values() for part in group for path in part} == {f"{SVG}path"}
    body, surface = (float(part.get("opacity", 1)) for part in groups["water"])
    assert 0.6 < body < surface
    assert [part.get("opacity") for part in groups["lava"]] == [None, None]
    lava = [rgb(path.get("fill")) for path in groups["lava"][0]]
    assert np.abs(np.array(lava) - MATERIALS["lava"].colours[0]).max(axis=1).min() <= 6


def test_an_svg_of_a_battlefield_with_sand_is_still_shapes():
    ground = finish(playable(ground_named("flowing")))
    assert b"<image" not in only_file(ground, "svg", sky=False)


@pytest.mark.parametrize("format", ["png", "parallax"])
def test_without_the_sky_powders_stay_and_liquids_stay_only_if_kept(format):
    ground = ground_named("flowing")
    for keep in (False, True):
        options = {"sky": False, "plants": False, "keep-water": keep}
        pixels = (
            pixels_in(only_file(ground, "png", **options)) if format == "png" else stacked(ground, **options)
        )
        preview = channels(FORMATS[format].preview(ground, FORMATS[format].settings(ground, options)))
        for alpha in (pixels[..., 3], preview[..., 3]):
            assert (alpha[deep_in(ground, "sand")] == 255).all()
            assert ((alpha[deep_in(ground, "water")] > 128) == keep).all()


def test_a_levels_water_comes_second_or_last_and_stacks_up_to_the_same_picture():
    ground, stacks = ground_named("flowing"), []
    for in_front in (False, True):
        files = files_of(ground, "layers", **{"water-in-front": in_front})
        listed = [layer["name"] for layer in json.loads(files[f"{ground.name}.json"])["layers"]]
        assert listed.index("water") == (4 if in_front else 1)
        assert (pixels_in(files[f"{ground.name}-water.png"])[deep_in(ground, "lava"), 3] == 255).all()
        stack, *others = (
            paint(ground.bounds, 1) for paint in picture_layers(ground, water_in_front=in_front).values()
        )
        for pixels in others:
            lay_over(stack, pixels)
        stacks.append(channels(stack).astype(np.int32))
    assert np.abs(stacks[0] - stacks[1]).max() <= 6


def test_a_mask_has_the_powders_and_no_liquid():
    ground = ground_named("flowing")
    mask = pixels_in(only_file(ground, "mask"))[..., 0] > 0
    assert mask[ground.mask("sand") | ground.mask("wood")].all()
    assert not mask[ground.mask("water") | ground.mask("lava")].any()


def test_the_outline_of_a_heap_on_a_slope_has_no_steps_and_no_gap_under_it():
    ground = make("flat", size=SIZE, top=50)
    carve(Edit(ground), Disc(240, -250, 450), to_sky=True)
    pour(Edit(ground), Disc(240, 70, 56), MATERIALS["sand"])
    Flow(ground).play(2000)
    [polygon] = json.loads(only_file(ground, "outlines"))["polygons"]
    assert not polygon["holes"]
    x, y = np.array(polygon["outline"]).T
    heap = ground.mask("sand").any(axis=0).nonzero()[0]
    assert 3 <= ((x >= heap[0]) & (x <= heap[-1])).sum() <= 10
    assert y[np.abs(x - 240) < 20].min() == pytest.approx(skyline(ground.cells)[220:260].min(), abs=4)


def test_a_lake_at_the_side_of_a_wrapped_world_comes_to_one_level_across_the_seam():
    ground = make("flat", size=SIZE, top=35)
    carve(Edit(ground), Disc(20, 90, 80), to_sky=True)
    pour(Edit(ground), box(0, 120, 120, 200), MATERIALS["water"])
    water = finish(wrap_ground(ground, 60)).mask("water")
    surface = skyline(water)[water.any(axis=0)]
    assert water[:, 0].any()
    assert water[:, -1].any()
    assert surface.max() - surface.min() <= 4


def test_wrapping_leaves_the_middle_of_a_flooded_world_as_it_is():
    ground = with_sea(make("volcano", size=SIZE), 140)
    carve(Edit(ground), box(230, 0, 250, 260))
    bent = finish(wrap_ground(ground, 60))
    assert np.array_equal(bent.cells[:, 60:-60], ground.cells[:, 60:-60])
    assert np.array_equal(bent.mask("lava")[:, 120:-120], ground.mask("lava")[:, 120:-120])
    assert skyline(bent.mask("water"))[[0, -1]].tolist() == [ground.sea_row * 4] * 2


def test_plain_bands_have_the_sea_behind_them():
    ground = with_sea(make(size=SIZE), 200)
    names = [layer.name for layer in layers_of(ground, trim="made")]
    assert names[names.index("water") + 1] == "band-01"
    own = channels(Picture(ground, plants=False).paint(ground.bounds)).astype(np.int32)
    difference = np.abs(stacked(ground, trim="made", plants=False) - own)
    assert difference[deep_in(ground, "water")].mean() < 2
