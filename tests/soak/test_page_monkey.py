"""Fifty thousand random events on the built site. `EVENTS` and `SEED` in the environment change the run."""

import os

import pytest

from tests.browser.conftest import open_page, site, site_url, watch  # noqa: F401
from tests.helpers.browser import chromium
from tests.helpers.monkey import Monkey
from tests.helpers.probe import leaked_bindings, run_python

_HEAP = "import pyodide_js; result = pyodide_js._module.HEAPU8.length >> 20"
_IN_USE = """
import gc, struct
from pyodide_js import _module
gc.collect()
info = _module._malloc(40)
_module._mallinfo(info)
result = struct.unpack("10I", _module.HEAPU8.slice(info, info + 40).to_bytes())[7] >> 20  # uordblks
_module._free(info)
"""
_ELEMENTS = "document.querySelectorAll('*').length"
_LAPS, _SAMPLES = 10, 5


@pytest.fixture
def browser():
    """The usual one, which optimises the interpreter. A light one starts sooner, but then runs slower."""
    with chromium() as browser:
        yield browser


def test_the_page_survives_and_its_memory_levels_off(open_page, watch):  # noqa: F811
    page = open_page()
    monkey, least = Monkey(page, int(os.environ.get("SEED", 1))), []
    for _ in range(_LAPS):
        in_use = []
        for _ in range(_SAMPLES):
            monkey.play(int(os.environ.get("EVENTS", 50_000)) // _LAPS // _SAMPLES)
            in_use.append(run_python(page, _IN_USE))
        least.append(min(in_use))
        heap, elements = run_python(page, _HEAP), page.evaluate(_ELEMENTS)
        print(
            f"Heap: {heap} MB. In use: {in_use} MB. Elements: {elements}.", *leaked_bindings(page), flush=True
        )
        watch.check()
    monkey.check()
    # One large world raises the heap for good. Only a leak raises the least that is in use.
    assert min(least[-2:]) <= min(least[_LAPS // 2 - 2 : _LAPS // 2]) * 1.25
