"""Write the table of EPSG codes that the GeoTIFF reader uses, from the database that pyproj ships."""

import math
import textwrap
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from pyproj import CRS, database
from pyproj.enums import PJType

TABLE = Path(__file__).parents[1] / "py/earthworks/formats/tiff/epsg_table.py"

_USER_DEFINED = 32767  # No EPSG code of a CRS is as high, but PROJ files a few of its own there.
_KINDS = PJType.PROJECTED_CRS, PJType.GEOGRAPHIC_2D_CRS, PJType.VERTICAL_CRS, PJType.COMPOUND_CRS
_MERCATOR_METHODS = "1024", "1026", "9804", "9805", "9841"
_SCALE_FACTOR, _FALSE_NORTHING, _STANDARD_PARALLEL = "8805", "8807", "8823"
_HEADER = '''\
"""The units of EPSG's coordinate reference systems. Written by scripts/make_epsg_table.py: do not edit.

An extract of the EPSG Dataset {version}, which IOGP owns. Its terms of use apply to whoever receives this
file: https://epsg.org/terms-of-use.html. It is provided as is, and describes no system completely.
"""
'''


def table_source() -> str:
    """Return the text of the table's module."""
    horizontal: dict[object, list[int]] = defaultdict(list)
    vertical: dict[object, list[int]] = defaultdict(list)
    mercators: dict[object, list[int]] = defaultdict(list)
    lengths, angles = _units("linear"), _units("angular")
    # The parts of a compound system give their units only by name. PROJ reads the old notation as degrees.
    unit_codes = {unit.name: int(unit.code) for unit in lengths + angles}
    unit_codes["degree minute second hemisphere"] = unit_codes["degree"]
    codes = {int(code) for kind in _KINDS for code in database.get_codes("EPSG", kind, allow_deprecated=True)}
    for code in sorted(code for code in codes if code < _USER_DEFINED):
        whole = CRS.from_epsg(code)
        for crs in whole.sub_crs_list or [whole]:
            axis = crs.axis_info[0]
            if crs.is_vertical:
                vertical[unit_codes[axis.unit_name], axis.direction].append(code)
            else:
                horizontal[unit_codes[axis.unit_name]].append(code)
            if crs.is_projected and crs.coordinate_operation.method_code in _MERCATOR_METHODS:
                mercators[_mercator(crs)].append(code)
    return "\n".join(
        [
            _HEADER.format(version=database.get_database_metadata("EPSG.VERSION")),
            _entries("METRES", {int(unit.code): repr(unit.conv_factor) for unit in lengths}),
            _entries(
                "DEGREES", {int(unit.code): f"{math.degrees(unit.conv_factor):.12g}" for unit in angles}
            ),
            _entries("UNIT_NAMES", {unit.name: unit.code for unit in lengths}),
            "# The codes of systems, by their unit. A compound system is listed in both tables.",
            _entries("HORIZONTAL", {unit: _ranges(codes) for unit, codes in horizontal.items()}),
            _entries("VERTICAL", {axis: _ranges(codes) for axis, codes in vertical.items()}),
            "# By the scale at the equator and the false northing.",
            _entries("MERCATORS", {metadata: _ranges(codes) for metadata, codes in mercators.items()}),
        ]
    )


def _units(category: str) -> list[database.Unit]:
    units = database.get_units_map("EPSG", category, allow_deprecated=True).values()
    return sorted((unit for unit in units if unit.conv_factor), key=lambda unit: unit.code)


def _mercator(crs: CRS) -> tuple[float, float]:
    values = {each.code: each.value for each in crs.coordinate_operation.params}
    scale = values.get(_SCALE_FACTOR, 1) * math.cos(math.radians(values.get(_STANDARD_PARALLEL, 0)))
    return round(scale, 6), values[_FALSE_NORTHING]


def _ranges(codes: list[int]) -> str:
    """Return a string literal that lists the sorted codes, as in "2000-2180 2188"."""
    runs = ([code for _, code in run] for _, run in groupby(enumerate(codes), lambda pair: pair[1] - pair[0]))
    text = " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    if len(text) < 80:
        return f'"{text}"'
    lines = textwrap.wrap(text, 100, break_on_hyphens=False)
    return '"""\n' + "".join(f"        {line}\n" for line in lines) + '    """'


def _entries(name: str, values: dict[object, str]) -> str:
    lines = (f"    {_literal(key)}: {value},\n" for key, value in values.items())
    return f"{name} = {{\n{''.join(lines)}}}\n"


def _literal(key: object) -> str:
    return f'"{key}"' if isinstance(key, str) else repr(key).replace("'", '"')


if __name__ == "__main__":
    TABLE.write_text(table_source(), encoding="utf-8")
