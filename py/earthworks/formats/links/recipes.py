"""The part of a link that names a generator: its name, version, seed, settings and any other size."""

from typing import Any

from earthworks.core.errors import NewerError, UserError
from earthworks.core.generator import Origin
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.formats.world.kinds import GENERATOR_VERSIONS

_POCKETS = ("lava", "groundwater", "oil", "sand", "gunpowder")
_SCALE = ("width", "relief")
_LISTED_SETTINGS = {
    "rolling-hills": ("height", "hills", "bumps", "layers", "finds", "lakes", *_POCKETS),
    "mountains": ("height", "peaks", "crags", "snow", "layers", "finds", "lakes", *_POCKETS),
    "canyon": ("depth", "width", "ledges", "layers", "finds", "lakes", *_POCKETS),
    "caves": ("levels", "open", "spikes", "layers", "finds", "lakes", *_POCKETS),
    "floating-islands": ("islands", "breadth", "spread", "layers", "finds", "lakes", *_POCKETS),
    "volcano": ("height", "crater", "magma", "vents", "layers", "finds", "lakes", *_POCKETS),
    "dam": ("height", "thickness", "reservoir", "layers", "finds", "wall", *_POCKETS),
    "layers": ("layers", "top", "swing", "finds", "equal"),
    "hills": ("spacing", "swing", "layers", "finds"),
    "flat": ("top", "layers", "finds"),
    "island": ("rivers", "lakes", "coast", *_SCALE),
    "archipelago": ("rivers", "islands", "coast", *_SCALE),
    "continent": ("rivers", "mountains", "coast", *_SCALE),
    "lakes": ("rivers", "water", "lakes", *_SCALE),
    "fractal": ("rivers", "roughness", "features", *_SCALE),
    "highlands": ("rivers", "ruggedness", "lakes", *_SCALE),
    "stratovolcano": ("rivers", "crater", "gullies", "lava", "lake", "width", "relief"),
    "mesas": ("rivers", "canyons", "plains", "strata", "width", "relief"),
    "dunes": ("sand", "wind", "oasis", "width", "relief"),
    "peaks": ("peaks", "smoothing"),
    "blank": ("fill",),
}
"""A link lists the values of these settings, or of the first few, without their names. It is part of the
format, so names are only ever added at the end. Any other set of settings is stored by name."""


def encode(kind: str, origin: Origin, size: Size) -> list[Any]:
    """Write the recipe of a world. Raises `UserError` if there is no such generator."""
    generator = GENERATOR_VERSIONS[kind].find(origin.generator, origin.version)
    settings = {param.name: origin.settings.get(param.name) for param in generator.params}
    listed = _LISTED_SETTINGS.get(generator.name, ())[: len(settings)]
    values = [settings[name] for name in listed] if settings.keys() == set(listed) else settings
    return [generator.name, generator.version, origin.seed, values, *(size if size != generator.size else ())]


def generate(kind: str, recipe: list[Any]) -> Work[World]:
    """Make the world that a recipe describes, with the version of the generator that it names."""
    name, version, seed, values, *size = recipe
    generator = GENERATOR_VERSIONS[kind].find(name, version)
    listed = _LISTED_SETTINGS.get(name, ())
    settings = values if isinstance(values, dict) else dict(zip(listed, values, strict=False))
    if len(settings) < len(values) or settings.keys() - {param.name for param in generator.params}:
        raise NewerError(f"it needs settings of the generator {name!r} from a newer Earthworks.")
    try:
        work = generator.make(seed, settings, (int(size[0]), int(size[1])) if size else None)
    except UserError as error:
        raise UserError(f"it asks for too much work, or for a world that cannot be made. {error}") from error
    return (yield from work)
