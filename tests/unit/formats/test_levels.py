"""A Ground's mask, outlines and backgrounds."""

import base64
import json
from dataclasses import replace
from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import png
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from earthworks.core.colour import channels, lay_over
from earthworks.core.errors import UserError
from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.formats import FORMATS
from earthworks.formats.format import PREVIEW_SIDE, STEM
from earthworks.formats.levels import background, simplifying, tracing
from earthworks.formats.levels.layers import Span
from earthworks.ground.materials import SNOW, band
from earthworks.ground.render import Picture
from earthworks.ground.serialization import restore
from earthworks.ground.styling import styled
from earthworks.land.grids.filters import blur
from tests.helpers.dig_harness import dry
from tests.helpers.format_helpers import files_of, only_file, opened

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ("mask", "outlines", "svg", "parallax", "layers", "ground-tscn")


@cache
def made(generator="rolling-hills", size=(320, 240), **given):
    return dry(generator, 3, size, **given)


def ground_of(solid):
    return restore({"name": "Shape"}, {"cells": np.array(solid, np.uint8)})


def pixels_in(data):
    width, height, rows, _ = png.Reader(bytes=data).read()
    return np.array(list(rows), np.uint8).reshape(height, width, -1)


def polygons_of(solid, **options):
    return json.loads(only_file(ground_of(solid), "outlines", **options))["polygons"]


def layers_of(ground, **options):
    return finish(background.layers_of(ground, FORMATS["svg"].settings(ground, options)))


def stacked(ground, **options):
    pixels = np.zeros(ground.cells.shape, np.uint32)
    for layer in layers_of(ground, **options):
        lay_over(pixels, layer.paint(ground.bounds))
    return channels(pixels).astype(np.int32)


def edges_of(rings):
    return np.array([(*a, *b) for ring in rings for a, b in pairwise([*ring, ring[0]])], np.float64).T


def area_of(ring):
    ax, ay, bx, by = edges_of([ring])
    return (ax * by - bx * ay).sum() / 2


def windings(rings, x, y):
    ax, ay, bx, by = edges_of(rings)
    x, y = x[..., None], y[..., None]
    side = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    return ((ay <= y) & (by > y) & (side > 0)).sum(axis=-1) - ((by <= y) & (ay > y) & (side < 0)).sum(axis=-1)


def distances(rings, x, y):
    """From each place to each edge."""
    ax, ay, bx, by = edges_of(rings)
    x, y, run, rise = x[:, None] - ax, y[:, None] - ay, bx - ax, by - ay
    along = ((x * run + y * rise) / (run * run + rise * rise)).clip(0, 1)
    return np.hypot(x - along * run, y - along * rise)


def check_outlines(solid, tolerance):
    polygons = polygons_of(solid, tolerance=tolerance)
    assert bool(polygons) == solid.any()
    if not polygons:
        return
    for polygon in polygons:
        assert area_of(polygon["outline"]) > 0
        for hole in polygon["holes"]:
            assert area_of(hole) < 0
            assert (windings([polygon["outline"]], *np.array(hole).T) == 1).all()
    families = [[polygon["outline"], *polygon["holes"]] for polygon in polygons]
    rings = [ring for family in families for ring in family]

    ax, ay, bx, by = edges_of(rings)
    assert ((distances(rings, ax, ay) < 1e-6).sum(axis=1) == 2).all(), "A point touches another edge."
    sides = [(bx - ax) * (y[:, None] - ay) - (by - ay) * (x[:, None] - ax) for x, y in ((ax, ay), (bx, by))]
    straddles = sides[0] * sides[1] < 0
    assert not (straddles & straddles.T).any(), "Two edges cross."

    y, x = np.indices(solid.shape, np.float64) + 0.5
    drawn = np.array([windings(family, x, y) for family in families])
    assert drawn.min() >= 0
    assert drawn.sum(axis=0).max() <= 1
    wrong = drawn.sum(axis=0) != solid
    assert (distances(rings, x[wrong], y[wrong]).min(axis=1) <= tolerance).all()


def blots(seed, width, height, passes, share):
    noise = blur(Rng(seed).array(width * height).reshape(height, width), passes)
    return noise < np.quantile(noise, share)


@pytest.mark.parametrize(("air", "depth"), [("black", 3), ("clear", 4)])
def test_a_mask_is_white_exactly_where_the_world_is_solid(air, depth):
    ground = made("caves", (400, 200))
    pixels = pixels_in(only_file(ground, "mask", **{"air-colour": air}))
    assert np.array_equal(pixels, np.dstack([(ground.cells != 0) * 255] * depth))


