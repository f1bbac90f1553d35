"""Reads any picture as a Ground to dig and fight in."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, Pixels, indices
from earthworks.core.params import IntParam
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.core.world import tidy_name
from earthworks.formats.images import background_mask
from earthworks.formats.images.background_mask import AIR, KEY, TOLERANCE, AirFinder
from earthworks.formats.images.decoding import decode_picture
from earthworks.formats.images.palette import Histogram, count_colours, nearest, quantize
from earthworks.formats.images.raster import Raster
from earthworks.formats.source import RetryOption, Source
from earthworks.ground import materials
from earthworks.ground.model import LARGEST, Ground, skyline
from earthworks.ground.styling import THEME
from earthworks.ground.themes import GroundStyle

HEADROOM = IntParam("headroom", "Room above", 0, 0, 300, "%", 5)
_JPEG_START, _JPEG_SCAN, _JPEG_END = b"\xff\xd8", b"\xff\xda", b"\xff\xd9"
_NARROWEST_BATTLEFIELD = 200
ENLARGE = IntParam("enlarge", "Enlarge", 1, 1, 16, "x")
READ_PARAMS = (AIR, TOLERANCE, HEADROOM, ENLARGE, KEY)

_PIXELS_AT_ONCE = 1 << 16
_BANDS = range(materials.FIRST_BAND, 256)
_NAMED = range(materials.FIRST_BAND - 1, materials.SAND_SHADE, -1)
"""The numbers of the catalogue's materials and of the plants' marks, with sand last."""
_RESERVED = (
    *_NAMED,
    materials.FILL_RIM,
    materials.FILL,
    materials.TURF,
    materials.ROCK_CRACK,
    materials.ROCK_LIGHT,
    materials.ROCK,
)
"""Materials that tools make or plants grow on. A picture takes them only to keep its exact colours."""
_FREE = (*_BANDS, *(number for number in range(1, materials.FIRST_BAND) if number not in _RESERVED))
_MATERIALS = np.array([*_FREE, *_RESERVED], np.uint8)
"""The material for each of a picture's colours, from the commonest."""
_SKY_SHARES = (0.08, 0.95)
_SAMPLE_SIDE = 200


