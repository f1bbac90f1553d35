"""The looks that the catalogue gives to liquids, gases and powders.

A look turns a material's squares into two fields, which are interpolated at each pixel. The *shape* says
whether the pixel is outside the material, on its rim or in its body, and the *tone* picks a colour from the
ramp of that part. Ripples, foam, crust and grain are places where the shape dips to the level of the rim.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Mask, floats, indices
from earthworks.core.colour import WHITE, Colour, mix
from earthworks.core.rect import Rect
from earthworks.ground.render import textures
from earthworks.ground.render.fields import (
    blurred,
    box_mean,
    clamped,
    diffused_sideways,
    shifted,
    spread,
    tiled,
)

OUTLINE = 0.45
"""The shape's value on a material's outline. It is 1 well inside."""
_RIM = 0.72

Ramp = Sequence[tuple[float, Colour, float]]
"""Colours and their opacities, at rising tones. Two at one tone make a sharp step."""


class Patch(NamedTuple):
    """A rectangle of squares, as one material sees it."""

    squares: Rect
    filled: Mask
    closed: Mask
    """The squares that it reaches under: solids, and whatever is drawn over it."""
    world_rows: int
    mirror: int = 0
    """The width of the world, if its textures are mirrored about its middle."""

    def texture(self, texture: Floats) -> Floats:
        if self.mirror:
            columns = indices(self.squares.left, self.squares.right)
            rows = tiled(texture, self.squares._replace(left=0, right=texture.shape[1]))
            mirrored: Floats = rows.take(
                np.minimum(columns, self.mirror - 1 - columns) % rows.shape[1], axis=1
            )
            return mirrored
        return tiled(texture, self.squares)


class Look(NamedTuple):
    """How one sort of material is drawn."""

    fields: Callable[[Patch], tuple[Floats, Floats]]
    """Computes the shape and the tone."""
    ramps: Callable[[Colour, Colour, Colour], tuple[Ramp, Ramp]]
    """Makes the ramps of the rim and of the body, from the main, light and dark colours."""
    reach: tuple[int, int, int]
    """How many squares a square affects the fields: sideways, up and down."""
    rim: float = _RIM
    """The shape's value where the rim meets the body."""
    softness: float = 0
    """How blurred its outline is, in units of the shape."""


class _Mass(NamedTuple):
    """The smoothed squares of a liquid or a powder."""

    shape: Floats
    air: Floats
    """The share of air around each square, along its row."""
    spray: Floats
    """How near each square is to drops and thin streams."""


def _mass(patch: Patch, passes: int) -> _Mass:
    """Smooth a material's squares, which turns a part-filled row into a level surface at its mean height."""
    filled, closed = patch.filled, patch.closed
    is_open = ~closed
    level = diffused_sideways(filled.astype(np.float32), is_open, passes)
    air = is_open - level
    # Smoothing would wipe out drops and thin streams, so they are added again.
    thin, empty = air > 0.36, is_open & ~filled
    lone = (air > 0.7) & shifted(closed, 0, -1)
    spray = blurred((filled & (shifted(empty, 0, -1) | thin & shifted(thin, 0, -1))).astype(np.float32), 1, 1)
    beads = blurred((filled & lone).astype(np.float32), 1, 1)
    shape = blurred(_extended(level, closed, empty), 0, 1) + spray * 2.1 + beads
    return _Mass(np.minimum(shape, 1), air, spray)


def _extended(level: Floats, closed: Mask, empty: Mask) -> Floats:
    """Continue a field into the closed squares, so that its outline does not shrink from them."""
    weight = closed.astype(np.float32)
    for _ in range(3):
        level = np.maximum(level, np.maximum(shifted(level, 1, 0), shifted(level, -1, 0)) * weight)
    # Going up beside the air would bend the surface at the shore.
    beside = shifted(empty, 1, 0) | shifted(empty, -1, 0)
    roof = (closed & ~(beside | shifted(beside, 1, 0) | shifted(beside, -1, 0))).astype(np.float32)
    floors, roofs = np.minimum(level * 4, 1), level
    for _ in range(2):
        floors, roofs = shifted(floors, 0, 1) * weight, shifted(roofs, 0, -1) * roof
        level = np.maximum(level, np.maximum(floors, roofs))
    return level


