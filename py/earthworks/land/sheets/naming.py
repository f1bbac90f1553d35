"""Guesses what a terrain is, from its colour or from the name of its file."""

import colorsys
import re

from earthworks.core.colour import Colour

_FILLERS = {"image", "img", "seamless", "sprite", "texture", "tile", "tiles", "untitled"}


def name_in_file(stem: str) -> str:
    """Keep the words of a file's name that could name a ground, if it has any."""
    return " ".join(word for word in re.findall(r"[^\W\d_]{3,}", stem.lower()) if word not in _FILLERS)


def guess_name(colour: Colour) -> str:
    """Name the ground that usually has a colour."""
    hue, saturation, brightness = colorsys.rgb_to_hsv(*(part / 255 for part in colour))
    hue *= 360
    if brightness > 0.86 and saturation < (0.22 if 170 < hue < 270 else 0.1):
        return "snow"
    if saturation < 0.17 or brightness < 0.12:
        return "stone"
    if 62 <= hue < 172 or (55 <= hue < 62 and brightness < 0.72):
        return "grass" if brightness > 0.33 else "forest"
    if 172 <= hue < 255:
        return "water" if saturation > 0.3 else "stone"
    if 255 <= hue < 330:
        return "ground"
    if (hue < 28 or hue >= 330) and saturation > 0.78 and brightness > 0.8:
        return "lava"
    return "sand" if 33 <= hue < 62 and brightness > 0.7 else "dirt"
