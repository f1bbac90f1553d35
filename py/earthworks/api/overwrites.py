"""Finds the files that an export would destroy, other than its own earlier output."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from earthworks.api.side_files import find_beside
from earthworks.core.world import LARGEST_FILE
from earthworks.formats import Format, references
from earthworks.formats.images.png_writer import is_unedited


def same_file(one: Path, other: Path) -> bool:
    """Whether both paths lead to one existing file, through any links and in any spelling."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def find_conflicts(
    files: Mapping[Path, bytes], format: Format, source: Path | None = None, *, shared: bool = False
) -> Iterator[str]:
    """Describe each file that must not be replaced. The first of `files` is the one that the user named.

    `source` is an input to protect, together with the files that it refers to. With `shared`, a side
    file that we wrote may be replaced even though another map uses it.
    """
    main, *others = files
    changed = [
        path
        for path, data in files.items()
        if os.path.lexists(path) and not path.is_dir() and _read_or_empty(path) != data
    ]
    if source and changed:
        used = _used_by(source)
        for path in changed:
            if same_file(path, source):
                yield f"{path} is the input, and would be lost"
            elif any(same_file(path, each) for each in used):
                yield f"{path} is used by the input, {source}"
    if side_files := [path for path in others if path in changed]:
        earlier, neighbours = _read_or_empty(main), _neighbours(main)
        for path in side_files:
            users = [user for user, used in neighbours.items() if any(same_file(path, each) for each in used)]
            data = _read_or_empty(path)
            ours = is_unedited(data) or format.is_unedited(data)
            if users and not (shared and ours):
                yield f"{path} is used by {users[0]}"
            elif not (users or (ours and format.owns(earlier, path.name, data))):
                yield f"{path} was not written with {main}, or has been edited since"


def find_leftovers(files: Mapping[Path, bytes], format: Format, source: Path | None = None) -> list[Path]:
    """List the side files of an earlier export that this one lacks, which would pass for its own."""
    main = next(iter(files))
    paths = (main.with_name(main.stem + suffix) for suffix in format.optional_files)
    return [
        path
        for path in paths
        if path not in files
        and _read_or_empty(path)
        and not any(find_conflicts({main: _read_or_empty(main), path: b""}, format, source))
    ]


def _read_or_empty(path: Path) -> bytes:
    """Return a file's bytes, or none if it is unreadable or too large to be one of ours."""
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= LARGEST_FILE:
            return path.read_bytes()
    return b""


def _named_in(path: Path) -> list[Path]:
    """Return the paths that a map, tileset or list of layers refers to."""
    folders = {path.parent, Path(os.path.realpath(path)).parent}  # they differ for a symbolic link
    return [folder / name for name in references.file_names(_read_or_empty(path)) for folder in folders]


def _used_by(path: Path) -> list[Path]:
    """Return the files that a map refers to, and the pictures of its external tilesets."""
    used = _named_in(path)
    used += _stand_ins(path, used)
    tilesets = [each for each in used if each.suffix.lower() in references.EXTENSIONS]
    pictures = [picture for tileset in tilesets for picture in _named_in(tileset)]
    return used + pictures + _stand_ins(path, pictures)


def _stand_ins(main: Path, named: list[Path]) -> list[Path]:
    """Return the files that a map is opened with for some paths, which may not be where it says."""
    paths = (str(each.absolute()).replace("\\", "/") for each in named)
    return [found for path in paths if (found := find_beside(main.parent, path))]


def _neighbours(main: Path) -> dict[Path, list[Path]]:
    """Map each other map, tileset and list in a file's folder to the files that it refers to."""
    paths = (path for path in sorted(main.parent.iterdir()) if path.suffix.lower() in references.EXTENSIONS)
    return {path: _named_in(path) for path in paths if not same_file(path, main)}
