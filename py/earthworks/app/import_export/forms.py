"""The previews and settings that the Open and Export dialogs share."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import control
from earthworks.browser.dom import canvas, el
from earthworks.browser.loop import Loop
from earthworks.core.arrays import Pixels
from earthworks.core.params import Param, Settings

_DRAG_PAUSE = 0.2  # seconds


def preview(shown: Pixels | str) -> Js:
    return el("pre", "", shown) if isinstance(shown, str) else canvas(shown, role="img", aria_label="Preview")


def controls(
    loop: Loop, params: Sequence[Param], settings: Settings, changed: Callable[[], object]
) -> list[Js]:
    """Build controls that write into `settings`, and then call `changed`.

    A drag calls it only when it pauses, because previews are slow, and not if the controls have gone by then.
    """

    async def when_paused(before: Settings) -> None:
        await asyncio.sleep(_DRAG_PAUSE)
        if settings == before and built[0].isConnected:
            changed()

    def change(name: str, value: object, gesture: object) -> None:
        settings[name] = value
        if gesture:
            loop.spawn(when_paused(dict(settings)))
        else:
            changed()

    built = [
        control(param, partial(settings.get, param.name), partial(change, param.name)) for param in params
    ]
    return built
