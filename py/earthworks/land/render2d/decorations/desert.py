"""The decorations that the Desert theme has in place of those of meadow, beach and forest."""

from earthworks.core.colour import mix
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.shapes import Line, Oval
from earthworks.land.render2d.decorations import barrens, beach, forest, meadow
from earthworks.land.render2d.decorations.habitat import Decoration, Habitat
from earthworks.land.render2d.decorations.parts import discs, shadow, tuft
from earthworks.land.render2d.decorations.tones import TIMBER, shaded, sunlit
from earthworks.land.themes import LandStyle


def _saguaro(style: LandStyle) -> Drawing:
    green = style.season.needles[1]
    limbs = [
        Line((0, 9), (0, -29), 5),
        Line((0, -3), (-11, -5), 3.4),
        Line((-11, -5), (-12, -18), 3.4),
        Line((0, -10), (11, -12), 3.4),
        Line((11, -12), (12, -24), 3.4),
    ]
    ribs = [Line((-1.6, 8), (-1.6, -29), 1.6), Line((-12, -7), (-13, -18), 1), Line((10, -14), (11, -24), 1)]
    return [shadow(14), ShapeFill(shaded(green, 0.12), limbs), ShapeFill(sunlit(green), ribs)]


def _prickly_pear(style: LandStyle) -> Drawing:
    green = style.season.needles[1]
    return [
        shadow(14, 10),
        ShapeFill(shaded(green, 0.2), [Oval(-8, -5, 5, 7, -30), Oval(8, -6, 5, 7, 28)]),
        ShapeFill(sunlit(green, 0.12), [Oval(0, 3, 6.5, 8), Oval(2, -14, 4, 5.5, -12)]),
        ShapeFill(style.season.fruit, discs((-12, -12, 2), (12, -13, 2), (1, -20, 1.8))),
    ]


def _dry_grass(style: LandStyle) -> Drawing:
    straw = mix(style.season.crop, TIMBER, 0.3)
    return [tuft(shaded(straw, 0.25), -6, 6, 15), tuft(straw, 7, 10, 11)]


_DRY_GRASS = Decoration("dry grass", 30, _dry_grass)
_SAGUARO = Decoration("saguaro", 9, _saguaro)
SCRUB = Habitat(
    20,
    (
        _DRY_GRASS,
        _SAGUARO,
        Decoration("prickly pear", 7, _prickly_pear),
        *barrens.DIRT.reweighted({"gravel": 22, "dry cracks": 16}),
        *barrens.ROCK.reweighted({"boulders": 5}),
        *meadow.HABITAT.reweighted({"bush": 3}),
    ),
    ("saguaro", 0.72, 0.9),
)
SANDS = Habitat(
    22,
    (*beach.HABITAT.reweighted({"sand ripples": 80, "pebbles": 8}), _DRY_GRASS._replace(weight=3)),
    ("sand ripples", 0.5, 1.15),
)
GROVE = Habitat(
    70,
    (
        *beach.HABITAT.reweighted({"palm": 14}),
        *meadow.HABITAT.reweighted({"bush": 14}),
        *forest.HABITAT.reweighted({"oak": 4}),
        _SAGUARO._replace(weight=2),
    ),
    ("palm", 0.76, 0.78),
)
