"""Draws the tiles. Each kind lies over those of lower rank, and draws its own edge."""

import numpy as np

from earthworks.core.arrays import Bytes, Floats, Indices, Pixels
from earthworks.core.colour import OPAQUE, WHITE, Colour, blend, channels, mix, pack, shrunk
from earthworks.land.render2d.contours import VARIANTS, Contours, contours
from earthworks.land.render2d.decks import deck_tile, strip_of
from earthworks.land.render2d.decorations.tones import SNOW_CAP
from earthworks.land.render2d.looks.look import Crust, Deck, Laid, Liquid, Raised, Texture, Upright
from earthworks.land.render2d.outlines import Outline, bits_of
from earthworks.land.render2d.palette import DrawnKind, Palette
from earthworks.land.render2d.surfaces import surface
from earthworks.land.render2d.tile_variants import ABYSS, DEEP

_SHADOW, _SUNLIGHT = (24, 40, 78), (255, 255, 214)
_FINEST = 12  # smaller tiles are drawn larger and shrunk, or their thin lines would be lost


def draw_tiles(corners: Bytes, variants: Indices, side: int, palette: Palette, ranks: range) -> Pixels:
    """Draw the kinds of some ranks in a batch of tiles of `side` pixels. A hot path.

    `corners` holds each tile's faces: top left, top right, bottom left and bottom right.
    """
    finer = -(-_FINEST // side)
    batch = _Batch(corners, variants, contours(side * finer, side % 2 / (2 * side)), palette)
    pixels = shrunk(batch.draw(ranks).reshape(-1, side * finer), finer).reshape(-1, side, side)
    if ranks.start:
        partly = (pixels > ~OPAQUE) & (pixels < OPAQUE)
        parts = channels(pixels[partly]).astype(np.uint32)
        pixels[partly] = pack(parts[:, :3] * 255 // parts[:, 3:]) & ~OPAQUE | parts[:, 3] << 24
    return pixels


class _Batch:
    """Tiles that are being drawn together, from the lowest kind up, with premultiplied alpha."""

    def __init__(self, corners: Bytes, variants: Indices, contours: Contours, palette: Palette) -> None:
        self._corners, self._contours, self._palette = corners, contours, palette
        self._directions, self._variants = variants, variants % len(VARIANTS)
        self._tint, self._coverage = contours.tint, contours.coverage
        self._ranks = self._beneath = palette.ranks[corners]
        if palette.has_decks:
            # What lies beneath a bridge is the liquid beside it.
            liquid = np.where(palette.liquids[self._ranks], self._ranks, np.uint8(255)).min(axis=1)[:, None]
            self._beneath = np.where(palette.decks[corners], np.minimum(self._ranks, liquid), self._ranks)
        self._lowest = self._beneath.min(axis=1)
        self._present = sorted(set(self._ranks.tobytes()))
        self._outlines: dict[int, Outline | None] = {}
        self._pixels: Pixels = np.zeros((len(corners), contours.side, contours.side), np.uint32)
        self._unfoamed = np.full(self._pixels.shape, 256, np.uint32)

    def draw(self, ranks: range) -> Pixels:
        for rank in self._present:
            if rank in ranks:
                self._draw_kind(rank, self._palette.kinds[rank])
        for rank in self._present:
            kind = self._palette.kinds[rank]
            if isinstance(kind.look.relief, Liquid) and kind.look.relief.glow and rank < ranks.stop:
                self._draw_glow(rank, kind.colour, kind.look.relief.glow)
        return self._pixels

    def _draw_kind(self, rank: int, kind: DrawnKind) -> None:
        if len(filled := (self._lowest == rank).nonzero()[0]):
            self._pixels[filled] = self._surface(kind.look.surface, kind.colour, filled)
        relief = kind.look.relief
        if isinstance(relief, Deck):
            self._draw_deck(rank, kind, relief)
        elif (outline := self._outline(rank)) is None:
            return
        elif isinstance(relief, Liquid):
            self._draw_liquid(rank, kind, relief, outline)
        elif isinstance(relief, Raised):
            self._draw_raised(kind, relief, outline)
        elif isinstance(relief, Laid):
            self._draw_laid(kind, relief, outline)
        else:
            self._draw_upright(kind, relief, outline)

    def _outline(self, rank: int) -> Outline | None:
        """Return a kind's edge in the tiles where it has one. A liquid has one under higher kinds too."""
        if rank not in self._outlines:
            palette, ranks = self._palette, self._ranks
            if palette.has_decks:
                # Lower kinds see what is beneath a bridge, unless they lead onto it.
                seen = (ranks <= rank) | (palette.networks[ranks] == palette.networks[rank])
                ranks = np.where(seen, ranks, self._beneath)
            edged = (ranks == rank).any(axis=1) & ((self._lowest != rank) | palette.liquids[rank])
            tiles = edged.nonzero()[0]
            self._outlines[rank] = (
                Outline(rank, tiles, ranks[tiles], self._variants[tiles], self._contours, palette)
                if len(tiles)
                else None
            )
        return self._outlines[rank]

    def _shore(self, rank: int, outline: Outline) -> Floats:
        """Measure the distance from a liquid's nearest shore, be it its own edge or a higher kind's foot."""
        shores = np.ones(self._pixels.shape, np.float32)
        shores[outline.tiles] = outline.top
        for higher in self._present[self._present.index(rank) + 1 :]:
            if not isinstance(self._palette.kinds[higher].look.relief, Deck) and (
                bank := self._outline(higher)
            ):
                shores[bank.tiles] = np.minimum(shores[bank.tiles], -bank.foot)
        return shores[outline.tiles]

    def _draw_liquid(self, rank: int, kind: DrawnKind, liquid: Liquid, outline: Outline) -> None:
        """Draw a liquid, with its depths, and with shallows and foam along every shore."""
        contours, colour, tiles = self._contours, kind.colour, outline.tiles
        pixels = np.empty(outline.top.shape, np.uint32)
        pixels[:] = self._surface(kind.look.surface, colour, tiles)
        corners = self._corners[tiles]
        for face in (DEEP, ABYSS) if self._palette.ranks[DEEP] == rank else ():
            deep = corners >= face
            if len(some := np.flatnonzero(deep.any(axis=1))):
                shallow = ~deep[some] & ~self._palette.decks[corners[some]]
                depth = contours.edge(bits_of(deep[some]), bits_of(shallow))[0]
                depth -= contours.meanders[self._variants[tiles[some]]]
                pixels[some] = self._tint(pixels[some], self._palette.colour_of(face), depth, blur=0.16)
        if (self._ranks[tiles] != rank).any():
            shore = self._shore(rank, outline)
            pixels = self._tint(pixels, liquid.shallows.of(colour), liquid.shallows_width - shore, blur=0.12)
            if liquid.ripple:
                ripple = np.minimum(0.016 - np.abs(shore - 0.21), contours.scallops(2) * 0.03 + 0.004)
                pixels = self._tint(pixels, WHITE, ripple, liquid.ripple)
            if crust := liquid.crust:
                frost = 0.88 if self._palette.season.frozen and not liquid.glow else 0
                sheet = self._crust(crust, shore, 0)
                pixels = self._tint(pixels, crust.tone.of(colour), sheet)
                lit = np.minimum(sheet, self._crust(crust, shore, -0.03)) - 0.014
                pixels = self._tint(pixels, mix(crust.lit.of(colour), SNOW_CAP, frost), lit)
            foam = self._coverage(liquid.foam_width + contours.scallops(3) * 0.02 - shore)
            pixels = blend(pixels, pack(liquid.foam.of(colour)), foam)
            self._unfoamed[tiles] = self._unfoamed[tiles] * (256 - foam * (shore > -0.05)) >> 8
        beach = self._tint(self._pixels[tiles], liquid.stain, outline.top + 0.13, 0.2, blur=0.04)
        self._pixels[tiles] = blend(beach, pixels, self._coverage(outline.top))

    def _crust(self, crust: Crust, shore: Floats, drop: float) -> Floats:
        """Measure the distance inside a crust, moved `drop` south."""
        if not crust.cracked:
            return crust.reach * (0.7 + self._contours.scallops(crust.pieces, drop) * 0.3) - shore
        far = np.square(np.maximum(shore, 0) / crust.reach)
        return self._contours.plates(crust.pieces, drop) - np.square(far) * (0.55 / crust.pieces) - 0.009

    def _draw_glow(self, rank: int, colour: Colour, strength: float) -> None:
        if outline := self._outline(rank):
            shore, pixels = self._shore(rank, outline), self._pixels[outline.tiles]
            near = np.minimum(np.maximum(shore * (1 / 0.42) + 1, 0), 1)
            weight = self._coverage(-shore, np.square(near) * strength) * (pixels >> 24) >> 8
            self._pixels[outline.tiles] = blend(pixels, pack(mix(colour, _SUNLIGHT, 0.22)), weight)

    def _draw_raised(self, kind: DrawnKind, raised: Raised, outline: Outline) -> None:
        """Draw a raised kind: its shadow, its side, its lit rim and its top."""
        pixels = self._shadowed(outline, outline.smooth(raised.thickness + 0.08) + 0.06, raised.shadow)
        pixels = self._tint(pixels, raised.side.of(kind.colour), outline.foot)
        pixels = self._tint(pixels, mix(kind.colour, _SUNLIGHT, 0.28), outline.top)
        self._cover(pixels, kind, outline, np.minimum(outline.top, outline.at(raised.rim)))
        if raised.gloom:
            near = self._coverage(0.04 - outline.smooth(-0.26), raised.gloom, blur=0.3)
            weight = near * self._coverage(outline.top) >> 8
            self._pixels[outline.tiles] = blend(self._pixels[outline.tiles], pack(raised.side.colour), weight)

    def _draw_laid(self, kind: DrawnKind, laid: Laid, outline: Outline) -> None:
        """Draw a level kind: its bank, the bands of its border and its surface."""
        pixels = self._tint(self._pixels[outline.tiles], _SHADOW, outline.top + 0.025, 0.09)
        if outline.foot is not outline.top:
            banked = np.minimum(outline.foot, (outline.foot - outline.top) * 4 - 0.5 / self._contours.side)
            pixels = self._tint(pixels, laid.side.of(kind.colour), banked)
        for band in laid.border:
            inside = np.minimum(outline.top, outline.at(band.drop)) if band.drop else outline.top
            pixels = self._tint(pixels, band.tone.of(kind.colour), inside - band.depth)
        self._cover(pixels, kind, outline, outline.top - laid.margin)

    def _draw_upright(self, kind: DrawnKind, upright: Upright, outline: Outline) -> None:
        """Draw a built kind: its shadow, its face, the line and the lit rim around its top, and its top."""
        colour, side = kind.colour, upright.side.of(kind.colour)
        line, eaves = mix(side, _SHADOW, 0.35), outline.at(-upright.height)
        top = np.minimum(outline.at(-upright.overhang), eaves)
        pixels = self._shadowed(outline, np.maximum(outline.top, outline.at(0.12)) + 0.06, 0.26)
        pixels = self._tint(pixels, line, outline.foot)
        face = self._surface(upright.face, side, outline.tiles)
        pixels = blend(pixels, face, self._coverage(np.minimum(outline.foot - 0.018, 0.02 - top)))
        pixels = self._tint(
            pixels, _SHADOW, np.minimum(outline.foot, outline.at(0.06 - upright.height)), 0.25
        )
        pixels = self._tint(pixels, line, top)
        rim = WHITE if self._palette.season.frozen else mix(colour, WHITE, 0.5)
        pixels = self._tint(pixels, rim, top - 0.018)
        pixels = self._tint(pixels, mix(colour, side, 0.5), top - 0.085)
        self._cover(pixels, kind, outline, top - 0.105)

    def _draw_deck(self, rank: int, kind: DrawnKind, deck: Deck) -> None:
        palette, tiles = self._palette, (self._ranks == rank).any(axis=1).nonzero()[0]
        ranks, frozen = self._ranks[tiles], palette.season.frozen
        ways, dry = palette.networks[ranks] == palette.networks[rank], ~palette.liquids[ranks]
        sets = (bits_of(each).tolist() for each in (ranks == rank, ways, dry))
        shapes = [
            (direction, own, strip_of(direction, own, *others))
            for direction, own, *others in zip(self._directions[tiles].tolist(), *sets, strict=True)
        ]
        over = np.array(
            [deck_tile(self._contours, shape, kind.colour, deck, frozen) for shape in shapes], np.uint32
        )
        self._pixels[tiles] = blend(self._pixels[tiles], np.zeros(1, np.uint32), over >> 24) + over

    def _shadowed(self, outline: Outline, inside: Floats, opacity: float) -> Pixels:
        # A shadow would turn the foam grey.
        weight = self._coverage(inside, opacity, blur=0.16) * self._unfoamed[outline.tiles] >> 8
        return blend(self._pixels[outline.tiles], pack(_SHADOW), weight)

    def _cover(self, pixels: Pixels, kind: DrawnKind, outline: Outline, inside: Floats) -> None:
        """Finish a kind's tiles with its surface."""
        top = self._surface(kind.look.surface, kind.colour, outline.tiles)
        self._pixels[outline.tiles] = blend(pixels, top, self._coverage(inside))

    def _surface(self, texture: Texture | None, colour: Colour, tiles: Indices) -> Pixels:
        """Return the pixels of a texture in some tiles, or the one colour of a kind that has none."""
        if texture is None:
            return pack(colour)
        theme, side, variants = self._palette.theme, self._contours.side, self._variants[tiles].tolist()
        return np.array([surface(texture, colour, theme, side, variant) for variant in variants], np.uint32)
