"""Writes the site as a zip, or into a folder that may hold an earlier build, or files that are not ours."""

import tempfile
from contextlib import suppress
from pathlib import Path

from earthworks.core.errors import UserError
from earthworks.site_builder.files import Files, write_folder, zipped
from earthworks.site_builder.release import PAGE, WORKER

# Lists what a build wrote, so that the next one replaces those files and no others.
FILE_LIST = ".earthworks-files"


def publish(site: Files, folder: Path) -> None:
    """Write the site into a folder, replacing an earlier build's files and no others."""
    earlier = _earlier_files(folder)
    for name in sorted(site.keys() - earlier):
        _check_free(folder, name, site[name])
    folder.parent.mkdir(parents=True, exist_ok=True)
    is_new = not folder.exists()
    # Staging on the same disk means that a full one stops the build before anything is replaced.
    with tempfile.TemporaryDirectory(dir=folder.parent if is_new else folder, prefix=".partial-") as scratch:
        staged = Path(scratch, "site")
        write_folder(site | {FILE_LIST: _file_list(set(site))}, staged)
        if is_new:
            staged.rename(folder)
            return
        # If the moves are cut short, the next build must still know both sets of files as its own.
        (folder / FILE_LIST).write_bytes(_file_list(earlier | set(site)))
        # The page and then the worker go last, so that neither names a file that is not there yet.
        for name in sorted(site, key=lambda name: (name == WORKER, name == PAGE)):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / name).replace(folder / name)
        for name in earlier - site.keys():
            _remove(folder, name)
        (staged / FILE_LIST).replace(folder / FILE_LIST)


def publish_zip(site: Files, path: Path) -> None:
    """Write the site as a zip with the page at its top, which is how itch.io takes it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
        staged = Path(scratch, path.name)
        staged.write_bytes(zipped(site))
        staged.replace(path)


def _file_list(names: set[str]) -> bytes:
    return "".join(f"{name}\n" for name in sorted(names)).encode()


def _earlier_files(folder: Path) -> set[str]:
    """Return the names that the last build listed, less any that lead outside the folder."""
    if not (folder / FILE_LIST).is_file():
        return set()
    names = (folder / FILE_LIST).read_text("utf-8", errors="replace").splitlines()
    return {name for name in names if folder.resolve() in (folder / name).resolve().parents}


def _check_free(folder: Path, name: str, content: bytes) -> None:
    """Raise `UserError` if writing this file would replace, or be blocked by, one of the user's."""
    path = folder / name
    in_the_way = [folder / parent for parent in Path(name).parents if (folder / parent).is_file()]
    if path.exists() and not (path.is_file() and path.read_bytes() == content):
        in_the_way.append(path)
    if in_the_way:
        raise UserError(f"{in_the_way[0]} is not from an earlier build. Move it, or choose another folder.")


def _remove(folder: Path, name: str) -> None:
    """Delete a file, and the folders that this leaves empty."""
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # A folder that still holds something stays.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
