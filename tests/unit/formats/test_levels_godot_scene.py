"""A Ground's scene for Godot, read as text, and the polygons that it is cut into."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from earthworks import formats
from earthworks.core.errors import UserError
from earthworks.core.rng import chance_at
from earthworks.core.shapes import Disc, box
from earthworks.core.work import finish
from earthworks.formats import FORMATS, references
from earthworks.formats.destinations import destinations
from earthworks.formats.levels import godot_scene
from earthworks.formats.levels.monotone import MOST_POINTS, monotone_polygons
from earthworks.formats.levels.simplifying import simplify
from earthworks.formats.levels.tracing import trace
from earthworks.ground.materials import FILL
from earthworks.land.grids.filters import blur, dilate
from tests.helpers.dig_harness import dry
from tests.helpers.flow_scenes import at_rest, empty, put, solid
from tests.helpers.format_helpers import files_of

NAME = "ground-tscn"


def speckled(seed, size):
    """Noise at the left and blobs at the right, with holes, islands and touching corners."""
    width, height = size
    noise = chance_at(seed, np.arange(width * height, dtype=np.intp)).reshape(height, width)
    blurred = np.where(np.arange(width) < width // 4, noise, blur(noise, 6))
    return ((blurred > 0.5) * FILL).astype(np.uint8)


def area_of(polygon):
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]])) / 2


def coverage(polygons, size):
    """Count the polygons over the middle of each pixel."""
    y, x = np.mgrid[: size[1], : size[0]] + 0.5
    count = np.zeros(y.shape, np.int32)
    for polygon in polygons:
        for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]]):
            if x0 != x1:
                below = ((x0 <= x) != (x1 <= x)) & (y > y0 + (y1 - y0) * (x - x0) / (x1 - x0))
                count += below * (1 if x1 > x0 else -1)
    return count


def scene_of(ground, **options):
    return next(iter(files_of(ground, NAME, **options).values())).decode()


def polygons_in(scene, parent):
    found = re.findall(rf'parent="{parent}"\]\npolygon = PackedVector2Array\((.*)\)', scene)
    return [np.array(numbers.split(","), np.float64).reshape(-1, 2).tolist() for numbers in found]


def nodes_in(scene, type):
    return re.findall(rf'\[node name="(.*)" type="{type}"', scene)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("tolerance", [0, 1.5, 8])
def test_the_polygons_are_simple_and_fill_the_rings(seed, tolerance):
    cells = speckled(seed, (80, 40))
    rings = finish(simplify(finish(trace(cells)), tolerance))
    polygons = finish(monotone_polygons(rings))
    assert (rings.areas() < 0).any()
    assert sum(map(area_of, polygons)) == pytest.approx(rings.areas().sum(), abs=0.5)
    for polygon in polygons:
        assert area_of(polygon) > 0
        assert len(set(polygon)) == len(polygon) <= MOST_POINTS + 6
        ways = [b[0] > a[0] for a, b in pairwise([*polygon, polygon[0]]) if a[0] != b[0]]
        assert ways == sorted(ways, reverse=True)
    if not tolerance:
        assert np.array_equal(coverage(polygons, (80, 40)), cells != 0)


def test_a_long_slope_is_cut_into_short_polygons():
    cells = np.tri(200, dtype=np.uint8)
    polygons = finish(monotone_polygons(finish(trace(cells))))
    assert 6 <= len(polygons) <= 8
    assert sum(map(area_of, polygons)) == cells.sum()


def test_the_body_leaves_a_cave_open_and_holds_the_island_in_it():
    ground = put(put(solid(120, 80), "air", Disc(60, 40, 30)), "rock", Disc(60, 40, 10))
    inside = ground.cells != 0
    clear = ~(dilate(inside, 2) & dilate(~inside, 2))
    assert np.array_equal(coverage(polygons_in(scene_of(ground), "Solid"), ground.size)[clear], inside[clear])
    assert len(polygons_in(scene_of(ground, specks=400), "Solid")) == 2


def test_each_liquid_is_an_area_that_reaches_its_shore_and_has_a_level_surface():
    ground = put(solid(200, 100), "air", Disc(50, 50, 35), Disc(150, 50, 35))
    at_rest(put(put(ground, "water", box(10, 52, 90, 90)), "lava", box(110, 60, 190, 90)))
    scene = scene_of(put(ground, "steam", Disc(50, 30, 8)))
    assert nodes_in(scene, "Area2D") == ["water", "lava"]
    for name, side in (("water", slice(0, 100)), ("lava", slice(100, 200))):
        wet, covered = ground.mask(name), coverage(polygons_in(scene, f"Liquids/{name}"), ground.size) == 1
        surface = wet.any(axis=1).argmax()
        assert covered[wet].all()
        assert not covered[:surface].any()
        assert not covered[~dilate(wet, 4)].any()
        assert covered[surface + 4 :, side][ground.cells[surface + 4 :, side] == 0].mean() > 0.99


@pytest.mark.parametrize("in_front", [False, True])
def test_without_parallax_the_pictures_are_the_level_layers_in_their_order(in_front):
    ground, options = put(dry("caves", 3, (160, 120)), "water", Disc(80, 10, 9)), {"water-in-front": in_front}
    (_, scene), *pictures = files_of(ground, NAME, parallax=False, **options).items()
    assert pictures == list(files_of(ground, "layers", **options).items())[1:]
    assert [f"{ground.name}-{name.lower()}.png" for name in nodes_in(scene.decode(), "Sprite2D")] == [
        name for name, _ in pictures
    ]
    assert (b"z_index = 1" in scene) == in_front


def test_the_scene_names_its_pictures_from_its_own_folder():
    scene, *_ = (files := files_of(dry("caves", 3, (160, 120)), NAME)).values()
    assert references.file_names(scene) == set(list(files)[1:])
    assert b"res://" not in scene
    assert nodes_in(scene.decode(), "Parallax2D") == ["Sky", "Range1", "Range2", "Range3"]


def test_a_ground_of_air_has_no_polygons():
    types = Counter(re.findall(r'\[node .*type="(\w+)"', scene_of(empty(40, 30))))
    assert (types["Sprite2D"], types["CollisionPolygon2D"], types["Area2D"]) == (8, 0, 0)


def test_too_many_polygons_are_refused_unless_the_specks_are_dropped(monkeypatch):
    monkeypatch.setattr(godot_scene, "MOST_POLYGONS", 50)
    ground = empty(60, 40)
    ground.cells[::4, ::4] = FILL
    with pytest.raises(UserError, match="too ragged for a Godot scene"):
        scene_of(ground)
    assert not polygons_in(scene_of(ground, specks=2), "Solid")


def test_the_extension_and_the_export_dialog_choose_the_scene_by_the_kind_of_world():
    assert formats.named("tscn", "ground") is formats.format_for("a.tscn", "ground") is FORMATS[NAME]
    assert [each.label for each in destinations({NAME: FORMATS[NAME]})] == ["Godot"]
