"""What it takes to declare a generator."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from earthworks.core.dice import LARGEST_SEED, Dice
from earthworks.core.params import Number, Param, Settings, checked, settle
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.ground.generators.site import Site
from earthworks.ground.materials import material_table
from earthworks.ground.model import DEFAULT_SIZE, Ground, Origin, check_size
from earthworks.ground.themes import Look

SEED = Number("seed", "Seed", 1, 0, LARGEST_SEED)
_NAMES = ("Copper", "Amber", "Badger", "Fossil", "Clover", "Flint", "Juniper", "Marmot", "Ochre", "Thistle")


@dataclass(frozen=True)
class Generator:
    name: str
    label: str
    help: str
    place: str
    """What its worlds are called, as in "Copper Hills"."""
    build: Callable[[Site, Settings], Work[None]]
    params: tuple[Param, ...]
    look: Look
    emblem: str
    """The outline of its earth for a button: an SVG path in a box of 48 by 32."""
    size: Size = DEFAULT_SIZE
    water: int = 0
    """Its usual water level, in percent of the height."""
    classic: bool = False
    version: int = 1
    """A released version gives the same cells for ever. To change them, add a version and keep the old."""

    def make(
        self, seed: int, settings: Mapping[str, object] | None = None, size: Size | None = None
    ) -> Work[Ground]:
        size, seed, settled = size or self.size, checked(SEED, seed), settle(self.params, settings)
        check_size(size)
        site = Site(size, seed)
        yield from self.build(site, settled)
        return Ground(
            name=self.name_for(seed),
            cells=site.cells,
            wall=site.wall,
            scorch=np.zeros(site.cells.shape, np.uint8),
            materials=material_table(self.look, len(site.curves)),
            curves=site.curves,
            look=self.look,
            horizon=min(max(site.horizon, 0), site.height),
            water_level=site.height * self.water // 100,
            origin=Origin(self.name, self.version, seed, settled),
        )

    def name_for(self, seed: int) -> str:
        return f"{Dice(seed, 'name').pick(_NAMES)} {self.place}"
