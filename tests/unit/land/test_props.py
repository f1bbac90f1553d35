import numpy as np
import pytest

from earthworks.core.polygons import box_round, encloses
from earthworks.core.raster import sprite
from earthworks.core.rect import Rect
from earthworks.land.collision import solid_outline
from earthworks.land.render2d.decorations import NAMED
from earthworks.land.render2d.props import BUILDINGS, FENCES, PROPS, THINGS, drawing_of
from earthworks.land.stack.objects import MapObject
from earthworks.land.themes import THEMES, LandStyle
from earthworks.land.tilesets import FLIP_X
from tests.helpers.villages import meadow


def standing(name, x=0, y=0, **fields):
    return MapObject(1, "sprite", x, y, *PROPS[name].size, sprite=name)._replace(**fields)


def test_no_two_sprites_share_a_name():
    assert len(PROPS) == len(NAMED) + len(BUILDINGS) + len(FENCES) + len(THINGS)


@pytest.mark.parametrize("theme", THEMES)
def test_every_sprite_shows_and_stays_within_the_cells_that_are_repainted_for_it(theme):
    style = LandStyle(theme, THEMES[theme].colours)
    for name in PROPS:
        pixels, rect = sprite(drawing_of(standing(name), style, 16))
        shown = Rect.of(pixels >> 24 > 0).moved(rect.left, rect.top)
        assert shown, name
        assert shown & Rect.covering(*(np.array(standing(name).reach) * 16)) == shown, name


def test_a_house_blocks_its_base_and_a_tree_its_trunk():
    house, oak = (solid_outline(meadow(), standing(name, 10, 10)) for name in ("house", "oak"))
    assert [encloses(house, point) for point in ((10.7, 9.5), (10, 8.4))] == [True, False]
    assert [encloses(oak, point) for point in ((10, 9.95), (10.4, 9.95), (10, 9.3))] == [True, False, False]


def test_an_outline_is_scaled_mirrored_and_turned_with_its_object():
    land = meadow()
    assert box_round(solid_outline(land, standing("fence:e", gid=FLIP_X, width=2))) == (
        -1,
        -1 / 8,
        1 / 8,
        1 / 8,
    )
    turned = solid_outline(land, MapObject(1, "rectangle", 5, 5, 4, 2, rotation=90))
    assert box_round(turned) == pytest.approx((3, 5, 5, 9))
    assert box_round(solid_outline(land, MapObject(1, "tile", 5, 5, 2, 3))) == (5, 2, 7, 5)


def test_a_line_and_a_point_block_something():
    line = solid_outline(meadow(), MapObject(1, "polyline", 0, 0, points=((0, 0), (4, 0), (4, 0), (4, 4))))
    assert [encloses(line, point) for point in ((2, 0.01), (4.01, 2), (3, 1))] == [True, True, False]
    assert encloses(solid_outline(meadow(), MapObject(1, "point", 3, 3)), (3, 3))
