"""Pockets: sealed caves that hold a liquid or a powder."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, floats, indices
from earthworks.core.noise import smoothstep, spline_noise
from earthworks.core.params import IntParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import spikes
from earthworks.ground.generators.pools import fill_pool
from earthworks.ground.materials import AIR, FIRST_BAND

_TRIES = 160
_CLEARANCE = 0.12
"""The earth around a pocket, as a share of its height."""
_LINING = 0.013
_SMALLEST = 12


class Pocket(NamedTuple):
    """A kind of pocket. Its sizes are in the builder's units."""

    setting: str
    material: str
    width: float
    height: float
    full: float
    """The share of its height that is filled."""
    depths: tuple[float, float]
    """Where its middle may lie, as shares of the world's height."""
    lining: str = ""


LAVA = Pocket("lava", "lava", 0.3, 0.135, 0.42, (0.72, 0.9), lining="stone")
POCKETS = (
    LAVA,
    Pocket("groundwater", "water", 0.23, 0.12, 0.62, (0.2, 0.8)),
    Pocket("oil", "oil", 0.24, 0.1, 0.66, (0.6, 0.88)),
    Pocket("sand", "sand", 0.19, 0.105, 0.74, (0.2, 0.8)),
    Pocket("gunpowder", "gunpowder", 0.13, 0.075, 0.74, (0.4, 0.88)),
)


def pocket_params(**defaults: int) -> tuple[IntParam, ...]:
    """Declare how many pockets there are of each kind in a world of the usual shape. The default is one."""
    return tuple(
        IntParam(kind.setting, kind.material.title(), defaults.get(kind.setting, 1), 0, 6) for kind in POCKETS
    )


def wanted_pockets(builder: GroundBuilder, settings: Settings) -> Iterator[tuple[Pocket, int, Rng]]:
    """Yield each pocket that the settings ask for: its kind, its index and its random numbers."""
    room = builder.width * builder.height / (builder.unit * builder.unit * 1.78)
    counts = {
        kind: settings[kind.setting] and max(1, round(settings[kind.setting] * room)) for kind in POCKETS
    }
    # The kinds take turns, so that none uses up the room.
    for index in range(max(counts.values())):
        for kind, count in counts.items():
            if index < count:
                yield kind, index, builder.rng(f"pocket {kind.setting} {index}")


def add_pockets(
    builder: GroundBuilder, settings: Settings, lakes: Sequence[Rect] = (), size: float = 1
) -> Work[None]:
    """Carve and fill pockets where there is plain earth. The first of lava lies below the first lake."""
    for kind, index, rng in wanted_pockets(builder, settings):
        paired = lakes and kind is LAVA and not index
        if cave := paired and _first_clear(builder, kind, _below(builder, lakes[0], size)):
            builder.reserved.append(_between(lakes[0], cave))
        if cave := cave or _first_clear(builder, kind, _anywhere(builder, kind, rng, size)):
            yield from add_pocket(builder, kind, cave, rng)
        yield 1


