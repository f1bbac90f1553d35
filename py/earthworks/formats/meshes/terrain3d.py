"""A textured terrain for Godot's add-on Terrain3D: heights, a control map, a colour map and textures."""

import struct
from contextlib import suppress
from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Array, Floats, Pixels, indices, repeat_in_squares
from earthworks.core.colour import OPAQUE, Colour, pack
from earthworks.core.errors import UserError
from earthworks.core.params import Settings
from earthworks.core.rect import Rect, Size
from earthworks.core.rng import chance_at
from earthworks.core.work import Work
from earthworks.formats.format import Bundle, safe_stem
from earthworks.formats.heightmaps import export_grid, exr, exr_header
from earthworks.formats.heightmaps.engines import ENGINES, MOST_REGIONS, REGION, ExportGrid
from earthworks.formats.heightmaps.exr_blocks import write_channel
from earthworks.formats.images.png_writer import write_png
from earthworks.formats.meshes import oblique
from earthworks.formats.meshes.kind_weights import (
    FEATHER,
    ROCK,
    sample_colours,
    weighted_kinds,
    weights_on,
)
from earthworks.formats.meshes.masks import masks_on
from earthworks.formats.meshes.preview_grid import preview_grid, sample_bilinear
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.masks.fields import WHITE
from earthworks.land.masks.rock import rock_kind
from earthworks.land.masks.slope import smoothstep_between
from earthworks.land.model import CELLS_AT_ONCE, Land

_ENGINE = ENGINES["terrain3d"]
_BASE, _OVERLAY, _BLEND, _HOLE = 27, 22, 14, 2
"""The lowest bit of each field of the control map."""
_MOST_TEXTURES = 30
"""Terrain3D has 32, but the last two can make a point's bits a NaN, which a loader may change."""
_CONTROL_MARK = {"earthworksControl": exr_header.attribute("double", 1)}
_WET_TINT, _WET_ROUGHNESS = np.array([0.7, 0.76, 0.74], np.float32), 0.35
"""The colour map on the wettest ground. White, and an alpha of a half, change nothing."""
_TEXTURE_SIDE = 256
_POINTS = replace(export_grid.POINTS, default=4 * REGION, low=REGION, high=MOST_REGIONS * REGION, step=REGION)


def defaults(land: Land) -> Settings:
    return {_POINTS.name: max(_ENGINE.grid(land, max(land.size)).size)}


def _grid(land: Land, settings: Settings) -> ExportGrid:
    return _ENGINE.grid(land, settings[_POINTS.name])


def _textures(land: Land, settings: Settings) -> list[Kind]:
    """List the kinds by texture id. Rock follows the natural ones, so that maps can share textures."""
    first = *NATURAL, rock_kind(land.content.kinds).number
    kinds = weighted_kinds(land, settings)
    return sorted(kinds, key=lambda kind: kind.number not in first)[:_MOST_TEXTURES]


def summary(land: Land, settings: Settings) -> str:
    grid, textures = _grid(land, settings), _textures(land, settings)
    lines = [export_grid.describe_grid(land, grid)[0], *_ENGINE.grid_numbers(grid)]
    lines.append(f"Textures, from id 0: {', '.join(kind.name for kind in textures)}.")
    if left := len(weighted_kinds(land, settings)) - len(textures):
        lines.append(f"The last {left} kinds count as the natural ones that they are like.")
    if grid.filled != grid.size:
        lines.append(f"The land fills {grid.filled[0]} × {grid.filled[1]} points, and the rest are holes.")
    return "\n".join(lines)


def preview(land: Land, settings: Settings) -> Pixels:
    where, (bed, _), spacing = preview_grid(land, oblique.SIDE)
    colours = sample_colours(land, settings, where, land.colour_of)
    extent = spacing[0] * (bed.shape[1] - 1), spacing[1] * (bed.shape[0] - 1)
    return oblique.draw_block(
        oblique.Block(bed, extent, float(bed.min()), lambda u, v: sample_bilinear(colours, u, v), None)
    )


