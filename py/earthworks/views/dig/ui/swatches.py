"""The pictures on the palette's buttons. Each follows from its material's state, colours and pattern."""

from functools import partial

import numpy as np

from earthworks.browser.bridge import Js
from earthworks.browser.dom import canvas, el, icon
from earthworks.core.arrays import Bytes
from earthworks.core.colour import BLACK, WHITE, Colour, css, mix, pack
from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc
from earthworks.ground.catalogue import Material
from earthworks.ground.edit.building import strata
from earthworks.ground.materials import FILL, SUBSOIL
from earthworks.ground.materials import TURF as TURF_NUMBER
from earthworks.ground.model import Ground
from earthworks.ground.patterns import emblem_of, has_emblem, pattern_of
from earthworks.ground.themes import THEMES
from earthworks.views.dig.palette import STRATUM, TURF, Entry, GroundToolState

_SAMPLE = Rect(88, 0, 152, 64)
"""The part of a pattern that its swatch shows."""
_MAIN, _LIGHT, _DARK = range(3)


def _dots(*circles: tuple[float, float, float]) -> str:
    return "".join(f"M{x - r} {y}a{r} {r} 0 1 0 0-.01z" for x, y, r in circles)


# Each drawing lists its paths with their shades, in a square of 32.
_DROP = (
    (_DARK, "M16 1C19 7 27 13 27 20a11 11 0 0 1-22 0C5 13 13 7 16 1z"),
    (_MAIN, "M16 2.6C18.4 8 24.6 13 24.6 18.8a9.3 9.3 0 0 1-18.6 .6C6 13.6 13 8.4 16 2.6z"),
    (
        _LIGHT,
        "M12.6 12.4c1.2-.8 2 .2 1.4 1.2-1.4 2-2.2 3.6-2.2 5.4 0 1.8-2.8 1.8-2.8 0 0-2.4 1.6-4.8 3.6-6.6z"
        + _dots((11.6, 23, 1.3)),
    ),
)
_FLAME = (
    (
        _DARK,
        "M15 .5c1 5 6 7 7.5 12 1-1 1.6-2.4 1.7-4C27 12 28 16 28 19.5 28 26 23 31 16 31"
        "S4 26 4 20c0-4 1.6-6.6 3.6-9 .2 2 .8 3.2 2 4C9 9 11 4 15 .5z",
    ),
    (
        _MAIN,
        "M15.6 8c1 4 4.6 6 5.2 10 1-.4 1.8-1.2 2.4-2.2 3 7-1 13.6-7.2 13.6"
        "S6.6 25 8 19c.8 1 1.8 1.6 3.2 1.6C11 15 13 11 15.6 8z",
    ),
    (_LIGHT, "M16 17c1.6 3 4.4 4.6 4.4 7.6a4.4 4.4 0 0 1-8.8 0c0-3 3-4.6 4.4-7.6z"),
)
_CLOUD = (
    (_DARK, _dots((8, 17, 6.5), (16, 12, 8.5), (24, 17, 6.5), (16, 18, 6.5), (11, 27.5, 2.4), (19, 29, 1.6))),
    (_MAIN, _dots((7.6, 15.6, 5.6), (15.6, 10.8, 7.4), (23.6, 15.6, 5.6), (15.6, 16, 6))),
    (_LIGHT, _dots((13.4, 8.6, 3), (6.6, 14, 2))),
)
_SLOPES = {34: 14, 45: 11, 56: 8}
"""The row of a heap's top, for each angle."""


def swatch(entry: Entry, ground: Ground) -> Js:
    """Draw an entry of the palette in a Ground's colours."""
    colour = partial(_colour, ground)
    if material := entry.material:
        return _sample(material, ground) if material.state == "solid" else _symbol(material, ground)
    if entry is TURF:
        scallops = "a4 3 0 0 1-8 0" * 4
        paths = (
            "M0 14h32v18H0z",
            f"M0 12h32v9{scallops}z",
            f"M0 10h3l1-6 3 6h2l3-8 1 8h6l1-5 3 5h1l4-7v7h4v6{scallops}z",
        )
        return _svg(list(zip(map(colour, (FILL, SUBSOIL, TURF_NUMBER)), paths, strict=True)), "block")
    if entry is STRATUM:
        numbers = strata(ground)
        bands = [numbers[(len(numbers) - 1) * step // 4] for step in range(4)]
        tops = "M0 0h32", *(f"M0 {row}q8-4 16-1t16-1" for row in (10, 18, 26))
        return _svg([(colour(band), f"{top}V32H0z") for band, top in zip(bands, tops, strict=True)], "block")
    return icon("eraser")


def main_colour(entry: Entry, state: GroundToolState, ground: Ground) -> Colour:
    """Return the colour of most of what an entry lays."""
    if material := entry.material:
        return _shades(material, ground)[_MAIN]
    return _colour(ground, TURF_NUMBER if entry is TURF else state.stratum_in(ground))


def _colour(ground: Ground, number: int) -> Colour:
    red, green, blue = ground.materials[number, :3].tolist()
    return red, green, blue


def _shades(material: Material, ground: Ground) -> tuple[Colour, ...]:
    """Return a material's own colours, or else those that it has in a Ground."""
    if material.colours or not material.fluid:
        return material.colours or tuple(_colour(ground, number) for number in material.numbers)
    water = THEMES[ground.style.theme].water
    return water, mix(water, WHITE, 0.75), mix(water, BLACK, 0.22)


def _symbol(material: Material, ground: Ground) -> Js:
    """Draw a drop for a liquid, a heap for a powder, and a flame or a cloud for a gas."""
    shades = _shades(material, ground)
    if max(shades[_DARK]) < 64:  # it would be lost on the panel
        shades = mix(shades[_MAIN], WHITE, 0.2), mix(shades[_LIGHT], WHITE, 0.2), shades[_MAIN]
    drawing: tuple[tuple[int, str], ...] = _FLAME if material.glow else _CLOUD
    if material.state == "liquid":
        drawing = _DROP
    elif material.state == "powder":
        top = _SLOPES[material.angle]
        grains = _dots((16, top - 3.5, 1.4), (13, top - 6.5, 1.1), (18, top - 8, 1.1))
        drawing = (
            (_DARK, f"M2 30q-2.5-.5-.5-3L13 {top + 1.5}q3-3 6 0L30.5 27q2 2.5-.5 3z"),
            (_MAIN, f"M2 29q-1.5-.5 0-2.5L13 {top + 1.5}q3-3 5.5-.5Q22 24 21 29z{grains}"),
            (_LIGHT, _dots((14, top + 6, 1.2), (9, 25, 1.2), (17, 24.5, 1), (24, 26, 1))),
        )
    picture = _svg([(shades[shade], path) for shade, path in drawing])
    if material.glow:
        picture.style.filter = f"drop-shadow(0 0 {material.glow * 4}px {css(shades[_DARK])})"
    return picture


def _sample(material: Material, ground: Ground) -> Js:
    """Show a piece of a solid's pattern, or its emblem."""
    whole = has_emblem(material)
    numbers: Bytes = (
        emblem_of(material, Disc(32, 32, 32), Rect(0, 0, 64, 64)) if whole else pattern_of(material, _SAMPLE)
    )
    colours = np.array(_shades(material, ground), np.uint8)
    return canvas(pack(colours)[numbers - np.uint8(material.number)], class_="round" if whole else "block")


def _svg(paths: list[tuple[Colour, str]], classes: str = "") -> Js:
    return el(
        "svg", classes, [el("path", d=path, fill=css(fill)) for fill, path in paths], viewBox="0 0 32 32"
    )
