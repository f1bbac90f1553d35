"""Earthworks: a terrain game and studio for the browser. The names in `__all__` are its public API."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from earthworks.api.content import add_kind, place
    from earthworks.api.create import (
        cut,
        from_heights,
        generate_ground,
        generate_land,
        reshape,
        resize,
        restyle,
        with_live_rivers,
    )
    from earthworks.api.edit import blast, build, dig, paint, pour, sculpt
    from earthworks.api.files import FileWarning, draw, load, save
    from earthworks.api.flow import advance
    from earthworks.core.errors import UserError
    from earthworks.core.world import World
    from earthworks.ground.model import Ground
    from earthworks.land.model import Land

__all__ = [
    "FileWarning",
    "Ground",
    "Land",
    "UserError",
    "World",
    "add_kind",
    "advance",
    "blast",
    "build",
    "cut",
    "dig",
    "draw",
    "from_heights",
    "generate_ground",
    "generate_land",
    "load",
    "paint",
    "place",
    "pour",
    "reshape",
    "resize",
    "restyle",
    "save",
    "sculpt",
    "with_live_rivers",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # The page imports this package too, and has no API.
        if name not in __all__:
            raise AttributeError(f"module 'earthworks' has no attribute {name!r}")
        from earthworks.api import content, create, edit, files, flow

        return {**vars(content), **vars(flow), **vars(edit), **vars(files), **vars(create)}[name]

    def __dir__() -> list[str]:
        return __all__
