"""A background as one PNG a layer, with a list of them and of the speeds that suit them."""

import json

from earthworks.core.params import Settings
from earthworks.core.work import Work, part
from earthworks.formats.format import STEM, Bundle, Format
from earthworks.formats.pictures.ground_picture import SKY
from earthworks.formats.png_writer import write_png
from earthworks.formats.scenery import background
from earthworks.ground.model import Ground


def promise(ground: Ground, options: Settings) -> str:
    extras = "for the sky and each part of the scenery, " * options[SKY.name]
    return f"{background.promise(ground, options)}\nA PNG for each band, {extras}and a list of scroll speeds"


def write(ground: Ground, options: Settings) -> Work[Bundle]:
    layers = yield from part(background.layers_of(ground, options), 0, 0.03)
    pictures, listed = {}, []
    for index, layer in enumerate(layers):
        # Numbered, so that they sort from the back to the front.
        suffix = f"-{index:02}-{layer.name}.png"
        shares = (0.03 + 0.97 * done / len(layers) for done in (index, index + 1))
        pictures[suffix] = yield from part(write_png(ground.bounds, layer.paint, opaque=False), *shares)
        listed.append({"name": layer.name, "file": options[STEM] + suffix, "speed": layer.speed})
    width, height = ground.size
    facts = {"name": ground.name, "width": width, "height": height, "wrap": options[background.WRAP.name]}
    return {".json": json.dumps(facts | {"layers": listed}, indent=1).encode() + b"\n", **pictures}


FORMAT = Format(
    "parallax",
    "Parallax layers",
    "One transparent PNG for each band, with fresh stones and no digging, to scroll in depth.",
    ".json",
    "application/json",
    kinds=("ground",),
    write=write,
    params=background.PARAMS,
    preview=background.preview,
    promise=promise,
)
