"""Draws tile sheets in every layout, and props and photos that are not terrain."""

import numpy as np

from earthworks.core.arrays import Floats, Mask, Pixels, floats, indices
from earthworks.core.colour import Colour, pack
from earthworks.core.noise import fractal_noise_2d
from earthworks.core.rng import Rng, chance_at
from earthworks.land.kinds.art import NEIGHBOURS
from earthworks.land.sheets.grid import Grid
from earthworks.land.sheets.layouts import LAYOUTS, SIDES, Layout

GREEN, BLUE, BROWN = (84, 160, 70), (52, 110, 200), (150, 104, 62)
NAMED = {layout.name: layout for layout in LAYOUTS}


def texture(colour: Colour, size: int, seed: int = 0, *, painted: bool = False) -> Pixels:
    """Draw a seamless tile: three shades as in pixel art, or else many."""
    chances = chance_at(seed, indices(0, size * size)).reshape(size, size)
    shades = (chances - 0.5) * 44 if painted else (chances > 0.9) * 16.0 - (chances < 0.12) * 18.0
    return pack(np.array(colour, np.float32) + shades[..., None])


def _depth(pattern: int, size: int, inset: float) -> Floats:
    """Compute how far each pixel lies inside the terrain, as a share of the tile."""
    xs = (floats(0, size) + 0.5) / size
    depth = np.ones((size, size), np.float32)
    for bit, (x, y) in enumerate(NEIGHBOURS):
        if not pattern >> bit & 1:
            across, down = (
                (along if step < 0 else 1 - along) * abs(step) for step, along in ((x, xs), (y, xs))
            )
            depth = np.minimum(depth, np.sqrt(across[None] ** 2 + down[:, None] ** 2))
    ripple = np.sin(xs * 4 * np.pi) * 0.025
    rippled: Floats = depth - inset + ripple + ripple[:, None]
    return rippled


def block(
    layout: Layout,
    size: int = 16,
    colour: Colour = GREEN,
    lower: Colour | None = None,
    inset: float = 0.18,
    *,
    painted: bool = False,
) -> Pixels:
    """Draw a terrain with an outline in a layout, clear outside or over a `lower` one."""
    sheet = np.zeros((layout.size[1] * size, layout.size[0] * size), np.uint32)
    own, outline = texture(colour, size, 1, painted=painted), pack(np.array(colour, np.float32) * 0.5)
    around = texture(lower, size, 2, painted=painted) if lower else np.zeros_like(own)
    for place, pattern in layout.patterns.items():
        depth = _depth(pattern & SIDES if layout.family == "sides" else pattern, size, inset)
        Grid(size, size).tile(sheet, place)[:] = np.where(
            depth > 1 / 16, own, np.where(depth > 0, outline, around)
        )
    return sheet


def shuffled(layout: Layout, seed: int) -> Layout:
    order = chance_at(seed, indices(0, len(layout.patterns))).argsort().tolist()
    patterns = list(layout.patterns.values())
    moved = {place: patterns[number] for place, number in zip(layout.patterns, order, strict=True)}
    return Layout(layout.name, layout.family, layout.size, moved)


def props(columns: int, rows: int, size: int, seed: int) -> Pixels:
    """Fill a sheet with shaded balls and boxes of one to three tiles a side."""
    rng, sheet = Rng(seed), np.zeros((rows * size, columns * size), np.uint32)
    free = np.ones((rows, columns), np.bool_)
    for row, column in np.argwhere(free).tolist():
        across, down = (min(rng.integer(1, 3), left) for left in (columns - column, rows - row))
        if not (room := free[row : row + down, column : column + across]).all():
            continue
        room[:] = False
        xs, ys = ((floats(0, n * size) + 0.5) / (n * size) * 2 - 1 for n in (across, down))
        power, reach = rng.integer(1, 3) * 2, rng.between(0.5, 1)
        shape: Mask = xs**power + ys[:, None] ** power < reach
        grain = chance_at(rng.integer(0, 999), indices(0, shape.size)).reshape(shape.shape)
        shades = np.round(grain * 1.5 - xs * 1.5 - ys[:, None] * 2.5) * 18
        colour = np.array([rng.integer(50, 210) for _ in range(3)], np.float32)
        place = sheet[row * size :, column * size :][: down * size, : across * size]
        place[:] = pack(colour + shades[..., None]) * shape
    return sheet


def photo(width: int, height: int, seed: int) -> Pixels:
    """Draw patches of colour with soft and hard edges, and grain."""
    xs, ys = floats(0, width) / 70 + np.zeros((height, 1), np.float32), floats(0, height)[:, None] / 70
    fields = [fractal_noise_2d(seed * 3 + channel, xs, ys + xs * 0, 5, 0.6) for channel in range(3)]
    return pack(np.stack([120 + field * 70 + (fields[0] > 0.2) * 50 for field in fields], axis=-1))


def spaced(sheet: Pixels, size: int, margin: int, spacing: int, *, extruded: bool = False) -> Pixels:
    """Put gaps between the tiles, which are clear or repeat the tiles' edges."""
    for _ in range(2):
        places = indices(0, len(sheet) // size * (size + spacing) - spacing + 2 * margin) - margin
        tile, within = np.divmod(places + spacing // 2, size + spacing)
        within -= spacing // 2
        shown = (within >= 0) & (within < size) & (tile >= 0) & (tile < len(sheet) // size)
        rows = sheet[(tile * size + within.clip(0, size - 1)).clip(0, len(sheet) - 1)]
        sheet = (rows if extruded else rows * shown[:, None]).T
    return np.ascontiguousarray(sheet)


def pasted(under: Pixels, over: Pixels, left: int, top: int) -> Pixels:
    sheet = under.copy()
    sheet[top : top + over.shape[0], left : left + over.shape[1]] = over
    return sheet


def padded(sheet: Pixels, left: int, top: int, right: int, bottom: int) -> Pixels:
    clear = np.zeros((top + sheet.shape[0] + bottom, left + sheet.shape[1] + right), np.uint32)
    return pasted(clear, sheet, left, top)


def town_sheet() -> Pixels:
    """Draw a sheet of props and one terrain, with a margin and spacing."""
    terrain = block(NAMED["Blob, 12×4"], 16, BROWN, GREEN)
    return spaced(pasted(props(16, 8, 16, 2), terrain, 32, 48), 16, 2, 1)
