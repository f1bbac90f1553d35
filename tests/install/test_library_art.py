import numpy as np
import pytest
from PIL import Image

import earthworks
from earthworks.core.colour import channels
from earthworks.core.errors import UserError
from earthworks.land.art_tiles import plain_tile
from tests.helpers import tiled_maps
from tests.helpers.sheets import BROWN, NAMED, block, photo, texture


def added(tmp_path, pixels):
    Image.fromarray(channels(pixels)).save(tmp_path / "art.png")
    land = earthworks.generate_land("island", seed=1, size=(24, 24))
    number = earthworks.add_kind(land, "mud", art=tmp_path / "art.png")
    return land.content, number


@pytest.mark.parametrize("pixels", [block(NAMED["Blob, 7×7"], colour=BROWN), texture(BROWN, 16, 1)])
def test_a_sheet_or_one_tile_becomes_the_art_of_a_kind(tmp_path, pixels):
    content, number = added(tmp_path, pixels)
    tile = plain_tile(content.tilesets, content.kinds[number].art)
    assert sorted(tile.ravel()) == sorted(texture(BROWN, 16, 1).ravel())


@pytest.mark.parametrize(
    ("pixels", "cause"), [(photo(200, 150, 1), "no block"), (np.zeros((4, 8200), np.uint32), "8192 a side")]
)
def test_what_is_no_art_is_refused_by_name(tmp_path, pixels, cause):
    with pytest.raises(UserError, match=rf"art\.png.*{cause}"):
        added(tmp_path, pixels)


def test_a_tiled_tileset_gives_the_terrain_that_the_kind_is_named_as(tmp_path):
    colours = {"Water": tiled_maps.WATER, "Beach": tiled_maps.BEACH, "Meadow": tiled_maps.MEADOW}
    tileset, picture = tiled_maps.wang_tileset("corner", colours, tiled_maps.SHORE)
    (tmp_path / "shore.tsx").write_text(tileset)
    (tmp_path / "terrain.png").write_bytes(picture)
    land = earthworks.generate_land("blank", size=(8, 8))
    with pytest.raises(UserError, match="named as one of them: Water, Beach, Meadow"):
        earthworks.add_kind(land, "mud", art=tmp_path / "shore.tsx")
    earthworks.paint(land, (4, 4), 3, earthworks.add_kind(land, "beach", art=tmp_path / "shore.tsx"))
    assert tuple(earthworks.draw(land)[32, 32, :3]) == tiled_maps.BEACH
