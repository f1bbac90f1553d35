"""The browser's own decoder, for pictures that Python has none for. Never for heights: a canvas is lossy."""

from collections.abc import Callable

import js
import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.formats.limits import check_pixels
from earthworks.formats.source import UNDECODABLE
from earthworks.web.bridge import Js, outcome
from earthworks.web.dom import el

SIGNATURES = b"\xff\xd8\xff", b"GIF8", b"RIFF", b"BM"


async def decoder(file: Js) -> Callable[[], Pixels]:
    """Loading an image reads only its header, so its size is known before its pixels are allocated."""
    link = js.URL.createObjectURL(file)
    image = el("img", src=link)
    loaded = await outcome(image, "load", "error")
    js.URL.revokeObjectURL(link)

    def decode() -> Pixels:
        if not loaded:
            raise UserError(UNDECODABLE)
        width, height = image.naturalWidth, image.naturalHeight
        check_pixels(width, height)
        context = el("canvas", width=width, height=height).getContext("2d")
        context.drawImage(image, 0, 0)
        data = context.getImageData(0, 0, width, height).data.to_memoryview()
        return np.frombuffer(data, np.uint32).reshape(height, width)

    return decode
