"""Gets the other views ready while the user does nothing, so that the first switch to one is quick."""

import asyncio
import importlib
from contextlib import suppress

from earthworks.app.tabs import TABS
from earthworks.browser import archives
from earthworks.browser.loop import Loop
from earthworks.core.errors import UserError

_LULL = 0.6


async def warm_up(loop: Loop) -> None:
    async def lull() -> None:
        await asyncio.sleep(0)
        while (wait := _LULL - loop.idle_for) > 0:
            await asyncio.sleep(wait)

    with suppress(UserError):  # the view that needs an archive tries again, and tells the user
        for name in archives.needed_for(*(tab.name for tab in TABS)):
            await lull()
            await archives.load(name)
            for module in archives.modules[name]:
                await lull()
                with suppress(ModuleNotFoundError):  # it waits for the formats, as Relief's photograph does
                    importlib.import_module(module)
        for tab in TABS:
            for _ in tab.view().preload_art():
                await lull()
