"""Gets art, sounds and the other views ready while the user does nothing, so that they start quickly."""

import asyncio
import importlib
from collections.abc import Iterable
from contextlib import suppress

from earthworks.app.tabs import TABS
from earthworks.browser import archives
from earthworks.browser.loop import Loop
from earthworks.core.errors import UserError

_IDLE_SECONDS = 0.6


async def preload_views(loop: Loop, first: Iterable[object]) -> None:
    """Import every view a module at a time, and then draw its first sprites, pausing for any activity.

    The steps of `first` come before that.
    """

    async def wait_until_idle() -> None:
        await asyncio.sleep(0)
        while (wait := _IDLE_SECONDS - loop.idle_for) > 0:
            await asyncio.sleep(wait)

    with suppress(UserError):  # the view that needs an archive tries again, and tells the user
        await wait_until_idle()
        for _ in first:
            await wait_until_idle()
        for module in await archives.missing_modules(*(tab.module for tab in TABS)):
            await wait_until_idle()
            await archives.load(module)
            await wait_until_idle()
            importlib.import_module(module)
        for tab in TABS:
            for _ in (await tab.load()).preload_art():
                await wait_until_idle()
