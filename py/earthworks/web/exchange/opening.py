"""A file on its way in: what it is, how to read it where that is in doubt, and what to say about it."""

from functools import partial
from typing import TYPE_CHECKING

from earthworks import formats
from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.params import settle
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.formats import FORMATS, Source, backup
from earthworks.formats.source import Guess, Remedy
from earthworks.storage.actions import WorldActions
from earthworks.storage.backups import Backups
from earthworks.web import archives
from earthworks.web.bridge import Js
from earthworks.web.controls import button, option
from earthworks.web.dom import el, rebuilt
from earthworks.web.exchange import decoding, forms
from earthworks.web.keeping.gallery import Gallery

if TYPE_CHECKING:
    from earthworks.web.app import App


async def open_file(app: "App", file: Js) -> None:
    formats.check_length(file.name, int(file.size))
    source = Source(file.name, (await file.arrayBuffer()).to_bytes())
    if backup.is_backup(source.data):
        await Gallery(app).show(await Backups(WorldActions(app.library)).restore(source.file, source.data))
        return
    if source.data.startswith(decoding.SIGNATURES):
        source.decode = await decoding.decoder(file)
    opening = Opening(app, source)
    app.jobs.start(
        opening.title, formats.identify(source), lambda guesses: app.loop.spawn(opening.go_on(guesses))
    )


class Opening:
    def __init__(self, app: "App", source: Source) -> None:
        self._app, self._source, self.title = app, source, f"Opening {source.file}"
        self._outcome: World | UserError | None = None
        """Of the reading that the dialog shows. It is None while that is under way."""
        self._opened: tuple[World, int] | None = None
        """The last reading that was opened, and the length of the history after that."""

    async def go_on(self, guesses: list[Guess]) -> None:
        for guess in guesses:
            await archives.load(FORMATS[guess.format].archive)
        self._guesses, self._guess = guesses, guesses[0]
        if len(guesses) > 1:
            self._ask()
        else:
            self._read()

    def _mend(self, remedy: Remedy) -> None:
        self._source.given = {**self._source.given, **remedy.settings}
        if remedy.is_example:
            self._ask()
        else:
            self._read()

    def _read(self) -> None:
        self._app.jobs.start(self.title, formats.read_as(self._source, self._guess), self._take, key=self)

    def _take(self, world: World) -> None:
        self._app.loop.spawn(self._open(world))

    async def _open(self, world: World) -> None:
        app, source = self._app, self._source
        await app.wait_for_jobs()
        app.pause()
        current = app.documents.get(world.kind)
        if current and self._opened == (current.document.world, len(current.document.past)):
            current.document.replace(world)  # the same file again is one undo step, and no second world
        else:
            await app.open(world, to=source.view)
        if current := app.documents.get(world.kind):
            self._opened = current.document.world, len(current.document.past)
        actions = [
            button(remedy.label, partial(self._mend, remedy), "soft") for _, remedy in source.notes if remedy
        ]
        if (source.params or len(self._guesses) > 1) and not any(r and r.is_example for _, r in source.notes):
            actions.append(button("Settings…", self._ask, "soft"))
        if actions or source.notes:
            app.notices.report(f"Opened {source.file}", [note.text for note in source.notes], actions)

    def _ask(self) -> None:
        ways = [
            option(guess.label, str(number), lambda: self._guesses.index(self._guess), self._choose)
            for number, guess in enumerate(self._guesses)
        ]
        self._app.notices.dismiss()
        self._app.dialog.show(
            f"Open {self._source.file}",
            el("p", "note", "This file can be read in more than one way. The first is the likeliest.")
            if len(ways) > 1
            else None,
            el(
                "div",
                "exchange",
                el("nav", "", ways, aria_label="Read it as") if len(ways) > 1 else None,
                rebuilt(el("section"), lambda: self._guess, self._form),
            ),
            classes="wide",
            closed=lambda: self._app.jobs.cancel_all(key=self),
        )

    def _choose(self, number: str) -> None:
        self._guess, self._source.given = self._guesses[int(number)], {}

    def _form(self) -> list[Js]:
        source, jobs, format = self._source, self._app.jobs, FORMATS[self._guess.format]
        settings = settle(format.read_params, {**self._guess.settings, **source.given})

        def try_again() -> None:
            self._outcome, source.given = None, dict(settings)
            jobs.start(self.title, self._attempt(), partial(setattr, self, "_outcome"), key=self)

        def accept() -> None:
            if self._world:
                self._take(self._world)
                self._app.dialog.close()

        try_again()
        return [
            el("div", "shown", rebuilt(el("div", "preview"), lambda: id(self._outcome), self._preview)),
            el(
                "div",
                "stack",
                forms.controls(self._app.loop, format.read_params, settings, try_again),
                rebuilt(el("div", "promise", role="status"), lambda: id(self._outcome), self._remarks),
                button("Open", accept, "primary", disabled=lambda: not self._world),
            ),
        ]

    @property
    def _world(self) -> World | None:
        return None if isinstance(self._outcome, UserError) else self._outcome

    def _attempt(self) -> Work[World | UserError]:
        try:
            return (yield from formats.read_as(self._source, self._guess))
        except UserError as error:
            return error

    def _preview(self) -> Js:
        jobs = self._app.jobs
        if self._outcome is None:
            return el("progress", aria_label=self.title, value=lambda: f"{jobs.progress:.2f}")
        return self._world and forms.preview(_picture(self._world, self._source.view))

    def _remarks(self) -> list[Js]:
        if self._outcome is None:
            return []
        if isinstance(self._outcome, UserError):
            return [el("p", "note", str(self._outcome), data_problem=True)]
        bounds = self._outcome.bounds
        lines = f"{bounds.width} × {bounds.height}", *(note.text for note in self._source.notes)
        return [el("p", "note", line) for line in lines]


def _picture(world: World, view: str) -> Pixels | str:
    # Heights are judged by their shape, which the tiles would hide.
    format = formats.named("png16" if view == "relief" else "png", world.kind)
    return (
        format.preview(world, format.settings(world)) if format.preview and world.kind in format.kinds else ""
    )
