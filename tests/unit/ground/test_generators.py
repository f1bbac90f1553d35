import colorsys
import zlib

import numpy as np
import pytest

from earthworks.core.arrays import floats
from earthworks.core.params import IntParam
from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.ground.generators import GENERATORS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.classics import bezier_chain, polygon_vertices
from earthworks.ground.generators.pockets import POCKETS
from earthworks.ground.materials import FIND, GEM, RIM, STONE, band
from earthworks.ground.model import skyline
from earthworks.ground.styling import styled
from earthworks.migrations.generators.ground import GROUND_VERSIONS
from tests.helpers.dig_harness import make

POCKET_SETTINGS = {kind.setting for kind in POCKETS}
"""These need more room, and `test_lakes_and_pockets.py` tries them."""

# Links depend on these. A generator that must change gets a new version, and keeps the old one.
GOLDEN = {
    ("rolling-hills", 1): [1832986925, 583104582],
    ("mountains", 1): [2708713462, 3160435533],
    ("canyon", 1): [3521188048, 3294971555],
    ("caves", 1): [570051995, 1197624794],
    ("floating-islands", 1): [3777702554, 496398830],
    ("layers", 1): [1059522087, 4129502576],
    ("hills", 1): [3293029001, 2036544112],
    ("flat", 1): [3257876587, 4277063444],
    ("rolling-hills", 2): [2322455185, 573614594],
    ("mountains", 2): [3368333689, 3658606605],
    ("canyon", 2): [493738082, 3666693944],
    ("caves", 2): [3372781435, 669622292],
    ("floating-islands", 2): [2250643537, 924801814],
    ("volcano", 1): [247648739, 242080712],
    ("dam", 1): [3014076648, 2395156309],
}
GOLDEN_FLOW = {
    ("rolling-hills", 2): 1882028808,
    ("mountains", 2): 708759123,
    ("canyon", 2): 1546767240,
    ("caves", 2): 2704134532,
    ("floating-islands", 2): 532652003,
    ("volcano", 1): 2866042823,
    ("dam", 1): 622538665,
}


@pytest.mark.parametrize(
    "generator", [*GROUND_VERSIONS.old, *GENERATORS.values()], ids=lambda each: f"{each.name}-{each.version}"
)
def test_a_released_generator_keeps_its_results(generator):
    worlds = finish(generator.make(1)), finish(generator.make(2**31 - 1, None, (777, 555)))
    checksums = [zlib.crc32(ground.cells.tobytes() + ground.wall.tobytes()) for ground in worlds]
    assert checksums == GOLDEN.get((generator.name, generator.version))


@pytest.mark.parametrize("key", GOLDEN_FLOW, ids=str)
def test_a_released_generator_keeps_its_liquids(key):
    assert zlib.crc32(finish(GROUND_VERSIONS.find(*key).make(1)).flow.tobytes()) == GOLDEN_FLOW[key]


@pytest.mark.parametrize("name", GENERATORS)
def test_every_seed_gives_both_earth_and_sky_and_its_own_world(name):
    worlds = [make(name, seed, (640, 360)) for seed in (0, 1, 2**31 - 1, 2**32 - 1)]
    for ground in worlds:
        assert 0.08 < np.count_nonzero(ground.cells) / ground.cells.size < 0.85
    assert len({ground.cells.tobytes() for ground in worlds}) == len(worlds)


