"""Draws the poster: the picture of Dig's first world that the page shows while Python starts."""

import io

from PIL import Image

from earthworks.core.colour import channels
from earthworks.core.work import finish
from earthworks.ground.render import Picture
from earthworks.site_builder.cache import cached_bytes
from earthworks.site_builder.default_worlds import first_ground
from earthworks.site_builder.files import Files, digest, matches
from earthworks.site_builder.sources import build_digest

_QUALITY = 75


def poster(game: Files) -> bytes:
    """Return the poster as a WebP file."""
    sources = {name: code for name, code in game.items() if matches(name, ["*/core", "*/ground"])}
    return cached_bytes("poster", f"{digest(sources)}-{build_digest()}", _draw)


def _draw() -> bytes:
    ground, file = finish(first_ground()), io.BytesIO()
    pixels = channels(Picture(ground).paint(ground.bounds))
    Image.fromarray(pixels).convert("RGB").save(file, "WebP", quality=_QUALITY, method=6)
    return file.getvalue()
