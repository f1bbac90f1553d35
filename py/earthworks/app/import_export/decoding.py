"""The browser's own decoder, for pictures that Python has none for."""

from collections.abc import Callable

import js
import numpy as np

from earthworks.browser.bridge import Js, put_pixels, wait_for_event
from earthworks.browser.dom import el
from earthworks.core.arrays import Pixels, indices
from earthworks.core.errors import UserError
from earthworks.formats.limits import check_pixels
from earthworks.formats.source import UNDECODABLE

SIGNATURES = b"\xff\xd8\xff", b"GIF8", b"RIFF", b"BM"
_PROBE_SIDE = 256


async def decoder(file: Js, check: Callable[[int, int], object] | None = None) -> Callable[[], Pixels]:
    """Load a picture, and return a function that decodes it.

    Loading reads only its header, so its size is checked before its pixels are allocated. `check` is
    given the width and the height too.
    """
    link = js.URL.createObjectURL(file)
    image = el("img", src=link)
    loaded = await wait_for_event(image, "load", "error")
    js.URL.revokeObjectURL(link)
    if check and loaded:
        check(image.naturalWidth, image.naturalHeight)

    def decode() -> Pixels:
        if not loaded:
            raise UserError(UNDECODABLE)
        width, height = image.naturalWidth, image.naturalHeight
        check_pixels(width, height)
        context = el("canvas", width=width, height=height).getContext("2d")
        context.drawImage(image, 0, 0)
        return _pixels_of(context, width, height)

    return decode


def reads_exactly() -> bool:
    """Say whether a canvas gives back the very pixels that were put on it."""
    probe = (indices(0, _PROBE_SIDE**2).astype(np.uint32) * 251 | np.uint32(0xFF000000)).reshape(
        _PROBE_SIDE, -1
    )
    context = el("canvas", width=_PROBE_SIDE, height=_PROBE_SIDE).getContext("2d")
    put_pixels(context, probe)
    return np.array_equal(_pixels_of(context, _PROBE_SIDE, _PROBE_SIDE), probe)


def _pixels_of(context: Js, width: int, height: int) -> Pixels:
    data = context.getImageData(0, 0, width, height).data.to_memoryview()
    return np.frombuffer(data, np.uint32).reshape(height, width)
