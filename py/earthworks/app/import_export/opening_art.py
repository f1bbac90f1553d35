"""Offers a picture or a Tiled tileset as art for the map in Tiles."""

from collections.abc import Callable, Sequence
from functools import partial

from earthworks.app.import_export import side_files
from earthworks.app.shell import App
from earthworks.app.tabs import tab_named
from earthworks.browser import archives
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats import Source
from earthworks.formats.images import png_reader
from earthworks.formats.images.decoding import decode_picture, picture_type
from earthworks.formats.images.detect import GREY_HEIGHTS, GROUND
from earthworks.formats.reading import naming_file
from earthworks.formats.source import SURE, Guess
from earthworks.land.model import LARGEST
from earthworks.land.sheets.grid import SMALLEST_TILE
from earthworks.land.sheets.recognition import Reading, recognise
from earthworks.land.tilesets import LARGEST_SHEET, Tileset

_TILES = tab_named("tiles")
_LARGEST_UNASKED = 2048 * 2048
"""Outside Tiles, a picture with more pixels is not searched for terrain."""


def check_size(app: App, file: str, width: int, height: int) -> None:
    """Refuse a picture that is too large for Tiles to use in any way."""
    if app.tab is _TILES and max(width, height) > LARGEST_SHEET:
        raise UserError(
            f"Cannot open {file}: it is {width}x{height} pixels, and a tile sheet can have up to "
            f"{LARGEST_SHEET} a side."
        )


def check_header(app: App, source: Source) -> None:
    """Refuse a PNG that is too large for Tiles, by its header. A damaged one is left to its reader."""
    if picture_type(source.data) == "PNG":
        try:
            width, height = png_reader.read_header(source.data)[:2]
        except UserError:
            return
        check_size(app, source.file, width, height)


async def offer_picture(
    app: App, source: Source, guesses: list[Guess], open_as: Callable[[list[Guess]], object]
) -> bool:
    """Offer a picture as a sheet if Tiles is showing or it clearly is one, and return whether it was."""
    holds_heights = all(guess.format != GROUND for guess in guesses)
    if not picture_type(source.data) or holds_heights:
        return False
    reading = await app.run_job(f"Opening {source.file}", _read(source, is_expected=app.tab is _TILES))
    if not reading:
        return False
    ground = [guess for guess in guesses if guess.format == GROUND]
    heights = [guess for guess in guesses if guess.format != GROUND]
    if not heights and max(reading.sheet.shape) <= LARGEST:
        heights = [Guess(SURE, format=GREY_HEIGHTS)]
    ways = ("Open as earth to dig", ground), ("Open as heights", heights)
    await _show(app, source, reading, [(label, partial(open_as, each)) for label, each in ways if each])
    return True


async def offer_tileset(app: App, source: Source) -> None:
    """Offer a `.tsx` or `.tsj` file, once its pictures are there."""
    await archives.load("earthworks.formats.tilemaps.tiled.reader.tilesets")
    from earthworks.formats.tilemaps.tiled.reader.tilesets import read_tileset  # lazy

    def read() -> Work[Tileset]:
        with naming_file(source.file):
            return (yield from read_tileset(source))

    if tileset := await side_files.read_asking(app, source, read):
        await _show(app, source, tileset, ())


def _read(source: Source, *, is_expected: bool) -> Work[Reading | None]:
    raster = yield from source.once(decode_picture)
    width, height = raster.size
    fits = min(width, height) >= SMALLEST_TILE and max(width, height) <= LARGEST_SHEET
    if not fits or (not is_expected and width * height > _LARGEST_UNASKED):
        return None
    reading = yield from recognise((yield from raster.pixels()))
    return reading if is_expected or reading.is_clear else None


async def _show(
    app: App, source: Source, found: Reading | Tileset, others: Sequence[tuple[str, Callable[[], object]]]
) -> None:
    view = await app.view_of(_TILES)
    await archives.load("earthworks.views.tiles.ui.art_dialog")
    from earthworks.views.tiles.art_import import ArtImport  # lazy
    from earthworks.views.tiles.editor import TileEditor  # lazy
    from earthworks.views.tiles.ui.art_dialog import ArtDialog  # lazy

    assert isinstance(view.editor, TileEditor)
    art = ArtImport(view.editor, source.name)
    work = art.from_reading(found) if isinstance(found, Reading) else art.from_tileset(found)
    await app.run_job(f"Opening {source.file}", work)
    dialog = ArtDialog(app, view.editor, art)
    dialog.show(f"Art from {source.file}", others, lambda: app.loop.spawn(app.show(_TILES)))
