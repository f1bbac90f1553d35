"""The Export dialog's list of programs, and the formats that suit each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from earthworks.formats.format import Format


class ExportOption(NamedTuple):
    """One file that a destination takes: a format, with the settings that suit that destination."""

    format: str
    label: str
    advice: str = ""
    """What to do with the file. The format's own help serves if there is none."""
    settings: Mapping[str, object] = {}
    """The settings that the destination fixes, which get no controls."""
    extension: str = ""
    """The extension that the destination looks for, if it is not the format's own."""


class Destination(NamedTuple):
    """A program or purpose that a world is exported for, such as Unity or a 3D printer."""

    label: str
    options: Sequence[ExportOption]
    icon: str


def _heights(format: str, engine: str, advice: str) -> ExportOption:
    return ExportOption(format, "Heights", advice, {"engine": engine})


def _textures(engine: str) -> list[ExportOption]:
    """List the weight maps, the masks and the normal map that line up with an engine's heights."""
    green = "directx" if engine == "unreal" else "opengl"
    return [
        ExportOption("weights", "Weights", settings={"engine": engine}),
        ExportOption("masks", "Masks", settings={"engine": engine}),
        ExportOption("normal-map", "Normal map", settings={"engine": engine, "green": green}),
    ]


_TILED_ADVICE = "Unzip it and open the map. The Terrain Sets tab has a brush for each kind."
_PHASER_ADVICE = "Load the map with tilemapTiledJSON, and collide with its layer Collision."
_GODOT_ADVICE = "Unzip it anywhere in a Godot 4 project, open the scene, and press F6 to run it."

DESTINATIONS = (
    Destination(
        "Picture",
        [
            ExportOption("relief-png", "3D view"),
            ExportOption("tile-png", "Tile map"),
            ExportOption("png", "Picture"),
        ],
        icon="image",
    ),
    Destination("Game level", [ExportOption("layers", "Layers")], icon="shovel"),
    Destination(
        "Game background",
        [ExportOption("parallax", "Parallax layers"), ExportOption("svg", "SVG")],
        icon="layers",
    ),
    Destination(
        "Physics engine",
        [ExportOption("outlines", "Polygons"), ExportOption("mask", "Collision mask")],
        icon="shapes",
    ),
    Destination(
        "Tiled",
        [ExportOption("tmx", "TMX", _TILED_ADVICE), ExportOption("tmj", "JSON", _TILED_ADVICE)],
        icon="grid-3x3",
    ),
    Destination(
        "Phaser",
        [ExportOption("tmj", "Tile map", _PHASER_ADVICE, {"collision": True})],
        icon="gamepad-2",
    ),
    Destination(
        "Godot",
        [
            ExportOption("ground-tscn", "Scene", "Unzip it anywhere in your project, and open the scene."),
            ExportOption("tscn", "Tile map", _GODOT_ADVICE),
            _heights(
                "r16",
                "godot",
                "Read it with FileAccess.get_16, north row first. A PNG would lose half its bits.",
            ),
            ExportOption(
                "terrain3d",
                "Terrain3D",
                "Unzip it, and give the heights, control and colour files to Terrain3D's importer. "
                "Then add the textures in this order.",
            ),
            ExportOption(
                "exr",
                "HTerrain",
                "In the Terrain menu, choose Import Maps. Then set the node's Map Scale.",
                {"engine": "hterrain"},
            ),
            ExportOption(
                "r32", "R32", "Its bytes are the data of an Image in FORMAT_RF.", {"engine": "godot"}
            ),
            ExportOption("glb", "3D model"),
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
            ExportOption("glb", "3D model", "Choose File, Import, glTF 2.0."),
            _heights("png16", "any", ""),
            *_textures("any")[1:],
        ],
        icon="rotate-3d",
    ),
    Destination("3D printer", [ExportOption("stl", "STL")], icon="printer"),
    Destination(
        "Heightmap",
        [
            ExportOption("png16", "16-bit PNG"),
            ExportOption("r16", "RAW"),
            ExportOption("r32", "R32"),
            ExportOption("exr", "EXR"),
            ExportOption("asc", "ESRI grid"),
            ExportOption("npy", "NumPy"),
            ExportOption("weights", "Weights"),
            ExportOption("masks", "Masks"),
        ],
        icon="mountain",
    ),
    Destination(
        "Your own code",
        [ExportOption("csv", "CSV"), ExportOption("json", "JSON"), ExportOption("code", "TXT")],
        icon="code",
    ),
    Destination("Other", [], icon="file"),
)


def destinations(formats: Mapping[str, Format]) -> list[Destination]:
    """List the destinations that take any of these formats.

    A format that no destination names goes under its own `destination`.
    """
    named = {option.format for destination in DESTINATIONS for option in destination.options}
    options = {
        each.label: [option for option in each.options if option.format in formats] for each in DESTINATIONS
    }
    for name, format in formats.items():
        if name not in named:
            options[format.destination].append(ExportOption(name, format.label))
    return [each._replace(options=options[each.label]) for each in DESTINATIONS if options[each.label]]
