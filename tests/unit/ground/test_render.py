import numpy as np
import pytest

from earthworks.core.colour import channels
from earthworks.core.rect import Rect
from earthworks.editor.sounds import SOUNDS
from earthworks.ground.render import Picture
from earthworks.ground.render.backdrop import Backdrop
from earthworks.ground.render.earth import Earth
from earthworks.ground.styling import styled
from earthworks.ground.themes import THEMES
from tests.helpers.dig_harness import SURFACE, DigHarness, field, make

SCALES = [0.25, 0.5, 1, 2, 3]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("scale", SCALES)
def test_a_part_painted_alone_equals_that_part_of_the_whole(theme, scale):
    ground = styled(make("caves", size=(240, 160)), {"theme": theme, "water": 20})
    picture, part = Picture(ground), Rect(52, 24, 172, 140)
    whole = channels(picture.paint(ground.bounds, scale)[part.scaled(scale).slices]).astype(int)
    assert np.abs(channels(picture.paint(part, scale)) - whole).max() <= 1


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("tool", ["dig", "blast", "raise"])
def test_repainting_what_an_edit_affects_gives_the_picture_of_the_result(scale, tool):
    harness = DigHarness(tool=tool)
    ground, earth, backdrop = harness.ground, Earth(harness.ground), Backdrop(harness.ground)
    before = earth.paint(ground.bounds, scale), backdrop.paint(ground.bounds, scale)
    changes = []
    harness.document.watchers.append(lambda rect, _: changes.append(rect))
    harness.stroke((101, SURFACE), (203, 231))
    stale = (
        [Earth.affected(rect, scale) for rect in changes],
        [plant for rect in changes for plant in backdrop.vegetation.update(rect)],
    )
    for old, fresh, rects in zip(before, (Earth(ground), Backdrop(ground)), stale, strict=True):
        differs = old != fresh.paint(ground.bounds, scale)
        assert differs.any()
        for rect in rects:
            differs[(rect & ground.bounds).scaled(scale).slices] = False
        assert not differs.any()


def test_a_tunnel_is_darker_than_the_earth_and_outlined_darker_still():
    harness = DigHarness()
    before = channels(Earth(harness.ground).paint(harness.ground.bounds))[..., :3].sum(axis=2)
    harness.stroke((100, 240), (300, 240))
    after = channels(Earth(harness.ground).paint(harness.ground.bounds))[..., :3].sum(axis=2)
    wall, outline, beyond = (after[row, 200] / before[row, 200] for row in (245, 261, 270))
    assert outline < wall < 0.7
    assert beyond == 1


@pytest.mark.parametrize("scale", [1, 4])
def test_a_round_edge_against_the_sky_is_anti_aliased(scale):
    harness = DigHarness(radius=40)
    harness.stroke((200, SURFACE))
    alpha = channels(Earth(harness.ground).paint(Rect(150, SURFACE + 5, 250, 200), scale))[..., 3]
    assert ((alpha > 0) & (alpha < 255)).sum() > 40 * scale


@pytest.mark.parametrize("scale", [1, 2, 4])
def test_a_wall_one_pixel_thick_can_be_seen(scale):
    ground = field()
    ground.cells[40:100, 200] = 64
    assert channels(Earth(ground).paint(Rect(200, 50, 201, 90), scale))[..., 3].min() > 200


@pytest.mark.parametrize("name", SOUNDS)
def test_every_sound_can_be_heard_and_neither_clips_nor_clicks(name):
    samples = SOUNDS[name]()
    assert 0.05 < np.abs(samples).max() <= 1
    assert abs(samples[0]) + abs(samples[-1]) < 0.02
