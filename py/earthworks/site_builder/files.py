"""The build's one data type: a set of files in memory, by relative path."""

import hashlib
import io
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

Files = dict[str, bytes]


def read_folder(folder: Path, pattern: str = "**/*") -> Files:
    paths = (path for path in sorted(folder.glob(pattern)) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_folder(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as source:
        return {entry.filename: source.read(entry) for entry in source.infolist() if not entry.is_dir()}


def zipped(files: Files) -> bytes:
    """Return a zip of these files. It holds no dates, so that the same files keep the same hashed name."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as target:
        for name in sorted(files):
            target.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, compresslevel=9)
    return archive.getvalue()


def matches(name: str, patterns: list[str]) -> bool:
    """Whether a pattern names this file, this module or a folder above it."""
    return any(fnmatchcase(name, pattern + end) for pattern in patterns for end in ("", ".py", "/*"))


def digest(files: Files) -> str:
    """Return a short hash of these files' names and contents."""
    total = hashlib.sha256()
    for name in sorted(files):
        total.update(name.encode() + hashlib.sha256(files[name]).digest())
    return total.hexdigest()[:10]


def hashed_name(name: str, content: bytes) -> str:
    """Put a hash of a file's content into its name, as in `game.HASH.css`, so that it caches for ever."""
    path = PurePosixPath(name)
    return str(path.with_suffix(f".{digest({name: content})}{path.suffix}"))
