"""What a sheet, a tileset or another world could give a map, each with a guess at what it should become."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from earthworks.core.arrays import Pixels, nearest_indices
from earthworks.core.work import Work
from earthworks.land.content import Content
from earthworks.land.kinds.kind import LONGEST_KIND_NAME, MOST_KINDS, Kind
from earthworks.land.kinds.table import KindTable
from earthworks.land.sheets.layouts import Block
from earthworks.land.sheets.making import terrain_of_block, terrain_of_wang_colour
from earthworks.land.sheets.naming import guess_name, name_in_file
from earthworks.land.sheets.recognition import Reading
from earthworks.land.sheets.terrain import KindPictures, PatternPicture, PatternPictures
from earthworks.land.tilesets import Tileset, pixels_of

NEW_KIND, LEFT_OUT = 0, -1
_SAME_COLOUR = 16
_BACKGROUNDS = (0, 0, 0), (255, 255, 255), (255, 0, 255)
"""Colours that stand for nothing in a template, or in a sheet with no transparency."""


@dataclass(eq=False)
class Offer:
    """A terrain, and what the user wants done with it."""

    terrain: KindPictures
    name: str
    about: str
    """Where it comes from, in a few words."""
    block: Block | None = None
    lower: "Offer | None" = None
    """The offer that it was painted over, and should be ranked above."""
    kind: Kind | None = None
    """What it is in the world that it comes from."""
    target: int = NEW_KIND
    """The number of the kind whose art it becomes, or `NEW_KIND` or `LEFT_OUT`."""

    @property
    def is_taken(self) -> bool:
        return self.target != LEFT_OUT


def _alike(one: KindPictures, other: KindPictures) -> bool:
    return sum(abs(a - b) for a, b in zip(one.colour, other.colour, strict=True)) <= _SAME_COLOUR


def _is_repeat(one: KindPictures, other: KindPictures) -> bool:
    """Say whether two terrains differ only in what they are painted over."""
    if not (one.lower and other.lower) or _alike(one.lower, other.lower):
        return False
    return np.array_equal(one.plain, other.plain)


def offers_of_sheet(reading: Reading, kinds: KindTable, name: str = "") -> Work[list[Offer]]:
    """Offer each block, and each terrain that is only seen around one. A lone tile takes the file's name."""
    offers: list[Offer] = []
    for block in reading.blocks:
        terrain = terrain_of_block(reading.sheet, reading.grid, block)
        offer = Offer(terrain, guess_name(terrain.colour), block.layout.name, block)
        if name and reading.grid.tiles_in(reading.sheet) == (1, 1):
            offer.name = name_in_file(name) or offer.name
        if any(_is_repeat(terrain, other.terrain) for other in offers):
            offer.target = LEFT_OUT  # the same terrain again, over another
        elif namesake := next((other for other in offers if other.name == offer.name), None):
            offer.name = (
                f"{'dark' if sum(terrain.colour) < sum(namesake.terrain.colour) else 'light'} {offer.name}"
            )
        offers.append(offer)
        yield len(offers) / len(reading.blocks)
    for offer in offers[:]:
        if (lower := offer.terrain.lower) and lower.colour not in _BACKGROUNDS:
            offer.lower = next(
                (each for each in offers if each is not offer and _alike(each.terrain, lower)), None
            )
            if not offer.lower:
                offer.lower = Offer(lower, guess_name(lower.colour), f"Around the {offer.name}")
                offers.append(offer.lower)
    return _assigned(offers, kinds, replaces=False)


def offers_of_tileset(tileset: Tileset, kinds: KindTable) -> Work[list[Offer]]:
    """Offer each colour of each wang set."""
    offers: list[Offer] = []
    for wang_set in tileset.wang_sets:
        for number, colour in enumerate(wang_set.colours, 1):
            if len(offers) < MOST_KINDS and (terrain := terrain_of_wang_colour(tileset, wang_set, number)):
                name = str(colour.get("name") or guess_name(terrain.colour))
                offer = Offer(terrain, name, wang_set.name or "Wang set")
                if any(o.name == name and np.array_equal(terrain.plain, o.terrain.plain) for o in offers):
                    offer.target = LEFT_OUT
                offers.append(offer)
            yield number / len(wang_set.colours)
    for offer in offers:
        if (lower := offer.terrain.lower) and offer.terrain.match == "blob":
            offer.lower = next(
                (each for each in offers if each is not offer and _alike(each.terrain, lower)), None
            )
    return _assigned(offers, kinds, replaces=False)


def offers_of_world(content: Content, kinds: KindTable) -> Work[list[Offer]]:
    """Offer each kind of another world that has art."""
    offers: list[Offer] = []
    for kind in content.kinds.ranked:
        if kind.art:
            pieces = {
                pattern: [PatternPicture(_picture(content, each.gid), each.weight) for each in choices]
                for pattern, choices in kind.art.choices.items()
            }
            lower = offers[-1] if offers else None
            offers.append(
                Offer(KindPictures(kind.art.match, _one_size(pieces)), kind.name, "", lower=lower, kind=kind)
            )
            yield len(offers) / len(content.kinds)
    return _assigned(offers, kinds, replaces=True)


def _picture(content: Content, gid: int) -> Pixels:
    pixels = pixels_of(content.tilesets, gid)
    return np.zeros((1, 1), np.uint32) if pixels is None else pixels


def _one_size(pieces: PatternPictures) -> PatternPictures:
    """Stretch every piece to the size of the largest. A file can give a kind tiles of any tilesets."""
    height, width = max(piece.pixels.shape for each in pieces.values() for piece in each)

    def stretched(pixels: Pixels) -> Pixels:
        return pixels[nearest_indices(len(pixels), height)][:, nearest_indices(pixels.shape[1], width)]

    return {
        bits: [PatternPicture(stretched(p.pixels), p.weight) for p in each] for bits, each in pieces.items()
    }


def _assigned(offers: list[Offer], kinds: KindTable, *, replaces: bool) -> list[Offer]:
    """Give each offer to the kind of its name, or make it a new one. Only `replaces` overwrites art."""
    room, names = MOST_KINDS - len(kinds), [kind.name for kind in kinds]
    offers = sorted(offers, key=lambda offer: not offer.is_taken)
    for offer in offers:
        kind = kinds.named(offer.name)
        is_free = kind and (replaces or not kind.art) and all(other.target != kind.number for other in offers)
        offer.name = free_name(offer.name, names)
        names.append(offer.name)
        if offer.is_taken and kind and is_free:
            offer.target = kind.number
        elif offer.is_taken:
            offer.target, room = NEW_KIND if room > 0 else LEFT_OUT, room - 1
    return offers


def free_name(name: str, taken: Sequence[str]) -> str:
    """Make a name fit for a kind, and number it if it is taken."""
    name = (
        " ".join("".join(filter(str.isprintable, name)).split())[: LONGEST_KIND_NAME - 4].strip() or "ground"
    )
    folded = {each.casefold() for each in taken}
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each.casefold() not in folded)
