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
_DEPTH_BANDS = 16
_CHAR: Colour = (60, 10, 24)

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
    airy: bool = False
    """Whether it spreads far beyond its squares, as a gas does."""
    behind: bool = False
    """Whether it is drawn behind the other liquids, which its glow would discolour."""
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
    loose = filled & (shifted(empty, 0, -1) | thin & shifted(thin, 0, -1))
    spray = blurred(loose.astype(np.float32) + (filled & lone).astype(np.float32) * 0.37, 1, 1)
    shape = blurred(_extended(level, closed, empty), 0, 1) + spray * 2.7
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


def _marked(shape: Floats, marks: Floats, lowest: float = OUTLINE + 0.11) -> Floats:
    """Lower a shape to the rim wherever `marks` is over 1."""
    lowered: Floats = np.minimum(shape, np.maximum(_RIM + 0.3 - marks * 0.3, lowest))
    return lowered


def _daylight(air: Floats) -> Floats:
    """Compute how near each square is to air above it, from 1 down to 0 at eight squares.

    It narrows with depth, or a small opening in a roof would have a box of light under it.
    """
    light = box_mean(air, 0, 1, 1)
    for across, down in ((1, 2), (2, 4)):
        light = (light + np.minimum(shifted(light, across, down), shifted(light, -across, down))) * 0.5
    return light


def _clear_liquid(patch: Patch) -> tuple[Floats, Floats]:
    shape, air, spray = _mass(patch, 4)
    daylight, foam, squares = _daylight(air), blurred(spray, 1, 1), patch.squares
    waves = patch.texture(textures.noise(16, 12))
    # True depth would repaint a whole lake whenever its surface moved. Height in the world never changes.
    depth = (floats(squares.top, squares.bottom)[:, None] + waves * 5) * (_DEPTH_BANDS / patch.world_rows)
    band = np.floor(depth)
    band += np.minimum((depth - band) * (patch.world_rows / _DEPTH_BANDS / 1.5), 1)
    height = 0.6 - band * (0.6 / _DEPTH_BANDS)
    light = np.minimum(daylight * (2.1 + waves), 1)
    # Where much of it has air under it, it is falling.
    drops = (patch.filled & shifted(~(patch.filled | patch.closed), 0, -1)).astype(np.float32)
    wide = box_mean(box_mean(drops, 1, 0, 3), -1, 0, 3)
    tall = box_mean(box_mean(box_mean(wide, 0, 1, 2), 0, 1, 2), 0, -1, 2)
    falling = tall * 1.2 / (tall + 0.022)
    streaks = patch.texture(textures.noise(2, 12))
    light = np.maximum(light, falling * (0.72 + streaks * 0.45))
    tone = height + (0.72 - height) * light + daylight * 0.2 + foam * 0.5
    ripples = patch.texture(textures.ovals(6, 0.7, (20, 6))) * np.minimum(daylight * 3, 0.85)
    froth = falling * (streaks * 1.7 + 0.25) + foam * 1.3
    bubbles = patch.texture(textures.ovals(1.3, 1.3, (20, 16)))
    shape += shape * (1 - shape) * patch.texture(textures.noise(4, 12, 1)) * 0.6
    return _marked(shape, np.maximum(ripples + froth, bubbles)), tone


def _clear_liquid_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    shallow, surface = mix(main, light, 0.28), mix(main, light, 0.55)
    depths = (0, dark, 1.16), (0.45, main, 1.04), (0.64, mix(main, light, 0.08), 1)
    body = (*depths, (0.64, shallow, 1.05), (0.82, shallow, 1.05), (0.82, surface, 1.1))
    rim = (
        (0, mix(main, dark, 0.3), 1.1),
        (0.5, surface, 1),
        (0.66, light, 1.1),
        (0.78, mix(light, WHITE, 0.85), 1.3),
    )
    return rim, body


def _glossy_liquid(patch: Patch) -> tuple[Floats, Floats]:
    shape, air, _ = _mass(patch, 4)
    daylight = _daylight(air)
    glints = patch.texture(textures.ovals(7, 0.8, (20, 4))) * np.minimum(daylight * 3, 0.9)
    swirls = abs(patch.texture(textures.noise(20, 6)))
    return _marked(shape, glints), np.maximum(daylight * 1.5, 0.34 - swirls * 0.9)


def _glossy_liquid_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    rim = (0.3, main, 1), (0.6, light, 1), (0.9, mix(light, WHITE, 0.35), 1)
    sheen = mix(dark, main, 0.5)
    body = (0.2, dark, 1), (0.2, sheen, 1), (0.42, sheen, 1), (0.42, main, 1), (1, mix(main, light, 0.3), 1)
    return rim, body


def _fizzy_liquid(patch: Patch) -> tuple[Floats, Floats]:
    shape, _, spray = _mass(patch, 4)
    bubbles = patch.texture(textures.ovals(1.9, 1.9, (10, 8)))
    return _marked(shape, bubbles + spray), spread(patch.filled.astype(np.float32), 3)


