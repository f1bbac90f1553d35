"""Thermal erosion: steep rock breaks up along chutes, and the debris heaps below it as scree.

Only loose debris slides. If the rock slid too, every slope would end at one angle, as a flat facet.
Both steps work on a series of ever finer grids, so that the cost is linear in the number of cells.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, floats
from earthworks.core.noise import gradient_noise, smoothstep
from earthworks.core.rect import Rect, Size
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.erosion.chutes import CellSize, chutes, height_above_foot, slopes_of
from earthworks.land.erosion.scree_cones import heap_cones, place_cones
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import enlarge, resample
from earthworks.land.grids.strips import size_of, strips_of
from earthworks.land.hydrology.add_water import reshape_under_water
from earthworks.land.model import SMALLEST, Land

_COARSEST = 150 * 150
_CHUNK = 144
_SPACING = 6  # between chutes, in the cells of each grid
_DEPTH = 2.1  # how far the steepest rock retreats in a chute at full strength, in the cells of each grid
_APRONS = 0.55  # the share of the debris that slides to rest, before cones are heaped on it
_LOCAL = 0.2  # the share that stays in the nearest gully
_LOWERINGS = 3
_COARSE_ROUNDS, _FINE_ROUNDS = 70, 4
_OVERLAP = {0: slice(None), 1: slice(None, -1), -1: slice(1, None)}
"""The rows or columns that have a neighbour so many steps on."""


class _Level(NamedTuple):
    """One of the grids, with what is the same all over it."""

    size: Size
    cell: CellSize
    repose: float
    """The usual slope of scree."""
    coarsest: float
    """The side of a cell of the coarsest grid, which sets the size of the cones."""
    seed: int

    @property
    def side(self) -> float:
        return max(self.cell)


def erode_thermally(land: Land, strength: int) -> Work[Land]:
    """Return the Land with crags on its steep slopes and scree under them. `strength` is up to 100."""
    width, depth = land.cell_shape
    return reshape_under_water(land, partial(crumble, cell_size=(width, depth), strength=strength))


def crumble(height: Floats, cell_size: CellSize, strength: float = 50) -> Work[Floats]:
    """Return heights of the same volume, with chutes cut into steep ground and scree heaped under it.

    The slope of the scree suits the map, so that gentle hills crumble too. `strength` is up to 100. The
    result is exact on every machine.
    """
    grids = [height]
    while grids[0].size > _COARSEST:
        grids.insert(0, (yield from resample(grids[0], _halved(grids[0], height, cell_size))))
    cells = [_cell_of(grid, height, cell_size) for grid in grids]
    repose = _choose_repose(grids[0], cells[0])
    if not repose:
        return height
    rng = Rng(0, "crumble")
    levels = [
        _Level(size_of(grid), cell, repose, max(cells[0]), rng.word())
        for grid, cell in zip(grids, cells, strict=True)
    ]
    share = strength / 100 * 0.75 + math.sqrt(strength / 100) * 0.25
    cut = np.zeros_like(grids[0])
    for number, (grid, level) in enumerate(zip(grids, levels, strict=True)):
        cut = yield from _enlarged(cut, level.size)
        coarse = yield from _enlarged(grids[max(number - 1, 0)], level.size)
        depth = share * _DEPTH / (1 + number * 0.25)
        cut = yield from _in_chunks(partial(_cut_chutes, level, depth), 4, grid, coarse, cut)
    floor = yield from _enlarged(grids[0] - height_above_foot(grids[0]), levels[-1].size)
    cuts = [(yield from _in_chunks(_stop_at_floor, 0, cut, height, floor))]
    del floor
    for level in levels[-2::-1]:
        cuts.insert(0, (yield from resample(cuts[0], level.size)))
    rock = grids[0] - cuts[0]
    debris = yield from _run_out(levels[0], rock, cuts[0] * _APRONS)
    supply = (blur(cuts[0], 8) / (repose * levels[0].side * 0.6)).clip(0, 1)
    cones = place_cones(rock + debris, supply, cells[0], repose, rng.word())
    for grid, cut, level in zip(grids[1:], cuts[1:], levels[1:], strict=True):
        coarse = yield from _enlarged(rock, level.size)
        debris = yield from _enlarged(debris, level.size)
        rock = grid - cut
        refine = partial(_refine, level, _LOCAL / (len(levels) - 1))
        debris = yield from _in_chunks(refine, 2 * _FINE_ROUNDS, rock, coarse, debris, cut)
    yield from heap_cones(rock, debris, cell_size, cones)
    debris = yield from _in_chunks(partial(_roughen, levels[-1]), 3, rock, debris)
    yield from _add_scree(rock, debris, cut)
    return rock


def _cell_of(grid: Floats, finest: Floats, cell_size: CellSize) -> CellSize:
    """Measure a cell of a coarser grid."""
    return cell_size[0] * finest.shape[1] / grid.shape[1], cell_size[1] * len(finest) / len(grid)


def _halved(grid: Floats, finest: Floats, cell_size: CellSize) -> Size:
    """Choose the size of the next coarser grid, whose cells are nearer to square."""
    (across, down), (columns, rows) = _cell_of(grid, finest, cell_size), size_of(grid)
    return (
        columns if across > 1.5 * down and rows > SMALLEST else max(SMALLEST, (columns + 1) // 2),
        rows if down > 1.5 * across and columns > SMALLEST else max(SMALLEST, (rows + 1) // 2),
    )


def _choose_repose(height: Floats, cell: CellSize) -> float:
    """Choose a slope for scree that is somewhat less than the map's steep slopes."""
    slopes = np.sort(slopes_of(height, cell)[2], axis=None)
    # Ranked by how much of all the climbing they do, so that plains do not count.
    climbed = np.cumsum(slopes, dtype=np.float64)
    steep = float(slopes[np.searchsorted(climbed, climbed[-1] * 0.6)])
    # Under a sheer cliff, the scree is no steeper than under a steep hill as high.
    relief = float(height.max()) - float(height.min())
    return min(steep * 0.8, relief / (7 * max(cell)))


