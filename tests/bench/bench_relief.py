"""Sculpting, turning and eroding in 3D."""

import time
from statistics import median

from earthworks.views.relief.tools import RAMP, TOOLS
from tests.bench import Figure
from tests.bench.meter import frame_rate, generate, metered_page, sweep, take_frames, wait_until_idle
from tests.helpers.player import click
from tests.helpers.probe import run_python

_METERS = """
from earthworks.views.relief.ui.gl import Texture
meter(app.view.gestures, "move", "pointer")
meter(app.view.editor._rivers, "advance", "rivers")
meter(app.view._scene.canvas, "_redraw", "drawing")
def put(texture, rect, texels, inner=Texture.put):
    spent["uploaded"] = max(spent.get("uploaded", 0), rect.area)
    inner(texture, rect, texels)
Texture.put = put
"""
_RADIUS = 32


def drawn(frames):
    """Those that drew a picture, once the detail has had half of them to adapt."""
    return [frame for frame in frames[len(frames) // 2 :] if "drawing" in frame]


def sculpting(page):
    take_frames(page)
    sweep(page, 330, start=300, end=800, step=5)
    frames = take_frames(page)
    page.keyboard.press("Control+z")
    wait_until_idle(page)
    return drawn(frames)


def turning(page):
    """Its frames, and the seconds from their end to full detail."""
    take_frames(page)
    for _ in range(16):
        page.keyboard.press(".")
    wait_until_idle(page)
    frames = take_frames(page)
    moving = [frame for frame in frames if "drawing" in frame]
    return drawn(moving), (frames[-1]["at"] - moving[-1]["at"]) / 1000


def cost(frames):
    """Without finding the rivers, which `bench_sculpting` counts."""
    return median(frame["frame"] + frame.get("pointer", 0) - frame.get("rivers", 0) for frame in frames)


def measure(browser, url):
    with metered_page(browser, f"{url}#relief") as page:
        run_python(page, _METERS)
        costs = {}
        for side in (257, 1025, 4097):
            generate(page, side)
            page.get_by_role("slider", name="Size").fill(str(_RADIUS))
            page.locator("#stage").focus()
            frames = sculpting(page)
            costs[side] = cost(frames)
            yield Figure(f"Sculpting {side}x{side}", frame_rate(frames), "frames/s", least=20)
            if side == 257:
                uploaded = median(frame.get("uploaded", 0) for frame in frames) / (2 * _RADIUS) ** 2
                yield Figure("An upload against the brush's square", uploaded, "x", most=1.5)
                for tool in TOOLS:
                    if tool.size and tool is not RAMP:
                        page.keyboard.press(tool.key)
                        yield Figure(
                            f"Python in a frame of {tool.label}", cost(sculpting(page)), "ms", most=8
                        )
                page.keyboard.press("r")
                click(page, "Shape")
                click(page, "Rain")
                start = time.perf_counter()
                click(page, "Apply Rain")
                while run_python(page, "result = bool(app.jobs.current)"):
                    page.wait_for_timeout(20)
                yield Figure("Eroding 257x257", time.perf_counter() - start, "s", most=3)
                wait_until_idle(page)
            frames, rest = turning(page)
            yield Figure(f"Turning {side}x{side}", frame_rate(frames), "frames/s", least=20)
            yield Figure("Full detail returns after", rest, "s")
        yield Figure(
            "A sculpting frame on 1025x1025 against 257x257", costs[1025] / costs[257], "x", most=1.5
        )
