"""Exports show a Ground as it is, and tell its parts apart."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest

from earthworks.core.colour import channels, lay_over
from earthworks.core.masks import box_counts
from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.formats import FORMATS
from earthworks.formats.levels import patches
from earthworks.formats.levels.level_layers import picture_layers
from earthworks.formats.levels.wrapping import wrap_ground
from earthworks.ground.materials import BONE, ROCK, STONE, band
from earthworks.ground.render import Picture
from earthworks.ground.render.vegetation import Vegetation
from earthworks.land.grids.filters import dilate
from tests.helpers.dig_harness import field, make
from tests.helpers.format_helpers import files_of, only_file
from tests.unit.formats.test_levels import SVG, area_of, ground_of, layers_of, pixels_in, stacked
from tests.unit.grounds import GROUNDS, ground_named, near_powders


def picture(ground, scale=1, **options):
    return channels(Picture(ground, **options).paint(ground.bounds, scale)).astype(np.int32)


@pytest.mark.slow
@pytest.mark.parametrize("name", GROUNDS)
def test_a_background_stacks_up_to_the_world_as_it_is(name):
    ground = ground_named(name)
    differs = np.abs(stacked(ground) - picture(ground)).max(axis=2) > 40
    # A soft pixel of the earth's edge is blended with a liquid in another order.
    solid = ground.cells != 0
    shore = dilate(solid) & dilate(~solid) & (box_counts(np.pad(ground.flow != 0, 6), 6) > 0)
    assert (differs & ~shore).mean() < 0.001
    covered = stacked(ground, sky=False, plants=False)[..., 3] >= 128
    assert not ((covered != (ground.cells != 0)) & ~near_powders(ground)).any()


@pytest.mark.parametrize("format", ["png", "parallax"])
def test_a_preview_shows_the_digging(format):
    ground = ground_named("edited")
    options = FORMATS[format].settings(ground, {"sky": False, "plants": False})
    assert np.array_equal(FORMATS[format].preview(ground, options) >> 31, ground.cells != 0)


def test_bands_that_a_tunnel_crosses_scroll_together():
    whole, dug = field(), field()
    dug.cells[:240, 100:120] = 0
    speeds = [{layer.name: layer.speed for layer in layers_of(ground, sky=False)} for ground in (whole, dug)]
    floor = f"band-{(whole.curves[:, 110] < 240).sum():02}"
    assert speeds[0][floor] > speeds[1][floor] == speeds[1]["plants"] == 0.4
    assert max(speeds[1].values()) == 1


def test_a_find_stays_in_one_band_and_leaves_no_hole_in_those_behind():
    ground = make("flat", top=10, finds=0)
    ground.cells[150:250, 200:210] = ground.cells[150:160, 150:200] = BONE
    bands = [layer.paint(ground.bounds) for layer in layers_of(ground, sky=False, plants=False)]
    bone = (ground.cells == BONE) & ~dilate(ground.cells != BONE)
    shares = [(channels(pixels)[bone, :3] == ground.materials[BONE, :3]).mean() for pixels in bands]
    assert sorted(shares)[-2:] == [0, 1]
    for curve, pixels in zip(ground.curves[1:], bands[1:], strict=True):
        assert (pixels[np.arange(300)[:, None] > curve + 30] >> 24 == 255).all()


@pytest.mark.parametrize("name", GROUNDS)
def test_a_wrapped_world_meets_itself_and_keeps_its_middle(name):
    ground = ground_named(name)
    before, bent = ground.cells.copy(), finish(wrap_ground(ground, 60))
    assert np.array_equal(ground.cells, before)
    assert np.array_equal(bent.cells[:, 60:-60], before[:, 60:-60])
    left, right = bent.cells[:, [0, -1]].T
    assert np.array_equal(left != 0, right != 0)
    assert name == "picture" or (left != right).mean() < 0.05


def test_a_tunnel_at_one_side_tapers_away_and_leaves_the_strata_level():
    ground = field()
    whole = finish(wrap_ground(ground, 50)).cells
    ground.cells[200:260, :100] = 0
    bent = finish(wrap_ground(ground, 50)).cells
    assert (bent[190:] == 0).sum(axis=0)[[0, 60]].tolist() == [0, 60]
    assert (bent // 4 == whole // 4)[bent != 0].mean() > 0.99


def test_an_svg_is_shapes_unless_it_is_of_a_picture_or_too_detailed(monkeypatch):
    def images(ground):
        return len(ElementTree.fromstring(only_file(ground, "svg", sky=False)).findall(f".//{SVG}image"))

    assert (images(ground_named("edited")), images(ground_named("picture"))) == (0, 1)
    monkeypatch.setattr(patches, "MOST_CORNERS", 500)
    assert images(ground_of(np.where(Rng(1).array(2500).reshape(50, 50) < 0.5, STONE, band(0)))) == 1


@pytest.mark.parametrize("scale", [1, 3])
@pytest.mark.parametrize("name", ["edited", "cut", "floating-islands", "flowing"])
def test_a_levels_layers_stack_up_to_its_picture(name, scale):
    ground = ground_named(name)
    sky, *others = (paint(ground.bounds, scale) for paint in picture_layers(ground).values())
    for pixels in others:
        lay_over(sky, pixels)
    assert np.abs(channels(sky) - picture(ground, scale)).max() <= 6


def test_each_layer_of_a_level_is_clear_but_for_its_own_part():
    ground = ground_named("edited")
    files = files_of(ground, "layers")
    listed = json.loads(files[f"{ground.name}.json"])["layers"]
    shown = {layer["name"]: pixels_in(files[layer["file"]])[..., 3] >= 128 for layer in listed}
    assert list(shown) == ["sky", "water", "plants", "wall", "earth"]
    assert shown["sky"].all()
    assert np.array_equal(shown["earth"], ground.cells != 0)
    assert not shown["wall"][ground.wall == 0].any()
    assert shown["wall"][~dilate(ground.wall == 0)].all()
    assert not shown["water"].any()
    assert 0 < shown["plants"].mean() < 0.2


def test_without_the_sky_tunnels_are_clear_and_plants_stay():
    ground = ground_named("edited")
    tunnel = ~dilate((ground.cells != 0) | (ground.wall == 0)) & (np.arange(300)[:, None] > 210)
    plants = picture_layers(ground)["plants"](ground.bounds, 1) >> 24 == 255
    assert Vegetation(ground).plants
    assert tunnel.any()
    for alpha in (pixels_in(only_file(ground, "png", sky=False))[..., 3], stacked(ground, sky=False)[..., 3]):
        assert not alpha[tunnel].any()
        assert (alpha[plants] >= 250).all()
    alpha = pixels_in(only_file(ground, "png", sky=False, plants=False, **{"keep-wall": True}))[..., 3]
    assert np.array_equal(alpha >= 128, (ground.cells | ground.wall) != 0)


def test_a_mask_tells_rock_from_earth():
    ground = ground_named("edited")
    solid, rock = ground.cells != 0, ground.rock(ground.cells)
    files = {name: pixels_in(data)[..., 0] for name, data in files_of(ground, "mask").items()}
    assert list(files) == [f"{ground.name}.png", f"{ground.name}-rock.png"]
    assert np.array_equal(list(files.values()), [solid * 255, rock * 255])
    assert np.array_equal(pixels_in(only_file(ground, "mask", rock="white"))[..., 0], solid * 255)
    assert np.array_equal(pixels_in(only_file(ground, "mask", rock="grey"))[..., 0], solid * 255 - rock * 95)


@pytest.mark.parametrize("rock", [0, 50])
def test_outlines_list_the_earth_and_the_rock_beside_all_that_is_solid(rock):
    cells = np.zeros((30, 40))
    cells[10:] = band(0)
    cells[15:20, 5 : 5 + rock // 5] = ROCK
    found = json.loads(only_file(ground_of(cells), "outlines"))
    areas = [
        sum(area_of(ring) for each in found[name] for ring in (each["outline"], *each["holes"]))
        for name in ("polygons", "earth", "rock")
    ]
    assert areas == [800, 800 - rock, rock]
