"""The colours of a Land, and of what grows on it."""

from dataclasses import dataclass
from typing import NamedTuple

from earthworks.core.colour import Colour, rgb
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import NATURAL

Colours = tuple[Colour, ...]


class Theme(NamedTuple):
    """The palette of one season, or of the desert."""

    label: str
    colours: Colours
    """The colour of each kind, from 1 to 5."""
    leaves: Colours
    """The leaves of four broadleaf trees: the oak, the beech, the birch and the orchard tree."""
    needles: Colours
    """The needles of a dark fir and a light one."""
    flowers: Colours
    """Three colours of petals, from the commonest to the rarest."""
    fruit: Colour
    stone: Colour
    crop: Colour
    crop_size: float
    """How far the plants on farmland have grown, up to 1."""
    looks: dict[str, Colour]
    """The colour of each look that is not a natural kind's."""
    frozen: bool = False
    """Whether snow lies on everything, and ice on the water."""


def _colours(codes: str) -> Colours:
    return tuple(map(rgb, codes.split()))


def _looks(natural: str, built: str) -> dict[str, Colour]:
    names = "dirt lava swamp farmland rock cliff road bridge paving wall plain"
    return dict(zip(names.split(), _colours(f"{natural} {built}"), strict=True))


_NATURAL_LOOKS = {name: number for number, name in NATURAL.items()}
THEMES = {
    "summer": Theme(
        "Summer",
        _colours("#9bd366 #f6e1a6 #4fbbe4 #3a8650 #f7fafe"),
        leaves=_colours("#6cc24d #52b85c #a8d750 #5bb546"),
        needles=_colours("#2a9a72 #3fae72"),
        flowers=_colours("#ffffff #ffe14f #ff6f6a"),
        fruit=rgb("#f9564f"),
        stone=rgb("#b3b4bd"),
        crop=rgb("#86d050"),
        crop_size=1,
        looks=_looks(
            "#c99a62 #ff7a26 #5f9c8c #b47e48 #b4b1b6 #ab9b91", "#e6c58e #cf975a #dcd2c4 #b2b4c4 #b9a7d6"
        ),
    ),
    "autumn": Theme(
        "Autumn",
        _colours("#cbc76b #f7e3b6 #55abc6 #a0733f #f9f9fb"),
        leaves=_colours("#f2902e #dd5638 #fbca3e #eeae35"),
        needles=_colours("#3d8a63 #6a9c4e"),
        flowers=_colours("#fff4da #e9742f #a672cf"),
        fruit=rgb("#cf3434"),
        stone=rgb("#aeaeb4"),
        crop=rgb("#f6cb52"),
        crop_size=1,
        looks=_looks(
            "#bd8c5a #ff7626 #6f8a6c #a97546 #ada8ab #ab9587", "#e3bf8c #c48a52 #d6cabb #b3aeb4 #b9a7d6"
        ),
    ),
    "winter": Theme(
        "Winter",
        _colours("#cfe5ee #eadfca #5ea6d6 #8aaeb8 #ffffff"),
        leaves=_colours("#c6dff5 #b1cde8 #d7e3f9 #d3d9f2"),
        needles=_colours("#286c76 #388480"),
        flowers=_colours("#ffffff #a9b7f0 #e8505b"),
        fruit=rgb("#e8454f"),
        stone=rgb("#98a3b8"),
        crop=rgb("#c9ab7c"),
        crop_size=0.55,
        looks=_looks(
            "#b5a499 #ff7430 #86a9ab #ab9d9b #a5afc2 #9590a0", "#cdc2b8 #b48f6e #c6ccd8 #9ea7bc #b9a7d6"
        ),
        frozen=True,
    ),
    "spring": Theme(
        "Spring",
        _colours("#b0e07c #fcedc2 #60cfdd #4ca266 #fafbff"),
        leaves=_colours("#8ad55c #ffb5cf #c2e668 #ffdcea"),
        needles=_colours("#2a9676 #46b87c"),
        flowers=_colours("#ffffff #ff93bb #9d8cf2"),
        fruit=rgb("#ff85ad"),
        stone=rgb("#bcbdcb"),
        crop=rgb("#a6e066"),
        crop_size=0.68,
        looks=_looks(
            "#d0a26e #ff802c #5f9c8a #b6824f #b8b8c6 #b2a49e", "#edd09f #d6a166 #ded8d2 #bdbdcc #b9a7d6"
        ),
    ),
    "desert": Theme(
        "Desert",
        _colours("#d98f5c #f3cd8a #3fb4c4 #8c9a4e #f8eddc"),
        leaves=_colours("#6fa846 #8aa850 #a9b85c #5f9e4c"),
        needles=_colours("#4b7f55 #5c9f5e"),
        flowers=_colours("#fff4da #ffd23f #f0628c"),
        fruit=rgb("#e8486e"),
        stone=rgb("#c4714a"),
        crop=rgb("#e6c866"),
        crop_size=0.8,
        looks=_looks(
            "#bf7c4e #ff7a26 #7f9a6c #a8703f #c98a66 #b0643f", "#f0d6a6 #c48a52 #e8d3b4 #d9b48c #b9a7d6"
        ),
    ),
}


@dataclass(frozen=True)
class LandStyle:
    """How a Land is drawn: its theme, colours and decorations. It is stored under the key "look"."""

    theme: str = "summer"
    colours: Colours = THEMES["summer"].colours
    density: int = 50
    """How many decorations there are, in percent."""
    seed: int = 1
    """The seed that places the decorations."""
    shading: bool = True
    """Whether deep water is darker, and hills show from afar."""
    corner: tuple[int, int] = (0, 0)
    """The place that the first cell counts as, so that resizing leaves decorations where they are."""

    def colour(self, kind: int) -> Colour:
        return self.colours[kind - 1]

    def colour_of(self, kind: Kind) -> Colour:
        """Return the colour of any kind: its own, or else that of its look in this theme."""
        if kind.number in NATURAL:
            return self.colour(kind.number)
        if kind.colour:
            return kind.colour
        if kind.look in _NATURAL_LOOKS:
            return self.colour(_NATURAL_LOOKS[kind.look])
        return self.season.looks.get(kind.look, self.season.looks["plain"])

    @property
    def for_sprites(self) -> "LandStyle":
        """The style without what no sprite depends on, so that more Lands share a cache of them."""
        return LandStyle(self.theme, self.colours)

    @property
    def season(self) -> Theme:
        """The palette that `theme` names."""
        return THEMES[self.theme]
