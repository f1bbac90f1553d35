"""Little pictures of terrain, for buttons."""

from collections.abc import Mapping

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el
from earthworks.core.colour import css
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.materials import band_colours
from earthworks.ground.themes import THEMES, GroundStyle


def ground_thumbnail(outline: str, look: GroundStyle, details: Mapping[str, str] | None = None) -> Js:
    """Draw an SVG outline of terrain in a style's colours, under its sky. `details` are by material."""
    theme = THEMES[look.theme]
    earth, rim = band_colours(look, 2, 10)
    edge = css(rim if look.classic else theme.turf[0])
    land = el("path", d=outline, fill=css(earth), stroke=edge, stroke_width=2.2, stroke_linejoin="round")
    parts = [
        el("path", d=shape, fill=css((MATERIALS[name].colours or (theme.water,))[0]))
        for name, shape in (details or {}).items()
    ]
    sky = {"background": f"linear-gradient({', '.join(map(css, theme.sky))})"}
    return el(
        "svg", "thumbnail", land, parts, viewBox="0 0 48 32", fill_rule="evenodd", style=sky, aria_hidden=True
    )