def _enlarged(grid: Floats, size: Size) -> Work[Floats]:
    result = np.empty(size[::-1], np.float32)
    for rows, progress in strips_of(result):
        result[rows] = enlarge(grid, size, Rect(0, rows.start, size[0], rows.stop))
        yield progress
    return result


def _in_chunks(compute: Callable[..., Floats], reach: int, *grids: Floats) -> Work[Floats]:
    """Call `compute` with a rectangle and its part of each grid, in chunks that overlap by `reach`."""
    result, bounds = np.empty_like(grids[0]), Rect(0, 0, *size_of(grids[0]))
    chunks = [chunk & bounds for chunk in bounds.chunks(_CHUNK)]
    for number, chunk in enumerate(chunks, 1):
        area = chunk.grown(reach) & bounds
        result[chunk.slices] = compute(area, *(grid[area.slices] for grid in grids))[chunk.within(area)]
        yield number / len(chunks)
    return result


def _noise(level: _Level, area: Rect, cells: float) -> Floats:
    """Compute noise with a bump to every so many cells."""
    across, down = (side / (level.side * cells) for side in level.cell)
    x, z = floats(area.left, area.right) * across, floats(area.top, area.bottom)[:, None] * down
    return gradient_noise(level.seed, x, z)


def _cut_chutes(
    level: _Level, depth: float, area: Rect, height: Floats, coarse: Floats, cut: Floats
) -> Floats:
    """Add one grid's chutes, up to `depth` cells into the slope, to the rock that has broken off."""
    # A deep cut leaves a fresh face. Otherwise a sheer cliff would keep a lip, and gain a ditch at its foot.
    fresh = smoothstep(cut / (level.repose * level.coarsest * 2.5))
    cut = np.maximum(cut + (height - coarse) * fresh, 0)
    rock = height - cut
    smooth = blur(rock, 2)
    # The smoothed slope is low along a crest, which would otherwise be cut into needles.
    slope = np.minimum(slopes_of(rock, level.cell)[2], slopes_of(smooth, level.cell)[2] * 1.4)
    steep = smoothstep((slope / level.repose - 0.7) / 0.8)
    pattern = chutes(smooth, area, level.cell, _SPACING * level.side, level.seed)
    weak = smoothstep(_noise(level, area, 11) * 0.8 + 0.7)
    # Ribs take back some of what a coarser grid cut, so that crags come with little debris.
    change = slope * steep * weak * (pattern - 0.35) * (depth * level.side)
    # Rock does not break off below its own foot, which would leave a pit.
    change = np.minimum(change, height_above_foot(rock) * 0.75)
    deeper: Floats = np.maximum(cut + change, 0)
    return deeper


def _stop_at_floor(_area: Rect, cut: Floats, height: Floats, floor: Floats) -> Floats:
    """Limit the cut to the lowest ground nearby, because enlarging spreads it past the foot of a cliff."""
    limited: Floats = np.minimum(cut, np.maximum(height - floor, 0))
    return limited


