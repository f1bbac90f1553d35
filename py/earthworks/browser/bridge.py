"""The few crossings between Python and JavaScript that need care."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from earthworks.core.arrays import Pixels
from earthworks.core.colour import channels

Js = Any
"""A JavaScript object."""
_SCRATCH_BYTES = 2_400_000
_new_image_data = js.ImageData.new


def options(**fields: object) -> Js:
    """Build a plain JavaScript object from keyword arguments."""
    return to_js(fields, dict_converter=js.Object.fromEntries)


def blob(data: bytes, media_type: str = "") -> Js:
    return js.Blob.new(to_js([to_js(data)]), options(type=media_type))


def methods(interface: Js, *names: str) -> list[Js]:
    """Look up some methods once, as functions that take their object first.

    Looking a method up on a JavaScript object makes a proxy, which takes longer than the call.
    """
    return [js.Function.prototype.call.bind(getattr(interface.prototype, name)) for name in names]


def listen(target: Js, event: str, handler: Callable[[Js], object], **how: bool) -> None:
    """Add an event listener for the life of the page.

    Elements that come and go use the handlers of `dom`, which need no proxy.
    """
    target.addEventListener(event, create_proxy(handler), options(**how))


def wait_for_event(source: Js, success: str, *failures: str) -> Awaitable[bool]:
    """Listen for one of an object's events, and return what waits for it and says whether it was `success`.

    It listens at once, because the event may come before the task that waits for it has started.
    """
    future: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
    proxy = create_proxy(lambda event: None if future.done() else future.set_result(event.type == success))

    def stop_listening(_: object) -> None:
        for name in (success, *failures):
            source.removeEventListener(name, proxy)
        proxy.destroy()

    for name in (success, *failures):
        source.addEventListener(name, proxy)
    future.add_done_callback(stop_listening)
    return future


def fresh_seed() -> int:
    """Return a random seed that is short enough to read out to a friend."""
    return int(js.Math.random() * 99_999) + 1


@cache
def _scratch() -> Js:
    """Return a function that gives part of one lasting buffer."""
    return js.Uint8ClampedArray.new(_SCRATCH_BYTES).subarray


def image_data(pixels: Pixels) -> Js:
    """Copy pixels into an `ImageData`, which is good until the next call.

    Most share one buffer, because the browser is slow to allocate and collect one for each.
    """
    size = pixels.nbytes
    data = _scratch()(0, size) if size <= _SCRATCH_BYTES else js.Uint8ClampedArray.new(size)
    data.assign(channels(pixels).reshape(-1))
    return _new_image_data(data, pixels.shape[1])


def put_pixels(context: Js, pixels: Pixels, x: int = 0, y: int = 0) -> None:
    """Copy pixels onto a 2D canvas context."""
    context.putImageData(image_data(pixels), x, y)
