"""The page's entry point: starts the app, and then garbage collection, which sitecustomize.py turned off."""

import gc
import sys

sys.modules.pop("pyscript", None)  # the empty stand-in from static/boot.js

from earthworks.app.start import start  # noqa: E402

app = await start()
gc.freeze()
gc.enable()
