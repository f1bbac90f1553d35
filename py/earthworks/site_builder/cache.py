"""The user's cache of downloads and of the compiled runtime."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path
from rich.console import Console

from earthworks.site_builder.files import Files, write_folder

_VERSIONS_KEPT = 8


def cached_folder(name: str, task: str, make: Callable[[], Files]) -> Path:
    """Return the cache's folder of this name, made first if need be. It appears whole or not at all."""
    cache = _cache_root()
    folder = cache / name
    if folder.is_dir():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    # Progress goes to standard output, which leaves standard error to the one line of a failure.
    console = Console(highlight=False, markup=False)
    console.print(f"{task} (only this once)")
    with console.status(""), tempfile.TemporaryDirectory(dir=cache, prefix="partial-") as scratch:
        write_folder(make(), Path(scratch, name))
        try:
            Path(scratch, name).rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another build got there first, with the same files.
                raise
    return folder


def cached_bytes(kind: str, name: str, make: Callable[[], bytes]) -> bytes:
    """Return a build result from the cache, made first if need be.

    These change with every edit, so only the last few of each `kind` are kept.
    """
    folder = _cache_root() / kind
    with suppress(FileNotFoundError):
        return (folder / name).read_bytes()
    data = make()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix="partial-") as scratch:
        Path(scratch, name).write_bytes(data)
        Path(scratch, name).replace(folder / name)
    with suppress(FileNotFoundError):  # another build is tidying too
        for old in sorted(folder.iterdir(), key=lambda file: file.stat().st_mtime)[:-_VERSIONS_KEPT]:
            old.unlink()
    return data


def _cache_root() -> Path:
    return Path(os.environ.get("EARTHWORKS_CACHE") or user_cache_path("earthworks")).absolute()
