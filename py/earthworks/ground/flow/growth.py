"""Growth: earth that water runs over turns damp, damp earth in the open grows turf, and turf grows flowers.

Each stage is a number in the cells, and none changes the code of a square. What happens on a tick follows
from the Ground and from how water moved in that one tick, so a world that was saved goes on exactly.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Indices, Mask, indices, looked_up
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng, scramble
from earthworks.ground.flow.bitboards import fill_sideways
from earthworks.ground.flow.grid import Touch, blocks_of
from earthworks.ground.flow.region import Region
from earthworks.ground.materials import DAMP, GREENS, LAWN, MOSS, ROOT, SAND, SEEDLING, SUBSOIL, TURF
from earthworks.ground.model import LARGEST, Ground, skyline
from earthworks.ground.plant_marks import (
    MARK_DEPTH,
    VARIANTS,
    WILD_FLOWER,
    WILD_GRASS,
    Mark,
    find_numbers,
    may_hold,
    takes_marks,
)
from earthworks.ground.squares import (
    CODES,
    FLOW_IS_LIQUID,
    IS_POWDER,
    MATERIAL_OF,
    SIDE,
)
from earthworks.ground.topsoil import (
    DEEPEST,
    TAPER,
    Surface,
    from_the_top,
    is_soil,
    is_solid,
    joined,
    layers_of,
    numbers_among,
    on_a_cliff,
    surface_in,
    topsoil_depths,
    turfed,
)

_WATERING_TICKS, _GROWING_TICKS, _SOWING_TICKS = 16, 8, 64
"""The ticks between batches: of watering, of growth, and of new patches of turf."""
_SOAK = 2 * TAPER + 6
"""How far from the water the earth turns damp."""
_THICKENING = 3
"""Pixels a batch. Turf spreads sideways twice as fast."""
_SHORE_GAP, _SHORE_SLOPE = 4, 3
"""The columns that stay bare beside water, and the pixels of topsoil for each column after those."""
_PATCH_SPACING, _FLOWER_SPACING = 128, 22
_BLOCK = 128
_DOWN = indices(0, DEEPEST)
_COVER_HEIGHTS = np.array([1, 4, 8, 12, 16], np.intp)
"""Where water or powder is looked for over a pixel. On a slope, the nearest free square is some way up."""

_WATERING = [code for code, material in MATERIAL_OF.items() if material.waters]


class _Beds(NamedTuple):
    """The columns of damp earth that are open to the sky, from left to right."""

    surface: Surface
    grown: Indices
    """How deep each one's topsoil is so far."""
    depths: Indices
    """How deep it will be."""
    neighbours: Indices
    """Two rows: the index of the bed to the left, and to the right. Where there is none, their number."""


