"""The page's entry point: starts the app, with garbage collection off until it has started."""

import gc
import sys

gc.disable()  # a start makes little garbage, and looking for it is slow
sys.modules.pop("pyscript", None)  # the empty stand-in from static/boot.js

from earthworks.app.start import start  # noqa: E402

app = await start()
gc.freeze()
gc.enable()
