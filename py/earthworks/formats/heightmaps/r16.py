"""Heights as RAW: 16-bit samples, row after row, with no header."""

from functools import partial

from earthworks.core.params import Settings
from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.formats.heightmaps import export_grid, raw_reader
from earthworks.formats.heightmaps.engines import ENGINE
from earthworks.formats.heightmaps.export_samples import SAMPLE_PARAMS, about_samples, samples_of
from earthworks.land.model import Land


def promise(land: Land, options: Settings) -> str:
    lines = about_samples(land, options)
    if options[ENGINE.name] == ENGINE.default:
        lines.insert(2, "Little-endian, north row first. The file holds none of these numbers, so note them.")
    return "\n".join(lines)


def write(land: Land, options: Settings) -> Work[bytes]:
    samples, _ = yield from samples_of(land, options)
    return samples.tobytes()


FORMAT = Format(
    "r16",
    "RAW heights",
    "16-bit samples with no header, for Unity, Godot and Unreal.",
    ".r16",
    "application/octet-stream",
    kinds=("land",),
    write=write,
    params=SAMPLE_PARAMS,
    defaults=export_grid.defaults,
    preview=export_grid.preview,
    promise=promise,
    read=raw_reader.read,
    read_params=raw_reader.RAW_PARAMS,
    other_extensions=(".raw",),
    guess=partial(raw_reader.guess, extensions=(".r16", ".raw")),
)
