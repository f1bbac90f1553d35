"""The art that is on offer to a map, and what the user has chosen to do with it, with no browser."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.work import Work
from earthworks.land.content import Content
from earthworks.land.kinds.kind import MOST_KINDS
from earthworks.land.model import Land
from earthworks.land.sheets import offers
from earthworks.land.sheets.adding import with_offers
from earthworks.land.sheets.grid import Grid, Place
from earthworks.land.sheets.layouts import Block, Layout
from earthworks.land.sheets.making import LARGEST_TEXTURE
from earthworks.land.sheets.offers import NEW_KIND, Offer
from earthworks.land.sheets.recognition import Reading, recognise, with_block
from earthworks.land.tilesets import Tileset
from earthworks.views.tiles.editor import TileEditor

_SAMPLE = """
    ...........
    ..###....#.
    .#####.....
    .##.#####..
    .#####..##.
    ...##....#.
    ...........
"""
_SAMPLE_CELLS = np.pad(np.array([[cell == "#" for cell in row] for row in _SAMPLE.split()], np.bool_), 1)


class ArtImport:
    """Offers from a sheet, a Tiled tileset or another world. Each method that finds them is long work."""

    def __init__(self, editor: TileEditor, name: str) -> None:
        self._editor, self.name = editor, name
        self.reading: Reading | None = None
        self.offers: list[Offer] = []
        self.previews: dict[Offer, Pixels] = {}
        self._tileset: Tileset | None = None

    def from_sheet(self, sheet: Pixels, grid: Grid | None = None) -> Work[None]:
        yield from self.from_reading((yield from recognise(sheet, grid)))

    def from_reading(self, reading: Reading) -> Work[None]:
        """Offer the blocks of a sheet, and keep what the user chose for those that were on offer before."""
        found = yield from offers.offers_of_sheet(reading, self._editor.land.content.kinds, self.name)
        before = {offer.block: offer for offer in self.offers if offer.block}
        for offer in found:
            if offer.block and (old := before.get(offer.block)):
                offer.name, offer.target = old.name, old.target
        yield from self._offer(found)
        self.reading = reading

    def from_tileset(self, tileset: Tileset) -> Work[None]:
        """Offer a tileset's wang sets, or if it has none, the blocks that its pixels show."""
        self._tileset, kinds = tileset, self._editor.land.content.kinds
        found = yield from offers.offers_of_tileset(tileset, kinds)
        if not found and tileset.count and not tileset.is_collection:
            grid = Grid(*tileset.tile_size, tileset.margin, tileset.margin, tileset.spacing)
            found = yield from offers.offers_of_sheet((yield from recognise(tileset.sheet, grid)), kinds)
        yield from self._offer(found)

    def from_world(self, content: Content) -> Work[None]:
        yield from self._offer((yield from offers.offers_of_world(content, self._editor.land.content.kinds)))

    def place(self, layout: Layout, at: Place, moved: Block | None = None) -> Work[None]:
        """Add a block that the user points out, or move one there."""
        assert self.reading
        others = tuple(block for block in self.reading.blocks if block is not moved)
        yield from self.from_reading(with_block(self.reading._replace(blocks=others), layout, *at))

    @property
    def tileset(self) -> Tileset | None:
        """What the palette of tiles gets."""
        if not (reading := self.reading):
            return self._tileset
        is_photo = reading.grid.tiles_in(reading.sheet) == (1, 1) and max(reading.grid[:2]) > LARGEST_TEXTURE
        return None if is_photo and self.offers else reading.grid.tileset(self.name, reading.sheet)

    @property
    def taken(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.is_taken]

    @property
    def problem(self) -> str:
        """Why the choices cannot be accepted, if they cannot."""
        kinds = self._editor.land.content.kinds
        targets = [offer.target for offer in self.taken if offer.target in kinds]
        new = [" ".join(offer.name.split()) for offer in self.taken if offer.target == NEW_KIND]
        names = [name.casefold() for name in (*kinds.names.values(), *new)]
        if twice := [target for target in targets if targets.count(target) > 1]:
            return f"Only one of these can be the art of {kinds[twice[0]].name}."
        if not all(new):
            return "A new kind needs a name."
        if twice_named := [name for name in new if names.count(name.casefold()) > 1]:
            return f"There would be two kinds named {twice_named[0]}."
        return f"A map can have up to {MOST_KINDS} kinds." if len(names) > MOST_KINDS else ""

    def accept(self) -> None:
        """Add it all as one step of history, and choose the first of its kinds to paint with."""
        editor, numbers = self._editor, []

        def added(land: Land) -> Land:
            content, found = with_offers(land.content, self.tileset, self.offers)
            numbers.extend(found)
            return replace(land, content=content)

        def choose() -> None:
            if numbers:
                editor.choose_kind(numbers[0])
            elif not self.taken:
                editor.choose_mode("tiles")

        editor.change_land(added)
        editor.jobs.run_in_order(choose, editor.document)

    def _offer(self, found: list[Offer]) -> Work[None]:
        previews = {}
        for offer in found:
            previews[offer] = offer.terrain.painted(_SAMPLE_CELLS)
            yield len(previews) / len(found)
        self.offers, self.previews = found, previews
