"""Looks up units by their names, and what an EPSG code says about a coordinate reference system."""

import re
from collections.abc import Mapping
from typing import TypeVar

from earthworks.formats.elevation import SURVEY_FOOT
from earthworks.formats.tiff.epsg_table import METRES, UNIT_NAMES

_Key = TypeVar("_Key")


def look_up(code: float, table: Mapping[_Key, str]) -> _Key | None:
    """Find the key under which one of the tables in `epsg_table` lists this code."""
    for key, ranges in table.items() if code else ():
        for first, _, last in (each.partition("-") for each in ranges.split()):
            if int(first) <= code <= int(last or first):
                return key
    return None


def _normalise(name: str) -> str:
    """Reduce "US survey feet" and "us_survey_foot" to the same text."""
    return re.sub("[^a-z0-9]", "", name.lower().replace("meter", "metre").replace("feet", "foot")).rstrip("s")


_OTHER_NAMES = {
    "m": 1.0,
    "km": 1000.0,
    **dict.fromkeys(("dm", "decimetre"), 0.1),
    "cm": 0.01,
    "mm": 0.001,
    **dict.fromkeys(("ft", "international foot", "foot international"), METRES[UNIT_NAMES["foot"]]),
    **dict.fromkeys(("us-ft", "ftUS", "Foot_US", "US foot", "survey foot"), SURVEY_FOOT),
}
_BY_NAME = {_normalise(name): METRES[code] for name, code in UNIT_NAMES.items()}
_BY_NAME |= {_normalise(name): metres for name, metres in _OTHER_NAMES.items()}


def metres_in(name: str) -> float | None:
    """Return the length of a unit that is named as EPSG, ESRI or PROJ names it."""
    return _BY_NAME.get(_normalise(name))
