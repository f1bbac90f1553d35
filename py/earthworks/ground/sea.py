"""The sea: the water that the water level puts into a Ground.

It fills every hollow under its line that is open to the sky or to the world's sides. What it rises over is
noted in `Ground.submerged`, so a Ground depends only on its last level, and not on those before.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Bytes, Mask, looked_up, repeat_in_squares
from earthworks.core.components import connected_to
from earthworks.core.rect import Rect
from earthworks.core.work import Work, finish
from earthworks.ground.catalogue import MATERIALS, REACTIONS
from earthworks.ground.model import Ground, Submerged
from earthworks.ground.patterns import pattern_of
from earthworks.ground.squares import (
    CODES,
    FIRST_POWDER,
    FLUID_CODES,
    FLUID_NUMBERS,
    FOUR_BYTES,
    MATERIAL_OF,
    SIDE,
    pixels_of,
    square_words,
    whole_squares,
)

_WATER = CODES["water"]
_SQUARES_A_SLICE = 1 << 17
_CRUST_SQUARES = 3
_LIQUIDS = [code for code, material in MATERIAL_OF.items() if material.state == "liquid"]


def _crust_of(name: str) -> int:
    """Follow a liquid's reaction with water to the solid that it ends as. Return its code, or 0 for none."""
    if not any(each.material == name and "water" in each.touching for each in REACTIONS):
        return 0
    for reaction in REACTIONS:
        if reaction.material == name and reaction.becomes in MATERIALS:
            name = reaction.becomes
    return CODES[name] if MATERIALS[name].state == "solid" else 0


_CRUSTS = {code: crust for code in _LIQUIDS if (crust := _crust_of(MATERIAL_OF[code].name))}
_HOLLOW = np.array([code < FIRST_POWDER and code not in _CRUSTS for code in range(256)])
_GIVES_WAY = _HOLLOW & np.array(
    [code not in _LIQUIDS or MATERIAL_OF[code].density <= MATERIAL_OF[_WATER].density for code in range(256)]
)


def with_sea(ground: Ground, water_level: int) -> Ground:
    """Return a Ground with its sea at another level. It shares the layers that stay the same."""
    return finish(move_sea(ground, water_level))


def move_sea(ground: Ground, water_level: int) -> Work[Ground]:
    """Make a Ground with its sea at another level, in slices of work."""
    bounds, new = whole_squares(ground.bounds), replace(ground, water_level=water_level)
    if water_level == ground.water_level or not bounds:
        return new
    before = np.empty((bounds.height, bounds.width), np.uint8)
    for strip in bounds.strips(_SQUARES_A_SLICE):
        before[strip.slices] = ground.squares(strip)
        yield strip.bottom / bounds.height
    outside = _open_to_the_outside(before)
    yield 1
    dry = _without_sea(ground, before, outside)
    yield 1
    codes = dry.copy()
    sea = outside & looked_up(_GIVES_WAY, dry)
    sea[: new.sea_row] = False
    codes[sea] = _WATER
    covered = sea | _form_crusts(codes, sea)
    yield 1
    new = replace(new, submerged=tuple(_runs_of_liquid(dry * covered)))
    return (yield from _rewritten(new, before, codes))


def _open_to_the_outside(codes: Bytes) -> Mask:
    """Mask the hollow squares that join the top of the world or its sides."""
    hollow = looked_up(_HOLLOW, codes)
    below_sky = hollow[max(Rect.of(~hollow).top - 1, 0) :]
    seeds = np.zeros_like(below_sky)
    seeds[0], seeds[:, [0, -1]] = True, True
    below_sky[...] = connected_to(below_sky, seeds)
    return hollow


def _without_sea(ground: Ground, codes: Bytes, outside: Mask) -> Bytes:
    """Return a Ground's squares with its sea taken away, and with what that had covered put back."""
    sea = outside & (codes == _WATER)
    sea[: ground.sea_row] = False
    dry: Bytes = codes * ~sea
    for number, rect in ground.submerged:
        code, area = int(FLUID_CODES[number]), rect.divided(SIDE).slices
        dry[area][codes[area] == _CRUSTS[code] if code in _CRUSTS else sea[area]] = code
    return dry


def _form_crusts(codes: Bytes, sea: Mask) -> Mask:
    """Harden the top of each liquid that the sea would react with, and mask the squares that hardened."""
    hardened = np.zeros_like(sea)
    for code, crust in _CRUSTS.items():
        liquid = codes == code
        if area := Rect.of(liquid):
            area = area.grown(1) & Rect(0, 0, *codes.shape[::-1])
            reached = sea[area.slices]
            for _ in range(_CRUST_SQUARES):
                edged = np.pad(reached, 1)
                beside = edged[:-2, 1:-1] | edged[2:, 1:-1] | edged[1:-1, :-2] | edged[1:-1, 2:]
                reached = (reached | beside) & liquid[area.slices]
            codes[area.slices][reached] = crust
            hardened[area.slices] |= reached
    return hardened


def _runs_of_liquid(codes: Bytes) -> Iterator[Submerged]:
    """Yield each run of one liquid along a row of squares."""
    present = codes.tobytes()
    for code in _LIQUIDS:
        if code in present:
            edged = np.pad(codes == code, ((0, 0), (1, 1)))
            rows, columns = (line.tolist() for line in (edged[:, 1:] != edged[:, :-1]).nonzero())
            for row, left, right in zip(rows[::2], columns[::2], columns[1::2], strict=True):
                yield Submerged(MATERIAL_OF[code].number, pixels_of(Rect(left, row, right, row + 1)))


def _rewritten(ground: Ground, before: Bytes, codes: Bytes) -> Work[Ground]:
    """Return a Ground whose squares have new codes, with copies of the layers that this changes."""
    changed = before != codes
    if not (area := Rect.of(changed)):
        return ground
    ground = replace(ground, flow=ground.flow.copy())
    for strip in area.strips(_SQUARES_A_SLICE):
        words = looked_up(FLUID_NUMBERS, codes[strip.slices]).astype(np.uint32) * FOUR_BYTES
        squares = square_words(ground.flow)[strip.top : strip.bottom, :, strip.left : strip.right]
        np.copyto(squares, words[:, None], where=changed[strip.slices][:, None])
        yield strip.bottom / area.bottom
    if area := Rect.of(solids := changed & (np.maximum(before, codes) >= FIRST_POWDER)):
        ground, pixels = replace(ground, cells=ground.cells.copy()), pixels_of(area)
        ground.cells[pixels.slices][repeat_in_squares(solids[area.slices], SIDE)] = 0
        for crust in _CRUSTS.values():
            laid = repeat_in_squares((solids & (codes == crust))[area.slices], SIDE)
            np.copyto(ground.cells[pixels.slices], pattern_of(MATERIAL_OF[crust], pixels), where=laid)
    return ground
