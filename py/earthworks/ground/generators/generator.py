"""What it takes to declare a generator of Ground."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from earthworks.core.generator import Generator, Origin
from earthworks.core.params import Settings
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.model import DEFAULT_SIZE, Ground, check_size
from earthworks.ground.sea import move_sea
from earthworks.ground.themes import GroundStyle


@dataclass(frozen=True)
class GroundGenerator(Generator[Ground]):
    """A generator of Ground: a function that paints a `GroundBuilder`, and the style of its worlds."""

    build: Callable[[GroundBuilder, Settings], Work[None]]
    style: GroundStyle
    icon_path: str
    """The outline of its earth for a button: an SVG path in a box of 48 by 32."""
    size: Size = field(default=DEFAULT_SIZE, kw_only=True)
    icon_details: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    """More paths for its button, by the material that fills them."""
    water: int = 0
    """The generator's usual water level, in percent of the height."""

    def check_size(self, size: Size) -> None:
        check_size(size)

    def create(self, origin: Origin, size: Size) -> Work[Ground]:
        builder = GroundBuilder(size, origin.seed)
        yield from self.build(builder, origin.settings)
        ground = builder.to_ground(self.name_for(origin.seed), self.style, origin)
        ground = yield from move_sea(ground, builder.height * self.water // 100)
        yield 1  # or finishing the largest world and taking it in would share a frame
        return ground
