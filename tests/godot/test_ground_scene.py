"""A Ground's scene in Godot 4: where it is solid, where its liquids are, and how its layers lie."""

from functools import cache

import numpy as np
import pytest

import earthworks
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc, box, path
from earthworks.formats.levels.outlines import TOLERANCE
from earthworks.ground.catalogue import MATERIALS
from earthworks.land.grids.filters import dilate
from tests.godot.ground_checks import assert_at_rest, drop_places, found_by
from tests.helpers.flow_scenes import empty, put
from tests.unit.formats.test_levels_godot_scene import speckled

LIQUIDS = [name for name, material in MATERIALS.items() if material.state == "liquid"]
OPEN = 'var level = add(load("res://levels/first one/Höhle #1.tscn").instantiate())\n'

PROBE = """
await steps(2)
var space = root.world_2d.direct_space_state
var query = PhysicsPointQueryParameters2D.new()
query.collide_with_areas = true
var names = []
for point in given.points:
    query.position = Vector2(point[0] + 0.47, point[1] + 0.52)
    names.append(space.intersect_point(query).map(func(hit): return hit.collider.name))
var hollow = []
for owner in level.find_children("*", "CollisionObject2D"):
    for id in owner.get_shape_owners():
        if owner.shape_owner_get_shape_count(id) == 0:
            hollow.append(owner.shape_owner_get_owner(id).polygon)
return [names, hollow, await drop(given.get("places", []))]
"""


def export(ground, project, **settings):
    folder = project / "levels" / "first one"
    folder.mkdir(parents=True)
    earthworks.save(ground, folder / "Höhle #1.tscn", **settings)


@cache
def tunnelled(generator):
    ground = earthworks.generate_ground(generator, seed=5)
    return put(ground, "air", *path([(100, 900), (700, 760), (1300, 930)], 34), Disc(1600, 800, 70))


def sample(ground, count=20_000):
    """Choose pixels all over a Ground, half of them near an edge."""
    solid, rng = ground.cells != 0, Rng(1, "points")
    near = np.argwhere(dilate(solid, 8) & dilate(~solid, 8))
    everywhere = np.argwhere(np.ones_like(solid))
    chosen = [some[int(rng.between(0, len(some)))] for some in (near, everywhere) for _ in range(count // 2)]
    return np.array(chosen).T


@pytest.mark.parametrize("generator", ["rolling-hills", "caves", "floating-islands"])
def test_it_is_solid_and_wet_where_the_ground_is_and_boxes_rest_on_its_floors(tmp_path, generator):
    ground = tunnelled(generator)
    export(ground, tmp_path)
    y, x = sample(ground)
    powders = np.any(
        [ground.mask(name) for name, each in MATERIALS.items() if each.state == "powder"], axis=0
    )
    in_caves = drop_places(ground, roofed=True)
    places = in_caves + drop_places(ground, roofed=False)
    points = np.stack((x, y), axis=1).tolist()
    names, hollow, boxes = found_by(tmp_path, OPEN + PROBE, points=points, places=places)
    assert not hollow

    solid, reach = ground.cells != 0, int(np.ceil(TOLERANCE.default))
    clear = ~(dilate(solid, reach) & dilate(~solid, reach) | dilate(powders, 6) & dilate(~solid, 6))
    clear[[0, 1, -2, -1]] = clear[:, [0, 1, -2, -1]] = False
    in_body = np.array(["Solid" in each for each in names])
    assert clear[y, x].mean() > 0.7
    assert np.array_equal(in_body[clear[y, x]], solid[y, x][clear[y, x]])

    assert ground.mask("water")[y, x].any()
    for liquid in LIQUIDS:
        wet, in_area = ground.mask(liquid), np.array([liquid in each for each in names])
        assert in_area[wet[y, x]].all()
        assert not in_area[~dilate(wet, 4)[y, x]].any()

    assert in_caves or generator == "floating-islands"
    assert_at_rest(places, boxes)


@pytest.mark.parametrize("tolerance", [0, 1.5, 8])
def test_every_polygon_of_a_speckled_world_decomposes_far_from_the_origin(tmp_path, tolerance):
    ground = empty(8192, 96)
    ground.cells[:, -400:] = speckled(7, (400, 96))
    export(ground, tmp_path, tolerance=tolerance, parallax=False)
    y, x = np.mgrid[:96:2, 7792:8192:2].reshape(2, -1)
    names, hollow, _ = found_by(tmp_path, OPEN + PROBE, points=np.stack((x, y), axis=1).tolist())
    assert not hollow
    if not tolerance:
        assert np.array_equal([bool(each) for each in names], ground.cells[y, x] != 0)


def test_a_character_walks_over_the_seams_of_a_hill_and_enters_a_lake(tmp_path):
    ground = empty(1920, 400)
    columns = np.arange(1920)
    ground.cells[np.arange(400)[:, None] > 250 + 40 * np.sin(columns / 90) + 4 * np.sin(columns / 13)] = 8
    put(ground, "air", *(Disc(x, 350, 20) for x in range(100, 1900, 150)))
    put(ground, "water", box(1200, 270, 1360, 300))
    export(ground, tmp_path)
    body = """
var entered = []
level.get_node("Liquids/water").body_entered.connect(func(body): entered.append(body))
var walker = with_ball(CharacterBody2D.new(), [20, 200], 10)
for step in 600:
    await physics_frame
    walker.velocity = Vector2(200, walker.velocity.y + 16)
    walker.move_and_slide()
    if walker.position.x > 1800:
        break
return [walker.position.x, walker.position.y, entered.count(walker)]
"""
    x, y, entered = found_by(tmp_path, OPEN + body)
    assert x > 1800
    assert y + 10 == pytest.approx(ground.cells[:, int(x)].argmax(), abs=8)
    assert entered == 1


def test_the_background_scrolls_and_the_rest_stays_with_the_earth(tmp_path):
    export(earthworks.generate_ground("caves", seed=5, size=(640, 360)), tmp_path)
    body = """
var camera = add(Camera2D.new())
camera.anchor_mode = Camera2D.ANCHOR_MODE_FIXED_TOP_LEFT
camera.position = Vector2(200, 50)
await steps(2)
var sprites = []
for sprite in level.find_children("*", "Sprite2D"):
    var rect = sprite.global_transform * sprite.get_rect()
    sprites.append([sprite.name, rect.position.x, rect.position.y, rect.size.x, rect.size.y])
return sprites
"""
    lefts = {"Sky": 200, "Range1": 184, "Range2": 168, "Range3": 148}
    lefts |= dict.fromkeys(["Water", "Plants", "Wall", "Earth"], 0)
    expected = [[name, pytest.approx(left), 0, 640, 360] for name, left in lefts.items()]
    assert found_by(tmp_path, OPEN + body) == expected
