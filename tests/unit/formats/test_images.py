"""Pictures of every type and depth, opened as a Ground or as heights."""

import io
import struct
import zlib

import numpy as np
import png
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks import formats
from earthworks.core.colour import channels, pack
from earthworks.core.edit import Edit
from earthworks.core.errors import UserError
from earthworks.core.shapes import box
from earthworks.core.work import finish
from earthworks.formats import Source
from earthworks.formats.images import png_reader
from earthworks.ground.edit.building import build
from earthworks.ground.materials import ROCK
from earthworks.ground.render import Picture
from earthworks.ground.styling import styled
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.settings import BattleSettings, PlayerSlot
from tests.helpers.format_helpers import mutated, opened, opens_or_is_refused, real_file


def scrambled(*shape):
    count = int(np.prod(shape))
    return (np.arange(1, count + 1, dtype=np.uint64) ** 3 * 2654435761 % 1000003 % 65536).reshape(shape)


def hills(width, height):
    """From 0 to 1."""
    y, x = np.mgrid[:height, :width].astype(np.float64)
    shape = np.sin(x / 7) * np.cos(y / 9) + np.sin((x + 2 * y) / 23) + 0.1 * np.sin(x / 2) * np.sin(y / 1.7)
    return (shape - shape.min()) / np.ptp(shape)


def png_of(samples, bits=8, **options):
    samples = np.atleast_3d(samples).astype(np.uint16)
    height, width, count = samples.shape
    if "palette" not in options:
        options |= {"greyscale": count < 3, "alpha": count in (2, 4)}
    file = io.BytesIO()
    png.Writer(width, height, bitdepth=bits, **options).write(file, samples.reshape(height, -1).tolist())
    return file.getvalue()


def assembled(width, height, lines, bits=8, colour_type=0, *others):
    file, head = io.BytesIO(), struct.pack(">2I5B", width, height, bits, colour_type, 0, 0, 0)
    png.write_chunks(file, [(b"IHDR", head), *others, (b"IDAT", zlib.compress(lines, 1)), (b"IEND", b"")])
    return file.getvalue()


def tile(heights, name):
    number = np.rint((heights + 32768) * 256 if name == "terrarium" else (heights + 10000) * 10).astype(
        np.int64
    )
    return np.stack([number >> 16, number >> 8 & 255, number & 255], axis=2)


def ways(name, data, **given):
    return finish(formats.identify(Source(name, data, given)))


def colours_of(ground):
    return ground.materials[ground.cells, :3].astype(np.int32)


