"""A Ground's bands redrawn from their curves, each with its turf, its plants and what lies buried in it."""

from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

import numpy as np

from earthworks.core.arrays import Floats, indices
from earthworks.core.colour import Colour
from earthworks.core.raster import ShapeFill
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Oval
from earthworks.core.work import Work
from earthworks.formats.levels.far_layers import plant_symbol
from earthworks.formats.levels.layers import BackgroundLayer, CurveFill, Span, Symbol, SymbolUse, band_speed
from earthworks.formats.levels.original_surface import OriginalSurface
from earthworks.ground.generators.builder import RIM_THICKNESS
from earthworks.ground.generators.buried_objects import (
    BURIED,
    PEBBLE_OVALS,
    PEBBLES_A_MEGAPIXEL,
    BuriedObject,
    parts_of,
)
from earthworks.ground.materials import FIRST_BAND, PEBBLE, RIM, SUBSOIL, TURF, band
from earthworks.ground.model import Ground
from earthworks.ground.render.backdrop import Gradient
from earthworks.ground.render.vegetation import plant_slots
from earthworks.ground.topsoil import SCALLOP, scallop_drift, turf_depths

_THINNEST = 0.02
_TRIES = 12
_SQUARE = 8
"""The side of a square of the grid that keeps buried things apart."""


