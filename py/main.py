import gc

gc.disable()  # a start makes little garbage, and looking for it is slow

from earthworks.app.start import start  # noqa: E402

app = await start()
gc.freeze()
gc.enable()