def landscape(width=90, height=60):
    """Striped earth under a graded sky, and where the earth is."""
    y, x = np.mgrid[:height, :width]
    earth = y > 30 + 8 * np.sin(x / 9)
    sky = np.stack([60 + 3 * y, 130 + 2 * y, 250 + 0 * y], axis=2)
    return np.where(
        earth[..., None], np.stack([150 - y // 4 * 5, 90 + x % 3, 40 + 0 * x], axis=2), sky
    ), earth


def cut_out():
    colours, earth = landscape()
    return png_of(np.dstack([colours, earth * 255]))


# The PNG reader

KINDS = [(1, 1), (2, 1), (4, 1), (8, 1), (16, 1), (8, 2), (16, 2), (8, 3), (16, 3), (8, 4), (16, 4)]


@pytest.mark.parametrize(("bits", "count"), KINDS)
@pytest.mark.parametrize("size", [(1, 1), (3, 2), (19, 13)])
def test_every_kind_of_png_gives_its_samples_interlaced_or_not(bits, count, size):
    samples = scrambled(size[1], size[0], count) % (1 << bits)
    for interlace in False, True:
        raster = finish(png_reader.read_png(png_of(samples, bits, interlace=interlace)))
        assert np.array_equal(raster.samples, samples)


@pytest.mark.parametrize(("bits", "count"), KINDS)
@pytest.mark.parametrize("filters", [3, 5])
def test_any_mix_of_filters_is_undone_as_pypng_does_it(bits, count, filters, monkeypatch):
    monkeypatch.setattr(png_reader, "_BAND_ROWS", 40)
    lines = (scrambled(70, 1 + bits * count * 2) % 256).astype(np.uint8)
    lines[:, 0] %= filters
    data = assembled(16, 70, lines.tobytes(), bits, {1: 0, 2: 4, 3: 2, 4: 6}[count])
    expected = [list(row) for row in png.Reader(bytes=data).read()[2]]
    assert finish(png_reader.read_png(data)).samples.reshape(70, -1).tolist() == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (cut_out()[:-60], "cut off"),
        (cut_out()[:12], "cut off"),
        (assembled(9, 9, bytes(50)), "cut off"),
        (cut_out()[:60] + b"??" + cut_out()[62:], "damaged"),
        (assembled(2, 2, b"\7\0\0" * 2), "filter"),
        (assembled(2, 2, bytes(6), 3), "no known kind"),
        (assembled(2, 2, bytes(6), 8, 3), "palette"),
        (assembled(2**31 - 1, 2**31 - 1, b""), "2147483647x2147483647 pixels"),
        (assembled(0, 4, b""), "0x4 pixels"),
        (assembled(8000, 8000, b"", 16, 6), "unpacks to 489 MB"),
        (assembled(4000, 4000, bytes(99)), "too little data"),
        (assembled(5000, 5000, b"", 16), "a map is from"),
        (assembled(4, 4, bytes(1 << 20)), "far more than its 4x4"),
        (b"<html>Not found</html>", "not a picture"),
        (b"\xff\xd8\xff\xe0" + bytes(30), "a JPEG, and there is no decoder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture_names_its_cause(data, cause):
    with pytest.raises(UserError, match=rf"Cannot open bad\.png: .*{cause}"):
        opened("bad.png", data)


SEEDS = [
    png_of(
        scrambled(9, 7) % 4, 2, palette=[(9, 9, 9, 0), (1, 2, 3), (200, 0, 0), (0, 90, 0)], interlace=True
    ),
    png_of(hills(8, 6) * 65535, 16, transparent=0),
    png_of(tile(hills(8, 8) * 900, "terrarium")),
    assembled(
        2,
        2,
        bytes(10),
        16,
        0,
        (b"tEXt", b'Earthworks\0{"scale":2,"offset":1,"cell_size":[3,4],"size":[2,2]}'),
    ),
]


@st.composite
def damaged_inside(draw):
    """With right checksums, so that the damage is not caught at the door."""
    chunks = list(png.Reader(bytes=draw(st.sampled_from(SEEDS))).chunks())
    number = draw(st.integers(0, len(chunks) - 2))
    name, body = chunks[number]
    inner = name == b"IDAT" and draw(st.booleans())
    chunks[number] = (
        name,
        zlib.compress(draw(mutated(zlib.decompress(body)))) if inner else draw(mutated(body)),
    )
    file = io.BytesIO()
    png.write_chunks(file, chunks)
    return file.getvalue()


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    damaged_inside() | st.sampled_from(SEEDS).flatmap(mutated),
    st.sampled_from([None, "png", "png16", "terrarium", "mapbox"]),
)
def test_a_mutated_png_opens_or_is_refused(data, format):
    opens_or_is_refused("mutant.png", data, format)


# What a picture means


@pytest.mark.parametrize(
    ("samples", "bits", "expected"),
    [
        (hills(40, 30) * 65535, 16, ["png16"]),
        (np.dstack([hills(40, 30) * 65535] * 3), 16, ["png16"]),
        (hills(40, 30) * 255, 8, ["png16", "png"]),
        (np.dstack([hills(40, 30) * 255] * 3), 8, ["png16", "png"]),
        (landscape()[1] * 255, 8, ["png", "png16"]),
        (np.dstack([landscape()[1] * 0, landscape()[1] * 255]), 8, ["png"]),
        (landscape()[0], 8, ["png"]),
        (tile(hills(40, 30) * 2000, "terrarium"), 8, ["terrarium"]),
        (tile(np.rint(hills(40, 30) * 200), "terrarium"), 8, ["terrarium"]),
        (tile(hills(40, 30) * 2000 - 400, "mapbox"), 8, ["mapbox", "gsi"]),
        (tile(hills(40, 30) * 2000 - 1900, "mapbox"), 8, ["gsi", "mapbox"]),
        (tile(np.zeros((9, 9)), "mapbox"), 8, ["mapbox"]),
        # Every pixel of these would be a height on Earth.
        (hills(40, 30)[..., None] * (50, 70, 40) + (100, 60, 20), 8, ["png"]),
        (hills(40, 30)[..., None] * (0, 70, 120) + (0, 20, 60), 8, ["png"]),
        (np.where(landscape()[1][..., None], (140, 90, 40), (110, 200, 250)), 8, ["png"]),
        (np.full((9, 9, 3), (140, 90, 40)), 8, ["png"]),
    ],
)
def test_a_picture_opens_as_what_it_evidently_is_and_otherwise_offers_a_choice(samples, bits, expected):
    assert [guess.format for guess in ways("picture.png", png_of(samples, bits))] == expected


def test_a_png_under_another_name_opens_by_its_content():
    assert opened("hills.r16", png_of(hills(12, 9) * 999, 16))[0].size == (12, 9)
    assert opened("photo.jpg", cut_out())[0].kind == "ground"


@pytest.mark.parametrize(
    "start", [b"\xff\xd8\xff\xe1", b"GIF89a", b"RIFF....WEBP", b"BM" + bytes(12) + b"\x28\0\0\0"]
)
def test_other_pictures_come_through_the_hosts_decoder(start):
    colours, _ = landscape()
    ground = finish(formats.read_source(Source("photo", start, decode=lambda: pack(colours))))
    assert np.array_equal(colours_of(ground), colours)


# As a Ground


def test_transparency_is_air_and_the_rest_is_drawn_as_it_was():
    colours, earth = landscape()
    ground, notes = opened("level.png", cut_out())
    drawn = channels(Picture(ground, sky=False).paint(ground.bounds))
    assert np.array_equal(drawn[..., 3] >= 128, earth)
    assert np.abs(drawn[earth, :3] - colours[earth]).mean() < 1
    assert np.array_equal(colours_of(ground)[earth], colours[earth])
    assert np.array_equal(ground.earth(ground.cells), earth)
    assert np.array_equal(ground.wall != 0, earth)
    assert (ground.name, ground.water_level, notes[0].retry_option.settings) == ("level", 0, {"enlarge": 7})


def test_a_palettes_alpha_and_a_transparent_colour_are_air():
    colours, earth = landscape()
    colours[~earth] = 1, 2, 3
    for data in png_of(colours, transparent=(1, 2, 3)), png_of(earth, 1, palette=[(7, 7, 7, 0), (200, 9, 9)]):
        assert np.array_equal(opened("level.png", data)[0].cells != 0, earth)


@pytest.mark.parametrize(("count", "rock"), [(252, True), (255, False)])
def test_up_to_255_colours_are_exact_and_can_all_be_dug(count, rock):
    number = np.arange(600).reshape(20, 30) % count
    colours = np.dstack([number, 255 - number, number * 7 % 256])
    ground, notes = opened("level.png", png_of(colours), "png")
    assert np.array_equal(colours_of(ground), colours)
    assert ground.earth(ground.cells).all()
    assert ground.rock(np.array([ROCK], np.uint8))[0] == rock
    assert any("rock" in note.text for note in notes) != rock


@pytest.mark.parametrize("side", [40, 240])
def test_many_colours_are_reduced_closely_and_a_small_detail_keeps_its_own(side):
    y, x = np.mgrid[:side, :side] * 240 // side
    colours = np.dstack([x, y, (x + y) // 4])
    colours[3, 3] = 255, 0, 255
    ground, notes = opened("level.png", png_of(colours), "png")
    error = np.abs(colours_of(ground) - colours)
    assert error.mean() < 4
    assert error.max() < 20
    assert ground.earth(ground.cells).all()
    assert "reduced to 218" in notes[0].text


def test_a_theme_changes_the_sky_and_keeps_the_pictures_colours():
    ground, _ = opened("level.png", cut_out())
    desert = styled(ground, {"theme": "desert"})
    assert np.array_equal(colours_of(desert), colours_of(ground))
    assert not np.array_equal(desert.materials, ground.materials)


def test_a_tunnel_that_is_filled_again_looks_as_it_did():
    y, x = np.mgrid[:40, :40] * 6
    ground, _ = opened("level.png", png_of(np.dstack([x, y, 0 * x])), "png")
    before = colours_of(ground)
    ground.cells[:] = 0
    build(Edit(ground), box(-1, -1, 41, 41))
    assert np.abs(colours_of(ground) - before).max() < 40


def test_an_opaque_picture_offers_to_make_its_graded_sky_air():
    colours, earth = landscape()
    ground, [note] = opened("level.png", png_of(colours))
    assert ground.cells.all()
    ground, notes = opened("level.png", png_of(colours), **note.retry_option.settings)
    assert np.array_equal(ground.cells != 0, earth)
    assert [note.text for note in notes] == ["It is too small to fight on."]


def test_an_opaque_picture_with_no_sky_offers_room_above():
    data = png_of(scrambled(50, 20, 3) % 2 * 255)
    _, [note] = opened("level.png", data)
    ground, notes = opened("level.png", data, **note.retry_option.settings)
    assert (ground.size, notes[0].retry_option.settings) == ((20, 80), {"enlarge": 8})
    assert not ground.cells[:30].any()
    assert ground.cells[30:].all()


@pytest.mark.parametrize("retry_option", [{"air": "sky"}, {"headroom": 60}])
def test_either_remedy_lets_a_battle_be_fought_on_an_opaque_picture(retry_option):
    data, terms = (
        png_of(landscape()[0]),
        BattleSettings.create([PlayerSlot("A", "", 0), PlayerSlot("B", "", 0)]),
    )
    with pytest.raises(UserError, match="room for 0"):
        finish(Match.begin(terms, 1, opened("level.png", data, enlarge=8)[0]))
    match = finish(Match.begin(terms, 1, opened("level.png", data, enlarge=8, **retry_option)[0]))
    assert len(match.field.living) == 2


def test_a_mask_can_have_black_for_air_and_be_enlarged():
    _, earth = landscape()
    ground, _ = opened("mask.png", png_of(earth, 1), "png", air="black", enlarge=3)
    assert np.array_equal(ground.cells != 0, earth.repeat(3, axis=0).repeat(3, axis=1))


def test_a_picture_past_the_limits_is_shrunk_with_a_word():
    ground, notes = opened("wide.png", assembled(9001, 5, bytes(5 * 9002)))
    assert ground.size == (4501, 3)
    assert "became 4501 × 3" in notes[0].text


def test_a_picture_with_nothing_in_it_says_so():
    ground, [note] = opened("empty.png", png_of(np.zeros((4, 4, 4))))
    assert not ground.cells.any()
    assert note.text == "All of it is air."


# As heights


@pytest.mark.parametrize("bits", [1, 2, 4, 8, 16])
def test_a_grey_sample_is_a_metre_whatever_its_depth_or_gamma(bits):
    samples = np.rint(hills(20, 14) * ((1 << bits) - 1))
    assert np.array_equal(opened("hills.png", png_of(samples, bits, gamma=0.45), "png16")[0].height, samples)


def test_samples_too_high_for_earth_offer_real_heights():
    data = png_of(5000 + hills(30, 20) * 50000, 16)
    _, [note] = opened("hills.png", data)
    assert "each step was read as a metre" in note.text
    land, notes = opened("hills.png", data, **note.retry_option.settings)
    assert (land.height.min(), land.height.max(), notes) == (0, 1000, [])
    land, _ = opened("hills.png", data, lowest=-10, highest=65525, **{"whole-range": "yes"})
    assert land.height.min() == 4990
    with pytest.raises(UserError, match="must be above lowest"):
        opened("hills.png", data, lowest=5, highest=4)


def test_transparent_heights_are_voids_with_an_offer_to_use_their_grey():
    samples = 500 + hills(30, 20) * 100
    samples[4:9, 4:9] = 0
    data = png_of(samples, 16, transparent=0)
    land, [note, *_] = opened("hills.png", data)
    assert land.height.min() >= 500
    assert opened("hills.png", data, **note.retry_option.settings, **{"no-data": "none"})[0].height.min() == 0


def test_a_colour_picture_that_is_asked_for_as_heights_gives_its_brightness():
    land, [note] = opened("red.png", png_of(np.full((4, 4, 3), (200, 0, 0))), "png16")
    assert land.height[0, 0] == 60
    assert "brightness" in note.text


def test_map_tiles_follow_their_formulas():
    terrarium, mapbox = (png_of(np.full((2, 2, 3), colour)) for colour in [(137, 219, 68), (1, 150, 136)])
    assert opened("a.png", terrarium, "terrarium")[0].height[0, 0] == 2523.265625
    assert opened("a.png", mapbox, "mapbox")[0].height[0, 0] == np.float32(407.2)
    assert "another encoding" in opened("a.png", terrarium, "mapbox")[1][0].text
    with pytest.raises(UserError, match="not in 8-bit colour"):
        opened("a.png", png_of(hills(4, 4) * 255), "mapbox")


def test_a_tiles_transparent_pixels_are_voids():
    colours = np.dstack([tile(500 + hills(30, 30) * 900, "mapbox"), np.full((30, 30), 255)])
    colours[:5] = 0
    assert [guess.format for guess in ways("a.png", png_of(colours))] == ["mapbox", "png", "gsi"]
    assert opened("a.png", png_of(colours), "mapbox")[0].height.min() >= 500


def test_the_real_pictures_just_open_with_their_right_values():
    canyon = opened("canyon.png", real_file("elevation/grand_canyon_terrarium_11_385_803.png"))[0].height
    found = canyon.min(), canyon.max(), canyon[0, 0], canyon[-1, -1]
    assert found == pytest.approx((715.168, 2488.953, 1796.125, 1454.297), abs=1e-3)
    fuji = opened("fuji.png", real_file("elevation/fuji_253_16bit.png"))[0].height
    assert (fuji.shape, len(np.unique(fuji)), fuji[0, 0], fuji[-1, -1]) == ((253, 253), 3143, 10753, 3372)
