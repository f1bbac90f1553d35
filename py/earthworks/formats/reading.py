"""Reads a world from a file's bytes: finds out its format, and has that format read it."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath

from earthworks.core.errors import UserError
from earthworks.core.params import settings_for, validate
from earthworks.core.work import Work
from earthworks.core.world import LARGEST_FILE, World
from earthworks.formats import references, zips
from earthworks.formats.elevation.sidecars import is_sidecar
from earthworks.formats.format import Format
from earthworks.formats.registry import FORMATS, format_for
from earthworks.formats.side_files import MissingFilesError, SuppliedFiles, name_in
from earthworks.formats.source import PLAUSIBLE, SURE, AmbiguousFileError, Guess, Question, Source
from earthworks.formats.text import in_words
from earthworks.formats.tilemaps.tiled.reader.files import SIDE_EXTENSIONS
from earthworks.formats.tilemaps.tiled.recognising import main_files
from earthworks.formats.world import world_file

READERS = [format for format in FORMATS.values() if format.read]


def check_length(file: str, length: int) -> None:
    """Refuse a file that is too large. Call this before reading its bytes."""
    if length > LARGEST_FILE:
        raise UserError(
            f"Cannot open {file}: it is {-(-length >> 20)} MB, and the limit is {LARGEST_FILE >> 20} MB."
        )


def read(file: str, data: bytes, format: Format | None = None) -> Work[World]:
    return read_source(Source(file, data), format)


def read_source(source: Source, format: Format | None = None) -> Work[World]:
    """Identify a file and read it. Raise `AmbiguousFileError` if the user must choose how."""
    guesses = yield from identify(source, format)
    if len(guesses) > 1:
        raise AmbiguousFileError(source.file, guesses)
    return (yield from read_as(source, guesses[0]))


def identify(source: Source, format: Format | None = None) -> Work[list[Guess]]:
    """List the ways to read a file that are worth choosing from, the likeliest first.

    If `source` is a zip of one readable file, it is changed to hold that file.
    """
    name = source.file
    yield from unwrap(source, format)
    with naming_file(name):
        if not source.data:
            raise UserError("it is empty.")
        guesses: list[Guess] = []
        for reader in READERS:
            if format in (None, reader) and not any(guess.likelihood >= SURE for guess in guesses):
                guesses += yield from reader.guesses(source)
        if not guesses:
            if format and format.read:
                return [Guess(SURE, format.label, format=format.name)]
            extensions = in_words([*dict.fromkeys(each for known in READERS for each in known.extensions)])
            what = f"it is a {known.label}, and " if (known := format or format_for(source.file)) else ""
            raise UserError(f"{what}Earthworks opens only {extensions} files.")
    best, *rest = sorted(guesses, key=lambda guess: -guess.likelihood)
    return [best, *(guess for guess in rest if best.likelihood < SURE and guess.likelihood >= PLAUSIBLE)]


def read_as(source: Source, guess: Guess) -> Work[World]:
    """Read a file as one guess says. A reader's `Question` becomes an `AmbiguousFileError`."""
    format = FORMATS[guess.format]
    assert format.read
    source.params, source.notes, source.view = format.read_params, [], ""
    source.settings = validate(source.params, settings_for(source.params, {**guess.settings, **source.given}))
    try:
        with naming_file(source.file):
            return (yield from format.read(source))
    except Question as question:
        guesses = [
            guess._replace(label=answer.label, settings={**guess.settings, **answer.settings})
            for answer in question.answers
        ]
        raise AmbiguousFileError(source.file, guesses, question) from None


def unwrap(source: Source, format: Format | None = None) -> Work[None]:
    """Replace a zip in `source` by the one readable file in it, unless the zip is a world file.

    The other files of a Tiled map, or a grid's sidecars, then lie beside it.
    """
    if source.data.startswith(zips.SIGNATURE) and format is not world_file.FORMAT:
        with naming_file(source.file):
            yield from _unwrap(source)


def side_files_in(data: bytes) -> Work[list[Source]]:
    """Unpack Tiled's files and the pictures of a zip, each under its path."""
    files = []
    with zips.open_checked(data) as (archive, _):
        for member in archive.infolist():
            path = member.filename.replace("\\", "/")
            if path.lower().endswith((".tmx", ".tmj", *SIDE_EXTENSIONS)) and not name_in(path).startswith(
                "._"
            ):
                files.append(Source(path, (yield from zips.unpack(archive, member))))
    return files


def _unwrap(source: Source) -> Work[None]:
    with zips.open_checked(source.data) as (archive, members):
        if world_file.HEADER in members or source.has_extension(world_file.FORMAT.extension):
            return
        may_be_tiled = any(name.endswith(references.EXTENSIONS) for name in members)
        files = (yield from side_files_in(source.data)) if may_be_tiled else []
        if maps := main_files(files):
            if len(maps) > 1:
                raise UserError(f"it is a zip of {len(maps)} Tiled files. Unzip it, and choose one.")
            folder = posixpath.dirname(maps[0].file) or "."
            source.file, source.data = name_in(maps[0].file), maps[0].data
            source.beside = SuppliedFiles(
                replace(each, file=_from_folder(folder, each.file)) for each in files
            )
            return
        # Pictures and notes often travel with the file that matters. A Mac adds shadows of them all.
        extensions = tuple(extension for reader in READERS for extension in reader.extensions)
        known = [name for name in members if name.endswith(extensions) and not name.startswith("._")]
        found = [name for name in known if not name.endswith((".png", ".jpg", ".txt"))] or known
        if len(found) != 1:
            raise UserError(
                f"it is a zip of {len(found)} files that could be opened. Unzip it, and choose one."
                if found
                else f"it is a zip, but has no {world_file.HEADER} and no other file that can be opened."
            )
        source.data = yield from zips.unpack(archive, members[found[0]])
        source.file = PurePosixPath(members[found[0]].filename).name
        sidecars = []
        for name in filter(is_sidecar, members):
            sidecars.append(Source(name, (yield from zips.unpack(archive, members[name]))))
        source.beside = SuppliedFiles(sidecars) if sidecars else source.beside


def _from_folder(folder: str, path: str) -> str:
    return posixpath.relpath(f"/{path}", f"/{folder}")


@contextmanager
def naming_file(file: str) -> Iterator[None]:
    """Put "Cannot open FILE: " in front of the text of any `UserError`."""
    try:
        yield
    except MissingFilesError as error:
        raise MissingFilesError(f"Cannot open {file}: {error}", error.paths) from error
    except UserError as error:
        raise UserError(f"Cannot open {file}: {error}") from error
