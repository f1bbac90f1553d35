"""Makes a Land of a map's content, with a kind for each of its terrains, painted where their tiles lie."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, looked_up
from earthworks.core.colour import Colour, channels, rgb
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.tiled.reader.properties import properties_in, says_solid, without_solid
from earthworks.land.content import Content
from earthworks.land.edit.painting.wang_table import table_of
from earthworks.land.edit.painting.wang_terrains import WangTerrains
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.kinds.kind import LONGEST_KIND_NAME, MOST_KINDS, Kind, WangColour
from earthworks.land.kinds.natural import FOREST, GRASS, NATURAL, SAND, SNOW, WATER
from earthworks.land.kinds.table import CLASSIC, KindTable
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.stack.layers import TileLayer
from earthworks.land.tilesets import Tileset, pixels_of

_WORDS = {
    SAND: "sand beach desert dirt mud earth soil road path bridge stone rock cliff floor wall lava",
    WATER: "water sea ocean river lake pond pool stream shallows",
    SNOW: "snow ice",
    FOREST: "forest tree wood jungle",
    GRASS: "grass",
}
_ACTS_AS = {word: natural for natural, words in _WORDS.items() for word in words.split()}
"""The natural kind that a word in a terrain's name suggests, which decides the heights that are made up."""
_CHUNKS_AT_ONCE = 128


class _Found(NamedTuple):
    """A colour of a wang set, and how much of the map has it."""

    tileset: Tileset
    wang: WangColour
    points: int


def land_of(content: Content, size: Size, source: Source) -> Work[Land]:
    found = yield from _colours(content)
    table, colours = _table(found, source)
    followers = {kind.wang.layer for kind in table if kind.wang}
    stack = tuple(
        replace(layer, follows_kinds=True)
        if isinstance(layer, TileLayer) and layer.id in followers
        else layer
        for layer in content.stack
    )
    content = replace(content, kinds=table, stack=stack)
    paint, terrains = np.full(size[::-1], GRASS, np.uint8), WangTerrains(content)
    for strip in Rect(0, 0, *size).strips(CELLS_AT_ONCE // 4) if terrains else ():
        shown = terrains.kinds_in(strip, np.zeros((strip.height, strip.width), np.uint8))
        np.copyto(paint[strip.slices], shown, where=shown != 0)
        yield strip.bottom / len(paint)
    land = yield from land_from_kinds(looked_up(table.natural, paint), source.name)
    own = tuple(colours.get(number, land.style.colour(number)) for number in NATURAL)
    return replace(land, paint=paint, content=content, style=replace(land.style, colours=own))


def _colours(content: Content) -> Work[list[_Found]]:
    """List every wang colour, the commonest first, each with the layer that has most of it."""
    used: dict[int, tuple[Array, Array]] = {}
    if any(tileset.wang_sets for tileset in content.tilesets):
        for layer in content.layers_of(TileLayer):
            used[layer.id] = yield from _count_gids(layer)
    found = []
    for tileset in content.tilesets if used else ():
        for index in range(len(tileset.wang_sets)):
            table, counts = table_of(tileset, index), {}
            for id, (gids, times) in used.items():
                points = table.patterns_of(gids)[0].ravel().astype(np.intp)
                counts[id] = np.bincount(points, times.repeat(8), table.colours + 1)
            # A set that nothing uses yet goes on top if its tiles are clear in places.
            unused = list(counts)[-1 if table.has_none else 0]
            usual = max([unused, *counts], key=lambda id: counts[id][1:].sum())
            for colour in sorted(set(table.patterns.tobytes()) - {0}):
                own = {id: int(each[colour]) for id, each in counts.items()}
                wang = WangColour(tileset.first, index, colour, max([usual, *own], key=own.__getitem__))
                found.append(_Found(tileset, wang, sum(own.values())))
            yield 0
    return sorted(found, key=lambda each: -each.points)


def _count_gids(layer: TileLayer) -> Work[tuple[Array, Array]]:
    counts, chunks = Counter[int](), list(layer.tiles.chunks.values())
    for start in range(0, len(chunks), _CHUNKS_AT_ONCE):
        gids, times = np.unique(np.concatenate(chunks[start : start + _CHUNKS_AT_ONCE]), return_counts=True)
        counts.update(dict(zip(gids.tolist(), times.tolist(), strict=True)))
        yield start / len(chunks)
    return np.array(list(counts), np.uint32), np.array(list(counts.values()), np.float64)


def _table(found: list[_Found], source: Source) -> tuple[KindTable, dict[int, Colour]]:
    """Make the table of kinds, in which rarer terrains rank higher. Return each one's colour too."""
    table, colours = KindTable(tuple(kind._replace(solid=False) for kind in CLASSIC.ranked)), {}
    for done, (tileset, wang, _) in enumerate(found):
        wang_set = tileset.wang_sets[wang.wang_set]
        node = dict(wang_set.colours[wang.colour - 1])
        name = _free_name(table, node["name"] or f"{wang_set.name or 'Terrain'} {wang.colour}", wang_set.name)
        words = [
            word for each in re.findall("[a-z]+", name.lower()) for word in (each, each.removesuffix("s"))
        ]
        acts_as = next((_ACTS_AS[word] for word in reversed(words) if word in _ACTS_AS), GRASS)
        properties, colour = properties_in(node), _colour(tileset, wang)
        if not (kind := table.named(name)):
            if len(table) == MOST_KINDS:
                source.note(
                    f"A map has up to {MOST_KINDS} kinds, so {len(found) - done} terrains cannot be painted."
                )
                break
            table, kind = table.added(Kind(0, name, colour=colour, acts_as=acts_as))
        kind = kind._replace(
            name=name, solid=says_solid(properties), properties=without_solid(properties), wang=wang
        )
        table, colours[kind.number] = table.changed(kind).moved(kind.number, len(table)), colour
    return table, colours


def _free_name(table: KindTable, wanted: str, wang_set: str) -> str:
    """Choose a kind's name that no other terrain has."""

    def tidy(text: str) -> str:
        return " ".join("".join(each if each.isprintable() else " " for each in text).split())[
            :LONGEST_KIND_NAME
        ].strip()

    name = tidy(wanted) or "Terrain"
    names = [name, *([tidy(f"{name} ({wang_set})")] if wang_set else [])]
    names += [f"{name[: LONGEST_KIND_NAME - 3].strip()} {copy}" for copy, _ in zip(count(2), table)]
    return next(each for each in names if not ((kind := table.named(each)) and kind.wang))


def _colour(tileset: Tileset, wang: WangColour) -> Colour:
    """Return the mean colour of a terrain's fullest tile, or else the colour that marks it in Tiled."""
    pixels = pixels_of([tileset], table_of(tileset, wang.wang_set).sample(wang.colour))
    if pixels is not None and (seen := channels(pixels)[..., 3] >= 128).any():
        red, green, blue = channels(pixels)[seen][:, :3].mean(axis=0).round().tolist()
        return int(red), int(green), int(blue)
    stated = str(tileset.wang_sets[wang.wang_set].colours[wang.colour - 1].get("color"))
    return rgb(f"#{stated[-6:]}") if re.fullmatch("#[0-9a-fA-F]{6,8}", stated) else rgb("#808080")
