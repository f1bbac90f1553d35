"""Reads and exports worlds by their paths on disk, for both the library and the command."""

import io
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import numpy as np

from earthworks import formats
from earthworks.api.side_files import file_beside
from earthworks.api.validation import check_world
from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.rect import Size
from earthworks.core.work import finish
from earthworks.core.world import World
from earthworks.formats import FORMATS, Format, Source, zips
from earthworks.formats.images import png_reader
from earthworks.formats.images.decoding import decode_picture, picture_type
from earthworks.formats.limits import check_pixels
from earthworks.formats.source import UNDECODABLE
from earthworks.formats.tilemaps.tiled.reader.files import EXTENSIONS
from earthworks.formats.tilemaps.tiled.reader.tilesets import read_tileset
from earthworks.land.sheets.grid import check_sheet
from earthworks.land.tilesets import Tileset
from earthworks.views.puzzles.rules.puzzle import Puzzle


def read_file(
    path: Path, format: str | None, given: Mapping[str, object], size: Size | None = None
) -> tuple[World, Source]:
    """Open a file, and return its world with the `Source`, which holds the reader's settings and notes."""
    named = formats.named(format) if format else None
    formats.check_length(path.name, path.stat().st_size)
    source = Source(path.name, path.read_bytes(), given, size, beside=partial(file_beside, path.parent))
    finish(formats.unwrap(source, named))
    source.decode, source.beside = partial(_decode_image, source.data), partial(_with_decoder, source.beside)
    return finish(formats.read_source(source, named)), source


def read_art(path: Path) -> Pixels | Tileset:
    """Read a Tiled tileset, or decode a sheet. A PNG that is too large for one is refused by its header."""
    formats.check_length(path.name, path.stat().st_size)
    beside = partial(_with_decoder, partial(file_beside, path.parent))
    source = Source(path.name, path.read_bytes(), beside=beside)
    if source.has_extension(*EXTENSIONS["tileset"]):
        return finish(read_tileset(source))
    source.decode = partial(_decode_image, source.data)
    if picture_type(source.data) == "PNG":
        check_sheet(*png_reader.read_header(source.data)[:2])
    return finish(finish(decode_picture(source)).pixels())


def output_format(path: Path, name: str | None, kind: str | None = None) -> Format:
    """Choose the format to write, by `name` or else by the path's extension, and check the folder exists."""
    format = formats.named(name, kind) if name else formats.format_for(path.name, kind)
    if format is None or not (name or format.write):
        extensions = ", ".join(dict.fromkeys(known.extension for known in FORMATS.values() if known.write))
        raise UserError(
            f"Cannot tell the format of {path.name}. End its name with one of {extensions}, or add --to."
        )
    if not path.parent.is_dir():
        raise UserError(f"Cannot write {path}: there is no folder {path.parent}.")
    return formats.writer(kind, format) if kind else format


def part_to_write(world: World, path: Path, name: str | None) -> World:
    """Return a world, or a puzzle's Ground if the format that is asked for cannot hold a puzzle."""
    if isinstance(world, Puzzle) and Puzzle.kind not in output_format(path, name).kinds:
        return world.ground
    return world


def export_files(world: World, path: Path, format: Format, given: Mapping[str, object]) -> dict[Path, bytes]:
    """Export a world in memory, and return the files with `path` first.

    Side files go beside it, or into it if it names a zip.
    """
    try:
        check_world(world)
    except UserError as error:
        raise UserError(f"Cannot write this {world.kind} to {path}: {error}") from error
    files = finish(formats.write_files(world, format, given, path.stem))
    if path.suffix.lower() == ".zip" and format.media_type != "application/zip":
        return {path: finish(zips.pack(files))}
    main, *others = files
    return {path: files[main], **{path.with_name(name): files[name] for name in others}}


def _with_decoder(find: Callable[[str], Source | None], path: str) -> Source | None:
    if file := find(path):
        file.decode = partial(_decode_image, file.data)
    return file


def _decode_image(data: bytes) -> Pixels:
    """Decode a JPEG or the like with Pillow, upright, as the browser does for the page."""
    from PIL import Image, ImageOps

    try:
        # Our own limit is the lower one, and has the better message.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as picture:
            check_pixels(*picture.size)
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise UserError("it claims more pixels than any picture that can be opened.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise UserError(UNDECODABLE) from error
    return np.array(upright).view(np.uint32)[..., 0]
