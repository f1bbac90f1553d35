"""The bar along the top, and the shortcuts that work in every view."""

import js

from earthworks.app import file_menu, help
from earthworks.app.name_field import NameField
from earthworks.app.shell import App
from earthworks.app.tabs import TABS, Tab
from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, icon_button
from earthworks.browser.dom import el, icon, rebuilt
from earthworks.browser.keys import Shortcut, key_label


class TopBar:
    """The tabs, the world's name and saving status, and the buttons for Undo, files and help."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._menu_open = False
        """Whether the menu is open. Only a small window has one."""
        app.loop.on(js.document, "click", self._clicked)
        self.shortcuts = (
            Shortcut(("ctrl+z",), "Undo", self._undo, repeats=True),
            Shortcut(("ctrl+shift+z", "ctrl+y"), "Redo", self._redo, repeats=True),
            Shortcut(("ctrl+s",), "Download the world", self._save),
            Shortcut(("ctrl+o",), "Open a file", app.files.choose),
            Shortcut(("ctrl+0",), "Fit the world to the window", self._fit),
            Shortcut(("escape",), "Cancel", self._cancel),
            Shortcut(("?",), "Help", self._help),
        )
        actions = (
            icon_button(
                "Undo",
                self._undo,
                icon="undo-2",
                keys=key_label("ctrl+z"),
                disabled=self._cannot_undo,
                data_repeats=True,
            ),
            self._redo_button(),
            button(
                None,
                self._toggle_menu,
                "square menu-button",
                icon="ellipsis",
                aria_label="More",
                aria_expanded=lambda: self._menu_open,
            ),
        )
        more = (
            self._redo_button(),  # for a bar that is too narrow to hold it
            icon_button("Fit to window", self._fit, icon="scan", keys=key_label("ctrl+0")),
            el("hr"),
            icon_button("New", lambda: app.view and app.view.new(), icon="file-plus"),
            icon_button(
                "My worlds",
                lambda: app.loop.spawn(file_menu.show_my_worlds(app)),
                icon="folder-open",
                keys="or open a file",
            ),
            icon_button("Save", self._save, icon="save", keys=key_label("ctrl+s"), disabled=self._no_world),
            icon_button("Share", app.share, icon="link", disabled=self._no_world),
            button("Export", self._export, icon="download", aria_label="Export", disabled=self._no_world),
            el("hr"),
            self._mute_button(),
            icon_button("Help", self._help, icon="circle-question-mark", keys="?"),
        )
        self.element = el(
            "header",
            "bar",
            el("h1", "", "Earthworks"),
            el("nav", "", [self._tab(tab) for tab in TABS], aria_label="Views"),
            el(
                "div",
                "title",
                NameField(app, hidden=self._no_world).element,
                el("span", "status", self._status, data_status=self._status, hidden=self._no_world),
            ),
            el("div", "actions", actions, el("div", "more", more)),
            data_open=lambda: self._menu_open,
        )

    def _redo_button(self) -> Js:
        keys = key_label("ctrl+shift+z")
        return icon_button(
            "Redo", self._redo, icon="redo-2", keys=keys, disabled=self._cannot_redo, data_repeats=True
        )

    def _toggle_menu(self) -> None:
        self._menu_open = not self._menu_open

    def _clicked(self, event: Js) -> None:
        self._menu_open &= bool(event.target.closest(".menu-button, .title, .more [data-repeats]"))

    def _tab(self, tab: Tab) -> Js:
        parts = icon(tab.icon), el("span", "", tab.label)
        return el(
            "a",
            "",
            parts,
            href=f"#{tab.name}",
            aria_label=tab.label,
            aria_current=lambda: self._app.tab is tab,
        )

    def _mute_button(self) -> Js:
        audio = self._app.audio
        mute = button(
            None,
            audio.toggle,
            "square",
            aria_label="Mute",
            aria_pressed=lambda: audio.muted,
            data_tip=lambda: "Turn sound on" if audio.muted else "Mute",
        )
        return rebuilt(
            mute, lambda: audio.muted, lambda: icon("volume-x") if audio.muted else icon("volume-2")
        )

    def _status(self) -> str:
        view = self._app.view
        if self._app.library.failing:  # even if it is another view's world
            return "not saved"
        return view.autosaver.status if view and view.autosaver else ""

    def _no_world(self) -> bool:
        return not (self._app.view and self._app.view.world)

    def _cannot_undo(self) -> bool:
        return not (self._app.view and self._app.view.can_undo)

    def _cannot_redo(self) -> bool:
        return not (self._app.view and self._app.view.editor and self._app.view.editor.document.future)

    def _undo(self) -> None:
        if self._app.view:
            self._app.view.undo()

    def _redo(self) -> None:
        if self._app.view and self._app.view.editor:
            self._app.view.editor.redo()

    def _save(self) -> None:
        self._app.with_world(file_menu.save)

    def _export(self) -> None:
        self._app.with_world(file_menu.show_export, for_export=True)

    def _fit(self) -> None:
        if self._app.view:
            self._app.view.gestures.camera.show_all()
            self._app.view.gestures.update_hover()

    def _cancel(self) -> None:
        self._menu_open = False
        self._app.jobs.cancel()
        self._app.notices.dismiss()
        if self._app.view:
            self._app.view.cancel()

    def _help(self) -> None:
        help.show_help(self._app, self.shortcuts)