class Bands:
    """Redraws a Ground's bands as layers, from their curves and not from its pixels."""

    def __init__(
        self, ground: Ground, span: Span, curves: Floats, original: OriginalSurface, skyline: Floats | None
    ) -> None:
        """End the bands at `skyline`. Without one, the topsoil lies on whichever band is highest."""
        self._ground, self._span, self._curves = ground, span, curves
        self._buried_percent = original.buried_percent
        height = ground.bounds.height
        self._surface = self._curves.min(axis=0) if skyline is None else span.through(skyline)
        self._tops = np.maximum(self._curves, self._surface)
        # A band shows from its top down to the highest of those in front of it.
        covers = np.vstack((self._tops[1:], np.full_like(self._surface, height))).clip(max=height)
        self._bottoms = np.stack(list(accumulate(covers[::-1], np.minimum))[::-1])

        turf = original.turf if skyline is not None or np.ndim(original.turf) == 0 else 1
        self._turf = span.through(np.broadcast_to(np.float32(turf), span.width)).clip(0, 1)
        scallop = span.width / max(1, round(span.width / SCALLOP)) if span.wraps else SCALLOP
        scallops = span.x / scallop + span.curve(lambda x: scallop_drift(ground.seed, x))
        subsoil, grass = turf_depths(np.abs(span.slope(self._surface)), scallops, self._turf)
        snow = {} if skyline is None else original.snow
        self._soils = {
            material: span.through(snow[material]) * (self._turf < 0.5) for material in reversed(snow)
        }
        """How far down each topsoil material reaches, from the uppermost."""
        self._soils |= {TURF: grass, SUBSOIL: subsoil}
        """How far down each reaches, from the uppermost."""
        self._under_soil = self._surface + np.max(list(self._soils.values()), axis=0)
        exposed = (self._curves <= self._under_soil).any(axis=1) & (skyline is not None)
        self._last_exposed = int(exposed.nonzero()[0].max(initial=0))

    def layers(self, smallest: int = 0, *, plants: bool = True) -> Work[list[BackgroundLayer]]:
        """Return a layer for each band, leaving out buried things narrower than `smallest`."""
        buried = yield from self._buried(smallest)
        uses, count, layers = self._plants(), len(self._curves), []
        for index in range(count):
            speed = band_speed(index, self._last_exposed, count - 1)
            behind = self._span.around(uses[index] if plants else ())
            layers.append(
                BackgroundLayer(f"band-{index + 1:02}", speed, self._fills(index), buried[index], behind)
            )
            yield index / count
        return layers

    def _colour(self, material: int) -> Colour:
        red, green, blue = self._ground.materials[material, :3].tolist()
        return red, green, blue

    def _fills(self, index: int) -> list[CurveFill]:
        """Return a band's topsoil, rim and body. Each fill covers the last from some depth down."""
        ends = {material: self._surface + depth for material, depth in self._soils.items()}
        ends[band(index) + RIM] = self._curves[index] + RIM_THICKNESS
        top, fills = self._tops[index], []
        for material, end in ends.items():
            shows = end > top + _THINNEST
            if shows.any():
                # Where it has no thickness it is tucked under the next, or it would tint the edge.
                tuck = ~shows * (2 + 2 * np.abs(self._span.slope(top)))
                fills.append(CurveFill(top + tuck, Gradient((self._colour(material),))))
            top = np.maximum(top, end)
        return [*fills, CurveFill(top, Gradient((self._colour(band(index)),)))]

    def _plants(self) -> list[list[SymbolUse]]:
        """List each band's plants. A plant stands on the foremost band that comes to the surface there."""
        plants: list[list[SymbolUse]] = [[] for _ in self._curves]
        surface, width = self._surface, self._span.width
        for x, [(_, plant), *_], variant in plant_slots(replace(self._ground, cut=None)):
            if plant and self._turf[x] > 0.5 and surface[x] < self._ground.water_line:
                footing = surface[max(x - plant.footing, 0) : min(x + plant.footing, width) + 1]
                if footing.max() <= surface[x] + min(plant.footing + 2, 7) and self._soils[TURF][x] > 1:
                    index = (self._tops[:, x] <= self._tops[:, x].min()).nonzero()[0][-1]
                    plants[index].append(SymbolUse(plant_symbol(plant, variant), x, round(float(surface[x]))))
        # Small plants go in front.
        return [sorted(some, key=lambda use: use.symbol.bounds.top) for some in plants]

    def _buried(self, smallest: int) -> Work[list[list[SymbolUse]]]:
        """Scatter objects and pebbles in each band, by rejection sampling.

        Each lies clear of its band's edge, so that it stays inside however the bands slide.
        """
        buried: list[list[SymbolUse]] = [[] for _ in self._curves]
        bounds, rng = self._ground.bounds, Rng(self._ground.seed, "background")
        area = float((bounds.height - self._surface).clip(0, bounds.height).sum())
        megapixels = area * self._buried_percent / 1e8
        taken = np.zeros((bounds.height // _SQUARE + 1, bounds.width // _SQUARE + 1), np.bool_)
        ceilings = np.maximum(self._curves + RIM_THICKNESS, self._under_soil) + 2
        yield 0

        def bury(symbols: list[Symbol], count: int) -> None:
            """Place up to `count` of one thing, given as a symbol for each band, all of one size."""
            box = symbols[0].bounds
            tries = count * _TRIES * (smallest <= box.width < bounds.width)
            xs = rng.array(tries, -box.left, bounds.width - box.right).astype(np.intp)
            ys = rng.array(tries, 0, bounds.height).astype(np.intp)
            homes = (self._bottoms[:, xs] <= ys).sum(axis=0).clip(max=len(symbols) - 1)
            under = homes[:, None], xs[:, None] + box.left + indices(0, 9) * box.width // 8
            # A large one may be partly hidden by the next band.
            fits = (ceilings[under].max(axis=1) < ys + box.top) & (
                self._bottoms[under].mean(axis=1) > ys + box.bottom - box.height / 5
            )
            for home, x, y in np.stack((homes, xs, ys), axis=1)[fits].tolist():
                squares = taken[_squares(box.moved(x, y) & bounds)]
                if not squares.any():
                    squares[...] = True
                    buried[home].append(SymbolUse(symbols[home], x, y))
                    if not (count := count - 1):
                        return

        palette = tuple(map(self._colour, range(FIRST_BAND)))
        for number, buried_object in enumerate(BURIED):
            for variant in range(buried_object.variants):
                if count := int(
                    megapixels * buried_object.in_sight / buried_object.variants + rng.between(0, 1)
                ):
                    bury([_buried_symbol(buried_object, variant, palette)] * len(buried), count)
                    yield number / len(BURIED)
        share = megapixels * PEBBLES_A_MEGAPIXEL / len(PEBBLE_OVALS)
        colours = [self._colour(band(index) + PEBBLE) for index in range(len(buried))]
        for number, oval in enumerate(PEBBLE_OVALS):
            pebbles = [Symbol([ShapeFill(colour, [Oval(0, 0, *oval)])]) for colour in colours]
            for _ in range(4):
                bury(pebbles, round(share * 0.7 / 4))
                yield number / len(PEBBLE_OVALS)
        return buried


# Drawing these is most of the work of a preview, which is asked for again at each change of a setting.
@lru_cache(maxsize=64)
def _buried_symbol(buried_object: BuriedObject, variant: int, palette: tuple[Colour, ...]) -> Symbol:
    parts = parts_of(buried_object, variant)
    return Symbol([ShapeFill(palette[material], shapes) for material, shapes in parts])


def _squares(rect: Rect) -> tuple[slice, slice]:
    return rect.divided(_SQUARE).slices
