"""Colours, one at a time and by the array."""

import colorsys

import numpy as np

from earthworks.core.arrays import Array, Bytes, Pixels

Colour = tuple[int, int, int]
WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
OPAQUE = np.uint32(0xFF000000)
_RED_BLUE = np.uint32(0x00FF00FF)


def rgb(code: str) -> Colour:
    """Parse a colour such as `#8fcf5a`."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


def css(colour: Colour) -> str:
    """Write a colour as `#rrggbb`."""
    return "#" + bytes(colour).hex()


def hsb(hue: float, saturation: float, brightness: float) -> Colour:
    """Make a colour from a hue in degrees, and a saturation and brightness that are clamped to 0 to 255."""
    saturation, brightness = (min(max(value, 0), 255) for value in (saturation, brightness))
    red, green, blue = colorsys.hsv_to_rgb(hue % 360 / 360, saturation / 255, brightness)
    return int(red + 0.5), int(green + 0.5), int(blue + 0.5)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def pack(colours: Array | Colour) -> Pixels:
    """Make opaque pixels from red, green and blue along the last axis."""
    parts = np.asarray(colours).clip(0, 255).astype(np.uint32)
    packed: Array = parts[..., 0] | parts[..., 1] << 8 | parts[..., 2] << 16 | OPAQUE
    return packed


def channels(pixels: Pixels) -> Bytes:
    """View pixels as bytes, with a last axis of red, green, blue and alpha."""
    return np.ascontiguousarray(pixels).view(np.uint8).reshape(*pixels.shape, 4)


def blend(under: Pixels, over: Pixels, weight: Array) -> Pixels:
    """Mix all four channels, two at a time. `weight` is uint32, from 0 (all under) to 256 (all over)."""
    rest = np.uint32(256) - weight
    even = ((under & _RED_BLUE) * rest + (over & _RED_BLUE) * weight) >> 8
    odd = (under >> 8 & _RED_BLUE) * rest + (over >> 8 & _RED_BLUE) * weight
    mixed: Pixels = even & _RED_BLUE | odd & ~_RED_BLUE
    return mixed


def shrunk(pixels: Pixels, by: int) -> Pixels:
    """Downscale by averaging each square of `by` pixels a side, which is 16 at most."""
    if by == 1:
        return pixels
    even, odd = np.zeros((2, pixels.shape[0] // by, pixels.shape[1] // by), np.uint32)
    for place in range(by * by):
        some = pixels[place // by :: by, place % by :: by]
        even += some & _RED_BLUE
        odd += some >> 8 & _RED_BLUE
    halves = [(sums.view(np.uint16) // (by * by)).view(np.uint32) for sums in (even, odd)]
    average: Pixels = halves[0] | halves[1] << 8
    return average


def lay_over(under: Pixels, over: Pixels) -> None:
    """Composite `over` onto `under`, in place. Only the few partly clear pixels need arithmetic."""
    solid = over >= OPAQUE
    np.copyto(under, over, where=solid)
    partly = (over > ~OPAQUE) & ~solid
    top, bottom = over[partly], under[partly]
    top_alpha = top >> 24
    alpha = top_alpha + (bottom >> 24) * (255 - top_alpha) // 255
    under[partly] = blend(bottom, top, (top_alpha << 8) // alpha) & ~OPAQUE | alpha << 24
