"""Pictures in which one exact colour stands for air."""

import numpy as np
import pytest

from tests.helpers.format_helpers import opened
from tests.unit.formats.test_images import landscape, png_of
from tests.unit.grounds import CAVE_PICTURE

BROWN = (130, 80, 40)


def cave(key):
    """Number each pixel of a closed cave, and give its palette: earth, air, and stones nearly like air."""
    numbers = np.zeros((60, 220), np.uint8)
    numbers[15:35, 10:200], numbers[45:52, 20:90] = 1, 2
    return numbers, [BROWN, key, tuple(abs(channel - 6) for channel in key)]


def test_the_black_of_a_cave_is_offered_as_air_and_its_dark_stones_stay():
    data = CAVE_PICTURE.read_bytes()
    whole, [note, other] = opened("cave.png", data)
    assert (note.retry_option.label, other.retry_option.label) == ("Make black air", "Add room above")
    for settings in (note.retry_option.settings, {"air": "black"}):
        air = opened("cave.png", data, **settings)[0].cells == 0
        assert np.array_equal(air, ~whole.materials[whole.cells, :3].any(axis=2))
        assert air.mean() == pytest.approx(0.413, abs=0.001)
    assert (opened("cave.png", data, air="black", **{"air-tolerance": 8})[0].cells == 0).mean() > 0.5


@pytest.mark.parametrize("indexed", [True, False])
@pytest.mark.parametrize(
    "key", [(0, 0, 0), (255, 0, 255), (248, 0, 248), (0, 255, 0), (0, 255, 255), (0, 0, 255), (255, 255, 255)]
)
def test_a_key_colour_is_offered_exactly_wherever_it_lies(key, indexed):
    numbers, palette = cave(key)
    data = png_of(numbers, palette=palette) if indexed else png_of(np.array(palette)[numbers])
    _, [note, _] = opened("cave.png", data)
    ground, [then] = opened("cave.png", data, **note.retry_option.settings)
    assert np.array_equal(ground.cells == 0, numbers == 1)
    assert then.retry_option.label == "Add room above"


def test_magenta_is_air_rather_than_more_black():
    numbers, palette = cave((255, 0, 255))
    _, [note, _] = opened("cave.png", png_of(numbers, palette=[(0, 0, 0), *palette[1:]]))
    assert note.retry_option.settings["air"] == "magenta"


def test_the_colour_above_a_silhouette_is_its_air():
    _, earth = landscape()
    for solid, air in ((earth, "black"), (~earth, "white")):
        assert opened("mask.png", png_of(solid, 1), "png")[1][0].retry_option.settings["air"] == air


def test_black_is_not_offered_for_outlines_under_a_sky_or_beside_transparency():
    lined = np.full((60, 220, 3), BROWN)
    lined[::4] = 0
    colours, earth = landscape()
    colours[earth] = 0
    for samples in (lined, colours, np.dstack((colours, earth * 255))):
        assert not any("black" in note.text for note in opened("level.png", png_of(samples), "png")[1])


def test_black_that_is_not_exact_keeps_its_tolerance():
    numbers, _ = cave((0, 0, 0))
    ground, _ = opened("cave.png", png_of(numbers, palette=[BROWN, (3, 2, 4), (9, 9, 9)]), air="black")
    assert np.array_equal(ground.cells == 0, numbers != 0)
