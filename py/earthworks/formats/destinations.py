"""Where a user may be taking a world, and which files to take there."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from earthworks.formats.format import Format


class Offer(NamedTuple):
    format: str
    label: str
    advice: str = ""
    """What to do with the file. The format's own help serves if there is none."""
    settings: Mapping[str, object] = {}
    """Those that the destination settles, which get no controls."""
    extension: str = ""
    """If the destination looks for another than the format's own."""


class Destination(NamedTuple):
    label: str
    offers: Sequence[Offer]
    icon: str


def _heights(format: str, engine: str, advice: str) -> Offer:
    return Offer(format, "Heights", advice, {"engine": engine})


def _textures(engine: str) -> list[Offer]:
    """They line up with that engine's heights."""
    green = "directx" if engine == "unreal" else "opengl"
    return [
        Offer("weights", "Weight maps", settings={"engine": engine}),
        Offer("normal-map", "Normal map", settings={"engine": engine, "green": green}),
    ]


DESTINATIONS = (
    Destination(
        "Picture",
        [Offer("relief-png", "3D view"), Offer("tile-png", "Tile map"), Offer("png", "Picture")],
        icon="image",
    ),
    Destination("Game level", [Offer("layers", "Layers")], icon="shovel"),
    Destination(
        "Game background", [Offer("parallax", "Parallax layers"), Offer("svg", "SVG")], icon="layers"
    ),
    Destination(
        "Physics engine", [Offer("outlines", "Polygons"), Offer("mask", "Collision mask")], icon="shapes"
    ),
    Destination(
        "Tiled",
        [
            Offer("tmx", "TMX", "Unzip it and open the map. The Terrain Sets tab has a brush for each kind."),
            Offer(
                "tmj", "JSON", "Unzip it and open the map. The Terrain Sets tab has a brush for each kind."
            ),
        ],
        icon="grid-3x3",
    ),
    Destination(
        "Phaser",
        [Offer("tmj", "Tile map", "Load the map with tilemapTiledJSON, and its pictures beside it.")],
        icon="gamepad-2",
    ),
    Destination(
        "Godot",
        [
            _heights(
                "r16",
                "godot",
                "Read it with FileAccess.get_16, north row first. A PNG would lose half its bits.",
            ),
            Offer(
                "exr",
                "Terrain3D EXR",
                "It is the Height File of Terrain3D's importer. Set Vertex Spacing to the spacing.",
                {"engine": "godot"},
            ),
            Offer(
                "exr",
                "HTerrain EXR",
                "In the Terrain menu, choose Import Maps. Then set the node's Map Scale.",
                {"engine": "hterrain"},
            ),
            Offer("r32", "R32", "Its bytes are the data of an Image in FORMAT_RF.", {"engine": "godot"}),
            Offer("tmx", "Tile map"),
            Offer("glb", "3D model"),
            *_textures("godot"),
        ],
        icon="bot",
    ),
    Destination(
        "Unity",
        [
            _heights("r16", "unity", "In a Terrain's settings, choose Import Raw.")._replace(
                extension=".raw"
            ),
            *_textures("unity"),
        ],
        icon="box",
    ),
    Destination(
        "Unreal",
        [_heights("png16", "unreal", "In Landscape mode, choose Import from File."), *_textures("unreal")],
        icon="hexagon",
    ),
    Destination(
        "Blender",
        [
            Offer("glb", "3D model", "Choose File, Import, glTF 2.0."),
            _heights("png16", "any", ""),
            *_textures("any")[1:],
        ],
        icon="rotate-3d",
    ),
    Destination("3D printer", [Offer("stl", "STL")], icon="printer"),
    Destination(
        "Heightmap",
        [
            Offer("png16", "16-bit PNG"),
            Offer("r16", "RAW"),
            Offer("r32", "R32"),
            Offer("exr", "EXR"),
            Offer("asc", "ESRI grid"),
            Offer("npy", "NumPy"),
        ],
        icon="mountain",
    ),
    Destination(
        "Your own code", [Offer("csv", "CSV"), Offer("json", "JSON"), Offer("code", "TXT")], icon="code"
    ),
    Destination("Other", [], icon="file"),
)


def destinations(formats: Mapping[str, Format]) -> list[Destination]:
    """Those that take any of these formats. One that no destination names goes where it asks to."""
    named = {offer.format for destination in DESTINATIONS for offer in destination.offers}
    offers = {
        each.label: [offer for offer in each.offers if offer.format in formats] for each in DESTINATIONS
    }
    for name, format in formats.items():
        if name not in named:
            offers[format.destination].append(Offer(name, format.label))
    return [each._replace(offers=offers[each.label]) for each in DESTINATIONS if offers[each.label]]