def _fizzy_liquid_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    rim = (0.7, light, 1.1), (1, mix(main, light, 0.55), 1)
    return rim, ((0, mix(main, light, 0.4), 1), (0.7, main, 1), (1, mix(main, dark, 0.45), 1))


def _molten_liquid(patch: Patch) -> tuple[Floats, Floats]:
    shape, air, _ = _mass(patch, 3)
    filled = patch.filled.astype(np.float32)
    core, cracks = spread(filled, 3), patch.texture(textures.plates(10, 6))
    cooling = _daylight(air) * 2.6 + (1 - core) * 0.8 + patch.texture(textures.noise(16, 12)) * 0.3 + 0.17
    crust = np.minimum(cracks, 0.5) * 4.8 * clamped(cooling)
    # Most of the light goes upwards, into the cave.
    wide = box_mean(box_mean(core, 1, 0, 3), -1, 0, 3)
    light = np.sqrt(box_mean(wide, 0, -1, 4) * 0.6 + core * 0.4)
    return _marked(shape, crust), light * 0.7 + core * core * (0.34 - cracks * 0.3)


def _molten_liquid_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    rim = (0.3, mix(main, dark, 0.6), 1), (0.55, mix(dark, _CHAR, 0.35), 1), (0.8, dark, 1), (1, main, 1)
    body = (0.2, mix(main, light, 0.55), 1), (0.6, main, 1), (0.72, main, 1), (1, light, 1)
    return rim, body


def _flames(patch: Patch) -> tuple[Floats, Floats]:
    filled = patch.filled.astype(np.float32)
    near = blurred(filled, 1, 1)
    # Heat that fades upwards narrows to a tip.
    rising = box_mean(box_mean(blurred(near, 1, 0), 0, -1, 2), 0, -1, 2)
    heat = near * 0.7 + rising * (1.7 + patch.texture(textures.noise(4, 12)) * 1.1)
    light = np.minimum(np.sqrt(spread(filled, 3)) * 0.55, 0.4)
    return np.minimum(np.sqrt(np.maximum(heat, 0)) * 1.05 + near * 0.6, 1), np.maximum(light, heat * 0.58)


def _flames_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    yellow = mix(main, (255, 235, 60), 0.7)
    body = (
        (0.46, main, 1),
        (0.46, yellow, 1),
        (0.78, yellow, 1),
        (0.78, light, 1),
        (1, mix(light, WHITE, 0.3), 1),
    )
    return ((0, dark, 0.9),), body


def _puffs(patch: Patch) -> tuple[Floats, Floats]:
    thickness = np.sqrt(blurred(spread(patch.filled.astype(np.float32), 2), 2, 2))
    billows = thickness * (patch.texture(textures.ovals(5, 5, (8, 6))) + 2.35)
    shape = np.minimum(billows, 1)
    return shape, 0.52 + (shifted(shape, 0, -2) - shape) * np.minimum(thickness * 1.8, 0.8)


def _puffs_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    body = (0.38, dark, 1), (0.38, main, 1), (0.6, main, 1), (0.6, light, 1)
    return [(tone, colour, 0.6) for tone, colour, _ in body], body


def _grains(patch: Patch) -> tuple[Floats, Floats]:
    shape, air, spray = _mass(patch, 3)
    daylight = box_mean(blurred(air, 1, 0), 0, 1, 2)
    layers = clamped(patch.texture(textures.noise(32, 6)) * 0.8, -0.18, 0)
    tone = 0.39 + layers * np.maximum(1 - daylight * 2, 0) + daylight * 0.75 - spray * 0.7
    grain = patch.texture(textures.specks()) * np.maximum(1 - daylight * 2, 0)
    return _marked(shape, grain * 2, OUTLINE - 0.12), tone


def _grains_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    shade, lit = mix(main, dark, 0.25), mix(main, light, 0.55)
    rim = (0.4, dark, 1), (0.46, light, 1)
    return rim, ((0.3, shade, 1), (0.3, main, 1), (0.58, main, 1), (0.58, lit, 1))


def _sparkling_ramps(main: Colour, light: Colour, dark: Colour) -> tuple[Ramp, Ramp]:
    body = mix(main, dark, 0.7)
    rim = (0.2, mix(light, dark, 0.3), 1), (0.46, light, 1)
    return rim, ((0.3, dark, 1), (0.3, body, 1), (0.58, body, 1), (0.58, main, 1))


LOOKS = {
    "clear": Look(_clear_liquid, _clear_liquid_ramps, (7, 4, 7)),
    "glossy": Look(_glossy_liquid, _glossy_liquid_ramps, (7, 3, 7)),
    "fizzy": Look(_fizzy_liquid, _fizzy_liquid_ramps, (7, 7, 7)),
    "molten": Look(_molten_liquid, _molten_liquid_ramps, (14, 22, 7), behind=True),
    "flames": Look(_flames, _flames_ramps, (10, 9, 9), rim=0.74, airy=True),
    "puffs": Look(_puffs, _puffs_ramps, (10, 9, 9), rim=0.85, airy=True, softness=0.04),
    "grains": Look(_grains, _grains_ramps, (6, 3, 3)),
    "sparkling": Look(_grains, _sparkling_ramps, (6, 3, 3)),
}
