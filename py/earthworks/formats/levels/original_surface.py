"""The skyline and the topsoil that a Ground had before anyone dug in it."""

import contextlib

import numpy as np

from earthworks.core.arrays import Array, Floats
from earthworks.core.errors import UserError
from earthworks.core.params import validate
from earthworks.core.shapes import Shape
from earthworks.core.work import Work
from earthworks.ground.catalogue import Material
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.buried_objects import TREASURE
from earthworks.ground.materials import SNOW, SNOW_SHADE, SUBSOIL, TURF
from earthworks.ground.model import Ground
from earthworks.migrations.generators.ground import GROUND_VERSIONS


class OriginalSurface(GroundBuilder):
    """A builder that only records the lines that a generator draws, and moves no earth."""

    def __init__(self, ground: Ground) -> None:
        super().__init__(ground.size, ground.seed)
        self.is_known = False
        """Whether the generator made these very bands again."""
        self.skyline: Floats | None = None
        """The line at which the generator cut through the bands."""
        self.turf: Floats | float = 1
        """The turf's depth, as a share of its usual one."""
        self.snow: dict[int, Floats] = {}
        """How far down each material of the snow reaches."""
        self.buried_percent = TREASURE.default

    def fill(self, top: Array, bottom: Array, material: int | Material, left: int = 0) -> None:
        pass

    def stamp(self, shape: Shape, material: int | Material) -> None:
        pass

    def line(self, top: Array, thickness: Array | int, material: Array | int, left: int = 0) -> None:
        pass

    def copy_to_wall(self) -> Work[None]:
        yield 1

    def clear_above(self, surface: Floats) -> Work[None]:
        self.skyline = surface
        yield 1

    def fill_across(self, top: Array, bottom: Array, material: int | Material, left: int = 0) -> Work[None]:
        if isinstance(material, int) and material in (SNOW, SNOW_SHADE):
            self.snow[material] = bottom - top
        yield 1

    def lay_turf(
        self,
        surface: Floats,
        left: int = 0,
        depth: Floats | float = 1,
        materials: tuple[int, int] = (TURF, SUBSOIL),
    ) -> None:
        if self.skyline is not None:
            self.turf = depth


def original_surface_of(ground: Ground) -> Work[OriginalSurface]:
    """Run a Ground's generator again, to record its surface.

    The result has no skyline for a cut, or for a world that was resized after it was made.
    """
    original, origin = OriginalSurface(ground), ground.origin
    if not origin:
        return original
    # A file may name a generator that does not exist, or settings that its generator does not have.
    with contextlib.suppress(UserError):
        generator = GROUND_VERSIONS.find(origin.generator, origin.version)
        with contextlib.suppress(UserError):
            settings = validate(generator.params, origin.settings)
            yield from generator.build(original, settings | {TREASURE.name: 0})
            original.buried_percent = settings[TREASURE.name]
        original.is_known = np.array_equal(original.curves, ground.curves)
        if not original.is_known:
            original.skyline, original.snow, original.turf = None, {}, 1
        if generator.style.classic:
            original.turf = 0
    return original
