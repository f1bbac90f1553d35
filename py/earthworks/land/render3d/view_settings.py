"""How a Land is looked at: the projection, the style and the light. None of it is part of the world."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from earthworks.core.params import BoolParam, ChoiceParam, IntParam, Param


@dataclass(frozen=True)
class ViewSettings:
    """The projection, style and lighting of a 3D view. Its field names are stored in preferences."""

    style: str = "diorama"
    projection: str = "centre"
    turn: float = 0
    """The rotation in degrees, clockwise."""
    height: float = 70
    skew: float = 50
    """The height scale and the screen skew are in percent, and never zero."""
    sun_bearing: int = 300
    sun_height: int = 32
    shadows: bool = True
    contours: bool = False
    water: bool = True
    see_through: bool = False
    hidden_lines: bool = False
    tree_size: float = 1
    soil_hold: float = 1
    """How many times steeper than usual the ground must be for rock and scree to show."""

    @property
    def wet(self) -> bool:
        """Whether the surface that shows is the water's, where there is any."""
        return self.water and self.style != "wireframe"


_DEFAULT = ViewSettings()
CLASSIC = ViewSettings("wireframe", height=100, skew=100, hidden_lines=True)
CLASSIC_SQUARE = 5
"""The side of a square in the classic wireframe, in pixels."""

STYLE = ChoiceParam(
    "style",
    "Style",
    _DEFAULT.style,
    {"diorama": "Diorama", "elevation": "Heights", "tiles": "Tiles", "blocks": "Blocks", "wireframe": "Wire"},
)
PROJECTION = ChoiceParam(
    "projection", "Projection", _DEFAULT.projection, {"left": "Left", "centre": "Centre", "right": "Right"}
)
HEIGHT = IntParam("height", "Height scale", 70, -500, 500, step=10)
SKEW = IntParam("skew", "Screen skew", 50, -200, 200, step=10)
SUN = (
    IntParam("sun_bearing", "Sun from", _DEFAULT.sun_bearing, 0, 360, "°"),
    IntParam("sun_height", "Sun height", _DEFAULT.sun_height, 5, 90, "°"),
)
SEE_THROUGH = BoolParam("see_through", "See through", _DEFAULT.see_through)
EFFECTS = (
    BoolParam("shadows", "Shadows", _DEFAULT.shadows),
    BoolParam("water", "Water", _DEFAULT.water),
    SEE_THROUGH,
)
CONTOURS = BoolParam("contours", "Contours", _DEFAULT.contours)
HIDDEN_LINES = BoolParam("hidden_lines", "Hidden lines", _DEFAULT.hidden_lines)
_PARAMS: tuple[Param, ...] = (
    STYLE,
    PROJECTION,
    IntParam("turn", "Turn", 0, 0, 360),
    HEIGHT,
    SKEW,
    *SUN,
    *EFFECTS,
    CONTOURS,
    HIDDEN_LINES,
)


def options_of(settings: ViewSettings) -> tuple[Param, ...]:
    """List the options that make a difference in the present style."""
    if settings.style == "wireframe":
        return (HIDDEN_LINES,) if settings.hidden_lines else (HIDDEN_LINES, SEE_THROUGH)
    return (*SUN, *EFFECTS) if settings.style == "blocks" else (*SUN, *EFFECTS, CONTOURS)


def step_scale(scale: IntParam, value: float, direction: int) -> int:
    """Move a scale's value one step up or down, skipping zero."""
    following = (round(value / scale.step) + direction) * scale.step
    return min(max(following or direction * scale.step, scale.low), scale.high)


def shift_magnitude(scale: IntParam, value: float, by: float) -> float:
    """Move a scale's value farther from zero or nearer to it, but never across."""
    return min(max(abs(value) + by, scale.step), scale.high) * (1 if value > 0 else -1)


def restore_settings(stored: object, default: ViewSettings = _DEFAULT) -> ViewSettings:
    """Read view settings from their fields as JSON. Whatever makes no sense keeps its default."""
    metadata: Mapping[str, Any] = stored if isinstance(stored, Mapping) else {}
    given = {name: round(value) if isinstance(value, float) else value for name, value in metadata.items()}
    read = {param.name: param.read(given.get(param.name)) for param in _PARAMS}
    usable: dict[str, Any] = {name: value for name, value in read.items() if value is not None}
    settings = replace(default, **usable)
    return settings if settings.height and settings.skew else default
