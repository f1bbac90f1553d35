"""The layers of a Ground's liquids, gases and powders, and of their glow."""

from functools import partial

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import lay_over
from earthworks.core.rect import Rect
from earthworks.formats.levels.contours import trace_material
from earthworks.formats.levels.layers import SLOWEST, BackgroundLayer, Span
from earthworks.ground.model import Ground
from earthworks.ground.render.flow import FlowPainter
from earthworks.ground.render.looks import OUTLINE
from earthworks.ground.squares import MATERIAL_OF
from earthworks.land.grids.filters import dilate


def flow_layers(
    ground: Ground, span: Span, *, fluids: bool
) -> tuple[list[BackgroundLayer], list[BackgroundLayer]]:
    """Return the layers that go behind the earth, and those that go in front.

    The earth covers the edges of the fluids and powders, so that no gap shows there.
    """
    painter, behind, in_front = FlowPainter(ground, glow=False, mirrored=span.wraps), [], []
    extents = painter.extents()
    for name, paint, is_fluid in (
        ("water", painter.paint_fluids, True),
        ("powders", painter.paint_powders, False),
    ):
        codes = [code for code in extents if MATERIAL_OF[code].fluid == is_fluid]
        if codes and (fluids or not is_fluid):
            shapes = [partial(trace_material, painter, code, extents[code]) for code in codes]
            behind.append(BackgroundLayer(name, SLOWEST, (), painter=paint, materials=shapes))
    if glowing := {code: rect for code, rect in extents.items() if MATERIAL_OF[code].glow and fluids}:
        paint_glow = partial(_paint_glow, FlowPainter(ground, mirrored=span.wraps), glowing)
        in_front.append(BackgroundLayer("glow", SLOWEST, (), painter=paint_glow))
    return behind, in_front


def _paint_glow(painter: FlowPainter, extents: dict[int, Rect], rect: Rect, scale: float) -> Pixels:
    """Paint the light that some materials cast around themselves."""
    area = rect.scaled(scale)
    pixels = np.zeros((area.height, area.width), np.uint32)
    for code, extent in extents.items():
        if part := extent.scaled(scale) & area:
            shape, tone, share = painter.sample(code, part, scale)
            # A reduced picture of it is stretched over the SVG, and must not fade out before the material.
            lit = dilate((shape < OUTLINE * 255) | (share < 128), int(scale < 1))
            lay_over(pixels[part.within(area)], painter.colours(code, scale)[0][tone] * lit)
    return pixels
