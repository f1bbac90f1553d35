import math
from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.edit import Edit
from earthworks.core.errors import UserError
from earthworks.core.rng import Rng
from earthworks.land.edit.content import built_in_kind
from earthworks.land.kinds.natural import GRASS, WATER
from earthworks.land.obstacles import RADIUS, Obstacles
from earthworks.land.spawns import spawn_of
from earthworks.land.stack.layers import ObjectLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.views.tiles.objects.catalogue import SPAWN, built_in
from earthworks.views.tiles.walking.figure import figure_picture
from earthworks.views.tiles.walking.walker import KEYS, Walker
from tests.helpers.villages import meadow, village

DIAGONAL = np.arange(24, dtype=np.intp)


def lawn(*kinds, objects=(), offset=(0, 0)):
    """Return a square of grass with no decorations, and the numbers of some built-in kinds."""
    edit = Edit(meadow(24, 24))
    numbers = [built_in_kind(edit, name).number for name in kinds]
    layer = ObjectLayer(1, "Things", offset=offset, objects=ObjectList(objects))
    land = replace(
        edit.world, content=edit.world.content.with_layer(layer), style=replace(edit.world.style, density=0)
    )
    land.paint[:] = GRASS
    return land, *numbers


def walk(walker, *keys, seconds=6, rate=30):
    walker.keys = set(keys)
    for _ in range(round(seconds * rate)):
        walker.tick(1 / rate)
    return walker.place


def test_it_starts_at_the_spawn_crosses_the_bridge_and_is_stopped_by_water_and_the_edge():
    land = village()
    assert spawn_of(land) == (10.5, 12.5)
    assert walk(Walker(land, (10.5, 12.5)), "KeyD") == pytest.approx((40 - RADIUS, 12.5))
    assert walk(Walker(land, (16.5, 8.5)), "ArrowRight") == pytest.approx((20 - RADIUS, 8.5))


def test_it_slides_along_a_bank_until_it_finds_the_bridge():
    assert walk(Walker(village(), (19.5, 9.5)), "KeyD", "KeyS")[0] > 21


def test_solid_tiles_and_objects_stop_it_and_others_do_not():
    land = village()
    assert walk(Walker(land, (3.5, 5.5)), "KeyW")[1] == pytest.approx(3 + RADIUS)
    assert walk(Walker(land, (22.5, 5)), "KeyD")[0] == pytest.approx(25 - RADIUS)
    assert walk(Walker(land, (28.5, 16.5)), "KeyD", seconds=9)[0] > 39


@pytest.mark.parametrize("rising", [False, True])
@pytest.mark.parametrize("rate", [10, 60])
def test_it_cannot_slip_through_a_diagonal_river(rising, rate):
    land, _ = lawn("road")
    land.paint[DIAGONAL, 23 - DIAGONAL if rising else DIAGONAL] = WATER
    side = (lambda x, y: x + y < 24) if rising else (lambda x, y: x < y)
    for start in (8, 8.3, 8.5):
        walker = Walker(land, (start, 8 if rising else 16))
        assert side(*walk(walker, "KeyD", "KeyS" if rising else "KeyW", seconds=4, rate=rate))


@pytest.mark.parametrize("rising", [False, True])
def test_it_follows_a_diagonal_bridge_from_bank_to_bank(rising):
    land, bridge = lawn("bridge")
    land.paint[:, 4:20] = WATER
    land.paint[(23 - DIAGONAL if rising else DIAGONAL)[4:20], DIAGONAL[4:20]] = bridge
    land.paint[19 if rising else 4, 3] = WATER  # so that it steps on to the bridge at a corner too
    walker = Walker(land, (3.4, 20.5 if rising else 3.5))
    assert walk(walker, "KeyD", "KeyW" if rising else "KeyS")[0] > 21


def test_a_diagonal_road_crosses_a_diagonal_river_where_they_share_no_cell():
    land, road = lawn("road")
    land.paint[DIAGONAL, 23 - DIAGONAL], land.paint[DIAGONAL, DIAGONAL] = WATER, road
    assert walk(Walker(land, (6.5, 6.5)), "KeyD", "KeyS", seconds=2.5)[0] > 18


def test_cost_slows_it_and_the_frame_rate_does_not():
    land, swamp = lawn("swamp")
    quick = [walk(Walker(land, (1, 5.5)), "KeyD", seconds=2, rate=rate)[0] - 1 for rate in (10, 120)]
    land.paint[:] = swamp
    assert quick == pytest.approx([3 * (walk(Walker(land, (1, 5.5)), "KeyD", seconds=2)[0] - 1)] * 2)


def test_it_walks_to_a_held_pointer_and_stops_when_that_lifts():
    walker = Walker(lawn()[0], (2, 2))
    walker.press((6, 5), False)
    assert math.dist(walk(walker), (6, 5)) < 0.2
    walker.move((20, 5))
    walker.release()
    assert math.dist(walk(walker), (6, 5)) < 0.2


def test_it_never_enters_anything_solid():
    rng = Rng(1, "walk")
    names = ("oak", "house", "fence:nes", "tower", "lamp")
    things = [
        built_in(names[id % 5])._replace(id=id + 1, x=rng.between(0, 24), y=rng.between(0, 24))
        for id in range(50)
    ]
    land, bridge = lawn("bridge", objects=things, offset=(0.5, -0.25))
    for kind in [WATER] * 140 + [bridge] * 60:
        land.paint[int(rng.between(0, 24)), int(rng.between(0, 24))] = kind
    walker, obstacles, keys, places = Walker(land, (12, 12)), Obstacles(land), list(KEYS), set()
    for _ in range(150):
        x, y = walk(walker, *(keys[int(rng.between(0, 8))] for _ in "xy"), seconds=0.5, rate=10)
        assert not obstacles.is_inside((x, y))
        places.add((int(x), int(y)))
    assert len(places) > 10


def test_a_spawn_that_is_blocked_gives_way_to_the_nearest_free_cell():
    land, *_ = lawn(objects=[built_in("crate")._replace(id=1, x=17.5, y=5.6)])
    land.paint[:, :17] = WATER
    assert Walker(land, (3.5, 5.4)).place == (17.5, 4.5)
    land.paint[:] = WATER
    with pytest.raises(UserError, match="nowhere to stand"):
        Walker(land, (3.5, 5.5))


def test_the_selected_spawn_comes_before_the_latest():
    spawns = [
        SPAWN._replace(id=1, x=1),
        SPAWN._replace(id=2, x=2),
        MapObject(3, "point", 3, 0, name="Orc spawner"),
    ]
    land, *_ = lawn(objects=spawns)
    assert [spawn_of(land), spawn_of(land, frozenset([1])), spawn_of(lawn()[0])] == [(2, 0), (1, 0), None]


def test_the_figure_is_faint_behind_a_house_and_whole_before_it():
    land, *_ = lawn(objects=[built_in("inn")._replace(id=1, x=12, y=12)])
    behind, before = (figure_picture(Walker(land, (12, y)), 32).pixels >> 24 for y in (10.4, 12.3))
    assert (behind.max() < 128, before.max()) == (True, 255)
