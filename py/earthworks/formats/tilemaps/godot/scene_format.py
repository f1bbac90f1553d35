"""What the formats of a Land's scene and a Ground's have in common."""

from functools import partial

from earthworks.formats.format import Format

scene_format = partial(
    Format, extension=".tscn", media_type="application/x-godot-scene", destination="Godot", zips_folder=True
)
"""Declares a format. Each kind of world has its own, for its own settings, and the name `tscn` finds both."""
