"""Adding detail to heights: for a generator, by Rain, by Crumble and by Resample."""

from tests.bench import Figure
from tests.bench.meter import metered_page
from tests.helpers.probe import run_python

_WORK = """
import time
from dataclasses import replace
from earthworks.core.work import finish
from earthworks.land.edit.reshaping import resample_land
from earthworks.land.erosion.detail import add_detail
from earthworks.land.erosion.hydraulic import erode_hydraulically
from earthworks.land.erosion.thermal import erode_thermally
from earthworks.land.generators import GENERATORS

def slices(work):
    seconds, start = [], time.perf_counter()
    for _ in work:
        seconds.append(time.perf_counter() - start)
        start += seconds[-1]
    return sum(seconds), max(seconds)

def dry(size):
    land = finish(GENERATORS["highlands"].make(1, None, size))
    return replace(land, water=land.water * 0, live_rivers=None)

small, large = dry((257, 257)), dry((1025, 1025))
result = {
    "Detail from 257x257 to 1025x1025": slices(
        add_detail(small.height, large.size, large.cell_size[0], 0, 1)
    ),
    "Rain on 1025x1025": slices(erode_hydraulically(large, 50)),
    "Crumble on 1025x1025": slices(erode_thermally(large, 50)),
    "Resample with detail from 80x42 to 1025x538": slices(
        resample_land(dry((80, 42)), (1025, 538), detail=50)
    ),
}
"""


def measure(browser, url):
    with metered_page(browser, f"{url}#relief") as page:
        for name, (seconds, longest) in run_python(page, _WORK).items():
            yield Figure(name, seconds, "s", most=3.5 if name.startswith("Detail") else 6)
            yield Figure("Its longest slice", longest * 1000, "ms", most=50)
