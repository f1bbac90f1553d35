"""Light and shade, and the colours that no theme changes."""

from earthworks.core.colour import WHITE, Colour, mix, rgb

DARK = rgb("#33304a")
SHADOW = rgb("#1b3a5e")
BARK = rgb("#744830")
TIMBER = rgb("#d2a679")
CREAM = rgb("#fff5e0")
RED = rgb("#ec5a50")
ORANGE = rgb("#ff9f38")
SNOW_SHADE = rgb("#c9dbf2")
SNOW_CAP = rgb("#e9f1fb")
"""The snow on things. It is not white, so that it shows against snowy ground."""

_COOL_SHADE = rgb("#123a5c")
_WARM_SHADE = rgb("#7c2c44")
_SUNLIGHT = rgb("#fffb9a")


def _deepened(colour: Colour, share: float) -> Colour:
    """Make a colour darker and richer, like more coats of the same paint."""
    red, green, blue = (part**3 // 255**2 for part in colour)
    return mix(colour, (red, green, blue), share)


def shaded(colour: Colour, share: float = 0.3) -> Colour:
    """Darken a colour: a warm one towards plum and the rest towards blue, because grey would muddy both."""
    red, green, _ = colour
    return mix(_deepened(colour, share * 0.7), _WARM_SHADE if red > green else _COOL_SHADE, share * 0.7)


def sunlit(colour: Colour, share: float = 0.3) -> Colour:
    """Lighten a colour towards yellow, or towards white if it is pink or blue, which would turn sallow."""
    _, green, blue = colour
    return mix(colour, WHITE, share * 1.4) if blue > green else mix(colour, _SUNLIGHT, share)
