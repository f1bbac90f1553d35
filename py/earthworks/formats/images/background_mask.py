"""Finds the pixels of a picture that are air: those of a key colour, or of the sky."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Mask, Pixels
from earthworks.core.colour import BLACK, OPAQUE, WHITE, Colour, channels, css, pack, rgb
from earthworks.core.params import ChoiceParam, ColourParam, IntParam, Settings

AIR = ChoiceParam(
    "air",
    "Air is",
    "transparent",
    {
        "transparent": "What is transparent",
        "sky": "The colour at the top",
        "black": "Black",
        "white": "White",
        "magenta": "Magenta",
        "key": "The key colour",
    },
)
KEY = ColourParam("air-key", "The key colour, if that is air", "#00ff00")
TOLERANCE = IntParam("air-tolerance", "Air's tolerance", 8, 0, 100, "%")

_KEYS = {"black": BLACK, "white": WHITE, "magenta": (255, 0, 255)}
_USUAL_KEYS = (
    *(("magenta", (level, 0, level)) for level in (255, 254, 252, 248)),  # also from 7, 6 and 5 bits
    ("black", BLACK),
    ("green", (0, 255, 0)),
    ("cyan", (0, 255, 255)),
    ("blue", (0, 0, 255)),
    ("white", WHITE),
)
"""The colours that artists use for air, from the least likely to be meant as earth."""
_KEY_SHARES = (0.03, 0.98)
_LEAST_SKY_SHARE = 0.03
"""The share of a row that must be sky, for the sky's colour to be taken from it."""


class Key(NamedTuple):
    """One exact colour that stands for air."""

    name: str
    colour: Colour

    @property
    def settings(self) -> Settings:
        if _KEYS.get(self.name) == self.colour:
            return {AIR.name: self.name}
        # A shell may take a # for the start of a comment.
        return {AIR.name: "key", KEY.name: css(self.colour).removeprefix("#")}


def key_colour(settings: Settings) -> Colour | None:
    """Return the colour that these settings make air, if it is a fixed one."""
    return rgb(settings[KEY.name]) if settings[AIR.name] == "key" else _KEYS.get(settings[AIR.name])


def has_areas_of(codes: Pixels, colour: Colour) -> bool:
    """Whether exactly this colour fills areas of a picture. Outlines and speckles do not count."""
    same = codes == pack(colour) & ~OPAQUE
    inner = same[1:-1, 1:-1] & same[:-2, 1:-1] & same[2:, 1:-1] & same[1:-1, :-2] & same[1:-1, 2:]
    return bool(_KEY_SHARES[0] * same.size < inner.sum() and same.mean() < _KEY_SHARES[1])


def find_key(codes: Pixels, *, has_sky: bool) -> Key | None:
    """Find the usual key colour that most likely stands for a picture's air, wherever that lies."""
    keys = [Key(name, colour) for name, colour in _USUAL_KEYS if has_areas_of(codes, colour)]
    magenta = [key for key in keys if key.name == "magenta"]
    on_top = [key for key in keys if (codes[0] == pack(key.colour) & ~OPAQUE).mean() > 0.5]
    # Under a sky of another colour, black is rock and white is cloud.
    return next(iter(magenta + on_top if has_sky else magenta + keys), None)


class AirFinder:
    """Finds air in a picture's rows from the top down, following a sky whose colour changes on the way."""

    def __init__(self, key: Colour | None, tolerance: int, top_row: Pixels) -> None:
        """Take the `key` colour as air or, without one, the sky that starts in `top_row`."""
        self._key, self._reach = key, 255 * tolerance // 100
        self._colour = np.array(key or _commonest_colour(top_row), np.int16)

    def air_in(self, codes: Pixels) -> Mask:
        """Mark the air in the next rows. The sky's colour becomes the median of each row's air."""
        colours = channels(codes)
        if self._key:
            return self._matches(colours)
        air = np.empty(codes.shape, np.bool_)
        for number, row in enumerate(colours):
            air[number] = matches = self._matches(row)
            if (count := int(np.count_nonzero(matches))) > _LEAST_SKY_SHARE * len(row):
                few = row[np.flatnonzero(matches)[:: count // 64 + 1], :3]
                self._colour = np.sort(few, axis=0)[len(few) // 2].astype(np.int16)
        return air

    def _matches(self, colours: Bytes) -> Mask:
        red, green, blue = (
            np.abs(colours[..., n] - self._colour[n : n + 1]) <= self._reach for n in range(3)
        )
        matches: Mask = red & green & blue
        return matches


def _commonest_colour(row: Pixels) -> Bytes:
    """Return a colour from the fullest bin of a row's coarse histogram."""
    _, first, counts = np.unique(row & np.uint32(0xF0F0F0), return_index=True, return_counts=True)
    colour: Bytes = channels(row)[first[counts.argmax()], :3]
    return colour