class Growth:
    """Waters a Ground's bare earth and grows turf on it. It keeps only what it can read again."""

    def __init__(self, ground: Ground, touch: Touch, *, inert: bool) -> None:
        """`touch` hears of each write beforehand."""
        self._ground, self._touch = ground, touch
        self._enabled = not inert and takes_marks(ground)
        self._searched = False
        self._growing = False
        """Whether something was found able to grow. The next batch or edit puts that in doubt."""
        self._disturbed: set[Rect] = set()
        self._unread: set[Rect] = set()
        self._found: dict[Rect, Surface] = {}
        """For each block that has any, its seedlings and the top of each run of damp pixels."""
        self._beds: _Beds | None = None
        self._seedlings = joined([])
        self._stalled: bytes | None = None
        """Which beds were covered when it was last found that none could grow."""
        self._skyline = np.full(ground.bounds.width, -1, np.intp)
        """The topmost solid of each column, where it is known."""

    def disturb(self, rect: Rect) -> None:
        """Note some pixels that were written, or that will be before the next tick."""
        if self._enabled and (rect := rect.grown(1) & self._ground.bounds):
            self._growing = False
            self._skyline[rect.left : rect.right] = -1
            self._disturbed.add(rect)
            if any(block.left < rect.right and block.right > rect.left for block in self._found):
                self._beds = None

    def at_rest(self) -> bool:
        """Return whether nothing can grow while the water stays where it is."""
        if not self._growing and self._read():
            self._growing = self._limits() is not None or bool(len(self._seedlings.rows))
        return not self._growing

    def tick(self, tick: int, steps: list[tuple[Region, list[int]]], write: Callable[[], object]) -> None:
        """Do what falls on a tick, given each region with its boards from before the tick.

        `write` brings the Ground's arrays up to date with the regions.
        """
        if self._enabled and tick % _WATERING_TICKS == _GROWING_TICKS // 2:
            self._dampen(joined([_watered_squares(region, before) for region, before in steps]))
        elif tick % _GROWING_TICKS == _GROWING_TICKS - 3:
            # The next batch would read the same. Reading ahead only spreads its cost over three ticks.
            self._read()
        elif tick % _GROWING_TICKS == _GROWING_TICKS - 2:
            if self._read():
                self._current_beds()
        elif tick % _GROWING_TICKS == _GROWING_TICKS - 1 and self._read():
            write()
            self._growing = False
            limits = self._limits()
            self._bloom(tick)
            if self._beds and limits is not None:
                self._thicken(self._beds, limits, sowing=(tick + 1) % _SOWING_TICKS == 0)

    def _dampen(self, squares: Surface) -> None:
        """Turn the earth damp, in the shape of topsoil, around the watered squares that lie on bare earth."""
        ground = self._ground
        if not len(squares.rows):
            return
        finished = numbers_among(ground, (TURF, MOSS, SAND))
        wet = Surface((squares.rows + 1) * SIDE, squares.columns * SIDE + SIDE // 2)
        under = wet.sample(ground.cells, _DOWN[: 3 * SIDE])
        tops = under[is_solid(ground, under).argmax(axis=0), indices(0, len(wet.rows))]
        wet = wet.only(is_soil(ground, tops) & ~(finished | numbers_among(ground, (DAMP, *GREENS)))[tops])
        wet = wet.only(self._in_the_open(wet))
        surfaces, margins = [], []
        for part in _in_blocks(wet, _BLOCK):
            near = wet.only(part)
            surface = surface_in(ground, near.bounds(ground, 1).grown(_SOAK))
            sheltered = surface.only(~self._in_the_open(surface))
            surfaces.append(surface)
            margins.append(np.minimum(_SOAK - _gaps(surface, near), _gaps(surface, sheltered)))
        if not surfaces:
            return
        surface, inside = joined(surfaces), np.concatenate(margins)
        kept = (inside > 0) & ~finished[ground.cells[surface]]
        surface = surface.only(kept)
        cells = surface.sample(ground.cells, _DOWN)
        soaked = _DOWN[:, None] < topsoil_depths(ground, surface, inside[kept] / 2)
        soaked = from_the_top(soaked & is_soil(ground, cells)) & ~looked_up(turfed(ground), cells)
        self._write(surface, np.full_like(cells, DAMP), soaked & (cells != DAMP))

    def _limits(self) -> Indices | None:
        """Compute how deep each bed's topsoil may grow for now. None means that none can grow."""
        ground = self._ground
        surface, grown, depths, neighbours = self._current_beds()
        cells, flow = (surface.sample(layer, -_COVER_HEIGHTS) for layer in (ground.cells, ground.flow))
        is_powder = IS_POWDER[ground.cell_codes]
        covered = (looked_up(is_powder, cells) | looked_up(FLOW_IS_LIQUID, flow)).any(axis=0)
        if covered.tobytes() == self._stalled:
            return None
        room = np.where(np.append(covered, False), np.intp(-_SHORE_GAP * _SHORE_SLOPE), np.intp(DEEPEST))
        room = _spread(np.minimum, room, neighbours, _SHORE_SLOPE, doublings=4)
        limits: Indices = np.minimum(np.maximum(room[:-1], 0), depths)
        if (grown < limits).any():
            return limits
        self._stalled = covered.tobytes()
        return None

    def _current_beds(self) -> _Beds:
        if self._beds is None:
            self._beds, self._stalled = self._find_beds(), None
        return self._beds

    def _find_beds(self) -> _Beds:
        ground, found = self._ground, joined(list(self._found.values()))
        is_damp = ground.cells[found] == DAMP
        self._seedlings, damp = found.only(~is_damp), found.only(is_damp)
        grown = _run_lengths(looked_up(turfed(ground), damp.sample(ground.cells, -1 - _DOWN)))
        depths = np.minimum(grown + _run_lengths(damp.sample(ground.cells, _DOWN) == DAMP), DEEPEST)
        depths = np.minimum(depths, ground.bounds.height - damp.rows + grown)
        surface = Surface(np.maximum(damp.rows - grown, 0), damp.columns)
        exposed = (surface.rows > 0) & ~is_solid(ground, ground.cells[surface.rows - 1, surface.columns])
        exposed &= ~on_a_cliff(ground, surface)  # digging can lay bare the side of damp earth
        keys = surface.columns * 2 * LARGEST[1] + surface.rows
        order = np.argsort(keys, kind="stable")
        order = order[(exposed & self._in_the_open(surface))[order]]
        keys = keys[order]
        # A neighbour's surface is in the next column, within three rows.
        beside = keys + np.array([[-2], [2]], np.intp) * LARGEST[1]
        nearest = np.searchsorted(keys, beside - 3)
        neighbours = np.where(
            np.append(keys, np.iinfo(np.int32).max)[nearest] <= beside + 3, nearest, len(keys)
        )
        return _Beds(surface.only(order), grown[order], depths[order], neighbours)

    def _thicken(self, beds: _Beds, limits: Indices, *, sowing: bool) -> None:
        """Deepen the turf that has begun, spread it sideways, and sow flowers where it is complete."""
        ground, (surface, grown, depths, neighbours) = self._ground, beds
        sides = (surface.columns + np.array([[-1], [1]], np.intp)).clip(0, ground.bounds.width - 1)
        beside = ground.cells[np.minimum(surface.rows + 2, ground.bounds.height - 1), sides]
        begun = (grown > 0) | (looked_up(turfed(ground), beside) & (neighbours == len(grown))).any(axis=0)
        if sowing:
            ends = (np.append(limits, 0)[neighbours] == 0).any(axis=0)
            begun |= ends | _one_in(surface.columns, _PATCH_SPACING)
        # In half pixels, so that the front slopes by one for each column.
        halves = np.append((begun & (limits > 0)) * 2 * (grown + _THICKENING), 0)
        halves = _spread(np.maximum, halves, neighbours, -1, doublings=3)
        reached = np.minimum(np.minimum(halves[:-1] // 2, grown + _THICKENING), limits)
        growing = reached > grown
        surface, reached, depths = surface.only(growing), reached[growing], depths[growing]
        cells, layers = surface.sample(ground.cells, _DOWN), layers_of(reached, DEEPEST, LAWN)
        before, cells = cells, np.where((layers != 0) & ((cells == DAMP) | (cells == SUBSOIL)), layers, cells)
        sown = (reached == depths) & (cells[: 2 * MARK_DEPTH] == LAWN).all(axis=0)
        for bed in (sown & _one_in(surface.columns, _FLOWER_SPACING)).nonzero()[0].tolist():
            rng = Rng(ground.seed + int(surface.columns[bed]), "sowing")
            kind = rng.pick((WILD_FLOWER, WILD_FLOWER, WILD_GRASS))
            cells[:MARK_DEPTH, bed] = Mark(kind, rng.integer(0, VARIANTS - 1), seedling=True).numbers
        self._write(surface, cells, cells != before)

    def _bloom(self, tick: int) -> None:
        """Turn some seedlings into flowers. Each has its turn between two sowings."""
        turns = _SOWING_TICKS // _GROWING_TICKS
        due = self._seedlings.only((self._seedlings.columns + tick // _GROWING_TICKS) % turns == 0)
        if count := len(due.rows):
            self._write(due, np.full((1, count), ROOT, np.uint8), np.ones((1, count), np.bool_))

    def _in_the_open(self, surface: Surface) -> Mask:
        """Mask the pixels that have the sky behind the air over them, or no solid overhead."""
        ground = self._ground
        walled = ground.wall[np.maximum(surface.rows - 1, 0), surface.columns] != 0
        if unknown := sorted(set(surface.columns[walled & (self._skyline[surface.columns] < 0)].tolist())):
            self._skyline[unknown] = skyline(is_solid(ground, ground.cells[:, unknown]))
        in_the_open: Mask = ~walled | (self._skyline[surface.columns] >= surface.rows)
        return in_the_open

    def _read(self) -> bool:
        """Catch up with what was written, and return whether there is any damp earth or seedling."""
        ground = self._ground
        if self._enabled and not self._searched:
            self._searched = True
            self._unread = set(
                blocks_of(*find_numbers(ground.cells, ground.bounds, (DAMP, SEEDLING)), _BLOCK)
            )
        while self._disturbed:
            rect = self._disturbed.pop()
            if self._found or may_hold(ground.cells, rect, (DAMP, SEEDLING)):
                self._unread.update(rect.chunks(_BLOCK))
        while self._unread:
            block = self._unread.pop()
            found = find_numbers(ground.cells, block & ground.bounds, (DAMP, SEEDLING))
            if self._found.pop(block, None) or len(found.rows):
                self._beds = None
            if len(found.rows):
                self._found[block] = found
        return bool(self._found)

    def _write(self, surface: Surface, columns: Bytes, changed: Mask) -> None:
        """Write the `changed` part of a column of numbers down from each pixel of a surface."""
        ground = self._ground
        downs, beds = np.divmod(changed.reshape(-1).nonzero()[0], max(1, len(surface.rows)))
        pixels = Surface(surface.rows[beds] + downs, surface.columns[beds])
        inside = pixels.rows < ground.bounds.height
        pixels, numbers = pixels.only(inside), columns[changed][inside]
        tops = surface.only(np.logical_or.reduce(changed))
        for part in _in_blocks(tops, _BLOCK):
            area = tops.only(part).bounds(ground, int(downs[-1]) + 1)
            self._touch(area, ("cells", "scorch"))
            self._unread.update((area.grown(1) & ground.bounds).chunks(_BLOCK))
        places = pixels.rows * ground.bounds.width + pixels.columns
        ground.cells.reshape(-1)[places] = numbers
        ground.scorch.reshape(-1)[places[numbers != DAMP]] = 0


def _watered_squares(region: Region, before: list[int]) -> Surface:
    """Find the shallow water that lies on earth, under a surface that has just moved."""
    layout, boards, watered = region.layout, region.boards, 0
    for code in _WATERING:
        water = boards[code]
        if moved := water ^ before[code]:
            stirred = (moved | layout.around(moved)) & water & boards[0] >> 1
            for shift, doublings in ((layout.stride, 8), (-layout.stride, 8), (-1, 4)):
                stirred = fill_sideways(water, stirred, shift, doublings)
            watered |= stirred & boards[CODES["earth"]] << 1
    return Surface(*layout.squares(watered))


def _in_blocks(surface: Surface, side: int) -> list[Mask]:
    """Mask the pixels of a surface in each block of a grid that has any."""
    blocks = surface.rows // side << 12 | surface.columns // side
    return [blocks == block for block in sorted(set(blocks.tolist()))]


def _spread(best: np.ufunc, values: Indices, neighbours: Indices, step: int, doublings: int) -> Indices:
    """Give each bed the `best` of the values within `2**doublings - 1` beds, with `step` added for each.

    The last value stands for no bed. It is pointer jumping, which needs few passes.
    """
    left, right = (np.append(side, len(side)) for side in neighbours)
    for _ in range(doublings):
        values = best(values, best(values[left], values[right]) + step)
        left, right, step = left[left], right[right], 2 * step
    return values


def _gaps(surface: Surface, others: Surface) -> Floats:
    """Measure the distance from each pixel of a surface to the nearest of some others, up to `_SOAK`."""
    down, across = surface.rows - others.rows[:, None], surface.columns - others.columns[:, None]
    gaps: Floats = np.sqrt((down * down + across * across).min(axis=0, initial=_SOAK**2).astype(np.float32))
    return gaps


def _run_lengths(mask: Mask) -> Indices:
    """Count the set values at the top of each column, up to one short of all."""
    mask[-1] = False
    lengths: Indices = mask.argmin(axis=0)
    return lengths


def _one_in(columns: Indices, spacing: int) -> Mask:
    """Mask one column in each stretch of `spacing`, at an uneven place."""
    places: Array = scramble((columns // spacing).astype(np.uint32)) % np.uint32(spacing * 2 // 3)
    chosen: Mask = columns % spacing == places.astype(np.intp)
    return chosen