def add_pocket(builder: GroundBuilder, kind: Pocket, cave: Rect, rng: Rng) -> Work[None]:
    """Carve a cave within a rectangle, and fill it."""
    ceiling, floor = yield from carve_cave(builder, cave, rng, kind.lining)
    deepest = int(floor.argmax())
    level = int(floor[deepest] + (float(ceiling.min()) - floor[deepest]) * kind.full)
    middle = (deepest + cave.width // 2) // 2 + cave.left
    start = Rect(middle - cave.width // 4, level, middle + cave.width // 4, cave.bottom)
    yield from fill_pool(builder, cave.grown(4)._replace(top=level), start, MATERIALS[kind.material])


def carve_cave(
    builder: GroundBuilder, cave: Rect, rng: Rng, lining: str = "", *, stalactites: bool = True
) -> Work[tuple[Floats, Floats]]:
    """Carve a cave of two or three lobes that just fits a rectangle, and return its ceiling and its floor."""
    margin = int(builder.unit * _LINING)
    builder.reserved.append(cave.grown(margin))
    x = floats(0, cave.width) + 0.5
    across = x * (2 / cave.width) - 1
    dome = np.sqrt(1 - across * across)
    lean, tilt, phase = rng.between(-0.3, 0.3), rng.between(-0.2, 0.2), rng.between(0, 2)
    lobes = smoothstep(np.abs((across * rng.between(1.7, 2.6) + phase) % 2 - 1))
    roof, bed = (spline_noise(rng.word(), across * 3.5 + 4) for _ in range(2))
    ceiling = tilt * across - dome * (0.42 + 0.2 * lobes + 0.13 * roof + 0.5 * lean * across)
    floor = tilt * across + dome * (0.38 + 0.06 * lobes + 0.13 * bed - 0.3 * lean * across)
    top, stretch = float(ceiling.min()), cave.height / float(floor.max() - ceiling.min())
    ceiling, floor = ((edge - top) * stretch + cave.top for edge in (ceiling, floor))
    if lining:
        outer = _grown(ceiling, floor, margin)
        yield from builder.fill_across(*outer, MATERIALS[lining], cave.left - margin)
    if stalactites:
        teeth = spikes(rng, x, max(builder.unit * 0.03, 10), 0.5)
        ceiling = ceiling + teeth * np.maximum(floor - ceiling - cave.height * 0.35, 0) * 0.42
    yield from builder.fill_across(ceiling, floor, AIR, cave.left)
    return ceiling, floor


def _grown(ceiling: Floats, floor: Floats, margin: int) -> tuple[Floats, Floats]:
    """Grow an outline by a margin on every side, which adds that many columns at each end."""
    away = indices(-margin, margin + 1)[:, None]
    reach = np.sqrt((margin * margin - away * away).astype(np.float32))
    columns = indices(-margin, len(floor) + margin) + away
    inside = (columns >= 0) & (columns < len(floor))
    columns = columns.clip(0, len(floor) - 1)
    top = np.where(inside, ceiling[columns] - reach, floor.max()).min(axis=0)
    return top, np.where(inside, floor[columns] + reach, ceiling.min()).max(axis=0)


def _rect_of(builder: GroundBuilder, kind: Pocket, x: float, y: float, size: float) -> Rect:
    across, down = (side * builder.unit * size / 2 for side in (kind.width, kind.height))
    return Rect.covering(x - across, y - down, x + across, y + down)


def _anywhere(builder: GroundBuilder, kind: Pocket, rng: Rng, size: float) -> Iterator[Rect]:
    """Yield random places for a pocket: first at its usual depths, then ever smaller and in any earth."""
    for attempt in range(_TRIES):
        late, x = attempt / _TRIES, rng.integer(0, builder.width - 1)
        rows = (builder.cells[::4, x] >= FIRST_BAND).nonzero()[0] * 4
        low, high = (depth * builder.height for depth in (kind.depths if late < 0.4 else (0, 0.92)))
        if len(rows := rows[(rows >= low) & (rows < high)]):
            y = int(rows[rng.integer(0, len(rows) - 1)])
            yield _rect_of(builder, kind, x, y, size * rng.between(0.9, 1.15) * (1 - 0.55 * late))


def _below(builder: GroundBuilder, lake: Rect, size: float) -> Iterator[Rect]:
    """Yield places for a roomy cave under a lake and to one side, towards the middle of the world first."""
    middle = (lake.left + lake.right) / 2
    inward = 1 if middle < builder.width * 0.5 else -1
    for shrink in (1.3, 1.1, 0.9, 0.75):
        down = LAVA.height * shrink * size / 2
        y = min(lake.bottom + builder.unit * (0.13 + down), builder.height - builder.unit * (0.115 + down))
        for across in (0.21, 0.3, -0.24, 0.4, -0.36, 0.48, -0.48):
            yield _rect_of(builder, LAVA, middle + inward * across * builder.unit * size, y, shrink * size)


def _between(lake: Rect, cave: Rect) -> Rect:
    """Return the earth that a straight tunnel from a lake to a cave goes through."""
    left, right = sorted(((lake.left + lake.right) // 2, (cave.left + cave.right) // 2))
    return Rect(left - 30, lake.bottom, right + 30, cave.top)


def _first_clear(builder: GroundBuilder, kind: Pocket, places: Iterator[Rect]) -> Rect | None:
    """Return the first of some places that has only plain earth in and around it."""
    for place in places:
        room = place.grown(int(place.height * _CLEARANCE + builder.unit * _LINING * bool(kind.lining)) + 8)
        if (
            place.height >= _SMALLEST
            and room & builder.bounds == room
            and not any(room & other for other in builder.reserved)
            and builder.cells[room.slices][::4, ::4].min() >= FIRST_BAND
        ):
            return place
    return None