def test_a_block_with_a_hole_has_eight_corners():
    solid = np.zeros((30, 40))
    solid[10:, :] = 1
    solid[15:25, 5:20] = 0
    outline, hole = [[0, 10], [40, 10], [40, 30], [0, 30]], [[20, 15], [5, 15], [5, 25], [20, 25]]
    assert polygons_of(solid) == [{"outline": outline, "holes": [hole]}]


def test_an_island_in_a_cave_is_a_polygon_with_holes_of_its_own():
    y, x = np.indices((21, 21)) - 10
    polygons = polygons_of(np.maximum(abs(x), abs(y)) // 2 % 2)
    assert [[ring[0] for ring in (each["outline"], *each["holes"])] for each in polygons] == [
        [[0, 0], [20, 1]],
        [[3, 3], [16, 5]],
        [[7, 7], [12, 9]],
    ]


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(
    st.builds(blots, st.integers(0, 999), *[st.integers(1, 30)] * 2, st.integers(0, 3), st.floats(0.2, 0.8)),
    st.sampled_from([0, 0.5, 1.5, 3, 8]),
)
@example(np.indices((7, 8)).sum(axis=0) % 2 == 0, 2)
@example(np.ones((1, 1), np.bool_), 8)
@example(np.zeros((3, 3), np.bool_), 1)
@example(blots(1, 40, 40, 1, 0.55), 8)
def test_outlines_never_cross_or_collapse_and_give_the_mask_back(solid, tolerance):
    check_outlines(solid, tolerance)


def test_outlines_are_the_same_however_the_work_is_sliced(monkeypatch):
    solid = blots(5, 60, 50, 1, 0.6)
    whole = polygons_of(solid)
    monkeypatch.setattr(tracing, "_PIXELS_AT_ONCE", 100)
    monkeypatch.setattr(tracing, "_HOLES_AT_ONCE", 3)
    monkeypatch.setattr(simplifying, "_AT_ONCE", 150)
    assert polygons_of(solid) == whole


def test_a_larger_tolerance_leaves_fewer_points():
    counts = [len(polygons_of(made().cells, tolerance=each)[0]["outline"]) for each in (0, 1.5, 8)]
    assert counts[0] > 5 * counts[1] > 5 * counts[2]


def test_specks_can_be_dropped():
    solid = np.zeros((30, 30))
    solid[1:4, 1:4] = solid[10:] = 1
    solid[2, 2] = solid[12, 3] = solid[20:25, 5:15] = 0
    [polygon] = polygons_of(solid, specks=10)
    assert [area_of(ring) for ring in (polygon["outline"], *polygon["holes"])] == [600, -50]
    assert polygons_of(solid, specks=1000) == []


def test_a_world_of_noise_is_refused_outlines_before_and_when_it_is_written():
    ground, format = ground_of(np.indices((800, 800)).sum(axis=0) % 2), FORMATS["outlines"]
    for attempt in (
        lambda: format.summary(ground, format.settings(ground)),
        lambda: files_of(ground, "outlines"),
    ):
        with pytest.raises(UserError, match="too ragged"):
            attempt()


@pytest.mark.parametrize("generator", ["rolling-hills", "mountains", "canyon", "layers", "hills", "flat"])
def test_plain_bands_stack_up_to_the_worlds_own_picture(generator):
    ground = made(generator, finds=0)
    own = channels(Picture(ground).paint(ground.bounds))
    assert (np.abs(stacked(ground, trim="made") - own).max(axis=2) > 40).mean() < 0.03


def test_a_band_covers_all_below_its_own_curve_in_its_own_colour():
    ground = styled(made("layers", layers=3, swing=20), {"palette": "lagoon"})
    files = files_of(ground, "parallax", sky=False, trim="made")
    layers = json.loads(files.pop(f"{ground.name}.json"))["layers"]
    assert [layer["file"] for layer in layers] == list(files) == sorted(files)
    assert [layer["speed"] for layer in layers] == [0.4, 0.6, 0.8, 1]
    for index, (curve, data) in enumerate(zip(ground.curves, files.values(), strict=True)):
        pixels, depth = pixels_in(data), np.arange(240)[:, None] - curve
        assert not pixels[depth < -2, 3].any()
        assert (pixels[depth > 9] == [*ground.materials[band(index), :3], 255]).all()


@pytest.mark.parametrize("trim", ["world", "made"])
def test_the_bands_that_make_up_a_mountain_scroll_together(trim):
    speeds = [
        layer.speed for layer in layers_of(made("mountains", (800, 600), finds=0), sky=False, trim=trim)
    ]
    assert speeds[:5] == [0.4] * 5
    assert speeds[-2] < speeds[-1] == 1


def test_mountains_keep_their_snow():
    ground = made("mountains", snow=80)
    white = (stacked(ground, sky=False, trim="made") == 255).all(axis=2)
    assert white[ground.cells == SNOW].mean() > 0.9


def test_plain_bands_show_digging_only_when_trimmed_to_the_present_skyline():
    ground = made("mountains", layers=3)
    dug = ground.copy()
    dug.cells[:200, 100:140] = dug.wall[:200, 100:140] = 0
    assert only_file(dug, "svg", trim="made") == only_file(ground, "svg", trim="made")
    tops = [fill.top for layer in layers_of(dug, sky=False, trim="now") for fill in layer.fills]
    assert np.min(tops, axis=0)[110:130] == pytest.approx(200, abs=0.8)


@pytest.mark.parametrize("generator", ["rolling-hills", "mountains", "canyon", "caves"])
def test_wrapped_curves_meet_in_height_and_slope(generator):
    ground = made(generator, (960, 540), layers=3, finds=0)
    both = (layers_of(ground, trim="made", wrap=wrap) for wrap in (False, True))
    for plain, wrapped in zip(*([layer for layer in each if layer.fills] for each in both), strict=True):
        top = np.min([fill.top for fill in wrapped.fills], axis=0)
        assert all(fill.top[0] == pytest.approx(fill.top[-1], abs=0.01) for fill in wrapped.fills)
        before, at_seam, after = np.abs(np.diff(np.concatenate((top[-3:-1], top[:3])), 2))
        assert at_seam <= 2 * max(before, after) + 0.01
        own = np.min([fill.top for fill in plain.fills], axis=0)
        assert top[130:-130] == pytest.approx(own[130:-130], abs=0.05)


def test_a_ramp_is_bent_to_meet_itself():
    curve = Span(400, wraps=True).through(np.arange(400, dtype=np.float32) / 4)
    assert np.abs(np.diff(np.concatenate((curve[:-1], curve)), 2)).max() < 0.1


@pytest.mark.parametrize("theme", ["meadow", "arctic", "undersea"])
@pytest.mark.parametrize("trim", ["world", "made"])
def test_a_wrapped_picture_has_no_seam(theme, trim):
    ground = styled(made(size=(410, 300), layers=4), {"theme": theme, "water": 50})
    for wrap in (True, False):
        pixels = stacked(ground, wrap=wrap, trim=trim)
        steps = np.abs(pixels - np.roll(pixels, 1, axis=1)).sum(axis=(0, 2))
        assert (steps[0] <= steps[[1, 2, -1, -2]].max() * 1.5) == wrap


def test_an_svg_has_a_group_for_each_layer_and_keeps_a_name_as_text():
    name = '</title><script a="b">&\x01'
    ground = replace(styled(made(layers=2), {"theme": "arctic"}), name=name)
    root = ElementTree.fromstring(only_file(ground, "svg"))
    assert root.find(f"{SVG}title").text == name[:-1]
    names = [group.get("id") for group in root.findall(f"{SVG}g")]
    assert names == ["sky", "range-1", "range-2", "range-3", "plants", "band-01", "band-02"]
    aurora = root.find(f".//{SVG}image").get("{http://www.w3.org/1999/xlink}href")
    assert pixels_in(base64.b64decode(aurora.partition(",")[2])).shape == (120, 160, 3)


@pytest.mark.parametrize("name", ["svg", "parallax"])
def test_a_world_with_no_bands_is_refused_only_plain_ones(name):
    format, bare = FORMATS[name], ground_of(np.ones((9, 9)))
    picture, _ = opened("hills.png", only_file(made(), "png", sky=False), "png")
    for ground in (picture, bare, replace(bare, curves=bare.curves[:0])):
        with pytest.raises(UserError, match="has no bands"):
            format.summary(ground, format.settings(ground, {"trim": "made"}))
        with pytest.raises(UserError, match="has no bands"):
            files_of(ground, name, trim="made")
        assert files_of(ground, name)


def test_a_world_that_its_generator_would_not_make_again_is_trimmed_to_its_present_skyline():
    ground = made("mountains", layers=2)
    foreign = replace(ground, origin=replace(ground.origin, settings={"unheard-of": 1}))
    for other in (ground.resized((200, 240)), foreign):
        assert only_file(other, "svg", trim="made") == only_file(other, "svg", trim="now")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [(1, 1), (3, 90), (1500, 2)])
def test_any_size_is_previewed_and_written_in_slices(name, size):
    ground, format = made("canyon", size, layers=2), FORMATS[name]
    options = format.settings(ground, {"wrap": True} if name in ("svg", "parallax") else {})
    assert 0 < min(shape := format.preview(ground, options).shape) <= max(shape) <= PREVIEW_SIDE
    progress = list(format.write(ground, options | {STEM: "x"}))
    assert 0 <= min(progress) <= max(progress) <= 1
