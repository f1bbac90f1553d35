"""How a Land is looked at: the projection, the style and the light. None of it is part of the world."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from earthworks.core.params import Choice, Number, Param, Switch


@dataclass(frozen=True)
class Stance:
    style: str = "diorama"
    projection: str = "centre"
    turn: float = 0
    """In degrees, clockwise."""
    height: float = 70
    skew: float = 50
    """Both in percent, and never zero."""
    sun_bearing: int = 290
    sun_height: int = 35
    shadows: bool = True
    contours: bool = False
    water: bool = True
    see_through: bool = False
    hidden_lines: bool = False
    tree_size: float = 1

    @property
    def wet(self) -> bool:
        """Whether the surface that shows is the water's, where there is any."""
        return self.water and self.style != "wireframe"


_USUAL = Stance()
CLASSIC = Stance("wireframe", height=100, skew=100, hidden_lines=True)
CLASSIC_SQUARE = 5
"""In pixels."""
SIZE_IN_3D = 176, 144
"""Of a new Land. A squarer and finer island looks better here than the one that suits tiles."""

STYLE = Choice(
    "style",
    "Style",
    _USUAL.style,
    {"diorama": "Diorama", "elevation": "Heights", "tiles": "Tiles", "blocks": "Blocks", "wireframe": "Wire"},
)
PROJECTION = Choice(
    "projection", "Projection", _USUAL.projection, {"left": "Left", "centre": "Centre", "right": "Right"}
)
HEIGHT = Number("height", "Height scale", 70, -500, 500, step=10)
SKEW = Number("skew", "Screen skew", 50, -200, 200, step=10)
SUN = (
    Number("sun_bearing", "Sun from", _USUAL.sun_bearing, 0, 360, "°"),
    Number("sun_height", "Sun height", _USUAL.sun_height, 5, 90, "°"),
)
SEE_THROUGH = Switch("see_through", "See through", _USUAL.see_through)
EFFECTS = (
    Switch("shadows", "Shadows", _USUAL.shadows),
    Switch("water", "Water", _USUAL.water),
    SEE_THROUGH,
)
CONTOURS = Switch("contours", "Contours", _USUAL.contours)
HIDDEN_LINES = Switch("hidden_lines", "Hidden lines", _USUAL.hidden_lines)
_PARAMS: tuple[Param, ...] = (
    STYLE,
    PROJECTION,
    Number("turn", "Turn", 0, 0, 360),
    HEIGHT,
    SKEW,
    *SUN,
    *EFFECTS,
    CONTOURS,
    HIDDEN_LINES,
)


def options_of(stance: Stance) -> tuple[Param, ...]:
    """Those that make a difference in its style."""
    if stance.style == "wireframe":
        return (HIDDEN_LINES,) if stance.hidden_lines else (HIDDEN_LINES, SEE_THROUGH)
    return (*SUN, *EFFECTS) if stance.style == "blocks" else (*SUN, *EFFECTS, CONTOURS)


def stepped(scale: Number, value: float, direction: int) -> int:
    """The next tenth up or down, skipping zero."""
    following = (round(value / scale.step) + direction) * scale.step
    return min(max(following or direction * scale.step, scale.low), scale.high)


def stretched(scale: Number, value: float, by: float) -> float:
    """Farther from zero or nearer to it, but never across."""
    return min(max(abs(value) + by, scale.step), scale.high) * (1 if value > 0 else -1)


def restored(stored: object, usual: Stance = _USUAL) -> Stance:
    """From its fields as JSON. Whatever makes no sense is as usual."""
    facts: Mapping[str, Any] = stored if isinstance(stored, Mapping) else {}
    given = {name: round(value) if isinstance(value, float) else value for name, value in facts.items()}
    read = {param.name: param.read(given.get(param.name)) for param in _PARAMS}
    usable: dict[str, Any] = {name: value for name, value in read.items() if value is not None}
    stance = replace(usual, **usable)
    return stance if stance.height and stance.skew else usual