@pytest.mark.parametrize(
    ("name", "param"),
    [
        (name, param)
        for name, each in GENERATORS.items()
        for param in each.params
        if param.name not in POCKET_SETTINGS
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_every_control_changes_the_world(name, param):
    ends = (
        (param.low, param.high)
        if isinstance(param, IntParam)
        else [*getattr(param, "options", (False, True))][:2]
    )
    low, high = (make(name, 1, (640, 360), **{param.name: value}) for value in ends)
    assert not (np.array_equal(low.cells, high.cells) and np.array_equal(low.flow, high.flow))


@pytest.mark.slow
@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.parametrize("size", [(1, 1), (3, 200), (900, 2), (64, 64), (1200, 70)])
def test_any_size_within_the_limit_works(name, size):
    ground = make(name, 5, size)
    assert ground.size == size
    assert same(ground, make(name, 5, size))


def test_the_default_world_has_stones_fossils_and_gems_in_sight_and_hidden():
    ground = make(size=None)
    gems, finds = ground.has_flag(GEM), ground.has_flag(FIND)
    assert (ground.cells == STONE).any()
    assert gems[ground.cells].any()
    assert (finds & ~gems)[ground.cells].any()
    assert (gems[ground.wall] & ~gems[ground.cells]).any()


def test_classic_layers_are_16_bands_on_even_baselines_with_7_pixel_rims():
    ground = make("layers", size=None)
    assert np.allclose(ground.curves[:, 0], np.linspace(378, 1080, 16), atol=1.6)
    edge = int(ground.curves[0, 0] + 0.5)
    assert ground.cells[edge - 1, 0] == 0
    assert (ground.cells[edge : edge + 7, 0] != band(0)).all()
    assert ground.cells[edge + 7, 0] == band(0)


def test_classic_edges_are_beziers_50_to_249_wide_and_at_most_75_off():
    chain = bezier_chain(Rng(1), floats(0, 60_000), 75, equal=False)
    joints = ((chain == 0) & (np.roll(chain, 1) != 0) & (np.roll(chain, -1) != 0)).nonzero()[0]
    widths = np.diff(joints)
    assert widths.min() == 50
    assert np.sort(widths)[-8] in range(240, 250)  # a link with no swing hides its joints
    assert (chain.min(), chain.max()) == pytest.approx((-37.5, 37), abs=0.6)
    assert not bezier_chain(Rng(1), floats(0, 3000), 75, equal=True)[::150].any()


@pytest.mark.parametrize(
    ("palette", "hue", "saturation", "brightness"),
    [
        ("lagoon", 190, 245, 233),
        ("clay", 10, 175, 163),
        ("night", 240, 175, 163),
        ("ocean", 190, 245, 200),
        ("dunes", 40, 245, 200),
    ],
)
def test_classic_palettes_darken_band_by_band(palette, hue, saturation, brightness):
    colours = styled(make("layers"), {"palette": palette}).materials[:, :3]
    for index in range(16):
        shade = brightness - 163 / 15 * index
        for material, value in ((band(index), shade), (band(index) + RIM, shade + 1.5 * 163 / 15)):
            expected = colorsys.hsv_to_rgb(hue / 360, saturation / 255, max(value, 0))
            assert colours[material].tolist() == pytest.approx(expected, abs=0.51)


def test_classic_hills_are_a_polygon_with_a_vertex_every_20_pixels():
    ground = make("hills", 7, None)
    xs, ys = polygon_vertices(GroundBuilder((700, 450), 7), 20, 100)
    assert ground.size == (700, 450)
    assert xs.tolist() == [0, *range(10, 700, 20), 700]
    assert (ys[0], ys[-1]) == (450, 450)
    assert 150 <= ys[1:-1].min() < ys[1:-1].max() <= 350
    assert np.abs(skyline(ground.cells) - np.interp(np.arange(700) + 0.5, xs, ys)).max() <= 0.51
    assert {tuple(colour) for colour in ground.materials[np.unique(ground.cells)[1:], :3].tolist()} == {
        (139, 164, 125)
    }


def test_classic_flat_is_550_columns_from_row_300_to_500():
    ground = make("flat", size=None)
    assert ground.size == (550, 500)
    assert not ground.cells[:300].any()
    assert ground.cells[300:].all()


def test_generating_yields_shares():
    for generator in GENERATORS.values():
        shares = list(generator.make(1, size=(640, 360)))
        assert len(shares) > 2, generator.name
        assert all(0 <= share <= 1 for share in shares), generator.name
