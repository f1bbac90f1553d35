"""A background as one PNG a layer, with a list of them and of the speeds that suit them."""

import json
from collections.abc import Iterator

from earthworks.core.params import Settings
from earthworks.core.work import Work
from earthworks.formats.format import STEM, Bundle, Format
from earthworks.formats.images.png_writer import write_png
from earthworks.formats.levels import background
from earthworks.formats.levels.layers import BackgroundLayer
from earthworks.ground.model import Ground

_BEFORE_BANDS = {"plants": "1-", "wall": "2-", "powders": "3-"}
"""These come and go with digging, so they share the next layer's number and shift no other."""


def summary(ground: Ground, settings: Settings) -> str:
    return f"{background.summary(ground, settings)}\nA PNG for each layer, and a list of scroll speeds"


def write(ground: Ground, settings: Settings) -> Work[Bundle]:
    layers = yield from background.layers_of(ground, settings)
    pictures, listed = {}, []
    for layer, suffix in zip(layers, _suffixes(layers), strict=True):
        pictures[suffix] = yield from write_png(ground.bounds, layer.paint, opaque=False)
        listed.append({"name": layer.name, "file": settings[STEM] + suffix, "speed": layer.speed})
    width, height = ground.size
    metadata = {"name": ground.name, "width": width, "height": height, "wrap": settings[background.WRAP.name]}
    return {".json": json.dumps(metadata | {"layers": listed}, indent=1).encode() + b"\n", **pictures}


def _suffixes(layers: list[BackgroundLayer]) -> Iterator[str]:
    """Number the layers' files, so that they sort from the back to the front."""
    number = 0
    for layer in layers:
        yield f"-{number:02}-{_BEFORE_BANDS.get(layer.name, '')}{layer.name}.png"
        number += layer.name not in _BEFORE_BANDS


FORMAT = Format(
    "parallax",
    "Parallax layers",
    "A transparent PNG for each band and each part of the scenery, to scroll in depth.",
    ".json",
    "application/json",
    kinds=("ground",),
    write=write,
    params=background.PARAMS,
    preview=background.preview,
    summary=summary,
)
