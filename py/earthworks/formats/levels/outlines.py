"""The outlines of a Ground's solid parts, as JSON polygons for a physics engine."""

import json

import numpy as np

from earthworks.core.arrays import Bytes, Pixels
from earthworks.core.colour import pack, rgb
from earthworks.core.params import FloatParam, IntParam, Settings
from earthworks.core.smoothing import smooth
from earthworks.core.work import Work
from earthworks.formats.format import Format, preview_step
from earthworks.formats.levels.simplifying import simplify
from earthworks.formats.levels.tracing import Rings, check_smooth_enough, trace
from earthworks.ground.model import Ground
from earthworks.ground.powders import smooth_powders
from earthworks.land.grids.filters import dilate, pad_edges

TOLERANCE = FloatParam("tolerance", "Tolerance", 1.5, 0, 8, " px")
SPECKS = IntParam("specks", "Drop pieces and holes under", 0, 0, 1000, " px²")
_POINTS_AT_ONCE, _RINGS_AT_ONCE = 10_000, 5000
_AIR, _EARTH, _LINE = (pack(rgb(code)) for code in ("#1b2440", "#27566b", "#6ff0c0"))
_ROCK, _ROCK_LINE = (pack(rgb(code)) for code in ("#6b5540", "#ffc46b"))


def summary(ground: Ground, settings: Settings) -> str:
    check_smooth_enough(ground.cells)
    tolerance = settings[TOLERANCE.name]
    fit = f"within {tolerance:g} px of the solid earth" if tolerance else "along the edges of the pixels"
    return (
        f"Polygons with holes, {fit}\n"
        "In three lists: all that is solid, the earth, and the unbreakable rock\n"
        "In pixels from the top left, with outlines running clockwise"
    )


def preview(ground: Ground, _: Settings) -> Pixels:
    step = preview_step(ground.size)
    cells = np.pad(ground.cells[::step, ::step], 1)
    pixels = np.full(cells.shape, _AIR)
    for inside, colour, line in (
        (ground.earth(cells), _EARTH, _LINE),
        (ground.rock(cells), _ROCK, _ROCK_LINE),
    ):
        np.copyto(pixels, np.where(dilate(~inside, 2), line, colour), where=inside)
    return smooth(pad_edges(pixels[1:-1, 1:-1]), 1).copy()


def write(ground: Ground, settings: Settings) -> Work[bytes]:
    has_rock = ground.has_rock()
    cells = yield from cells_to_outline(ground, settings)
    solid = yield from _outline(cells, settings)
    lists = {"polygons": solid, "earth": solid, "rock": ""}
    if has_rock:
        for name, select in (("earth", ground.earth), ("rock", ground.rock)):
            lists[name] = yield from _outline(select(cells).view(np.uint8), settings)
    width, height = ground.size
    metadata = {"name": ground.name, "width": width, "height": height, "tolerance": settings[TOLERANCE.name]}
    listed = "".join(f', "{name}": [\n{polygons}\n]' for name, polygons in lists.items())
    return f"{json.dumps(metadata)[:-1]}{listed}}}\n".encode()


def cells_to_outline(ground: Ground, settings: Settings) -> Work[Bytes]:
    """Return a Ground's cells, with smooth heaps unless the outlines are to be exact."""
    return (yield from smooth_powders(ground)) if settings[TOLERANCE.name] else ground.cells


def rings_of(cells: Bytes, settings: Settings) -> Work[Rings]:
    """Trace the cells that are not zero, drop the specks, and simplify the rest."""
    rings = yield from trace(cells)
    if settings[SPECKS.name] and len(rings.owners):
        rings = rings.without_specks(settings[SPECKS.name])
    return (yield from simplify(rings, settings[TOLERANCE.name]))


def _outline(cells: Bytes, settings: Settings) -> Work[str]:
    """Trace the cells that are not zero, and give their polygons as JSON."""
    return (yield from _polygons((yield from rings_of(cells, settings))))


def _polygons(rings: Rings) -> Work[str]:
    """Write polygons as JSON, one a line. It is done by hand, because `json.dumps` cannot be sliced."""
    points: list[str] = []
    for start in range(0, len(rings.points), _POINTS_AT_ONCE):
        some = rings.points[start : start + _POINTS_AT_ONCE]
        points += ("[%g,%g] " * len(some) % tuple(some.ravel().tolist())).split()
        yield start / len(rings.points)
    families: dict[int, list[str]] = {}
    starts = rings.starts.tolist()
    for ring, owner in enumerate(rings.owners.tolist()):
        families.setdefault(owner, []).append(f"[{','.join(points[starts[ring] : starts[ring + 1]])}]")
        if ring % _RINGS_AT_ONCE == 0:
            yield ring / len(starts)
    return ",\n".join(f'{{"outline": {own[0]}, "holes": [{",".join(own[1:])}]}}' for own in families.values())


FORMAT = Format(
    "outlines",
    "Outlines",
    "The earth and the rock as JSON polygons with holes, for a physics engine.",
    ".json",
    "application/json",
    kinds=("ground",),
    write=write,
    params=(TOLERANCE, SPECKS),
    preview=preview,
    summary=summary,
)