def _run_out(level: _Level, rock: Floats, cut: Floats) -> Work[Floats]:
    """Let all that has broken off slide to rest, a little at a time, and return its depth."""
    repose = (_noise(level, Rect(0, 0, *level.size), 7) * 0.2 + 1) * level.repose
    debris, feeds = np.zeros_like(rock), _COARSE_ROUNDS * 3 // 4
    for turn in range(_COARSE_ROUNDS):
        if turn < feeds:
            debris += cut / feeds
        _slide(rock, debris, level, repose, turn)
        yield (turn + 1) / _COARSE_ROUNDS
    return debris


def _refine(
    level: _Level, share: float, area: Rect, rock: Floats, coarse: Floats, debris: Floats, cut: Floats
) -> Floats:
    """Lay a coarser grid's debris on this one's rock. It fills the gullies, and ribs stand out of it."""
    debris = np.maximum(debris, 0)
    cover = smoothstep(debris / (level.repose * level.side * 1.3))
    laid: Floats = np.maximum(debris + (coarse - rock) * cover, 0) + cut * share
    repose = (_noise(level, area, 7) * 0.15 + 1.15) * level.repose
    for turn in range(_FINE_ROUNDS):
        _slide(rock, laid, level, repose, turn)
    return laid


def _roughen(level: _Level, area: Rect, rock: Floats, debris: Floats) -> Floats:
    """Give scree low lobes, and faint tracks down its slope, without which it looks moulded."""
    surface = blur(rock + debris, 2)
    tracks = chutes(surface, area, level.cell, 4.5 * level.side, level.seed ^ 2) - 0.5
    lobes = _noise(level, area, 2.5 * level.coarsest / level.side) * (level.coarsest * 0.16)
    grain = tracks * (level.side * 0.32) + lobes
    change = grain * np.minimum(slopes_of(surface, level.cell)[2], level.repose)
    rough: Floats = debris + change.clip(debris * -0.5, debris * 0.5)
    return rough


def _slide(rock: Floats, debris: Floats, level: _Level, repose: Floats, turn: int) -> None:
    """Move debris one cell down every slope on which it cannot rest, in place.

    Turns alternate between the axes and the diagonals, or the creases of heaps would follow the axes.
    """
    surface, (width, depth) = rock + debris, level.cell
    across, down, _ = slopes_of(surface, level.cell)
    # Thin debris rolls further, which makes the foot of a heap concave.
    limit = repose * (debris / (debris + level.repose * level.side * 0.6) * 0.4 + 0.6)
    steps = ((1, 1), (-1, 1)) if turn % 2 else ((1, 0), (0, 1))
    lengths = [math.sqrt(x * x * width * width + z * depth * depth) for x, z in steps]
    leaving, moves = np.full(rock.shape, 1e-20, np.float32), []
    for (x, z), length in zip(steps, lengths, strict=True):
        here, there = (_OVERLAP[z], _OVERLAP[x]), (_OVERLAP[-z], _OVERLAP[-x])
        rise = (surface[there] - surface[here]) / length
        sideways = across * (z * depth / length / 2) - down * (x * width / length / 2)
        tilt, rests = sideways[here] + sideways[there], (limit[here] + limit[there]) / 2
        # Judging the whole slope, not only its part along this step, keeps cones from becoming pyramids.
        slope = np.maximum(np.sqrt(rise * rise + tilt * tilt), rests)
        move = rise * (1 - rests / slope) * (0.22 * min(lengths) * min(lengths) / length)
        back = np.maximum(move, 0)
        forth = back - move
        leaving[there] += back
        leaving[here] += forth
        moves.append((here, there, back, forth))
    supplied = np.minimum(debris, leaving) / leaving
    for here, there, back, forth in moves:
        move = back * supplied[there] - forth * supplied[here]
        debris[there] -= move
        debris[here] += move


def _add_scree(rock: Floats, debris: Floats, cut: Floats) -> Work[None]:
    """Add the debris to the rock in place, with just the volume that broke off.

    Too much of it is lowered evenly, because scaling it would let the buried rock show through.
    """
    shed = 0.0
    for rows, progress in strips_of(rock):
        shed += _total(cut[rows])
        yield progress
    for turn in range(_LOWERINGS + 1):
        heaped, covered = 0.0, 0
        for rows, progress in strips_of(rock):
            heaped, covered = heaped + _total(debris[rows]), covered + int(np.count_nonzero(debris[rows] > 0))
            yield progress
        if heaped <= shed or turn == _LOWERINGS:
            break
        for rows, progress in strips_of(rock):
            debris[rows] = np.maximum(debris[rows] - (heaped - shed) / covered, 0)
            yield progress
    for rows, progress in strips_of(rock):
        rock[rows] += debris[rows] * (shed / heaped if heaped else 0)
        yield progress


def _total(grid: Floats) -> float:
    """Add up a grid in order, because `sum` rounds differently between machines."""
    return float(np.cumsum(grid, dtype=np.float64)[-1])
