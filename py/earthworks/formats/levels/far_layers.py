"""The layers behind the earth: the sky, distant land and plants."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from earthworks.core.arrays import Floats, Pixels, floats
from earthworks.core.colour import blend
from earthworks.core.raster import placed
from earthworks.core.rect import Rect
from earthworks.formats.levels.layers import SLOWEST, BackgroundLayer, CurveFill, Span, Symbol, SymbolUse
from earthworks.ground.model import Ground
from earthworks.ground.render import backdrop
from earthworks.ground.render.distant_hills import HillRange, hill_ranges, scenery_unit
from earthworks.ground.render.plants import Plant
from earthworks.ground.render.sky import Sky
from earthworks.ground.render.vegetation import Vegetation, drawing_of
from earthworks.ground.themes import THEMES

_RANGE_SPEEDS = (0.08, 0.16, 0.26)


def sky_layer(ground: Ground, span: Span) -> BackgroundLayer:
    """Return the layer of the sky: its gradient, the things in it, and any aurora or rays."""
    sky, unit = Sky(ground), scenery_unit(ground)
    symbols = (Symbol(placed(drawing, scale=unit)) for drawing, _ in sky.drawings)
    # Those past the right side would come round on top of those at the left.
    inside = (
        each for each in symbols if not span.wraps or each.bounds.left + each.bounds.right < 2 * span.width
    )
    glows = not {"aurora", "rays"}.isdisjoint(THEMES[ground.style.theme].sky_features)
    fill = CurveFill(np.full_like(span.x, -1), backdrop.sky_gradient(ground))
    glow = partial(_glow, sky, unit, span) if glows else None
    return BackgroundLayer("sky", 0, [fill], span.around(map(SymbolUse, inside)), glow=glow)


def _glow(sky: Sky, unit: float, span: Span, pixels: Pixels, area: Rect, scale: float) -> None:
    """Add the sky's light to `pixels`, faded across the seam if the background wraps."""
    unlit = pixels.copy()
    sky.glow(pixels, area, scale * unit)
    if span.wraps:
        x = (floats(area.left, area.right) + 0.5) / scale
        for lap, side in ((1, x < span.reach), (-1, x > span.width - span.reach)):
            if side.any():
                beyond = unlit.copy()
                sky.glow(beyond, area.moved(round(lap * span.width * scale), 0), scale * unit)
                pixels[...] = blend(pixels, beyond, (span.share_of_beyond(x) * side * 256).astype(np.uint32))


def range_layers(ground: Ground, span: Span) -> Iterator[BackgroundLayer]:
    """Yield a layer for each range of distant hills, the farthest first."""
    theme = THEMES[ground.style.theme]
    for number, (hills, speed) in enumerate(zip(hill_ranges(ground), _RANGE_SPEEDS, strict=True), 1):
        gradients = [backdrop.range_gradient(theme, hills, colour) for _, colour in hills.faces(span.x[:1])]
        fills = list(map(CurveFill, span.curve(partial(_outlines, hills)), gradients))
        details = [SymbolUse(Symbol(drawing))] if (drawing := hills.details(1)) else []
        yield BackgroundLayer(f"range-{number}", speed, fills, span.around(details))


def _outlines(hills: HillRange, x: Floats) -> Floats:
    return np.stack([outline for outline, _ in hills.faces(x)])


def plant_layers(vegetation: Vegetation, span: Span) -> list[BackgroundLayer]:
    """Return one layer for the plants, or none if nothing grows."""
    uses = [SymbolUse(plant_symbol(plant, variant), x, row) for plant, variant, x, row in vegetation.plants]
    return [BackgroundLayer("plants", SLOWEST, (), span.around(uses))] if uses else []


@lru_cache(maxsize=256)
def plant_symbol(plant: Plant, variant: int) -> Symbol:
    """Return a plant's symbol, which keeps its sprites for the next preview."""
    return Symbol(drawing_of(plant, variant)[0])
