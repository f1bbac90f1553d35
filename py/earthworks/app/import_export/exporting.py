"""The Export dialog, arranged by the program or use that a file is for."""

from dataclasses import replace

from earthworks import formats
from earthworks.app.import_export import forms
from earthworks.app.shell import App
from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, option
from earthworks.browser.dom import Watch, el, fill, rebuilt
from earthworks.core.errors import UserError
from earthworks.core.world import World
from earthworks.formats import FORMATS, Format
from earthworks.formats.destinations import ExportOption, destinations
from earthworks.formats.world import world_file


def export(app: App, world: World, format: Format = world_file.FORMAT, **settings: object) -> None:
    """Write a world in a format, as a job, and download the file."""

    def download(file: tuple[str, bytes]) -> None:
        app.files.download(*file, "application/zip" if file[0].endswith(".zip") else format.media_type)

    title = f"Writing {formats.file_name(world, format)}"
    app.jobs.start(title, formats.write_one(world, format, settings), download, key=(world, title, settings))


class ExportDialog:
    """Lists the destinations, and shows the chosen format's settings, preview and summary."""

    def __init__(self, app: App, world: World) -> None:
        self._app, self._world = app, world
        known = *(app.view.own_formats() if app.view else ()), *FORMATS.values()
        self._formats = {each.name: each for each in known if world.kind in each.kinds}
        del self._formats[world_file.FORMAT.name]  # that is Save
        self._destinations = {each.label: each for each in destinations(self._formats)}
        self._go_to(next(iter(self._destinations)))

    def show(self) -> None:
        places = [
            option(each.label, label, lambda: self._destination.label, self._go_to, icon=each.icon)
            for label, each in self._destinations.items()
        ]
        self._app.dialog.show(
            "Export",
            el(
                "div",
                "import-export",
                el("nav", "", places, aria_label="Where to"),
                rebuilt(el("section"), lambda: (self._destination, self._offer), self._form),
            ),
            classes="wide",
        )

    def _go_to(self, label: str) -> None:
        self._destination = self._destinations[label]
        self._offer: ExportOption = self._destination.options[0]

    def _choose(self, label: str) -> None:
        self._offer = next(offer for offer in self._destination.options if offer.label == label)

    def _form(self) -> list[Js]:
        world, offer, format = self._world, self._offer, self._formats[self._offer.format]
        settings = format.settings(world, offer.settings)
        picture, summary = el("div", "preview"), el("div", "summary", role="status")
        possible = True

        def previewed_settings() -> object:
            return [settings[param.name] for param in format.params if param is not format.resolution]

        drawing = Watch(
            previewed_settings,
            lambda _: fill(picture, format.preview and forms.preview(format.preview(world, settings))),
        )

        def update_summary() -> None:
            nonlocal possible
            try:
                lines = format.summary(world, settings).splitlines()
                drawing.update()
                fill(summary, [_summary_line(line) for line in lines])
                possible = True
            except UserError as error:
                fill(summary, el("p", "note", str(error), data_problem=True))
                possible = False

        def download() -> None:
            self._app.dialog.close()
            export(
                self._app, world, replace(format, extension=offer.extension or format.extension), **settings
            )

        update_summary()
        offers = self._destination.options
        tabs = len(offers) > 1 and [
            option(each.label, each.label, lambda: self._offer.label, self._choose) for each in offers
        ]
        free = [param for param in format.params if param.name not in offer.settings]
        return [
            el("div", "segments", tabs, role="group", aria_label="File") if tabs else None,
            el("div", "preview-column", picture, el("p", "note", offer.advice or format.help)),
            el(
                "div",
                "stack",
                forms.controls(self._app.loop, free, settings, update_summary),
                summary,
                button(
                    f"Download {format.label}",
                    download,
                    "primary",
                    icon="download",
                    disabled=lambda: not possible,
                ),
            ),
        ]


def _summary_line(line: str) -> Js:
    """Build one line of the summary. A tab separates another program's field from what to type into it."""
    field, tab, value = line.partition("\t")
    return el("p", "row", el("span", "", field), el("b", "", value)) if tab else el("p", "note", line)
