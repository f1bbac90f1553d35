"""A dam that holds a reservoir above a wooded valley."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import fractal_noise_1d, smoothstep
from earthworks.core.params import ChoiceParam, IntParam, Settings
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import box
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS, Material
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.buried_objects import TREASURE, bury_objects
from earthworks.ground.generators.generator import GroundGenerator
from earthworks.ground.generators.lakes import lay_shore
from earthworks.ground.generators.landscapes import layers_param, undulate
from earthworks.ground.generators.pockets import add_pockets, pocket_params
from earthworks.ground.generators.pools import fill_pool
from earthworks.ground.generators.timber import stack_logs
from earthworks.ground.materials import PIER, PIER_CRACK, ROCK_CRACK
from earthworks.ground.patterns import pattern_of
from earthworks.ground.themes import GroundStyle

_SILL, _VALLEY = 0.56, 0.7
"""The rows of the dam's foot and of the valley's floor, as shares of the height."""


def _dam(builder: GroundBuilder, settings: Settings) -> Work[None]:
    rng, width, height = builder.rng("dam"), builder.width, builder.height
    unit = min(height, width / 1.5)
    face, tall = width * rng.between(0.38, 0.41), unit * (0.12 + settings["height"] / 400)
    crest = height * _SILL - tall
    along = builder.x / face
    shore = 1 - smoothstep((along - 0.06) / rng.between(0.46, 0.56))
    valley = smoothstep((builder.x - face - unit * 0.08) / (unit * 0.36))
    far_side = smoothstep((builder.x / width - 0.76) / 0.3)
    rough = undulate(builder, "hills", 5) * 0.024 + fractal_noise_1d(rng.word(), builder.span * 12, 2) * 0.006
    surface = (
        height * _SILL
        - shore * (tall + unit * 0.05)
        + valley * min(height * (_VALLEY - _SILL), unit * 0.2)
        - far_side * unit * rng.between(0.17, 0.24)
        + rough * unit * smoothstep(np.abs(builder.x - face) / (unit * 0.3))
    )
    yield from builder.lay_bands(builder.wavy_bands(surface, settings["layers"]))
    yield from builder.clear_above(surface)
    builder.horizon = int(crest + tall * 0.75)
    yield from builder.copy_to_wall()

    level = crest + unit * 0.03 + (tall - unit * 0.03) * (1 - settings["reservoir"] / 100)
    lay_shore(builder, surface, (builder.x < face + 20) & (surface > crest + unit * 0.012))
    yield from _build_wall(
        builder, surface, (face, crest), unit, settings["thickness"], MATERIALS[settings["wall"]]
    )
    reservoir = Rect.covering(0, level, face + 4, float(surface[: int(face) + 1].max()) + 8)
    start = reservoir._replace(left=int(face - unit * 0.1), right=int(face - unit * 0.05))
    yield from fill_pool(builder, reservoir, start, MATERIALS["water"])

    stack_logs(builder, width * 0.64, 4)
    yield from add_pockets(builder, settings, [reservoir._replace(left=int(face * 0.7))])
    yield from bury_objects(builder, settings["finds"])


def _build_wall(
    builder: GroundBuilder,
    surface: Floats,
    corner: tuple[float, float],
    unit: float,
    thickness: int,
    material: Material,
) -> Work[None]:
    """Build a gravity dam from its upstream top corner: sheer to the water, with a curved slope behind.

    Its coping is rock, on a pier in the back wall. Without that, a cut would drop the top and close again.
    """
    (face, crest), top = corner, unit * (0.025 + thickness / 2000)
    tall = builder.height * _SILL - crest
    foot = top + tall * (0.22 + thickness / 250)
    columns = slice(int(face), int(face + foot) + 1)
    back = np.clip((builder.x[columns] - face - top) / (foot - top), 0, 1)
    footing = crest + tall + unit * 0.055
    slope = crest + (footing - crest - unit * 0.035) * (np.sqrt(back + 0.02) - 0.14) * 1.15
    bottom = np.maximum(surface[columns] + unit * 0.035, footing)
    yield from builder.fill_across(np.minimum(slope, surface[columns]), bottom, material, columns.start)
    lay_coping(builder, (face, crest), top, footing, unit * 0.011)


def lay_coping(builder: GroundBuilder, corner: Point, width: float, footing: float, lip: float) -> None:
    """Top a wall with rock, from its top left corner, and stand that on a pier that goes down to a row."""
    (left, crest), rock = corner, MATERIALS["rock"]
    if pier := Rect.covering(left, crest, left + width, footing) & builder.bounds:
        wall = builder.wall[pier.slices]
        stones = np.where(pattern_of(rock, pier) == ROCK_CRACK, np.uint8(PIER_CRACK), np.uint8(PIER))
        np.copyto(wall, stones, where=(wall == 0) & (builder.cells[pier.slices] != 0))
    builder.stamp(box(left - lip, crest - lip, left + width + lip, crest + lip, lip / 2), rock.number + 1)


GENERATOR = GroundGenerator(
    "dam",
    "Dam",
    "A reservoir above a wooded valley. Dig through the wall.",
    "Dam",
    (
        IntParam("height", "Rise", 70, 0, 100, "%"),
        IntParam("thickness", "Thickness", 45, 0, 100, "%"),
        IntParam("reservoir", "Reservoir", 100, 0, 100, "%"),
        layers_param(13),
        TREASURE,
        ChoiceParam("wall", "Wall", "stone", {name: name.title() for name in ("stone", "wood", "ice")}),
        *pocket_params(),
    ),
    _dam,
    GroundStyle.of("spring"),
    icon_path="M-3 7Q4 7 9 15T22 21Q30 21 35 26T52 24V36H-3z",
    icon_details={"water": "M4 9H22V20Q13 20 10 15z", "stone": "M21 6H26Q27 16 32 24H21z"},
)
