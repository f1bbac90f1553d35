"""Finds a sheet's grid and its terrain blocks."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import OPAQUE
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.kinds.kind import MOST_KINDS
from earthworks.land.sheets.any_order import read_layout, unordered_layouts
from earthworks.land.sheets.grid import Grid, Place, check_sheet
from earthworks.land.sheets.grid_search import Candidate, likely_grids
from earthworks.land.sheets.layouts import ANY_ORDER, LAYOUTS, TEXTURE, Block, Layout
from earthworks.land.sheets.matching import plausible_starts, qualities
from earthworks.land.sheets.nearby import with_nearby_tiles
from earthworks.land.sheets.probes import Probes, distance

_BUDGET, _COST_OF_A_GRID = 14_000, 380
"""Grids are tried until they have this many tiles in all, counting some more for each grid."""
_LEAST_RIVAL = 0.88
"""How likely a grid must be, against the likeliest, to be tried once a large block is found."""
_LEAST_FILLED, _CLEAR_SEAMS = 0.2, 5
_LARGEST_TEXTURE, _LARGEST_PLAIN_TILE = 1024, 64


class Reading(NamedTuple):
    """What was found in a sheet."""

    sheet: Pixels
    grid: Grid
    blocks: tuple[Block, ...]
    is_clear: bool = False
    """Whether the blocks leave little doubt that the picture is a tile sheet."""


def recognise(sheet: Pixels, grid: Grid | None = None) -> Work[Reading]:
    """Find the blocks of a sheet, and its grid unless that is given."""
    check_sheet(sheet.shape[1], sheet.shape[0])
    sheet = np.ascontiguousarray(sheet * (sheet > ~OPAQUE))
    candidates = [Candidate(0, grid, math.inf)] if grid else (yield from likely_grids(sheet))
    usual = candidates[0].grid if candidates else Grid(sheet.shape[1], sheet.shape[0])
    best: tuple[float, Probes, list[tuple[float, Block]]] = 0, Probes(sheet, usual), []
    left, used = _BUDGET, int(np.count_nonzero(sheet[::2, ::2] != sheet[0, 0])) * 4
    is_drawn = _is_drawn(sheet)
    for number, (likelihood, each, seams) in enumerate(candidates):
        share = (likelihood + 1) / (candidates[0].likelihood + 1)
        if share < _LEAST_RIVAL and not all(block.layout.is_small for _, block in best[2]):
            break
        columns, rows = each.tiles_in(sheet)
        if (cost := columns * rows + _COST_OF_A_GRID) > left and number:
            continue
        left -= min(cost, _BUDGET // 2)
        probes = Probes(sheet, each)
        found = yield from _blocks(
            probes, thorough=not number or (number < 12 and cost < _BUDGET / 8 and not best[2])
        )
        # A small block can be chance, unless it fills much of the picture, or its grid is plainly the one.
        fills = sum(each.pixels_under(block.rect).area for _, block in found) > used * _LEAST_FILLED
        if (
            fills
            or ((is_drawn or seams >= _CLEAR_SEAMS) and share > 0.85)
            or not all(block.layout.is_small for _, block in found)
        ):
            worth = sum(score * (each.width + each.spacing) * block.rect.area**0.5 for score, block in found)
            if worth * share**3 > best[0]:
                best = worth * share**3, probes, found
    _, probes, found = best
    if not found:
        whole = Grid(sheet.shape[1], sheet.shape[0])
        if (grid == whole and sheet.all()) or (not grid and _is_texture(sheet)):
            return Reading(sheet, whole, (TEXTURE.at(0, 0),))
        return Reading(sheet, usual, ())
    blocks = sorted((block for _, block in found), key=lambda block: (block.rect.top, block.rect.left))
    taken = {place for block in blocks for place in _places(block.rect)}
    complete = []
    for block in blocks[:MOST_KINDS]:
        complete.append(with_nearby_tiles(probes, block, taken))
        yield len(complete) / len(blocks)
    filled = sum(probes.grid.pixels_under(block.rect).area for block in blocks) / max(used, 1)
    is_clear = not all(block.layout.is_small for block in blocks)
    is_clear |= filled > 0.05 and any(map(_is_large, complete))
    # A level that is one box or disc looks like a large 3×3.
    is_clear |= filled > 0.7 and (blocks[0].layout.family == "blob" or probes.grid.width <= 32)
    return Reading(sheet, probes.grid, tuple(complete), is_clear)


def _is_drawn(sheet: Pixels) -> bool:
    """Say whether a picture has clear parts or few colours, as sheets do and photos do not."""
    some = sheet.ravel()[:: sheet.size // 4001 | 1]
    return bool((some == 0).mean() > 0.02) or len(set(some.tolist())) <= 256


def _is_large(block: Block) -> bool:
    return len(set(block.patterns.values())) >= 13


def with_block(reading: Reading, layout: Layout, column: int, row: int) -> Reading:
    """Add the block that the user has pointed out, in place of those that it overlaps."""
    probes, block = Probes(reading.sheet, reading.grid), layout.at(column, row)
    if block.rect & Rect(0, 0, probes.columns, probes.rows) != block.rect:
        raise UserError(
            f"That outline is larger than the sheet, which has {probes.columns}×{probes.rows} tiles."
        )
    if layout.size in ANY_ORDER.get(layout.family, ()) and not _quality(probes, layout, column, row):
        block = (read_layout(probes, probes.shallow, layout.family, block.rect) or layout).at(column, row)
    others = [other for other in reading.blocks if layout is TEXTURE or not other.rect & block.rect]
    others = [other for other in others if other.rect != block.rect]
    taken = {place for other in others for place in _places(other.rect)}
    return reading._replace(blocks=(*others, with_nearby_tiles(probes, block, taken)))


def _quality(probes: Probes, layout: Layout, column: int, row: int) -> float:
    return float(
        qualities(probes, probes.shallow, layout, np.array([row * probes.columns + column], np.intp))[0]
    )


def _places(rect: Rect) -> Sequence[Place]:
    return [(x, y) for y in range(rect.top, rect.bottom) for x in range(rect.left, rect.right)]


def _blocks(probes: Probes, *, thorough: bool) -> Work[list[tuple[float, Block]]]:
    """Find the blocks on one grid, with their scores. Where two overlap, the larger and better stays."""
    matches: list[tuple[float, Layout, int]] = []
    layouts = [each for each in LAYOUTS if each.size[0] <= probes.columns and each.size[1] <= probes.rows]
    for colours in ((probes.shallow, probes.deep) if thorough else (probes.shallow,)) if layouts else ():
        tried = [(layout, plausible_starts(probes, colours, layout)) for layout in layouts]
        yield 0.5
        tried += [
            (layout, np.array([start], np.intp)) for layout, start in unordered_layouts(probes, colours)
        ]
        for layout, starts in tried:
            if len(starts):
                scores = zip(
                    qualities(probes, colours, layout, starts).tolist(), starts.tolist(), strict=True
                )
                matches += [(score * layout.weight, layout, start) for score, start in scores if score]
                yield 0.5
    taken = np.zeros((probes.rows, probes.columns), np.bool_)
    found = []
    for score, layout, start in sorted(matches, key=lambda match: -match[0] * len(match[1].patterns)):
        row, column = divmod(start, probes.columns)
        under = taken[row : row + layout.size[1], column : column + layout.size[0]]
        if not under.any():
            under[:] = True
            found.append((score, layout.at(column, row)))
    return found


def _is_texture(sheet: Pixels) -> bool:
    """Say whether a picture is one tile: square, filled, and either small or with edges that join."""
    height, width = sheet.shape
    if width != height or width > _LARGEST_TEXTURE or not sheet.all():
        return False
    if width <= _LARGEST_PLAIN_TILE:
        return True
    for lines in (sheet, sheet.T):
        within = distance(lines[1 :: width // 16], lines[: -1 : width // 16]).mean(axis=1, dtype=np.float32)
        if distance(lines[0], lines[-1]).mean() > np.sort(within)[-2] * 1.4 + 2:
            return False
    return True
