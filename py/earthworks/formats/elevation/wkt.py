"""Finds units and Mercator's projection in the text that describes a coordinate system.

That is well-known text (WKT) in ESRI's or the OGC's form, or the lines of an Arc/Info `.prj`.
"""

import math
import re

from earthworks.formats.elevation.grid import FOOT, SURVEY_FOOT
from earthworks.formats.text import number_in

_MERCATOR_NAMES = r'((?:web|pseudo|google|global)[ _-]?mercator|popular.visuali|PROJECTION\["Mercator)'
_UNIT = r'[^|]*?UNIT\["[^"]*", ?([^],]*)'
_ARC_INFO_UNITS = {"meters": 1, "feet": SURVEY_FOOT, "international feet": FOOT}


def is_geographic(text: str) -> bool:
    """Say whether the coordinates are longitude and latitude."""
    is_projected = _found(r"(PROJCR?S\[)", text)
    return not is_projected and bool(_found(r"(GEOGCR?S\[|^Projection +GEOGRAPHIC)", text))


def cell_unit(text: str) -> float | None:
    """Return the metres in a projection's unit, which is the one that follows its parameters."""
    return _length(rf"(?:PROJECTION\[|CS\[Cartesian){_UNIT}", "Units", text)


def height_unit(text: str) -> float | None:
    """Return the metres in the unit of a vertical system."""
    return _length(rf"VERT_?CR?S\[{_UNIT}", "Zunits", text)


def points_down(text: str) -> bool:
    """Say whether a vertical system measures depths."""
    return bool(_found(r'("Direction", ?-1|AXIS\["[^"]*", ?down)', text))


def radius(text: str) -> float | None:
    """Return the ellipsoid's semi-major axis, in metres."""
    return number_in(_found(r'(?:SPHER|ELLIPS)OID\["[^"]*", ?([^],]*)', text))


def is_mercator(text: str) -> bool:
    return bool(_found(_MERCATOR_NAMES, text))


def mercator(text: str) -> tuple[float, float]:
    """Return the scale at the equator and the false northing of a Mercator projection."""
    parallel, scale, northing = (
        number_in(_found(rf'"{name}", ?(-?[\d.]{{1,30}})', text)) or 0
        for name in ("Standard_Parallel_1", "Scale_Factor", "False_Northing")
    )
    return math.cos(math.radians(parallel)) * (scale or 1), northing


def _length(pattern: str, keyword: str, text: str) -> float | None:
    named = _found(rf"^{keyword} +([a-z ]*)", text).strip().lower()
    length = number_in(_found(pattern, text)) or _ARC_INFO_UNITS.get(named)
    return length if length and 0 < length < math.inf else None


def _found(pattern: str, text: str) -> str:
    found = re.search(pattern, text, re.IGNORECASE | re.MULTILINE)
    return found[1] if found else ""
