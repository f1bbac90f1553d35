import numpy as np
import pytest
from PIL import Image

import earthworks
from earthworks.core.colour import channels
from earthworks.core.errors import UserError
from earthworks.land.art_tiles import plain_tile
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
