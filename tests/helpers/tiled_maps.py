"""Maps as Tiled writes them, which between them use every feature, with the files that they refer to."""

import base64
import io
import zlib
from itertools import product

import numpy as np
import png

from earthworks import formats
from earthworks.core.work import finish
from earthworks.formats import Source
from earthworks.formats.side_files import SuppliedFiles
from earthworks.land.kinds.art import PATTERNS
from tests.helpers.format_helpers import real_file

SIDE = 8
WATER, BEACH, MEADOW, ROAD = (40, 90, 200), (230, 200, 120), (70, 160, 70), (120, 80, 60)
"""The colours in which the terrains are drawn."""
_THIRDS = slice(0, 3), slice(3, 5), slice(5, 8)
_PLACES = (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)


def png_of(pixels):
    file = io.BytesIO()
    writer = png.Writer(*pixels.shape[1::-1], greyscale=False, alpha=pixels.shape[2] == 4)
    writer.write(file, pixels.reshape(len(pixels), -1).tolist())
    return file.getvalue()


def noise(width, height, seed=0):
    """A picture whose pixels all differ, with a clear one here and there."""
    rng = np.random.default_rng(seed)
    pixels = rng.integers(0, 256, (height, width, 4), np.uint8)
    pixels[..., 3] = (pixels[..., 3] > 30) * 255
    return pixels


def opened_files(files, name=None):
    """The Land of the first of some files, or of the named one, and the notes about it."""
    sources = {
        path: Source(path, data if isinstance(data, bytes) else data.encode()) for path, data in files.items()
    }
    source = sources[name or next(iter(files))]
    source.beside = SuppliedFiles(sources.values())
    return finish(formats.read_source(source)), [note.text for note in source.notes]


def csv(gids):
    return ",\n".join(",".join(map(str, row)) for row in np.asarray(gids, np.uint32).tolist())


def layer(gids, id=1, name="Ground", attributes="", inside=""):
    size = 'width="{1}" height="{0}"'.format(*np.shape(gids))
    data = f'<data encoding="csv">\n{csv(gids)}\n</data>'
    return f'<layer id="{id}" name="{name}" {size} {attributes}>{inside}{data}</layer>\n'


def tmx(inside, size=(12, 9), attributes="", tile=(SIDE, SIDE), orientation="orthogonal"):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.8" orientation="{orientation}" '
        f'width="{size[0]}" height="{size[1]}" tilewidth="{tile[0]}" tileheight="{tile[1]}" {attributes}>\n'
        f"{inside}</map>\n"
    )


def plain_tileset(picture="plain.png", inside="", first=1):
    return (
        f'<tileset firstgid="{first}" name="plain" tilewidth="8" tileheight="8" tilecount="8" columns="4">'
        f'<image source="{picture}" width="32" height="16"/>{inside}</tileset>\n'
    )


PLAIN = png_of(noise(32, 16))


def scattered(first, last, seed, shape=(9, 12), share=1.0):
    """Random gids with random flips."""
    rng = np.random.default_rng(seed)
    gids = rng.integers(first, last + 1, shape, np.uint32) | rng.integers(0, 8, shape, np.uint32) << 29
    return gids * (rng.random(shape) < share)


