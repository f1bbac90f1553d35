"""Draws the profile under a cut as SVG paths."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.model import DEFAULT_SIZE
from earthworks.land.climate import Climate
from earthworks.land.cut import Profile, scale_of
from earthworks.land.kinds.natural import NATURAL, SAND, WATER
from earthworks.land.model import Land

WIDTH, HEIGHT = 240, 60
_HEADROOM, _BEDROCK = 7, 11
_LEAST_RELIEF = 0.25  # of the span, so that a plain does not look like mountains
BANDS = 4
COLUMNS = DEFAULT_SIZE[0] + 1


class ProfileArt(NamedTuple):
    """The SVG paths of a profile: its water, its bands of earth, and its topsoil by kind."""

    water: str
    bands: list[str]
    topsoil: dict[int, str]


def smooth_profile(land: Land, line: Profile) -> Profile:
    """Blur a profile of `COLUMNS` samples as the cut's Ground will be, and thin it out for `profile_art`."""
    bed = blur_columns(line.bed, scale_of(land, line).blur)
    top = np.where(line.top > line.bed, np.maximum(line.top, bed), bed)
    some = slice(None, None, COLUMNS // WIDTH)
    return line._replace(bed=bed[some], top=top[some], kinds=line.kinds[some])


def profile_art(profile: Profile, climate: Climate) -> ProfileArt:
    """Draw a profile that has one sample for each unit of `WIDTH`, and one more."""
    low = float(profile.bed.min())
    scale = (HEIGHT - _HEADROOM - _BEDROCK) / max(
        float(profile.top.max()) - low, climate.span * _LEAST_RELIEF
    )
    bed, top = (HEIGHT - _BEDROCK - (levels - low) * scale for levels in (profile.bed, profile.top))
    # Water too shallow to see is drawn in place of the topsoil.
    kinds = np.where((profile.kinds == WATER) & (profile.top - profile.bed > 1 / scale), SAND, profile.kinds)
    edges = [0, *(np.flatnonzero(np.diff(kinds)) + 1).tolist(), len(kinds)]
    topsoil = dict.fromkeys(NATURAL, "")
    for first, last in pairwise(edges):
        topsoil[int(kinds[first])] += _line(bed[first : last + 1], first)
    bands = [_filled(bed + (HEIGHT + 4 - bed) * band / BANDS) for band in range(BANDS)]
    return ProfileArt(_filled(top), bands, topsoil)


def format_distance(metres: float) -> str:
    return f"{metres:,.0f} m" if metres < 1000 else f"{metres / 1000:,.1f} km"


def _line(rows: Floats, first: int = 0) -> str:
    return "M" + " ".join(f"{x} {y:.1f}" for x, y in enumerate(rows.tolist(), first))


def _filled(rows: Floats) -> str:
    return f"{_line(rows)}V{HEIGHT}H0z"
