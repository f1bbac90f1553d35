"""The coarse world that shows while a Land is generated, and the style that a new Land inherits."""

import pytest

from earthworks.core.document import Document
from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.land.edit.reshaping.resampling import resample_land
from earthworks.land.generators import GENERATORS
from earthworks.land.kinds.natural import SNOW
from earthworks.land.render3d.camera import OrbitCamera
from earthworks.land.render3d.view_settings import ViewSettings
from earthworks.views.land.preview import preview_size
from earthworks.views.relief.editor import ReliefEditor
from earthworks.views.tiles.editor import TileEditor


def editor_on(name, size=(120, 90), editor=ReliefEditor):
    document = Document(finish(GENERATORS[name].make(1, None, size)))
    document.edited = False
    return editor(document, Jobs(), Effects())


def run(editor, until=lambda: False):
    while editor.jobs.current and not until():
        editor.jobs.advance(0)


@pytest.mark.parametrize("kind", [ReliefEditor, TileEditor])
def test_a_coarse_world_comes_first_and_never_enters_the_document(kind):
    editor = editor_on("dunes", editor=kind)
    before = editor.land
    before.paint[:30] = SNOW
    assert editor.coarse_world is None
    editor.adjust("sand", 20)
    run(editor, lambda: editor.coarse_world)
    assert editor.coarse_world.size == (72, 54)
    assert (editor.coarse_world.paint[:17] == SNOW).all()
    assert editor.land is before
    run(editor)
    assert editor.coarse_world is None
    assert (editor.land.size, len(editor.document.past)) == (before.size, 1)
    assert (editor.land.paint == before.paint).all()


def test_undo_drops_the_coarse_world_and_the_next_job_does_not_show_it():
    editor = editor_on("dunes")
    before = editor.land
    editor.adjust("sand", 20)
    run(editor, lambda: editor.coarse_world)
    editor.undo()
    assert (editor.coarse_world, editor.land) == (None, before)
    editor.adjust("sand", 30)
    assert editor.coarse_world is None


def test_a_drag_that_replaces_the_job_in_every_frame_still_shows_coarse_worlds():
    editor, gesture, shown = editor_on("dunes"), object(), set()
    for sand in range(30):
        editor.adjust("sand", sand, gesture)
        editor.jobs.advance(0)
        shown.add(editor.coarse_world and editor.coarse_world.origin.settings["sand"])
    assert len(shown) > 5
    assert not editor.document.past


@pytest.mark.parametrize(
    ("size", "coarse"), [((80, 42), None), ((1025, 1025), (64, 64)), ((4097, 3), None), ((3, 4097), None)]
)
def test_the_size_of_a_preview(size, coarse):
    assert preview_size(size) == coarse


def test_a_coarse_world_lies_where_the_whole_one_does():
    land, coarse = (finish(GENERATORS["dunes"].make(1, None, size)) for size in ((120, 90), (40, 30)))
    camera = OrbitCamera(land, ViewSettings(), 1280, 720)
    camera.zoom_at(300, 200, 9)
    before = camera.locate(90, 30, 50)
    camera.keep_view(coarse.bounds)
    camera.show(coarse)
    assert camera.locate(30, 10, 50) == pytest.approx(before)


@pytest.mark.parametrize(
    ("on_island", "on_dunes", "after"),
    [("summer", "desert", "summer"), ("autumn", "desert", "summer"), ("summer", "winter", "winter")],
)
def test_a_desert_brings_its_theme_and_takes_it_away_again(on_island, on_dunes, after):
    editor = editor_on("island", (20, 15))
    editor.restyle({"theme": on_island})
    editor.choose_generator(GENERATORS["dunes"])
    run(editor)
    assert editor.land.style.theme == "desert"
    editor.restyle({"theme": on_dunes})
    editor.choose_generator(GENERATORS["island"])
    run(editor)
    assert (editor.land.style.theme, editor.land.climate.desert) == (after, 0)


def test_the_sea_and_the_snow_follow_a_change_of_relief():
    editor = editor_on("dunes", (20, 15))
    editor.restyle({"sea": 25, "snow": 30})
    span = editor.land.climate.span
    editor.adjust("relief", editor.recipe.settings["relief"] * 2)
    run(editor)
    assert (editor.style["sea"], editor.style["snow"], editor.land.climate.span) == (25, 30, span * 2)


@pytest.mark.parametrize("size", [(160, 84), (120, 120)])
def test_resampling_moves_nothing_in_the_window(size):
    land = finish(GENERATORS["blank"].make(1, {"fill": "sea"}, (80, 42)))
    camera = OrbitCamera(land, ViewSettings(), 1280, 720)
    camera.crops_sea = True
    camera.fit()
    land.height[18:24, 30:50] = land.climate.sea_level + 50  # fitting would now frame this island
    before = camera.locate(80, 42, 0)
    camera.show(finish(resample_land(land, size)))
    assert camera.locate(*size, 0) == pytest.approx(before)


@pytest.mark.parametrize("kind", [ReliefEditor, TileEditor])
def test_a_stroke_on_the_coarse_world_is_refused_aloud(kind):
    editor, told = editor_on("dunes", editor=kind), []
    editor.tell = told.append
    editor.adjust("sand", 20)
    editor.press((20, 20), False)
    assert not editor.stroking
    assert [message.split(".")[0] for message in told] == ["Generating first"]
