"""The controls that change how a Ground looks and keep its shape, for the page and the command alike."""

from collections.abc import Mapping
from dataclasses import replace

from earthworks.core.params import ChoiceParam, IntParam, Param, Settings, checked
from earthworks.ground.model import Ground
from earthworks.ground.sea import with_sea
from earthworks.ground.themes import PALETTES, THEMES, GroundStyle

THEME = ChoiceParam("theme", "Theme", "meadow", {name: theme.label for name, theme in THEMES.items()})
PALETTE = ChoiceParam("palette", "Classic palettes", "clay", {name: name.title() for name in PALETTES})
TINT = (
    IntParam("hue", "Hue", 31, 0, 359, "°"),
    IntParam("saturation", "Saturation", 156, 0, 255),
    IntParam("brightness", "Brightness", 226, 0, 255),
)
WATER = IntParam("water", "Water level", 0, 0, 100, "%")
STYLE: tuple[Param, ...] = (THEME, PALETTE, *TINT, WATER)


def styled(ground: Ground, changes: Mapping[str, object]) -> Ground:
    """Return the same ground with some of `STYLE` changed. A theme goes first, so the rest can adjust it."""
    given = {param.name: checked(param, changes[param.name]) for param in STYLE if param.name in changes}
    style = GroundStyle.of(given["theme"]) if "theme" in given else ground.style
    if "palette" in given:
        style = GroundStyle(style.theme, PALETTES[given["palette"]], classic=True)
    style = replace(
        style, tint=style.tint._replace(**{p.name: given[p.name] for p in TINT if p.name in given})
    )
    if "water" in given:
        ground = with_sea(ground, ground.bounds.height * given["water"] // 100)
    return ground if style == ground.style else ground.recoloured(style)


def style_of(ground: Ground) -> Settings:
    """Return a Ground's value for each parameter of `STYLE`."""
    style = ground.style
    palette = next((name for name, tint in PALETTES.items() if style.classic and tint == style.tint), None)
    water = round(100 * ground.water_level / ground.bounds.height)
    return {"theme": style.theme, "palette": palette, **style.tint._asdict(), "water": water}
