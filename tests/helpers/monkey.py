"""Sends seeded random events to the whole page, and checks that the world survives them."""

import io
import random
import time
import zipfile

from playwright.sync_api import TimeoutError as PlaywrightTimeout

from earthworks import formats
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.formats.world.kinds import GENERATORS
from tests.helpers.pages import VIEWPORT, wait_until_ready
from tests.helpers.paths import SAMPLES
from tests.helpers.player import button_name, click, open_file, wait_until_saved, world_file
from tests.helpers.probe import leaked_bindings, run_python
from tests.helpers.tiled_maps import meadow
from tests.helpers.tiles_page import sheet_file, village_file

_KEYS = [
    *"abcdefghiklmnpqrstuwxz123456789[],.+-",
    *("Space", "Enter", "Escape", "Delete", "Tab", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"),
    *(f"Control+{key}" for key in "zzzzzyy0acvx"),
]
_WINDOWS = [
    VIEWPORT,
    VIEWPORT,
    *({"width": w, "height": h} for w, h in ((390, 844), (844, 390), (1000, 700))),
]
_SCREENS = [
    ("#dig", "Terrain", "Make a puzzle"),
    ("#tiles", "Objects"),
    ("#relief", "Shape"),
    ("#tiles", "Tiles", "Layers"),
    ("#battle", "New", "The ladder*"),
    ("#tiles", "Walk"),
]
"""What chance would seldom find: a view, and the buttons that lead there."""
_CONTROLS = """() => [...(document.querySelector("dialog[open]") ?? document)
    .querySelectorAll("button:enabled, input[type=range]")]
    .map((each) => each.getBoundingClientRect()).filter((box) => box.width).map((box) => box.toJSON())"""
_STATE = """
tasks = [task.get_coro().cr_frame.f_locals["work"] for task in app.loop._tasks if not task.done()]
result = [app.tab.name, *map(repr, filter(None, [*tasks, app.jobs.current, app.dialog.element.open]))]
"""
"""The view's name, and whatever is still under way."""
_FRAMES = "({ framesWaiting, lastFrameWanted, now: performance.now(), hidden: document.hidden })"
_STOP_THE_FLOW = """
from earthworks.views.dig.playback import Playback
Playback.tick = lambda *_, **__: False
"""
"""A spring never rests and a pause ends with the page, so two files would else show different moments."""
_LONGEST_WAIT = 600  # seconds, in which the largest world is generated and saved


def _files():
    ground = finish(GENERATORS["ground"]["caves"].make(1, size=(400, 300)))
    land = finish(GENERATORS["land"]["island"].make(1, size=(33, 33)))
    written = [(ground, name) for name in ("earthworks", "png", "mask")]
    written += [(land, name) for name in ("earthworks", "csv", "png16", "r16", "r32", "exr", "asc", "tmj")]
    return [
        *(finish(formats.write_one(world, formats.FORMATS[name])) for world, name in written),
        ("Village.earthworks", village_file()),
        ("town.png", sheet_file()),
        ("meadow.tmx", meadow()["meadow.tmx"].encode()),  # which asks for its picture
        ("polder.npy", (SAMPLES / "misread" / "polder.npy").read_bytes()),  # which asks what it is
    ]


def _members(file):
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        return {(name, archive.read(name)) for name in archive.namelist()}


class Monkey:
    def __init__(self, page, seed):
        self._page, self._chance, self._files = page, random.Random(seed), _files()
        views = page.locator(".bar nav a").evaluate_all("links => links.map((link) => [link.hash])")
        self._screens = [*views, *_SCREENS]
        self._visits = 0
        page.on("filechooser", lambda _: None)

    def play(self, events, stay=150):
        """It goes on to the next screen after each `stay` events."""
        weights = {self._move: 50, self._press: 7, self._release: 9, self._key: 16, self._control: 12}
        weights |= {self._wheel: 3, self._resize: 0.7, self._open: 0.5, self._close: 2}
        for number, event in enumerate(self._chance.choices(list(weights), list(weights.values()), k=events)):
            (event if number % stay else self._switch)()

    def check(self):
        """Nothing has leaked. Each editor's world saves, and is the same in its file and after a reload."""
        page, files = self._page, {}
        page.set_viewport_size(VIEWPORT)
        self._release()
        run_python(page, _STOP_THE_FLOW)
        for view in ("#dig", "#tiles"):
            self._settle_in(view)
            files[view] = world_file(page)
            world = finish(formats.read("it", files[view]))
            assert same(
                finish(formats.read("it", finish(formats.write(world, formats.FORMATS["earthworks"])))), world
            )
            wait_until_saved(page)
        leaked = leaked_bindings(page)
        assert not leaked, leaked
        page.reload()
        wait_until_ready(page)
        run_python(page, _STOP_THE_FLOW)
        for view, file in files.items():
            self._settle_in(view)
            again = world_file(page)
            assert again == file, (view, {name for name, _ in _members(again) ^ _members(file)})
        click(page, "My worlds")
        page.wait_for_function(
            "!document.querySelector('.open-world > .icon') && document.querySelector('.open-world')"
        )
        assert page.locator(".unreadable").count() == 0
        click(page, "Close")

    def _settle_in(self, view):
        page, deadline = self._page, time.monotonic() + _LONGEST_WAIT
        # A file that is still opening would change the view, or ask a question.
        while (state := run_python(page, _STATE)) != [view[1:]]:
            assert time.monotonic() < deadline, f"The page never came to rest in {view}: {state}"
            page.evaluate("view => { document.querySelector('dialog').close(); location.hash = view; }", view)
            page.wait_for_timeout(200)
        page.keyboard.press("Escape")

    def _switch(self):
        self._close()
        view, *buttons = self._screens[self._visits % len(self._screens)]
        self._page.evaluate("view => location.hash = view", view)
        if buttons:
            self._release()
            self._settle_in(view)
        for name in buttons:  # which a notice, a small window or a tap of Space may hide
            named = self._page.get_by_role("button", name=button_name(name), exact=True, include_hidden=True)
            named.and_(self._page.locator(f".bar *, .{view[1:]} *")).first.dispatch_event("click")
        self._visits += 1
        self._page.wait_for_timeout(300)
        self._check_alive()

    def _check_alive(self):
        """A page that had stopped answering would pass every other check."""
        self._release()
        self._page.evaluate("lastFrameWanted = 0")
        self._page.mouse.move(3, 3)
        self._page.mouse.click(2, 2)
        try:
            self._page.wait_for_function("lastFrameWanted > 0", polling=50, timeout=60_000)
        except PlaywrightTimeout as error:
            error.add_note(f"{self._page.evaluate(_FRAMES)} in {run_python(self._page, _STATE)}")
            raise

    def _move(self):
        size = self._page.viewport_size
        self._page.mouse.move(
            self._chance.uniform(0, size["width"]), self._chance.uniform(50, size["height"])
        )

    def _press(self):
        self._page.mouse.down(button=self._chance.choice(["left"] * 4 + ["right", "middle"]))

    def _release(self):
        for button in ("left", "right", "middle"):
            self._page.mouse.up(button=button)

    def _wheel(self):
        self._page.mouse.wheel(self._chance.choice([0, 0, 40]), self._chance.uniform(-400, 400))

    def _key(self):
        key = self._chance.choice(_KEYS)
        # Digits typed into a size would make most of the run a wait for one huge world.
        if not self._page.evaluate("document.activeElement.matches('input[type=text], a')"):
            self._page.keyboard.press(key)

    def _control(self):
        self._release()
        box = self._chance.choice(self._page.evaluate(_CONTROLS))
        self._page.mouse.click(
            box["x"] + box["width"] * self._chance.uniform(0.1, 0.9), box["y"] + box["height"] / 2
        )

    def _close(self):
        if self._page.evaluate("document.querySelector('dialog').open"):
            self._page.keyboard.press("Escape")

    def _resize(self):
        self._page.set_viewport_size(self._chance.choice(_WINDOWS))

    def _open(self):
        name, data = self._chance.choice(self._files)
        open_file(self._page, name, data[: self._chance.choice([len(data)] * 3 + [len(data) // 2])])
