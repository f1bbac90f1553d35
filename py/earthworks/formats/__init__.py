"""Reading and writing worlds, for the page and the command alike."""

import re
from collections.abc import Mapping

from earthworks.core.errors import UserError
from earthworks.core.params import settle
from earthworks.core.work import Work
from earthworks.core.world import LARGEST_FILE, World
from earthworks.formats import picture, worldfile
from earthworks.formats.format import Format

__all__ = ["FORMATS", "Format", "check_length", "file_name", "format_for", "named", "read", "write"]

FORMATS = {format.name: format for format in (worldfile.FORMAT, picture.FORMAT)}
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def named(name: str) -> Format:
    if format := FORMATS.get(name.lower()):
        return format
    raise UserError(f"There is no format {name!r}. The formats are: {', '.join(FORMATS)}.")


def format_for(file: str) -> Format | None:
    return next((format for format in FORMATS.values() if file.lower().endswith(format.extension)), None)


def file_name(world: World, format: Format) -> str:
    stem = re.sub(r'[<>:"/\\|?*]', "-", world.name).encode()[:200].decode(errors="ignore").strip(". ")
    return ("World " * bool(_RESERVED_ON_WINDOWS.fullmatch(stem)) + stem or "World") + format.extension


def check_length(file: str, length: int) -> None:
    """Call this before reading a file's bytes."""
    if length > LARGEST_FILE:
        raise UserError(
            f"Cannot open {file}: it is {-(-length >> 20)} MB, and the limit is {LARGEST_FILE >> 20} MB."
        )


def read(file: str, data: bytes, format: Format | None = None) -> Work[World]:
    try:
        if not data:
            raise UserError("it is empty.")
        by_content = (
            known for known in FORMATS.values() if known.signature and data.startswith(known.signature)
        )
        format = format or next(by_content, None) or format_for(file)
        if not (format and format.read):
            readable = " and ".join(known.extension for known in FORMATS.values() if known.read)
            what = f"it is a {format.label}, and " if format else ""
            raise UserError(f"{what}Earthworks opens only {readable} files.")
        return (yield from format.read(data))
    except UserError as error:
        raise UserError(f"Cannot open {file}: {error}") from error


def write(world: World, format: Format, options: Mapping[str, object] | None = None) -> Work[bytes]:
    if world.kind not in format.kinds:
        raise UserError(f"A {world.kind} cannot be written as a {format.label}.")
    return format.write(world, settle(format.params, options))
