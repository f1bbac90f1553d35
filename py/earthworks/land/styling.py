"""The settings that change a Land's climate and style and keep its edits, for page and command alike."""

from collections.abc import Mapping
from dataclasses import replace

from earthworks.core.colour import css, rgb
from earthworks.core.params import BoolParam, ChoiceParam, ColourParam, IntParam, Param, Settings, checked
from earthworks.core.rng import LARGEST_SEED
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.model import Land
from earthworks.land.themes import THEMES, LandStyle

_DEFAULT = LandStyle()

CLIMATE = (
    IntParam("sea", "Sea level", 40, 0, 100, "%"),
    IntParam("forest", "Forest", 40, 0, 100, "%"),
    IntParam("snow", "Snow line", 80, 0, 100, "%"),
)
THEME = ChoiceParam("theme", "Theme", _DEFAULT.theme, {name: theme.label for name, theme in THEMES.items()})
COLOURS = {
    kind: ColourParam(f"{name}-colour", name.title(), css(_DEFAULT.colour(kind)))
    for kind, name in NATURAL.items()
}
DENSITY = IntParam("decorations", "Decorations", _DEFAULT.density, 0, 100, "%")
SCATTER = IntParam("decoration-seed", "Decoration seed", _DEFAULT.seed, 0, LARGEST_SEED)
SHADING = BoolParam("shading", "Depths and hills", _DEFAULT.shading)
STYLE: tuple[Param, ...] = (*CLIMATE, THEME, *COLOURS.values(), DENSITY, SCATTER, SHADING)


def styled(land: Land, changes: Mapping[str, object]) -> Land:
    """Return the Land with some settings of `STYLE` changed.

    A theme goes first, so that colours can adjust it.
    """
    given = {param.name: checked(param, changes[param.name]) for param in STYLE if param.name in changes}
    climate, style = land.climate, land.style
    climate = replace(
        climate,
        sea_level=climate.level(given["sea"]) if "sea" in given else climate.sea_level,
        snow_line=climate.level(given["snow"]) if "snow" in given else climate.snow_line,
        forest=given.get("forest", climate.forest),
    )
    colours = THEMES[given["theme"]].colours if "theme" in given else style.colours
    style = replace(
        style,
        theme=given.get("theme", style.theme),
        colours=tuple(rgb(given.get(COLOURS[kind].name, css(colours[kind - 1]))) for kind in NATURAL),
        density=given.get(DENSITY.name, style.density),
        seed=given.get(SCATTER.name, style.seed),
        shading=given.get(SHADING.name, style.shading),
    )
    return replace(land, climate=climate, style=style)


def style_of(land: Land) -> Settings:
    """Read the present value of every setting in `STYLE` from a Land."""
    climate, style = land.climate, land.style
    return {
        "sea": climate.percent(climate.sea_level),
        "forest": climate.forest,
        "snow": climate.percent(climate.snow_line),
        THEME.name: style.theme,
        **{param.name: css(style.colour(kind)) for kind, param in COLOURS.items()},
        DENSITY.name: style.density,
        SCATTER.name: style.seed,
        SHADING.name: style.shading,
    }
