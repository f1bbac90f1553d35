"""Finds on disk the tilesets, templates and pictures that a map refers to, and the sidecars of a grid."""

import re
from contextlib import suppress
from pathlib import Path

from earthworks.formats import Source, check_length
from earthworks.formats.elevation.sidecars import SIDECAR_EXTENSIONS
from earthworks.formats.side_files import name_in
from earthworks.formats.tilemaps.tiled.reader.files import SIDE_EXTENSIONS

_EXTENSIONS = *SIDE_EXTENSIONS, *SIDECAR_EXTENSIONS


def file_beside(folder: Path, path: str) -> Source | None:
    """Read the file that `find_beside` finds."""
    if not (found := find_beside(folder, path)):
        return None
    check_length(name_in(path), found.stat().st_size)
    return Source(name_in(path), found.read_bytes())


def find_beside(folder: Path, path: str) -> Path | None:
    """Find the file at a path from a folder, or else the one of its name in that folder.

    Letter case is ignored if it must be, since a map may come from a system that ignores it.
    """
    # On Windows, even looking at such a path connects to the host that it names.
    places = [] if re.match(r"[/\\]{2}", path) else [folder / path]
    for place in *places, folder / name_in(path):
        with suppress(OSError, RuntimeError, ValueError):
            real = (place if place.exists() else _in_any_case(place)).resolve()
            # A link may lead anywhere, and a device or a pipe may never end.
            if real.name.lower().endswith(_EXTENSIONS) and real.is_file() and real.stat().st_size:
                return real
    return None


def _in_any_case(path: Path) -> Path:
    if path.exists() or path.parent == path:
        return path
    alike = (
        each for each in _in_any_case(path.parent).iterdir() if each.name.casefold() == path.name.casefold()
    )
    return min(alike, default=path)
