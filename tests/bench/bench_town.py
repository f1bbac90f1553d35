"""Painting and panning a map with 16 kinds, 8 tile layers and 10,000 objects on 1024x1024 cells."""

from pathlib import Path
from statistics import median

from tests.bench import Figure
from tests.bench.bench_tiles import METERS, painting, panning, zoom_to
from tests.bench.meter import (
    FULL_RATE,
    frame_rate,
    generate,
    metered_page,
    sweep,
    take_frames,
    wait_until_idle,
)
from tests.helpers import towns
from tests.helpers.player import click
from tests.helpers.probe import run_python

_ZOOMS = 0.6, 3, 8, 16, 48, 192
_BUILD = f"""{Path(towns.__file__).read_text()}
app.view.editor.document.replace(town(app.view.world))
"""
_STEPS = "result = len(app.view.editor.document.past)"
_MEMORY = """
import gc, tracemalloc
from earthworks.land.render2d import Picture

def held(count):
    '''Bytes for the same 65,536 tiles, spread over some layers, once they have been drawn.'''
    gc.collect()
    tracemalloc.start()
    land = app.view.world
    content = replace(land.content, stack=())
    for layer in range(count):
        band = Rect(0, layer * 256 // count, 256, (layer + 1) * 256 // count)
        tiles = TileGrid().written(band, np.full((band.height, band.width), 2, np.uint32))
        content = content.with_layer(TileLayer(layer + 1, "Layer", tiles=tiles))
    Picture(replace(land, content=content)).paint(Rect(0, 0, 1024, 1024), 4)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size

held(1)
result = held(8) / held(1)
"""


def stamping(page):
    """The cost of a frame while tiles are laid, and the frame rate."""
    click(page, "Tiles")
    strokes, before = [], run_python(page, _STEPS)
    for row in 200, 330, 460:
        take_frames(page)
        sweep(page, row, start=220)
        strokes.append(take_frames(page)[2:])
        wait_until_idle(page)
    steps = run_python(page, _STEPS) - before
    assert steps, "No tile was laid."
    for _ in range(steps):
        page.keyboard.press("Control+z")
    click(page, "Ground")
    costs = [frame.get("stroke", 0) + frame["repaint"] for stroke in strokes for frame in stroke]
    return sum(costs) / len(costs), median(map(frame_rate, strokes))


def measure(browser, url):
    with metered_page(browser, f"{url}#tiles") as page:
        run_python(page, METERS)
        generate(page, 64)
        zoom_to(page, 16)
        bare = painting(page)[0]
        generate(page, 1024)
        run_python(page, _BUILD)
        for pixels in _ZOOMS:
            zoom_to(page, pixels)
            at = f"a town at {pixels} px a cell"
            (cost, rate), (tile_cost, tile_rate) = painting(page), stamping(page)
            yield Figure(f"Painting {at}", rate, "frames/s", least=FULL_RATE)
            yield Figure(f"Laying tiles in {at}", tile_rate, "frames/s", least=FULL_RATE)
            yield Figure(f"Panning {at}", panning(page), "frames/s", least=FULL_RATE)
            if pixels == 16:
                yield Figure("A stroke in a town against a bare 64x64", cost / bare, "x", most=1.5)
                yield Figure("A stroke of tiles against the same", tile_cost / bare, "x", most=1.5)
        yield Figure(
            "Memory of the same tiles in 8 layers against 1", run_python(page, _MEMORY), "x", most=1.1
        )
        heap = run_python(page, "import pyodide_js; result = pyodide_js._module.HEAPU8.length")
        yield Figure("Python's heap with the town", heap / 1e6, "MB")
