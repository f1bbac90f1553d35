"""Fifty thousand random events on the built site. `EVENTS` and `SEED` in the environment change the run."""

import os

import pytest

from tests.browser.conftest import open_page, site, site_url, watch  # noqa: F401
from tests.helpers.browser import chromium
from tests.helpers.monkey import Monkey
from tests.helpers.probe import run_python

_HEAP = "import pyodide_js; result = pyodide_js._module.HEAPU8.length >> 20"
_ELEMENTS = "document.querySelectorAll('*').length"
_LAPS = 10


@pytest.fixture
def browser():
    """The usual one, which optimises the interpreter. A light one starts sooner, but then runs slower."""
    with chromium() as browser:
        yield browser


def test_the_page_survives_and_its_memory_levels_off(open_page, watch):  # noqa: F811
    page = open_page()
    monkey, heaps = Monkey(page, int(os.environ.get("SEED", 1))), []
    for _ in range(_LAPS):
        monkey.play(int(os.environ.get("EVENTS", 50_000)) // _LAPS)
        heaps.append(run_python(page, _HEAP))
        print(f"Python's heap: {heaps[-1]} MB. The page: {page.evaluate(_ELEMENTS)} elements.", flush=True)
        watch.check()
    monkey.check()
    # The heap never shrinks, and grows in steps of a fifth.
    assert heaps[-1] <= heaps[_LAPS // 2 - 1] * 1.25
