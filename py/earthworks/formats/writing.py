"""Writes a world as the files of a format."""

from collections.abc import Mapping

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.formats import zips
from earthworks.formats.format import STEM, Format, safe_stem
from earthworks.formats.registry import FORMATS, named


def file_name(world: World, format: Format) -> str:
    return safe_stem(world.name) + format.extension


def writer(kind: str, format: Format) -> Format:
    """Return the format of that name which holds this kind of world, or raise `UserError`."""
    format = format if kind in format.kinds else named(format.name, kind)
    if kind not in format.kinds:
        others = ", ".join(known.name for known in FORMATS.values() if kind in known.kinds)
        raise UserError(f"A {kind} cannot be written as {format.name}. Its formats are: {others}.")
    return format


def write_files(
    world: World, format: Format, settings: Mapping[str, object] | None = None, stem: str = ""
) -> Work[dict[str, bytes]]:
    """Return an export's files by name. The main one comes first, and any others belong beside it."""
    format, stem = writer(world.kind, format), stem or safe_stem(world.name)
    assert format.write
    written = yield from format.write(world, {**format.settings(world, settings), STEM: stem})
    bundle = {format.extension: written} if isinstance(written, bytes) else written
    return {stem + suffix: data for suffix, data in bundle.items()}


def write_one(
    world: World, format: Format, settings: Mapping[str, object] | None = None
) -> Work[tuple[str, bytes]]:
    """Return an export as one file's name and bytes. Several files make one zip."""
    files = yield from write_files(world, format, settings)
    if len(files) == 1:
        return files.popitem()
    if format.zips_folder:
        files = {f"{safe_stem(world.name)}/{name}": data for name, data in files.items()}
    return f"{safe_stem(world.name)}.zip", (yield from zips.pack(files))


def write(world: World, format: Format, settings: Mapping[str, object] | None = None) -> Work[bytes]:
    return (yield from write_one(world, format, settings))[1]
