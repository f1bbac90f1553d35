"""What the numbers in a Ground's cells stand for. Worlds store these numbers, so they never change."""

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.core.colour import BLACK, WHITE, Colour, hsb, mix, rgb
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.themes import THEMES, GroundStyle

AIR = 0
ROCK, ROCK_LIGHT, ROCK_CRACK = 1, 2, 3
TURF, SUBSOIL, SNOW, SNOW_SHADE = 4, 5, 6, 7
FILL, FILL_RIM = 8, 9
STONE, STONE_LIGHT, STONE_SHADE = 10, 11, 12
BONE, BONE_SHADE = 13, 14
GLINT = 15
GEMS = (16, 19, 22, 25)
"""Each is followed by its light facet and its dark one."""
CRUST = 28
"""The top band's colour, without an outline."""
MOSS, MOSS_SHADE, SAND, SAND_SHADE = 29, 30, 31, 32
"""The topsoil of forests and of shores. Only a cut has moss."""
# The numbers from 33 to 53 are those of `catalogue.MATERIALS`.
PIER, PIER_CRACK = 54, 55
"""Rock that lies only in the back wall, where digging leaves it."""
DAMP = 56
"""Watered earth, which is about to become topsoil."""
LAWN = 57
"""Turf on which nothing grows by itself."""
SEEDLING, ROOT, DIGITS = 58, 59, (60, 61, 62, 63)
"""The marks of single plants, which `plant_marks` reads."""
GREENS = (LAWN, SEEDLING, ROOT, *DIGITS)
"""Each of these looks like turf."""

FIRST_BAND = 64
RIM, PEBBLE, BARE_RIM = 1, 2, 3
"""Added to a band's number."""
MOST_BANDS = 48

# The fourth column of the table of materials.
UNBREAKABLE = 1
SKIN = 2
"""A natural surface, drawn without the outline of a cut."""
FIND = 4
"""Stays bright on the back wall."""
GEM = 8
PICTURED = 16
"""A material whose colour is that of an opened picture, whatever the theme."""

CLASSIC_DARKENING = 163
_GEM_COLOURS = (rgb("#ff4f7b"), rgb("#2fd6a0"), rgb("#43b8ff"), rgb("#ffc531"))


def band(index: int) -> int:
    """Return the material of a band, counted from the top."""
    return FIRST_BAND + 4 * index


def band_colours(style: GroundStyle, index: int, bands: int) -> tuple[Colour, Colour]:
    """Compute the colours of one band and of its rim."""
    hue, saturation, brightness = style.tint
    depth = index / max(1, bands - 1)
    if style.classic:
        step = CLASSIC_DARKENING / max(1, bands - 1)
        shade = max(0, brightness - step * index)
        return hsb(hue, saturation, shade), hsb(hue, saturation, shade + 1.5 * step)
    sway = (0.6, -1, 0.2, 1, -0.7)[index % 5]
    turned = hue + THEMES[style.theme].hue_drift * depth + 2 * sway
    richness = saturation * (1 + 0.14 * depth - 0.04 * sway)
    shade = brightness * (1 - 0.6 * depth) * (1 + 0.02 * sway)
    return hsb(turned, richness, shade), hsb(turned + 2, richness * 0.88, shade * 1.08 + 14)


def material_table(style: GroundStyle, bands: int, *, cut: bool = False) -> Bytes:
    """Build the table of red, green, blue and flags for each of the 256 materials."""
    theme = THEMES[style.theme]
    top = band_colours(style, 0, bands)[0]
    fill = band_colours(style, 1, 10)
    stone = mix(theme.stone, top, 0.12)
    rows: dict[int, tuple[Colour, int]] = {
        ROCK: (rgb("#6d7688"), UNBREAKABLE),
        ROCK_LIGHT: (rgb("#8b95a8"), UNBREAKABLE),
        ROCK_CRACK: (rgb("#3d4251"), UNBREAKABLE),
        PIER: (rgb("#6d7688"), 0),
        PIER_CRACK: (rgb("#3d4251"), 0),
        TURF: (theme.turf[0], SKIN),
        SUBSOIL: (theme.turf[1], SKIN),
        SNOW: (WHITE, SKIN),
        SNOW_SHADE: (rgb("#cfe0f2"), SKIN),
        FILL: (fill[0], 0),
        FILL_RIM: (fill[1], 0),
        STONE: (stone, 0),
        STONE_LIGHT: (mix(stone, WHITE, 0.28), 0),
        STONE_SHADE: (mix(stone, rgb("#2a1826"), 0.38), 0),
        BONE: (rgb("#f7ebd0"), FIND),
        BONE_SHADE: (mix(rgb("#9c8064"), top, 0.2), FIND),
        GLINT: (WHITE, FIND | GEM),
        CRUST: (top, SKIN),
        SAND: (theme.sand[0], SKIN),
        SAND_SHADE: (theme.sand[1], SKIN),
        DAMP: (mix(band_colours(style, 2, 10)[0], rgb("#2a0c04"), 0.14), 0),
        **dict.fromkeys(GREENS, (theme.turf[0], SKIN)),
    }
    if cut:
        rows |= {
            MOSS: (mix(theme.turf[0], theme.turf[1], 0.7), SKIN),
            MOSS_SHADE: (mix(theme.turf[1], rgb("#14283c"), 0.28), SKIN),
        }
    for material in MATERIALS.values():
        if not material.fluid:
            rows |= {
                number: (colour, 0)
                for number, colour in zip(material.numbers, material.colours, strict=False)
            }
    for gem, colour in zip(GEMS, _GEM_COLOURS, strict=True):
        for facet, shade in enumerate((colour, mix(colour, WHITE, 0.5), mix(colour, rgb("#2a1650"), 0.36))):
            rows[gem + facet] = shade, FIND | GEM
    for index in range(bands):
        body, rim = band_colours(style, index, bands)
        rows[band(index)] = body, 0
        rows[band(index) + RIM] = rim, 0
        rows[band(index) + PEBBLE] = mix(body, BLACK, 0.17), 0
        rows[band(index) + BARE_RIM] = rim, SKIN
    table = np.zeros((256, 4), np.uint8)
    table[1:, :3] = top  # for worlds from other programs, which may use any number
    table[list(rows)] = [(*colour, flags) for colour, flags in rows.values()]
    return table
