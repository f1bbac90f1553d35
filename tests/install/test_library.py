import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import earthworks

MANUAL = (Path(__file__).parents[2] / "docs/library.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)

pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.mark.filterwarnings("ignore::earthworks.FileWarning")
@pytest.mark.parametrize("number", range(4))
def test_the_manuals_examples_run(number):
    assert len(EXAMPLES) == 4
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