def _control(land: Land, grid: ExportGrid, settings: Settings) -> Work[Array]:
    """Give each point its heaviest kind as the base, and the next as the overlay. The padding is holes."""
    weights, textures = (yield from weights_on(land, grid, settings)), _textures(land, settings)
    ids = {kind.number: at for at, kind in enumerate(textures)}
    members: list[list[int]] = [[] for _ in textures]
    for kind in weighted_kinds(land, settings):
        members[ids.get(kind.number, ids[kind.acts_as])].append(kind.number)
    control = np.empty(grid.size[::-1], np.uint32)
    for strip in Rect(0, 0, *grid.size).strips(CELLS_AT_ONCE):
        # A key is a weight above a texture's id, so the greatest two keys give both.
        first, second = np.zeros((2, strip.height, strip.width), np.uint32)
        for texture, numbers in enumerate(members):
            key = np.full_like(first, texture)
            for number in numbers:
                key += weights.of(number, strip).astype(np.uint32) << 8
            first, second = np.maximum(first, key), np.maximum(second, np.minimum(first, key))
        both = (first >> 8) + (second >> 8)
        blend = ((second >> 8) * 255 + both // 2) // both
        overlay = np.where(blend, second, first) & 255
        control[strip.slices] = (first & 255) << _BASE | overlay << _OVERLAY | blend << _BLEND
        yield strip.bottom / grid.size[1]
    control[grid.filled[1] :] |= 1 << _HOLE
    control[:, grid.filled[0] :] |= 1 << _HOLE
    return control


def _with_alpha(colours: Floats, alpha: Floats) -> Pixels:
    pixels: Array = pack(colours + 0.5) & ~OPAQUE | (alpha * 255 + 0.5).astype(np.uint32) << 24
    return pixels


def _colour_map(land: Land, grid: ExportGrid) -> Work[bytes]:
    """Write the map that multiplies the textures: wet ground is darker and less rough."""
    wetness = (yield from masks_on(land, grid, ["wetness"]))["wetness"]

    def paint(piece: Rect) -> Pixels:
        wet = smoothstep_between(wetness[piece.slices] * np.float32(1 / WHITE), 0.3, 1)
        return _with_alpha(255 * (1 + (_WET_TINT - 1) * wet[..., None]), 0.5 + (_WET_ROUGHNESS - 0.5) * wet)

    return (yield from write_png(Rect(0, 0, *grid.size), paint, opaque=False))


def _texture(colour: Colour, seed: int) -> Work[bytes]:
    """Write a seamless mottled texture of one colour, with its height in the alpha."""
    noise: Floats = np.zeros((1, 1), np.float32)
    side = 1
    while side < _TEXTURE_SIDE:
        side *= 2
        noise = repeat_in_squares(noise, 2)
        if side > 4:
            noise = noise + (chance_at(seed, indices(side * side, 2 * side * side)).reshape(side, side) - 0.5)
        for axis in 0, 1:
            noise = (np.roll(noise, 1, axis) + 2 * noise + np.roll(noise, -1, axis)) / 4
    pixels = _with_alpha(
        np.array(colour, np.float32) * (0.9 + 0.16 * noise[..., None]), (0.5 + 0.4 * noise).clip(0, 1)
    )
    return write_png(Rect(0, 0, side, side), lambda piece: pixels[piece.slices], opaque=False)


def write(land: Land, settings: Settings) -> Work[Bundle]:
    grid, textures = _grid(land, settings), _textures(land, settings)
    files = {
        ".exr": (yield from exr.write_heights(land, grid, (yield from export_grid.heights_on(land, grid))))
    }
    # Terrain3D keeps the bits of an integer in each float.
    control = (yield from _control(land, grid, settings)).view(np.float32)
    files["-control.exr"] = yield from write_channel(_control_header(grid.size), control)
    del control
    files["-colour.png"] = yield from _colour_map(land, grid)
    for at, kind in enumerate(textures):
        name = f"-{at}-{safe_stem(kind.name)}.png"
        files[name] = yield from _texture(land.colour_of(kind), at)
    return files


def _control_header(size: Size) -> bytes:
    return exr_header.header_for(size, "R", _CONTROL_MARK)


def _exr_size(data: bytes) -> Size | None:
    if data.startswith(exr_header.SIGNATURE):
        with suppress(UserError):
            window = exr_header.read_header(data).window
            return window.width, window.height
    return None


def _is_our_control_map(data: bytes) -> bool:
    return (size := _exr_size(data)) is not None and data.startswith(_control_header(size))


def _owns(main: bytes, _name: str, side: bytes) -> bool:
    """Whether an unedited side file of ours is a texture, or has the size of the heights."""
    size = _exr_size(main)
    own = _exr_size(side) or struct.unpack_from(">2I", side, 16)
    return size is not None and own in (size, (_TEXTURE_SIDE, _TEXTURE_SIDE))


FORMAT = export_grid.grid_format(
    "terrain3d",
    "Terrain3D files",
    "Heights, a control map, a colour map and textures, for Godot's add-on Terrain3D.",
    ".exr",
    "image/x-exr",
    write=write,
    params=(_POINTS, FEATHER, ROCK),
    defaults=defaults,
    preview=preview,
    resolution=_POINTS,
    summary=summary,
    owns=_owns,
    is_unedited=_is_our_control_map,
    zips_folder=True,
)
