import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import earthworks
from tests.helpers import tiled_maps
from tests.helpers.dig_harness import DigHarness
from tests.helpers.paths import MISREAD, SAMPLES

MANUAL = (Path(__file__).parents[2] / "docs/library.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)

pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.mark.filterwarnings("ignore::earthworks.FileWarning")
@pytest.mark.parametrize("number", range(6))
def test_the_manuals_examples_run(number):
    assert len(EXAMPLES) == 6
    exec(EXAMPLES[number], {})


def test_the_manual_names_the_whole_api():
    assert dir(earthworks) == sorted(earthworks.__all__)
    for name in earthworks.__all__:
        assert re.search(f"`{name}[`(]", MANUAL), name
        assert getattr(earthworks, name).__doc__, name


def test_importing_it_loads_nothing_until_a_name_is_used():
    code = "import sys, earthworks; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_new_world_shares_no_array_with_the_old():
    land = earthworks.generate_land(size=(20, 20))
    before = land.height.copy()
    for new in (
        earthworks.restyle(land, forest=3),
        earthworks.resize(land, land.size),
        earthworks.reshape(land, "smooth"),
    ):
        earthworks.sculpt(new, (10, 10), 5, 100)
        earthworks.paint(new, (10, 10), 5, "snow")
    assert np.array_equal(land.height, before)
    assert not land.paint.any()


def test_a_hill_is_as_high_as_asked_and_paint_can_be_erased():
    land = earthworks.generate_land("blank", size=(20, 20))
    before = land.height.copy()
    earthworks.sculpt(land, (5.5, 8.5), 4, 30)
    assert (land.height - before)[8, 5] == pytest.approx(30) == (land.height - before).max()
    earthworks.paint(land, (0, 0), 3, "Sand")
    assert land.kinds()[0, 0] == 2
    earthworks.paint(land, (0, 0), 3, None)
    assert not land.paint.any()


@pytest.mark.parametrize(
    ("world", "settings"),
    [
        (earthworks.generate_ground(size=(300, 200)), {"scale": 2, "sky": False}),
        (earthworks.generate_land(size=(12, 9), water_colour="#123456"), {"tile": 10}),
    ],
)
def test_drawing_gives_the_pixels_of_the_saved_picture(world, settings):
    [path] = earthworks.save(world, "it.png", **settings)
    assert np.array_equal(earthworks.draw(world, **settings), Image.open(path).convert("RGBA"))


@pytest.mark.parametrize("radius", [8, 20, 100])
@pytest.mark.parametrize("across", [0, 1, 3])
def test_a_tunnel_of_many_digs_shows_the_back_wall_as_a_stroke_does(radius, across):
    called, stroked = (earthworks.generate_ground("flat", size=(1400, 900), top=20) for _ in range(2))
    places = [(150 + across * down, 180 + down) for down in range(0, 400, 4)]
    for place in places:
        earthworks.dig(called, place, radius)
    DigHarness(stroked, radius=radius).stroke(places[0], places[-1])
    x, y = places[-1]
    assert called.wall[y, x] or (across, radius) == (0, 100)  # so wide a shaft lets the daylight in
    assert not called.wall[182, 150]
    assert ((called.wall == 0) != (stroked.wall == 0)).sum() < 0.15 * (called.cells[180:] == 0).sum()


def test_one_dig_into_the_underside_of_an_island_shows_the_sky():
    ground = earthworks.generate_ground("flat", size=(400, 600), top=10)
    ground.cells[200:] = ground.wall[200:] = 0
    earthworks.dig(ground, (200, 200), 30)
    assert not ground.wall[180, 200]


@pytest.mark.parametrize(
    ("name", "arguments", "takes"),
    [
        *((name, [(4, 4), 2], ["ground"]) for name in ("dig", "blast", "build")),
        ("sculpt", [(4, 4), 2, 10], ["land"]),
        ("paint", [(4, 4), 2, "sand"], ["land"]),
        ("reshape", ["smooth"], ["land"]),
        ("cut", [(0, 0), (7, 7)], ["land"]),
        ("resize", [(9, 9)], ["ground", "land"]),
        *((name, [], ["ground", "land"]) for name in ("restyle", "draw")),
    ],
)
def test_a_call_on_the_wrong_kind_of_world_is_refused(name, arguments, takes):
    kinds = {"ground", "land", "battle", "campaign"} - set(takes)
    for world in [*(earthworks.load(SAMPLES / f"{kind}-1.earthworks") for kind in kinds), None]:
        with pytest.raises(earthworks.UserError, match=f"Only a {takes[0].title()} "):
            getattr(earthworks, name)(world, *arguments)


def test_a_mask_is_saved_again_over_its_own_rock():
    ground = earthworks.generate_ground("flat", size=(40, 30))
    for row in (20, 25):
        ground.cells[row] = 1
        assert [path.name for path in earthworks.save(ground, "it.png", "mask")] == ["it.png", "it-rock.png"]


def test_voids_come_as_a_warning():
    np.save("holes.npy", [[1, 2], [np.nan, 4]])
    with pytest.warns(earthworks.FileWarning, match="void"):
        earthworks.load("holes.npy")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda land: earthworks.generate_ground("island"), "no generator 'island'"),
        (lambda land: earthworks.restyle(land, palette="dunes"), "no setting 'palette'"),
        (lambda land: earthworks.sculpt(land, (1, 1), 2, float("nan")), "metres must be"),
        (lambda land: earthworks.paint(land, (1, 1), -2, "sand"), "radius must be"),
        (lambda land: earthworks.from_heights([1, 2, 3]), "rows by columns"),
        (lambda land: earthworks.save(land, "it.svg"), "cannot be written as svg"),
        (
            lambda land: earthworks.load(earthworks.save(land, "it.earthworks")[0], tile=3),
            "no setting 'tile'",
        ),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(earthworks.UserError, match=message):
        mistake(earthworks.generate_land(size=(8, 8)))


