"""Enlarges heights step by step, and cuts the gullies of each scale into them."""

import math

import numpy as np

from earthworks.core.arrays import Array, Floats, floats, indices
from earthworks.core.noise import gradient_noise, smoothstep
from earthworks.core.rect import Rect, Size
from earthworks.core.rng import Rng, chance_at
from earthworks.core.work import Work
from earthworks.land.grids.filters import blur, pad_edges, steepness
from earthworks.land.grids.resampling import _interpolate_rows, _taps_at, resample
from earthworks.land.grids.strips import size_of
from earthworks.land.hydrology.drainage import Drainage

_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
_MARGIN = 4
P = dict(wander=1.0, force=0.35, cap=1.5, side=1.5, lift=0.35, jit=0.5, bend=2.5, sharp=0.6)


def add_detail(
    coarse: Floats,
    size: Size,
    cell_side: float,
    sea_level: float,
    seed: int,
    *,
    roughness: Floats | float = 1,
    sediment: float = 0.5,
) -> Work[Floats]:
    """Enlarge heights in metres to `size`, whose cells are `cell_side` metres, adding gullies and spurs."""
    height, rng = coarse.astype(np.float32), Rng(seed, "detail")
    rough = np.zeros(coarse.shape, np.float32) + np.float32(1) * np.asarray(roughness, np.float32)
    while (old := size_of(height)) != size:
        if size[0] <= old[0] and size[1] <= old[1]:
            return (yield from resample(height, size))
        new = tuple(end if end <= now * 2.5 else now * 2 for now, end in zip(old, size, strict=True))
        side = cell_side * math.sqrt(size[0] * size[1] / height.size)
        here = yield from resample(rough, old)
        height = yield from _refine(height, (new[0], new[1]), side, sea_level, here, rng)
    return height


def _refine(height: Floats, size: Size, side: float, sea: float, rough: Floats, rng: Rng) -> Work[Floats]:
    old = size_of(height)
    h = np.pad(height, _MARGIN, "reflect", reflect_type="odd")
    rows, columns = h.shape
    x, y = floats(0, columns), floats(0, rows)[:, None]
    cells = indices(0, h.size).reshape(h.shape)
    rise = blur(steepness(h), 2) + 1e-12
    rough = np.pad(rough, _MARGIN, "edge") * (0.15 + 0.85 * smoothstep((h - sea) / rise))
    rough = rough / (1 + rise * rise / (side * side))
    route = h + gradient_noise(rng.word(), x / P["bend"], y / P["bend"]) * rise * P["wander"]
    best, step = np.full(h.shape, -np.inf, np.float32), np.zeros(h.shape, np.intp)
    ph, pr = np.pad(h, 1, constant_values=np.inf), pad_edges(route)
    for down, across in _STEPS:
        there = slice(1 + down, 1 + down + rows), slice(1 + across, 1 + across + columns)
        drop = (route - pr[there]) * (0.7071 if down and across else 1)
        better = (drop > best) & (ph[there] < h)
        step[better] = down * columns + across
        best[better] = drop[better]
    yield 1
    to = cells + step
    drainage = Drainage(to.ravel(), h.shape)
    flow = drainage.flow()
    pull = np.minimum(np.sqrt(flow - 1) * P["force"], P["cap"]) * rough * (step != 0)
    z = drainage.solve_upstream(h / (1 + pull), pull / (1 + pull))
    nx = x + (chance_at(rng.word(), cells) - 0.5) * P["jit"]
    ny = y + (chance_at(rng.word(), cells) - 0.5) * P["jit"]
    dx, dy, dz = nx.ravel()[to] - nx, ny.ravel()[to] - ny, z.ravel()[to] - z
    inverse = 1 / (dx * dx + dy * dy + 1e-6)
    slope = rise * P["side"]
    surface = h + (np.maximum(h - blur(h), 0) * P["sharp"] + rise * P["lift"]) * rough
    fields = np.stack([nx, ny, z, dx, dy, dz, inverse, slope])
    px, py = ((floats(0, size[a]) + 0.5) * (old[a] / size[a]) - 0.5 + _MARGIN for a in (0, 1))
    (tx, wx), (ty, wy) = _taps_at(px, columns), _taps_at(py, rows)
    result = np.empty(size[::-1], np.float32)
    for strip in Rect(0, 0, *size).strips(1 << 15):
        r = strip.slices[0]
        first, last = ty[0, r][0], ty[3, r][-1] + 1
        wide = np.ascontiguousarray(_interpolate_rows(surface[first:last].T, tx, wx).T)
        top = _interpolate_rows(wide, ty[:, r] - first, wy[:, r])
        out = top.copy()
        for taps in tx:
            some: Array = np.ascontiguousarray(fields[:, first:last][:, :, taps])
            some[0] = px - some[0]
            for lines in ty[:, r] - first:
                ex, ey, z0, dx, dy, dz, inverse, slope = (each[lines] for each in some)
                ey = py[r, None] - ey
                t = ((ex * dx + ey * dy) * inverse).clip(0, 1)
                ex -= t * dx
                ey -= t * dy
                far = ex * ex + ey * ey
                cut = (z0 + t * dz + slope * np.sqrt(far) - top) * np.maximum(1 - far * far * 0.1, 0)
                np.minimum(out, top + cut, out=out)
        result[r] = out
        yield strip.bottom / size[1]
    return result
