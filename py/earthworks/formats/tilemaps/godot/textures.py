"""The textures of a Land's scene."""

from collections.abc import Sequence

from earthworks.core.arrays import Pixels
from earthworks.core.rect import Rect
from earthworks.formats.tilemaps.godot.scene_text import Literal, Scene, construct
from earthworks.formats.tilemaps.picture_files import PictureFiles
from earthworks.land.tilesets import Tileset


class Textures:
    """Gives a file to each picture that a scene uses."""

    def __init__(self, scene: Scene, files: PictureFiles) -> None:
        self._scene, self._files = scene, files
        self._sheets: dict[int, Literal] = {}

    def new(self, name: str, pixels: Pixels) -> Literal:
        return self._scene.file("Texture2D", self._files.add(name, pixels))

    def sheet(self, tileset: Tileset) -> Literal:
        if tileset.first not in self._sheets:
            self._sheets[tileset.first] = self.new(tileset.name, tileset.sheet)
        return self._sheets[tileset.first]

    def part(self, texture: Literal, rect: Rect) -> Literal:
        region = construct("Rect2", rect.left, rect.top, rect.width, rect.height)
        return self._scene.resource("AtlasTexture", {"atlas": texture, "region": region, "filter_clip": True})

    def animation(self, frames: Sequence[tuple[Literal, int]]) -> Literal:
        """Make a looping animation named `default` of textures and their milliseconds."""
        listed = [{"duration": max(time, 1) / 100, "texture": texture} for texture, time in frames]
        animation = {"frames": listed, "loop": True, "name": Literal('&"default"'), "speed": 10.0}
        return self._scene.resource("SpriteFrames", {"animations": [animation]})
