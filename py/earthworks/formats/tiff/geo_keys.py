"""Parses the directory of keys in which a GeoTIFF describes its coordinate reference system."""

import math
import re
from collections import defaultdict
from typing import NamedTuple

from earthworks.formats.tiff.tags import GEO_DOUBLES, GEO_KEYS, GEO_TEXTS, Tags

MODEL, RASTER_TYPE = 1024, 1025
GEOGRAPHIC_CRS, ANGULAR_UNIT, SEMI_MAJOR_AXIS = 2048, 2054, 2057
PROJECTED_CRS, PROJECTION_METHOD, LINEAR_UNIT, LINEAR_UNIT_SIZE = 3072, 3075, 3076, 3077
STANDARD_PARALLEL, FALSE_NORTHING, SCALE_AT_ORIGIN = 3078, 3083, 3092
VERTICAL_CRS, VERTICAL_CITATION, VERTICAL_DATUM, VERTICAL_UNIT = 4096, 4097, 4098, 4099
_MOST_NUMBERS, _LONGEST_CITATION = 512, 4096


class GeoKeys(NamedTuple):
    """A GeoTIFF's keys, sorted by their type of value."""

    revision: float
    """0 for GeoTIFF 1.0, and 1 for 1.1."""
    codes: defaultdict[int, int]
    """The keys that are codes. An absent one is 0, which is GeoTIFF's code for "undefined"."""
    numbers: dict[int, float]
    citations: dict[int, str]

    @property
    def text(self) -> str:
        """All of the citations."""
        return "|".join(self.citations.values())

    def cited(self, pattern: str) -> str:
        """Return the first group of a pattern's first match in the citations, or "" if there is none."""
        found = re.search(pattern, self.text, re.IGNORECASE)
        return found[1] if found else ""


def read_geo_keys(tags: Tags) -> GeoKeys:
    """Read the keys. After a header of four numbers, each has a name, a tag, a count and a value or index."""
    directory = [int(number) if math.isfinite(number) else 0 for number in tags.numbers[GEO_KEYS]]
    doubles, text = tags.numbers[GEO_DOUBLES], tags.texts[GEO_TEXTS]
    keys = GeoKeys(sum(directory[2:3]), defaultdict(int), {}, {})
    for key, tag, count, value in zip(
        *(directory[start:_MOST_NUMBERS:4] for start in range(4, 8)), strict=False
    ):
        if not tag:
            keys.codes[key] = value
        elif tag == GEO_DOUBLES and 0 <= value < len(doubles) and math.isfinite(doubles[value]):
            keys.numbers[key] = doubles[value]
        elif tag == GEO_TEXTS:
            keys.citations[key] = text[value : value + count][:_LONGEST_CITATION]
    return keys