def town():
    """A map with tilesets, layers, objects and properties of every sort, in folders as a project has them."""
    spaced = noise(41, 21, 1)[..., :3].copy()
    spaced[::3, ::2] = 255, 0, 255
    tileset = """<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="spaced" tilewidth="8" tileheight="8" spacing="1" margin="2"
 tilecount="8" columns="4">
 <tileoffset x="2" y="-3"/>
 <properties><property name="artist" value="Zoë"/></properties>
 <image source="../art/spaced.png" trans="ff00ff" width="41" height="21"/>
 <tile id="1" type="Wall" probability="0.25">
  <objectgroup draworder="index" id="2"><object id="1" x="1" y="0" width="6.5" height="8"/></objectgroup>
 </tile>
 <tile id="2"><animation>
  <frame tileid="2" duration="100"/><frame tileid="3" duration="250"/>
 </animation></tile>
 <tile id="4"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>"""
    template = """<template><tileset firstgid="1" source="../sets/spaced.tsx"/>
 <object name="chest" type="Loot" gid="6" width="8" height="8">
  <properties><property name="gold" type="int" value="5"/>
   <property name="trap" type="bool" value="false"/></properties>
 </object></template>"""
    collection = """<tileset firstgid="17" name="props" tilewidth="13" tileheight="20"
 tilecount="2" columns="0">
 <tile id="0"><image width="13" height="20" source="art/tree.png"/></tile>
 <tile id="5"><image width="5" height="4" source="art/stone.png"/></tile>
</tileset>\n"""
    properties = """<properties>
 <property name="boss" type="object" value="3"/>
 <property name="dark" type="bool" value="true"/>
 <property name="fog" type="color" value="#80102030"/>
 <property name="gravity" type="float" value="9.5"/>
 <property name="lives" type="int" value="-3"/>
 <property name="music" type="file" value="town.ogg"/>
 <property name="story">One &amp; two
three</property>
</properties>\n"""
    objects = """<objectgroup id="6" name="Things" color="#ff0000">
 <object id="1" gid="17" x="20" y="40" width="13" height="20"/>
 <object id="2" gid="2147483670" x="50" y="30" width="10" height="8"/>
 <object id="9" template="templates/chest.tx" x="64" y="56">
  <properties><property name="gold" type="int" value="50"/></properties>
 </object>
</objectgroup>
<objectgroup id="7" name="Marks" visible="0" draworder="index">
 <object id="3" name="spawn" type="Start" x="12.5" y="20.25"><point/></object>
 <object id="4" x="1" y="2" width="30" height="10" rotation="30">
  <properties><property name="solid" type="bool" value="true"/></properties>
 </object>
 <object id="5" x="8" y="8" width="16" height="24" visible="0"><ellipse/></object>
 <object id="6" x="40" y="8"><polygon points="0,0 16,-4 8,12.5"/></object>
 <object id="7" x="40" y="40"><polyline points="0,0 -8,24"/></object>
 <object id="8" x="0" y="60" width="60" height="12">
  <text wrap="1" pixelsize="9" bold="1">To &lt;town&gt;</text></object>
</objectgroup>\n"""
    trees = np.zeros((9, 12), np.uint32)
    trees[[3, 4, 8], [2, 3, 9]] = 17, 17 | 1 << 31, 22
    inside = (
        properties
        + plain_tileset("art/plain.png")
        + '<tileset firstgid="9" source="sets/spaced.tsx"/>\n'
        + collection
        + '<imagelayer id="1" name="Sky" offsetx="5" offsety="3"><image source="art/sky.png"/></imagelayer>\n'
        + layer(scattered(1, 8, 1, share=0.7), 2, attributes='locked="1" parallaxx="0.5"')
        + '<group id="3" name="Upper" offsetx="4" offsety="2">\n'
        + layer(scattered(9, 16, 2, share=0.3), 4, "Walls", 'offsetx="-4" offsety="-2"')
        + layer(trees, 5, "Trees", 'offsetx="-4" offsety="-2"')
        + "</group>\n"
        + objects
        + layer(scattered(1, 8, 3), 8, "Hidden", 'visible="0" opacity="0.5" tintcolor="#ff8000"')
    )
    return {
        "town.tmx": tmx(inside, attributes='renderorder="right-down" nextlayerid="12" nextobjectid="20"'),
        "sets/spaced.tsx": tileset,
        "templates/chest.tx": template,
        "art/plain.png": PLAIN,
        "art/spaced.png": png_of(spaced),
        "art/tree.png": png_of(noise(13, 20, 2)),
        "art/stone.png": png_of(noise(5, 4, 3)),
        "art/sky.png": png_of(noise(70, 50, 4)),
    }


