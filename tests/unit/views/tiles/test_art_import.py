import pytest

from earthworks.core.document import Document
from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.land.generators import DEFAULT
from earthworks.land.kinds.natural import GRASS
from earthworks.land.sheets.layouts import TEXTURE
from earthworks.views.tiles.art_import import ArtImport
from earthworks.views.tiles.editor import TileEditor
from tests.helpers.sheets import BROWN, GREEN, NAMED, block, texture


def offered():
    editor = TileEditor(Document(finish(DEFAULT.make(1, size=(24, 24)))), Jobs(), Effects())
    art = ArtImport(editor, "town")
    finish(art.from_sheet(block(NAMED["Blob, 12×4"], colour=BROWN, lower=GREEN)))
    return editor, art


def test_accepting_is_one_step_and_chooses_the_new_kind():
    editor, art = offered()
    art.accept()
    assert (editor.kind.name, editor.land.content.tilesets[0].name) == ("dirt", "town")
    editor.undo()
    assert not editor.land.content


def test_choices_that_clash_are_explained():
    _, art = offered()
    assert not art.problem
    art.offers[0].name = " Sand"
    assert "two kinds named Sand" in art.problem
    art.offers[0].target = GRASS
    assert "art of grass" in art.problem


def test_choices_survive_placing_another_outline():
    _, art = offered()
    art.offers[0].name = "trail"
    finish(art.place(TEXTURE, (9, 2)))
    assert [offer.name for offer in art.offers if offer.block] == ["trail", "light dirt"]


@pytest.mark.parametrize(("file", "name"), [("Moss_tile_16x16", "moss"), ("IMG_0042", "dirt")])
def test_a_lone_tile_is_named_after_its_file_or_else_its_colour(file, name):
    art = ArtImport(offered()[0], file)
    finish(art.from_sheet(texture(BROWN, 16, 1)))
    assert [offer.name for offer in art.offers] == [name]


def test_the_first_kind_is_chosen_while_the_chosen_one_is_gone():
    editor, art = offered()
    art.offers[0].name = "trail"
    art.accept()
    editor.undo()
    assert editor.tool_state.kind == GRASS
    editor.redo()
    assert editor.kind.name == "trail"
