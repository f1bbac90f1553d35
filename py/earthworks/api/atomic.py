"""Writes several files so that either all of them change or none does."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from earthworks.core.errors import UserError


def write_all(files: Mapping[Path, bytes], remove: Sequence[Path] = ()) -> None:
    """Write and remove files that share a folder, or leave it as it was. The first file changes last."""
    main, *others = files
    for path in files:
        if path.exists() and not path.is_file():
            raise UserError(f"Cannot write {path}: it is {'a folder' if path.is_dir() else 'not a file'}.")
    with _errors_naming(main):
        scratch = Path(tempfile.mkdtemp(dir=main.parent, prefix=".partial-"))
    new, old = scratch / "new", scratch / "old"
    try:
        new.mkdir()
        old.mkdir()
        for path, data in files.items():
            with _errors_naming(path):
                (new / path.name).write_bytes(data)
    except BaseException:
        shutil.rmtree(scratch)
        raise
    try:
        for path in remove:
            with _errors_naming(path):
                path.replace(old / path.name)
        for path in others:
            with _errors_naming(path):
                if os.path.lexists(path):
                    path.replace(old / path.name)
                (new / path.name).replace(path)
        with _errors_naming(main):
            (new / main.name).replace(main)
    except BaseException:
        # An interrupt may come after the last move, when there is nothing to undo.
        if (new / main.name).exists():
            _move_back([*others, *(path for path in remove if not path.exists())], new, old)
        # If moving back fails, the scratch folder stays, because it holds the only copies.
        shutil.rmtree(scratch)
        raise
    # The files are written, and an old one that Windows will not delete must not make that a failure.
    shutil.rmtree(scratch, ignore_errors=True)


def _move_back(paths: list[Path], new: Path, old: Path) -> None:
    """Undo the moves of `write_all`: restore the replaced files, and delete the added ones."""
    for path in paths:
        if os.path.lexists(old / path.name):
            (old / path.name).replace(path)
        elif not (new / path.name).exists():
            path.unlink()


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    """Make an `OSError` name the user's file, and not its temporary copy."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
