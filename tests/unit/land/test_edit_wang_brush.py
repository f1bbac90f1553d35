"""Painting kinds on a map from Tiled lays the tiles of its wang sets."""

from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.land.collision import solid_cells
from earthworks.land.edit.painting import patches
from earthworks.land.edit.painting.inks import Eraser, KindInk, lay
from earthworks.land.edit.painting.surfaces import KINDS
from earthworks.land.edit.painting.wang_table import table_of
from earthworks.land.kinds.natural import SAND
from earthworks.land.tilesets import FLIP_X, NUMBER_BITS
from tests.helpers import tiled_maps as maps
from tests.helpers.tiled_maps import layer, opened_files, tmx, wang_tileset

SIZE = 24, 18
TWO = {"Meadow": maps.MEADOW, "Track": maps.ROAD}


def land_of(files):
    return opened_files(files)[0]


def filled(kind, patterns, inside=""):
    """A map that is all of a set's first pattern."""
    tileset, picture = wang_tileset(kind, TWO, patterns, inside=inside)
    return land_of({"a.tmx": tmx(tileset + layer(np.ones(SIZE[::-1])), SIZE), "terrain.png": picture})


def painted(land, name, *rects):
    edit = Edit(land)
    for rect in rects:
        lay(edit, patches.rectangle(Rect(*rect)), KindInk(KINDS, land.content.kinds.named(name)))
    return edit.world


def gids_of(land, layer=0):
    return land.content.stack[layer].tiles.read(land.bounds)


def patterns(land):
    return table_of(land.content.tilesets[0], 0).patterns_of(gids_of(land))[0]


def seams(shown):
    """Count the neighbours that disagree on the colours along their shared side."""
    across = (shown[:, :-1][..., [1, 2, 3]] != shown[:, 1:][..., [7, 6, 5]]).any(axis=2)
    down = (shown[:-1][..., [5, 4, 3]] != shown[1:][..., [7, 0, 1]]).any(axis=2)
    return int(across.sum() + down.sum())


def test_a_painted_cell_is_a_whole_tile_and_its_neighbours_lead_up_to_it():
    land = painted(before := land_of(maps.meadow()), "Beach", (5, 5, 6, 6))
    assert patterns(land)[5, 4:7, 1::2].tolist() == [[2, 2, 3, 3], [2, 2, 2, 2], [3, 3, 2, 2]]
    assert Rect.of(gids_of(land) != gids_of(before)) == Rect(4, 4, 7, 7)
    assert Rect.of(land.kinds() == land.content.kinds.named("Beach").number) == Rect(5, 5, 6, 6)


def test_two_terrains_without_a_transition_meet_by_way_of_a_third():
    land = painted(land_of(maps.meadow()), "Water", (8, 8, 11, 10))
    assert patterns(land)[8, 5:9, 7].tolist() == [3, 3, 2, 1]
    assert seams(patterns(land)) == 0


def test_the_kinds_follow_the_tiles_that_had_to_change():
    land = painted(land_of(maps.meadow()), "Beach", (4, 4, 5, 9), (6, 4, 7, 9))
    assert land.content.kinds[land.kinds()[6, 5]].name == "Beach"


@pytest.mark.parametrize("files", [maps.meadow, maps.outside])
def test_any_strokes_leave_no_seam(files):
    land, rng = land_of(files()), np.random.default_rng(1)
    kinds, before = [kind.number for kind in land.content.kinds if kind.wang], seams(patterns(land))
    for _ in range(150):
        edit, (start, end) = Edit(land), (rng.random((2, 2)) * land.size).tolist()
        patch, kind = patches.line(start, end, int(rng.integers(1, 4)), land.bounds), int(rng.choice(kinds))
        lay(edit, patch, KindInk(KINDS, edit.world.content.kinds[kind]))
        land = edit.world
        assert seams(patterns(land)) <= before
        corners = patterns(land)[patch.rect.slices][patch.mask][:, 1::2]
        assert (corners == land.content.kinds[kind].wang.colour).all()


def test_a_road_of_an_edge_set_joins_the_painted_cells_and_can_be_cut():
    land = painted(
        filled("edge", maps.edge_patterns(1, 2)), "Track", (2, 0, 3, 1), (3, 0, 6, 1), (5, 1, 6, 2)
    )
    sides = patterns(land)[..., ::2] == 2
    assert [np.flatnonzero(each).tolist() for each in sides[0, 1:7]] == [[], [1], [1, 3], [1, 3], [2, 3], []]
    assert sides.sum() == 8
    assert (patterns(painted(land, "Meadow", (3, 0, 4, 1))) == 2).sum() == 4


def test_a_blob_of_a_mixed_set_fills_the_painted_cells_and_no_others():
    before = filled("mixed", maps.blob_patterns(1, 2))
    land = painted(before, "Track", (3, 3, 6, 6), (6, 4, 9, 5))
    assert (gids_of(land) != 1).sum() == 12
    assert patterns(land)[4, [4, 7]].tolist() == [[2] * 8, [1, 1, 2, 1, 1, 1, 2, 1]]
    assert seams(patterns(painted(land, "Meadow", (4, 4, 5, 5)))) == 0


