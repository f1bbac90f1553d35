"""Writes heights as an ESRI ASCII grid."""

from earthworks.core.params import Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.elevation.land import check_exportable
from earthworks.formats.heightmaps.engines import ENGINE, format_number
from earthworks.formats.heightmaps.export_grid import describe_grid, grid_for, heights_on
from earthworks.land.model import Land

_NUMBERS_AT_ONCE = 1 << 14
_NO_DATA, _NO_DATA_IN_THE_DEEP = -9999, -999_999_999


def summary(land: Land, settings: Settings) -> str:
    grid = grid_for(land, settings)
    lines = [*describe_grid(land, grid), "Heights are in metres, north row first."]
    if format_number(grid.spacing[0]) != format_number(grid.spacing[1]):
        lines.append(
            "The cells are not square, so it has dx and dy, which GDAL and QGIS read and ArcGIS may not."
        )
    if settings[ENGINE.name] != ENGINE.default:
        engine = ENGINE.options[settings[ENGINE.name]]
        lines.append(f"The size suits {engine}, which needs a plug-in to read this file.")
    return "\n".join(lines)


def write(land: Land, settings: Settings) -> Work[bytes]:
    grid = grid_for(land, settings)
    heights = yield from heights_on(land, grid)
    check_exportable(float(heights.min()), float(heights.max()), grid.spacing)
    (width, height), (across, down) = grid.size, grid.spacing
    header = {
        "ncols": width,
        "nrows": height,
        "xllcorner": 0,
        "yllcorner": 0,
        **(
            {"cellsize": across}
            if format_number(across) == format_number(down)
            else {"dx": across, "dy": down}
        ),
        # There are no voids, but many readers count on six lines.
        "NODATA_value": _NO_DATA if heights.min() > _NO_DATA + 1 else _NO_DATA_IN_THE_DEEP,
    }
    pieces = [f"{name} {value:.10g}\n".encode() for name, value in header.items()]
    row = b" ".join([b"%.7g"] * width) + b"\n"
    for strip in Rect(0, 0, width, height).strips(_NUMBERS_AT_ONCE):
        pieces.append(row * strip.height % tuple(heights[strip.slices].ravel().tolist()))
        yield strip.bottom / height
    return b"".join(pieces)
