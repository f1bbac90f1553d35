"""The dialog in which the user chooses how a file is read, with a preview of each reading."""

from collections.abc import Callable
from functools import partial

from earthworks import formats
from earthworks.app.import_export import forms
from earthworks.app.shell import App
from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, option
from earthworks.browser.dom import Child, el, rebuilt
from earthworks.core.errors import UserError
from earthworks.core.params import Settings, validate
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.formats import FORMATS, Source
from earthworks.formats.previews import caption_of, preview_of
from earthworks.formats.source import AmbiguousFileError, Guess, Question, RetryOption


class ImportDialog:
    """Reads a file again at each change of format or setting, and gives `accept` the chosen world."""

    def __init__(
        self, app: App, source: Source, guesses: list[Guess], accept: Callable[[World], object]
    ) -> None:
        self._app, self._source, self._guesses, self._accept = app, source, guesses, accept
        self.guess = guesses[0]
        self._settings: Settings = {}
        self._questions: list[Question] = []
        """The questions that this guess has raised. Each starts with its likeliest answer."""
        self._outcome: World | UserError | None = None
        """The result of the reading that is shown, or None while that is under way."""

    def show(self, *, settings_open: bool) -> None:
        several = len(self._guesses) > 1
        ways = several and [
            option(guess.label, str(number), lambda: self._guesses.index(self.guess), self._choose)
            for number, guess in enumerate(self._guesses)
        ]
        doubt = self._guesses[0].doubt or "This file can be read in more than one way."
        self._app.notices.dismiss()
        self._app.dialog.show(
            f"Open {self._source.file}",
            several and el("p", "note", f"{doubt} The first is the likeliest."),
            el(
                "div",
                "import-export",
                several and el("nav", "", ways, aria_label="Read it as"),
                rebuilt(el("section"), lambda: self.guess, partial(self._form, settings_open)),
            ),
            classes="wide",
            closed=lambda: self._app.jobs.cancel_all(key=self),
        )

    @property
    def _world(self) -> World | None:
        return None if isinstance(self._outcome, UserError) else self._outcome

    def _choose(self, number: str) -> None:
        self.guess, self._source.given, self._questions = self._guesses[int(number)], {}, []

    def _form(self, settings_open: bool) -> Child:
        params = FORMATS[self.guess.format].read_params
        self._settings = validate(params, {**self.guess.settings, **self._source.given})
        controls = el("div", "stack", forms.controls(self._app.loop, params, self._settings, self._read))
        self._read()
        return (
            el(
                "div",
                "preview-column",
                rebuilt(el("div", "preview"), lambda: self._outcome, self._preview),
                rebuilt(el("div", "summary", role="status"), lambda: self._outcome, self._summary),
            ),
            el(
                "div",
                "stack",
                rebuilt(el("div", "questions"), lambda: len(self._questions), self._question_controls),
                params and el("details", "", el("summary", "", "Settings"), controls, open=settings_open),
                button("Open", self._open, "primary", disabled=lambda: not self._world),
            ),
        )

    def _question_controls(self) -> Child:
        """Build the reader's questions, each with a button for every answer."""

        def answer(retry_option: RetryOption) -> Js:
            values = validate(FORMATS[self.guess.format].read_params, retry_option.settings)
            own = {name: values[name] for name in retry_option.settings}

            def choose(_: str) -> None:
                self._settings.update(own)
                self._read()

            return option(
                retry_option.label,
                "chosen",
                lambda: own.items() <= self._settings.items() and "chosen",
                choose,
            )

        return [
            el(
                "div",
                "",
                el("p", "", str(each)),
                list(map(answer, each.answers)),
                role="group",
                aria_label=str(each),
            )
            for each in self._questions
        ]

    def _read(self) -> None:
        self._outcome = None
        title = f"Opening {self._source.file}"
        self._app.jobs.start(title, self._attempt(), partial(setattr, self, "_outcome"), key=self)

    def _attempt(self) -> Work[World | UserError]:
        """Read the file, taking the likeliest answer to each question. Return the world or the error."""
        while True:
            self._source.given = dict(self._settings)
            try:
                return (yield from formats.read_as(self._source, self.guess))
            except AmbiguousFileError as error:
                if not (error.question and self._answer(error.question)):
                    return error
            except UserError as error:
                return error

    def _answer(self, question: Question) -> bool:
        """Show a question with its likeliest answer chosen, and say whether that changes the settings."""
        before = dict(self._settings)
        self._settings |= validate(self._source.params, {**before, **question.answers[0].settings})
        if str(question) not in map(str, self._questions):
            self._questions.append(question)
        return self._settings != before

    def _open(self) -> None:
        if self._world:
            self._accept(self._world)
            self._app.dialog.close()

    def _preview(self) -> Js:
        if self._outcome is None:
            return el("progress", aria_label="Reading", value=lambda: f"{self._app.jobs.progress:.2f}")
        return self._world and forms.preview(preview_of(self._world, self._source.view))

    def _summary(self) -> Child:
        if isinstance(self._outcome, UserError):
            return el("p", "note", str(self._outcome), data_problem=True)
        return self._outcome and (
            el("b", "", caption_of(self._outcome, self._source.view)),
            [el("p", "note", note.text) for note in self._source.notes],
        )