def test_tiles_are_chosen_by_their_probabilities_and_those_that_fit_stay():
    shore = [*maps.SHORE, (0, 2) * 4, (0, 2) * 4]
    usual, rare, never = maps.SHORE.index((0, 2) * 4), len(shore) - 2, len(shore) - 1
    inside = f'<tile id="{rare}" probability="0.25"/><tile id="{never}" probability="0"/>'
    land = painted(land_of(maps.meadow((60, 60), shore, inside)), "Beach", (0, 0, 60, 60))
    shares = [(gids_of(land) == id + 1).mean() for id in (usual, rare, never)]
    assert shares == pytest.approx([0.8, 0.2, 0], abs=0.02)
    reseeded = replace(land, style=replace(land.style, seed=99))
    assert np.array_equal(gids_of(painted(reseeded, "Beach", (0, 0, 60, 60))), gids_of(land))


def test_a_tileset_that_allows_it_has_its_tiles_turned():
    corners = (1, 1, 1, 1), (2, 1, 1, 1), (2, 2, 1, 1), (2, 2, 2, 2)
    few = [(0, a, 0, b, 0, c, 0, d) for a, b, c, d in corners]
    land = painted(
        filled("corner", few, '<transformations rotate="1" preferuntransformed="1"/>'), "Track", (5, 5, 6, 6)
    )
    assert seams(patterns(land)) == 0
    assert (gids_of(land) & NUMBER_BITS)[4:7, 4:7].tolist() == [[2, 3, 2], [3, 4, 3], [2, 3, 2]]
    assert (gids_of(land) & FLIP_X).any()


def with_overlay():
    files = maps.meadow()
    tracks = maps.corner_patterns((0, 1))
    tileset, files["track.png"] = wang_tileset("corner", {"Track": maps.ROAD}, tracks, "track", 100)
    text = files["meadow.tmx"].replace("<layer", tileset + "<layer")
    return land_of(
        files | {"meadow.tmx": text.replace("</map>", layer(np.zeros(SIZE[::-1]), 2, "Over") + "</map>")}
    )


def test_a_terrain_that_is_clear_at_its_edge_goes_on_an_upper_layer_until_it_is_painted_over():
    land = painted(before := with_overlay(), "Track", (5, 5, 8, 6))
    assert np.array_equal(gids_of(land), gids_of(before))
    assert Rect.of(gids_of(land, 1) != 0) == Rect(4, 4, 9, 7)
    assert not painted(land, "Meadow", (5, 5, 8, 6)).content.stack[1].tiles


def test_other_tiles_beside_a_stroke_and_a_locked_layer_are_left_alone():
    land = land_of(maps.meadow())
    ground = land.content.stack[0]
    signed = replace(ground, tiles=ground.tiles.written(Rect(6, 5, 7, 6), np.full((1, 1), 999, np.uint32)))
    for changed, count in (signed, 8), (replace(ground, locked=True), 0):
        before = replace(land.copy(), content=land.content.with_layer(changed))
        after = painted(before, "Beach", (5, 5, 6, 6))
        assert (gids_of(after) != gids_of(before)).sum() == count
        assert (after.paint != land.paint).sum() == bool(count)


def test_a_renamed_kind_keeps_its_terrain_and_a_natural_one_takes_that_which_acts_as_it():
    land = land_of(maps.meadow())
    kinds = land.content.kinds.changed(land.content.kinds.named("Beach")._replace(name="Dunes"))
    land = replace(land, content=replace(land.content, kinds=kinds))
    for name in "Dunes", kinds[SAND].name:
        assert patterns(painted(land.copy(), name, (5, 5, 6, 6)))[5, 5, 1] == 2


def test_a_terrain_that_is_made_solid_blocks_the_way():
    land = painted(land_of(maps.meadow()), "Water", (8, 8, 11, 10))
    assert not solid_cells(land, land.bounds).any()
    kinds = land.content.kinds.changed(land.content.kinds.named("Water")._replace(solid=True))
    land = replace(land, content=replace(land.content, kinds=kinds))
    assert Rect.of(solid_cells(land, land.bounds)) == Rect(8, 8, 11, 10)


def test_the_eraser_lays_the_lowest_terrain():
    land = painted(land_of(maps.meadow()), "Beach", (3, 3, 12, 12))
    lowest = next(kind for kind in land.content.kinds.ranked if kind.wang)
    edit = Edit(land)
    lay(edit, patches.rectangle(Rect(6, 6, 9, 9)), Eraser(KINDS))
    assert (edit.world.kinds()[6:9, 6:9] == lowest.number).all()
    assert (patterns(edit.world)[6:9, 6:9] != patterns(land)[6:9, 6:9]).any()
