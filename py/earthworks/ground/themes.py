"""Themes and palettes: every colour that a Ground can take, and the scenery that goes with it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from earthworks.core.colour import Colour, rgb


class Tint(NamedTuple):
    """The top band's colour: hue in degrees, the others from 0 to 255."""

    hue: int
    saturation: int
    brightness: int


Skyline = Literal["hills", "peaks", "alps", "mesas", "volcano"]
SkyFeature = Literal["sun", "moon", "stars", "clouds", "aurora", "rays", "bubbles", "fish", "birds", "embers"]


class Theme(NamedTuple):
    """The colours and scenery of one kind of place."""

    label: str
    earth: Tint
    hue_drift: int
    """How far the hue turns from the top band to the bottom one."""
    turf: tuple[Colour, Colour]
    stone: Colour
    sky: tuple[Colour, Colour, Colour]
    """Overhead, midway and at the horizon."""
    light: Colour
    cloud: Colour
    ranges: tuple[tuple[Skyline, Colour], ...]
    """Distant land, from the farthest."""
    water: Colour
    sky_features: tuple[SkyFeature, ...]
    plants: str
    """A key of `render.plants.FLORA`."""
    sand: tuple[Colour, Colour] = (rgb("#fdeab0"), rgb("#eccb84"))


THEMES = {
    "meadow": Theme(
        "Meadow",
        earth=Tint(31, 156, 226),
        hue_drift=-24,
        turf=(rgb("#82d04e"), rgb("#45983d")),
        stone=rgb("#a59a95"),
        sky=(rgb("#3d9fee"), rgb("#8fd0f5"), rgb("#fdf0cf")),
        light=rgb("#fff6cf"),
        cloud=rgb("#ffffff"),
        ranges=(("alps", rgb("#8fb4e6")), ("hills", rgb("#86bfcd")), ("hills", rgb("#79b99f"))),
        water=rgb("#17aaf5"),
        sky_features=("sun", "clouds", "birds"),
        plants="woodland",
    ),
    "desert": Theme(
        "Desert",
        earth=Tint(30, 150, 243),
        hue_drift=-34,
        turf=(rgb("#ffe09a"), rgb("#eeb866")),
        stone=rgb("#c7a288"),
        sky=(rgb("#35a8c9"), rgb("#a5dcd3"), rgb("#ffe2a8")),
        light=rgb("#fffbe2"),
        cloud=rgb("#fff6e6"),
        ranges=(("mesas", rgb("#e9c6b8")), ("mesas", rgb("#d6a3a3")), ("hills", rgb("#b98797"))),
        water=rgb("#25b7c4"),
        sky_features=("sun", "clouds", "birds"),
        plants="cactus",
    ),
    "arctic": Theme(
        "Arctic",
        earth=Tint(196, 84, 236),
        hue_drift=36,
        turf=(rgb("#ffffff"), rgb("#cfe4f7")),
        stone=rgb("#8497b4"),
        sky=(rgb("#2b3f8c"), rgb("#6f8fd6"), rgb("#ffd9d6")),
        light=rgb("#fff3ee"),
        cloud=rgb("#eef0ff"),
        ranges=(("alps", rgb("#b9b7e3")), ("alps", rgb("#949fd6")), ("hills", rgb("#7a90c7"))),
        water=rgb("#2f7fc9"),
        sky_features=("stars", "aurora", "moon"),
        plants="taiga",
        sand=(rgb("#efe6d6"), rgb("#cfc4b8")),
    ),
    "undersea": Theme(
        "Undersea",
        earth=Tint(188, 120, 168),
        hue_drift=62,
        turf=(rgb("#f6e3ac"), rgb("#cdb680")),
        stone=rgb("#7f9fb0"),
        sky=(rgb("#4fd6e0"), rgb("#1b9ac6"), rgb("#146bab")),
        light=rgb("#e2fffb"),
        cloud=rgb("#d5fbff"),
        ranges=(("mesas", rgb("#1674b0")), ("hills", rgb("#12629f")), ("hills", rgb("#0f518c"))),
        water=rgb("#2a6fe0"),
        sky_features=("rays", "fish", "bubbles"),
        plants="reef",
    ),
    "volcano": Theme(
        "Volcano",
        earth=Tint(352, 84, 138),
        hue_drift=-42,
        turf=(rgb("#40343f"), rgb("#ff7b31")),
        stone=rgb("#6d6270"),
        sky=(rgb("#2c1637"), rgb("#a5384a"), rgb("#ffb25c")),
        light=rgb("#ffd98c"),
        cloud=rgb("#6b3049"),
        ranges=(("peaks", rgb("#c9604f")), ("volcano", rgb("#813648")), ("hills", rgb("#5b2a42"))),
        water=rgb("#25aee0"),
        sky_features=("sun", "clouds", "embers"),
        plants="burnt",
        sand=(rgb("#8f7a80"), rgb("#6b5763")),
    ),
    "night": Theme(
        "Night",
        earth=Tint(268, 104, 205),
        hue_drift=-26,
        turf=(rgb("#45b39a"), rgb("#22756f")),
        stone=rgb("#7b7b9f"),
        sky=(rgb("#0c1238"), rgb("#27307a"), rgb("#8a63b3")),
        light=rgb("#fdf7d8"),
        cloud=rgb("#4b4f9c"),
        ranges=(("peaks", rgb("#55499a")), ("hills", rgb("#3b3c83")), ("hills", rgb("#2a3370"))),
        water=rgb("#3a7fe0"),
        sky_features=("stars", "moon", "clouds"),
        plants="moonlit",
        sand=(rgb("#d3c6d6"), rgb("#a897bd")),
    ),
    "spring": Theme(
        "Spring",
        earth=Tint(27, 132, 232),
        hue_drift=-30,
        turf=(rgb("#a2de62"), rgb("#5cb04c")),
        stone=rgb("#b0a5a8"),
        sky=(rgb("#55b4f0"), rgb("#b0e2f7"), rgb("#ffe9ea")),
        light=rgb("#fffbe0"),
        cloud=rgb("#ffffff"),
        ranges=(("alps", rgb("#adbdee")), ("hills", rgb("#9fd0d8")), ("hills", rgb("#94cfae"))),
        water=rgb("#3cbbdd"),
        sky_features=("sun", "clouds", "birds"),
        plants="blossom",
    ),
    "autumn": Theme(
        "Autumn",
        earth=Tint(23, 150, 204),
        hue_drift=-30,
        turf=(rgb("#d3c553"), rgb("#a4812f")),
        stone=rgb("#a09494"),
        sky=(rgb("#4f93cf"), rgb("#b4d2dc"), rgb("#ffdba6")),
        light=rgb("#fff0c2"),
        cloud=rgb("#fff6ea"),
        ranges=(("alps", rgb("#b0b0d6")), ("hills", rgb("#c4aeb0")), ("hills", rgb("#c9a088"))),
        water=rgb("#3a9bc4"),
        sky_features=("sun", "clouds", "birds"),
        plants="russet",
    ),
}

PALETTES = {
    "lagoon": Tint(190, 245, 233),
    "clay": Tint(10, 175, 163),
    "night": Tint(240, 175, 163),
    "ocean": Tint(190, 245, 200),
    "dunes": Tint(40, 245, 200),
}


@dataclass(frozen=True)
class GroundStyle:
    """A Ground's theme, and the colour of its bands."""

    theme: str
    tint: Tint
    classic: bool = False
    """Classic bands only darken with depth. The others also turn in hue and alternate."""

    @staticmethod
    def of(theme: str) -> "GroundStyle":
        return GroundStyle(theme, THEMES[theme].earth)