@dataclass(frozen=True)
class _ScaledPicture:
    """The picture at the size that it has in the Ground."""

    raster: Raster
    enlarge: int
    shrink: int

    @property
    def size(self) -> Size:
        width, height = (-(-side * self.enlarge // self.shrink) for side in self.raster.size)
        return width, height

    def strips(self) -> Iterator[tuple[slice, tuple[Array | slice, ...], float]]:
        """Yield strips of rows: their slice, their index into the raster, and the progress after them."""
        (width, height), step = self.size, self.shrink
        for strip in Rect(0, 0, width, height).strips(_PIXELS_AT_ONCE):
            where: tuple[Array | slice, ...] = np.s_[strip.top * step : strip.bottom * step : step, ::step]
            if self.enlarge > 1:
                where = np.ix_(
                    indices(strip.top, strip.bottom) // self.enlarge, indices(0, width) // self.enlarge
                )
            yield slice(strip.top, strip.bottom), where, strip.bottom / height


def read(source: Source) -> Work[Ground]:
    """Make a Ground in which each of the picture's colours is a material, apart from those taken as air."""
    raster = yield from source.once(decode_picture)
    scaled, room = _fit(source, raster)
    solid = yield from _solid(scaled, _air_finder(source, raster))

    def solid_colours() -> Iterator[tuple[Pixels, float]]:
        return ((raster.codes(where)[solid[rows]], progress) for rows, where, progress in scaled.strips())

    histogram = yield from count_colours(solid_colours)
    palette, fronts = yield from _palette(source, histogram)
    backs = yield from _walls(palette)

    width, height = scaled.size
    cells, wall = (np.zeros((room + height, width), np.uint8) for _ in range(2))
    tops = np.full(width, len(cells), np.intp)
    for rows, where, progress in scaled.strips():
        cells[room:][rows] = some = fronts.take(histogram.numbers_of(raster.codes(where))) * solid[rows]
        wall[room:][rows] = backs.take(some)
        found = skyline(some)
        tops = np.minimum(tops, np.where(found < len(some), found + room + rows.start, len(cells)))
        yield progress
    _add_notes(source, raster, tops, len(cells))

    look = GroundStyle.of(THEME.default)
    table = materials.material_table(look, 1)
    table[_MATERIALS[: len(palette)], :3] = palette
    table[_MATERIALS[: len(palette)], 3] = materials.SKIN | materials.PICTURED
    return Ground(
        name=tidy_name(source.name),
        cells=cells,
        wall=wall,
        scorch=np.zeros(cells.shape, np.uint8),
        flow=np.zeros(cells.shape, np.uint8),
        materials=table,
        curves=tops[None].astype(np.float32),
        style=look,
        horizon=int(np.clip(np.percentile(tops, 70), 0.45 * len(cells), 0.85 * len(cells))),
    )


def _fit(source: Source, raster: Raster) -> tuple[_ScaledPicture, int]:
    """Scale a picture within a Ground's limits, and count the rows of air to add above it."""
    (width, height), headroom = raster.size, source.settings[HEADROOM.name]
    tall = height + -(-height * headroom // 100)
    wanted = source.settings[ENLARGE.name]
    enlarge = max(1, min(wanted, LARGEST[0] // width, LARGEST[1] // tall))
    scaled = _ScaledPicture(raster, enlarge, max(-(-width // LARGEST[0]), -(-tall // LARGEST[1])))
    if scaled.shrink > 1 or enlarge < wanted:
        source.note(
            f"A Ground is at most {LARGEST[0]} × {LARGEST[1]} pixels, so the picture's {width} × {height} "
            f"became {scaled.size[0]} × {scaled.size[1]}."
        )
    return scaled, min(-(-scaled.size[1] * headroom // 100), LARGEST[1] - scaled.size[1])


def _air_finder(source: Source, raster: Raster) -> AirFinder | None:
    """Return what finds the air that the settings ask for, or None if only transparency is air."""
    if source.settings[AIR.name] == AIR.default:
        return None
    key, tolerance = background_mask.key_colour(source.settings), source.settings[TOLERANCE.name]
    # Where the artist used the exact colour, those near it are meant as earth.
    if key and TOLERANCE.name not in source.given and not _is_lossy(source.data):
        tolerance *= not background_mask.has_areas_of(raster.codes(_sample(raster)), key)
    return AirFinder(key, tolerance, raster.codes(0))


def _is_lossy(data: bytes) -> bool:
    """Whether a file is a JPEG or a lossy WebP, whose colours are not exact."""
    return data.startswith(_JPEG_START) or (data.startswith(b"RIFF") and b"VP8L" not in data[:4096])


def _sample(raster: Raster) -> tuple[slice, slice]:
    """Select a small grid of pixels from all over a picture."""
    across, down = (side // _SAMPLE_SIDE + 1 for side in raster.size)
    return np.s_[::down, ::across]


def _solid(scaled: _ScaledPicture, finder: AirFinder | None) -> Work[Mask]:
    """Mark the pixels that are neither transparent nor air."""
    raster, solid = scaled.raster, np.empty(scaled.size[::-1], np.bool_)
    for rows, where, progress in scaled.strips():
        solid[rows] = ~raster.clear(where)
        if finder:
            solid[rows] &= ~finder.air_in(raster.codes(where))
        yield progress
    return solid


def _palette(source: Source, histogram: Histogram) -> Work[tuple[Bytes, Bytes]]:
    """Return at most one colour for each material, commonest first, and each histogram number's material."""
    palette, places = histogram.colours, indices(0, len(histogram.colours))
    if not histogram.exact or len(palette) > len(_MATERIALS):
        palette, places = yield from quantize(histogram.colours, histogram.counts, len(_FREE))
        source.note(f"Its colours were reduced to {len(palette)}.")
    elif materials.ROCK_CRACK in _MATERIALS[: len(palette)]:
        source.note(f"Its {len(palette)} colours leave none for rock, so no rock can be laid in it.")
    if len(palette) > len(_FREE):
        source.note(
            f"With over {len(_FREE)} colours, plants and materials such as wood may not be available in it."
        )
    order = np.argsort(-np.bincount(places, histogram.counts), kind="stable")
    numbers = _MATERIALS[np.argsort(order)]
    return palette[order], np.pad(numbers[places], (1, 0))


def _walls(palette: Bytes) -> Work[Bytes]:
    """Choose the back wall behind each material: the band with the nearest colour.

    Only a material that is numbered as a band comes back in a filled tunnel.
    """
    backs, bands, colours = np.arange(256, dtype=np.uint8), len(_BANDS), palette.astype(np.float32)
    closest = yield from nearest(colours[bands:], colours[:bands])
    backs[_MATERIALS[bands : len(palette)]] = _MATERIALS[closest]
    return backs


def _add_notes(source: Source, raster: Raster, tops: Array, height: int) -> None:
    """Tell the user what makes the picture a poor Ground, with the settings that would help."""
    # A browser decodes as much of a JPEG as there is, and says nothing.
    if source.data.startswith(_JPEG_START) and source.data.rfind(_JPEG_SCAN) > source.data.rfind(_JPEG_END):
        source.note("It has no end marker, so it may be cut off, with its lower part missing.")
    roofed = np.count_nonzero(tops) < len(tops) / 10
    airless = source.settings[AIR.name] == AIR.default and (roofed or not raster.clear(_sample(raster)).any())
    codes = raster.codes(_sample(raster))
    has_sky = airless and _has_a_sky(codes)
    key = background_mask.find_key(codes, has_sky=has_sky) if airless else None
    if key:
        exact = {} if _is_lossy(source.data) else {TOLERANCE.name: 0}
        retry_option = RetryOption(f"Make {key.name} air", key.settings | exact)
        source.note(f"It has areas of pure {key.name}, which may stand for air.", retry_option)
    if (tops == height).all():
        source.note("All of it is air.")
    elif roofed:
        retry_option = RetryOption("Add room above", {HEADROOM.name: 60})
        if has_sky and not key:
            retry_option = RetryOption("Make the sky air", {AIR.name: "sky"})
        source.note("It is solid up to the top, so tanks have nowhere to stand.", retry_option)
    elif max(len(tops), height) < _NARROWEST_BATTLEFIELD and source.settings[ENLARGE.name] == 1:
        times = min(-(-3 * _NARROWEST_BATTLEFIELD // max(len(tops), height)), ENLARGE.high)
        source.note("It is too small to fight on.", RetryOption(f"Enlarge {times}x", {ENLARGE.name: times}))


def _has_a_sky(codes: Pixels) -> bool:
    """Whether the colour at the top of a picture covers an area that is placed like a sky."""
    air = AirFinder(None, TOLERANCE.default, codes[0]).air_in(codes)
    return bool(air[0].mean() > 0.7 and air[-1].mean() < 0.5 and _SKY_SHARES[0] < air.mean() < _SKY_SHARES[1])
