"""Puts the page together, routes its address and its events, and shows the first view."""

import asyncio
import re
from functools import partial
from itertools import chain

import js

from earthworks.app import file_menu
from earthworks.app.keyboard import Keyboard
from earthworks.app.preload import preload_views
from earthworks.app.shell import App, tab_in_address
from earthworks.app.storage_page import StoragePage
from earthworks.app.top_bar import TopBar
from earthworks.app.updates import keep_offline
from earthworks.browser import dom
from earthworks.browser.bridge import Js
from earthworks.browser.keys import is_typing

_LINK = re.compile(r"#w\d")
_AUDIO_DELAY = 1


async def start() -> App:
    """Build the page, open the view or link in its address, and return once the world shows."""
    app = _build_page()
    if _LINK.match(js.location.hash):
        with app.loop.guard():
            await _go_to_address(app)
    view = app.view or await app.show(tab_in_address())
    while not view.drawn:
        view.frame(0)
    dom.refresh()
    js.document.documentElement.dataset.state = "ready"
    app.loop.wake()
    keep_offline(app.loop, app.notices)
    first = chain(app.view.preload_art() if app.view else (), app.audio.preload())
    app.loop.spawn(preload_views(app.loop, first), wake=False)
    return app


def _build_page() -> App:
    app = App(lambda app: StoragePage(app).library, file_menu.open_files, file_menu.share)
    top_bar, root = TopBar(app), js.document.getElementById("app")
    main = dom.el("main", "", app.stage.element, app.panels, app.notices.element)
    root.append(top_bar.element, main, app.dialog.element, app.files.input)
    app.stage.measure()
    for event in dom.EVENTS:
        app.loop.on(root, event, partial(_control_used, app))
    Keyboard(app, top_bar.shortcuts)
    app.loop.on(js.document, "paste", partial(_pasted, app))
    app.loop.on(js.window, "hashchange", lambda _: app.loop.spawn(_go_to_address(app)))
    return app


async def _go_to_address(app: App) -> None:
    address = js.location.hash
    if not _LINK.match(address):
        await app.show(tab_in_address())
        return
    # Or a reload would open it a second time.
    js.history.replaceState(None, "", f"#{app.tab.name}")
    app.dialog.close()
    await file_menu.open_link(app, address)


def _control_used(app: App, event: Js) -> None:
    clicked = event.type == "click" and event.detail and event.target.closest("button, a")
    if clicked and not event.target.closest("dialog"):
        app.stage.focus()
    if event.type == "click" and event.target.closest("nav a"):
        app.loop.spawn(_wake_audio_later(app), wake=False)
    elif event.type == "click":
        app.audio.wake()
    if event.type == "change":
        app.notices.dismiss_transient()
    if event.type == "pointerdown" and event.button == 0 and event.target.closest("#stage"):
        app.notices.drop_report()
    dom.dispatch(event)


async def _wake_audio_later(app: App) -> None:
    """Start the sound after a switch of view, which it would otherwise hold up by a tenth of a second."""
    await asyncio.sleep(_AUDIO_DELAY)
    app.audio.wake()


def _pasted(app: App, event: Js) -> None:
    if app.view and not (app.dialog.element.open or is_typing(event)):
        text = event.clipboardData.getData("text/plain")
        if _LINK.search(text[:2000]):
            app.loop.spawn(file_menu.open_link(app, text))
        else:
            app.view.paste(text)