def endless():
    """An infinite map, whose chunks lie on both sides of its origin."""

    def chunk(x, y):
        data = base64.b64encode(zlib.compress(scattered(1, 8, x + y + 99, (16, 16), 0.5).tobytes())).decode()
        return f'<chunk x="{x}" y="{y}" width="16" height="16">{data}</chunk>'

    inside = (
        plain_tileset()
        + '<layer id="1" name="Ground" width="12" height="9"><data encoding="base64" compression="zlib">'
        + f"{chunk(-32, -16)}{chunk(0, 0)}</data></layer>\n"
        + '<layer id="2" name="Empty" width="12" height="9"><data encoding="csv"/></layer>\n'
        + '<imagelayer id="3" name="Sign" offsetx="-100" offsety="9">'
        + '<image source="plain.png"/></imagelayer>\n'
        + '<objectgroup id="4" name="Things">'
        + '<object id="1" gid="3" x="-40" y="-8" width="8" height="8"/></objectgroup>'
    )
    return {"endless.tmx": tmx(inside, attributes='infinite="1"'), "plain.png": PLAIN}


def oblong():
    """A map with cells that are not square, under tiles that overlap from the bottom up."""
    inside = plain_tileset() + layer(scattered(1, 8, 5) & 0xDFFFFFFF)
    return {"oblong.tmx": tmx(inside, attributes='renderorder="left-up"', tile=(6, 4)), "plain.png": PLAIN}


def outside():
    """Tiled's own example."""
    return {name: real_file(f"tilesets/{name}") for name in ("orthogonal-outside.tmx", "buch-outdoor.png")}


def corner_patterns(*pairs):
    """Every arrangement of each pair of colours on the corners."""
    found = {corners for pair in pairs for corners in product(pair, repeat=4) if any(corners)}
    return [(0, a, 0, b, 0, c, 0, d) for a, b, c, d in sorted(found)]


def edge_patterns(one, other):
    return [(a, 0, b, 0, c, 0, d, 0) for a, b, c, d in product((one, other), repeat=4) if a or b or c or d]


def blob_patterns(outer, inner):
    return [tuple(inner if bits >> at & 1 else outer for at in range(8)) for bits in PATTERNS["blob"]]


def wang_tileset(kind, colours, patterns, name="terrain", first=1, inside=""):
    """The element of a tileset with a tile for each pattern, and its picture. `colours` go by name."""
    shades = [(0, 0, 0, 0), *((*colour, 255) for colour in colours.values())]
    sheet = np.zeros((SIDE, SIDE * len(patterns), 4), np.uint8)
    for id, pattern in enumerate(patterns):
        tile = sheet[:, id * SIDE : (id + 1) * SIDE]
        tile[...] = shades[max(pattern) if kind == "corner" else min(pattern[::2])]
        for (row, column), colour in zip(_PLACES, pattern, strict=True):
            if colour:
                tile[_THIRDS[row], _THIRDS[column]] = shades[colour]
    listed = "".join(
        f'<wangcolor name="{each}" color="#ff0000" tile="-1" probability="1"/>' for each in colours
    )
    listed += "".join(
        f'<wangtile tileid="{id}" wangid="{",".join(map(str, each))}"/>' for id, each in enumerate(patterns)
    )
    element = (
        f'<tileset firstgid="{first}" name="{name}" tilewidth="8" tileheight="8" tilecount="{len(patterns)}" '
        f'columns="{len(patterns)}"><image source="{name}.png" width="{sheet.shape[1]}" height="8"/>{inside}'
        f'<wangsets><wangset name="{name}" type="{kind}" tile="-1">{listed}</wangset></wangsets></tileset>\n'
    )
    return element, png_of(sheet)


SHORE = corner_patterns((1, 2), (2, 3))
"""Water meets only the beach, and so does the meadow."""


def meadow(size=(24, 18), patterns=SHORE, inside=""):
    """A map that is all meadow, with a corner set of three terrains."""
    colours = {"Water": WATER, "Beach": BEACH, "Meadow": MEADOW}
    tileset, picture = wang_tileset("corner", colours, patterns, inside=inside)
    gids = np.full(size[::-1], patterns.index((0, 3) * 4) + 1)
    return {"meadow.tmx": tmx(tileset + layer(gids), size), "terrain.png": picture}
