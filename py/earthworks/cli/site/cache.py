"""The user's cache of downloads and of the compiled runtime."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path
from rich.console import Console

from earthworks.cli.site.files import Files, write_folder


def cached_folder(name: str, task: str, make: Callable[[], Files]) -> Path:
    """The cache's folder of this name, made first if need be. It appears whole or not at all."""
    cache = Path(os.environ.get("EARTHWORKS_CACHE") or user_cache_path("earthworks")).absolute()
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