def _marked(shape: Floats, marks: Floats) -> Floats:
    """Lower a shape to the rim wherever `marks` is over 1."""
    lowered: Floats = np.minimum(shape, np.maximum(_RIM + 0.3 - marks * 0.3, OUTLINE + 0.09))
    return lowered


def _clear_liquid(patch: Patch) -> tuple[Floats, Floats]:
    shape, air, spray = _mass(patch, 4)
    daylight = box_mean(air, 0, 1, 3)
    foam = blurred(spray, 1, 1)
    squares = patch.squares
    # True depth would repaint a whole lake whenever its surface moved. Height in the world never changes.
    height = (0.62 - floats(squares.top, squares.bottom) * (0.62 / patch.world_rows))[:, None]
    tone = height + patch.texture(textures.noise(20, 4)) * 0.03
    tone += (0.86 - height) * daylight * (2 - daylight) + foam * 0.7
    marks = patch.texture(textures.ovals(6, 0.7, (20, 6))) * np.minimum(daylight * 3, 0.85)
    marks += foam * (patch.texture(textures.noise(2, 4)) * 2.6 + 2.2)
    return _marked(shape, marks), tone


def _clear_liquid_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    body = (
        (0, dark, 1.2),
        (0.3, mix(dark, main, 0.5), 1.12),
        (0.6, main, 1),
        (0.9, mix(main, light, 0.6), 1),
    )
    rim = ((0.4, mix(main, light, 0.6), 1), (0.66, light, 1.05), (0.78, mix(light, WHITE, 0.8), 1.25))
    return rim, (*body, (1, light, 1.1))


def _glossy_liquid(patch: Patch) -> tuple[Floats, Floats]:
    shape, air, _ = _mass(patch, 4)
    daylight = box_mean(air, 0, 1, 3)
    marks = patch.texture(textures.ovals(7, 0.8, (20, 4))) * np.minimum(daylight * 3, 0.9)
    swirls = abs(patch.texture(textures.noise(20, 6)))
    return _marked(shape, marks), np.maximum(daylight * 1.5, 0.3 - swirls * 0.6)


def _glossy_liquid_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    rim = ((0.3, main, 1), (0.6, light, 1), (0.9, mix(light, WHITE, 0.35), 1))
    sheen = mix(dark, main, 0.45)
    return rim, (
        (0.2, dark, 1),
        (0.2, sheen, 1),
        (0.42, sheen, 1),
        (0.42, main, 1),
        (1, mix(main, light, 0.3), 1),
    )


def _fizzy_liquid(patch: Patch) -> tuple[Floats, Floats]:
    shape, _, spray = _mass(patch, 4)
    bubbles = patch.texture(textures.ovals(1.9, 1.9, (10, 8)))
    return _marked(shape, bubbles + spray), spread(patch.filled.astype(np.float32), 3)


def _fizzy_liquid_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    rim = ((0.7, light, 1.1), (1, mix(main, light, 0.55), 1))
    return rim, ((0, mix(main, light, 0.4), 1), (0.7, main, 1), (1, mix(main, dark, 0.45), 1))


def _molten_liquid(patch: Patch) -> tuple[Floats, Floats]:
    shape, _, _ = _mass(patch, 3)
    filled = patch.filled.astype(np.float32)
    core = spread(filled, 3)
    cracks = patch.texture(textures.plates(10, 6))
    cooling = (1 - core) * 0.9 + patch.texture(textures.noise(16, 12)) * 0.3 + 0.12
    crust = np.minimum(cracks, 0.55) * 4.4 * clamped(cooling * 2)
    heat = core * (0.52 - cracks * 0.3 + patch.texture(textures.noise(16, 12)) * -0.12)
    return _marked(shape, crust), _halo(filled, 4) * 0.5 + heat


