"""The time and memory that generating the largest map takes."""

from tests.bench import Figure
from tests.bench.bench_landscapes import GENERATE
from tests.bench.meter import metered_page
from tests.helpers.probe import run_python

_HEAP = "import pyodide_js; result = pyodide_js._module.HEAPU8.length / 2**20"


def measure(browser, url):
    with metered_page(browser, f"{url}#tiles") as page:
        run_python(page, GENERATE)
        small, large = (
            run_python(page, f"result = generate('highlands', 1, ({side}, {side}))[0]")
            for side in (1025, 4097)
        )
        yield Figure("Generating highlands at 4097x4097", large, "s")
        yield Figure("Time for a cell against 1025x1025", large / small / 16, "x", most=1.25)
        yield Figure("Python's heap after it", run_python(page, _HEAP), "MB", most=1536)