def test_a_program_adds_kinds_and_objects_that_a_file_keeps(tmp_path):
    land = earthworks.generate_land("blank", size=(20, 12))
    earthworks.paint(land, (10, 6), 30, "grass")
    earthworks.paint(land, (10, 6), 2, "water")
    assert earthworks.add_kind(land, "Moss", colour="#208040", solid=True) == 6
    earthworks.paint(land, (3.5, 3.5), 1, "moss")
    earthworks.paint(land, (10.5, 6.5), 3, "road")
    earthworks.place(land, (2.5, 8), "spawn", facing="east", lives=3)
    earthworks.save(land, tmp_path / "a.earthworks")
    again = earthworks.load(tmp_path / "a.earthworks")
    names = again.content.kinds.names
    assert [names[again.kinds()[at]] for at in ((3, 3), (6, 10), (6, 12))] == ["Moss", "bridge", "road"]
    (spawn,) = again.content.stack[0].objects
    assert (spawn.name, spawn.x, [each.value for each in spawn.properties]) == ("spawn", 2.5, ["east", 3])


def test_a_refused_kind_or_object_changes_nothing():
    land = earthworks.generate_land("blank", size=(20, 12))
    for refused, cause in (
        (lambda: earthworks.add_kind(land, "GRASS"), "already"),
        (lambda: earthworks.add_kind(land, " "), "needs a name"),
        (lambda: earthworks.add_kind(land, "moss", colour="green-ish"), "colour"),
        (lambda: earthworks.paint(land, (1, 1), 1, 6), "no kind '6'"),
        (lambda: earthworks.place(land, (1, 1), None), "name must be a text"),
        (lambda: earthworks.place(land, (21, 1), "spawn"), "at must be"),
        (lambda: earthworks.place(land, (1, 1), "spawn", path=[1, 2]), "property 'path'"),
    ):
        with pytest.raises(earthworks.UserError, match=cause):
            refused()
    assert not land.content


def test_paint_takes_whatever_add_kind_took_or_gave():
    land = earthworks.generate_land("blank", size=(20, 12))
    number = earthworks.add_kind(land, " Tall  grass")
    for x, kind in enumerate((" Tall  grass", number, np.uint8(number))):
        earthworks.paint(land, (x + 0.5, 0.5), 0.5, kind)
    assert land.kinds()[0, :4].tolist() == [number, number, number, 3]


def from_tiled(inside=""):
    for name, data in tiled_maps.meadow().items():
        is_map = isinstance(data, str)
        Path(name).write_bytes(data.replace("</map>", f"{inside}</map>").encode() if is_map else data)
    return earthworks.load("meadow.tmx")


def test_a_kind_that_a_map_from_tiled_has_no_tiles_for_is_refused():
    land = from_tiled()
    before = earthworks.draw(land)
    with pytest.raises(earthworks.UserError, match=r"no tiles for 'road'.*Water, Meadow, Beach"):
        earthworks.paint(land, (9, 9), 2, "road")
    earthworks.paint(land, (9, 9), 2, "beach")
    assert (earthworks.draw(land) != before).any()


def test_a_point_lands_where_it_was_put_on_a_layer_with_an_offset_and_takes_numpy_values():
    land = from_tiled('<group id="7" offsetx="16"><objectgroup id="8" offsety="-8"/></group>')
    earthworks.place(land, (5, 5), "spawn", lives=np.int64(3), boss=np.True_, speed=np.float32(0.5))
    (spawn,) = land.content.layer(8).objects
    assert (spawn.x + 2, spawn.y - 1) == (5, 5)
    assert [each[1:3] for each in spawn.properties] == [("int", 3), ("bool", True), ("float", 0.5)]


@pytest.mark.parametrize("edited", [False, True])
def test_a_mask_with_no_rock_removes_the_earlier_rock_mask_unless_that_was_edited(tmp_path, edited):
    ground, mask, rock = (
        earthworks.generate_ground("flat", size=(64, 64)),
        tmp_path / "m.png",
        tmp_path / "m-rock.png",
    )
    ground.cells[60:] = 1
    assert earthworks.save(ground, mask, "mask") == [mask, rock]
    if edited:
        rock.write_bytes(b"repainted")
    ground.cells[60:] = 64
    assert earthworks.save(ground, mask, "mask") == [mask]
    assert rock.exists() == edited


def test_a_file_with_two_meanings_names_the_keywords_that_choose():
    Path("6463.png").write_bytes((MISREAD / "gsi-tile.png").read_bytes())
    with pytest.raises(earthworks.UserError, match=r"two encodings.*format='gsi' .*format='mapbox' "):
        earthworks.load("6463.png")
    with pytest.raises(earthworks.UserError, match="height_unit='us-feet'"):
        earthworks.load(MISREAD / "feet-stateplane.tif")