def _molten_liquid_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    warm = mix(main, light, 0.45)
    rim = ((0.3, mix(main, dark, 0.5), 1), (0.55, mix(dark, (60, 10, 24), 0.3), 1), (0.9, dark, 1))
    return rim, (
        (0, warm, 1),
        (0.6, main, 1),
        (0.84, main, 1),
        (0.84, warm, 1),
        (0.94, warm, 1),
        (0.94, light, 1),
    )


def _halo(filled: Floats, doublings: int) -> Floats:
    """Compute the light that a material casts, from 0 to 1. A little of it already casts much."""
    near = spread(filled, doublings)
    return near * 1.25 / (near + 0.25)


def _flames(patch: Patch) -> tuple[Floats, Floats]:
    filled = patch.filled.astype(np.float32)
    heat = blurred(filled, 2, 1)
    heat = heat * 0.9 + box_mean(heat, 0, -1, 2) * (1.5 + patch.texture(textures.noise(2, 8)) * 0.9)
    shape = heat * 1.9
    return np.minimum(shape, 1), np.maximum(_halo(filled, 3) * 0.45, heat * 0.72)


def _flames_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    yellow = mix(main, light, 0.5)
    body = (
        (0.5, main, 1),
        (0.5, yellow, 1),
        (0.8, yellow, 1),
        (0.8, light, 1),
        (1, mix(light, WHITE, 0.5), 1),
    )
    return ((0, dark, 0.92),), body


def _puffs(patch: Patch) -> tuple[Floats, Floats]:
    cloud = blurred(patch.filled.astype(np.float32), 4, 4)
    thickness = np.sqrt(cloud)
    shape = thickness * (1.75 + patch.texture(textures.ovals(3.6, 3.6, (5, 4))) * 0.45)
    return np.minimum(shape, 1), 0.55 + (shifted(thickness, 1, -2) - thickness) * 2


def _puffs_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    body = ((0.36, dark, 1), (0.42, main, 1), (0.62, main, 1), (0.7, light, 1))
    return [(tone, colour, 0.55) for tone, colour, _ in body], body


def _grains(patch: Patch) -> tuple[Floats, Floats]:
    shape, air, spray = _mass(patch, 2)
    daylight = box_mean(blurred(air, 1, 0), 0, 1, 2)
    layers = patch.texture(textures.noise(20, 4)) * 0.1
    grain = patch.texture(textures.specks(0.09))
    tone = 0.42 + layers + daylight * 0.8 - spray * 0.9
    return _marked(shape, grain * 2.6), tone + patch.texture(textures.specks(0.045)) * 0.3


def _grains_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    shade = mix(main, dark, 0.22)
    rim = ((0.5, dark, 1), (0.6, light, 1))
    return rim, ((0.36, shade, 1), (0.42, main, 1), (0.6, main, 1), (0.85, mix(main, light, 0.6), 1))


LOOKS = {
    "clear": Look(_clear_liquid, _clear_liquid_ramps, (7, 3, 7)),
    "glossy": Look(_glossy_liquid, _glossy_liquid_ramps, (7, 3, 7)),
    "fizzy": Look(_fizzy_liquid, _fizzy_liquid_ramps, (7, 7, 7)),
    "molten": Look(_molten_liquid, _molten_liquid_ramps, (15, 15, 15)),
    "flames": Look(_flames, _flames_ramps, (7, 7, 7), rim=0.8),
    "puffs": Look(_puffs, _puffs_ramps, (5, 6, 4), rim=0.8, softness=0.1),
    "grains": Look(_grains, _grains_ramps, (5, 3, 3)),
}
