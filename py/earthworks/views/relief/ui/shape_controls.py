"""The controls of the Shape tab: a row of actions on the whole map, and the settings of the chosen one."""

from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, control, number_field, option, slider, switch
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.core.params import validate
from earthworks.land.edit.reshaping import ACTIONS, DETAIL, Action
from earthworks.views.land.ui.panel import SIDES
from earthworks.views.relief.editor import ReliefEditor
from earthworks.views.relief.resample_form import HANDY_SIDES, ResampleForm

_RESAMPLE = "resample"


class ShapeControls:
    """Builds the controls, and remembers each action's settings while another tab is shown."""

    def __init__(self, editor: ReliefEditor) -> None:
        self._editor, self._chosen = editor, _RESAMPLE
        self._settings = {action.name: validate(action.params) for action in ACTIONS}
        self._form, self._measured = ResampleForm(editor.land), self._measures()

    def build(self) -> Child:
        cards = [self._card(_RESAMPLE, "Resample", icon("scaling"))]
        cards += [self._card(action.name, action.label, icon(action.icon)) for action in ACTIONS]
        return (
            el("div", "cards five actions", cards, role="group", aria_label="Action"),
            rebuilt(el("div", "action-settings"), self._shown, self._chosen_controls),
        )

    def _card(self, name: str, label: str, picture: Js) -> Js:
        face = el("span", "thumbnail", picture), label
        return option(face, name, lambda: self._chosen, partial(setattr, self, "_chosen"))

    def _measures(self) -> object:
        return self._editor.land.size, self._editor.land.cell_size

    def _shown(self) -> object:
        return self._measures() if self._chosen == _RESAMPLE else self._chosen

    def _chosen_controls(self) -> Child:
        action = next((each for each in ACTIONS if each.name == self._chosen), None)
        return self._action_controls(action) if action else self._resample_controls()

    def _action_controls(self, action: Action) -> Child:
        settings = self._settings[action.name]

        def write(name: str, value: object, _gesture: object) -> None:
            settings[name] = value

        return (
            el("p", "note", action.help),
            [control(p, partial(settings.get, p.name), partial(write, p.name)) for p in action.params],
            button(f"Apply {action.label}", lambda: self._editor.reshape(action, **settings), "primary"),
        )

    def _resample_controls(self) -> Child:
        form = self._form
        if self._measured != self._measures():
            self._measured = self._measures()
            form.reset(self._editor.land)

        def side(axis: int) -> Js:
            return number_field(SIDES[axis], lambda: form.size[axis], partial(form.set_side, axis))

        sizes = [
            option(name, name, lambda: max(form.size), lambda name: form.set_longer_side(int(name)))
            for name in map(str, HANDY_SIDES)
        ]
        detail = slider(DETAIL, lambda: form.detail, lambda value, _: setattr(form, "detail", value))
        return (
            el("p", "note", form.summary),
            el("div", "segments", sizes, role="group", aria_label="Cells along the longer side"),
            el("div", "fields", side(0), side(1)),
            switch("Square cells", lambda: form.square_cells, form.set_square_cells),
            el("div", "", detail, title="Adds gullies and ridges", hidden=lambda: not form.enlarges),
            button(
                "Apply Resample",
                lambda: self._editor.resample(form.size, form.detail),
                "primary",
                disabled=lambda: not form.changes,
            ),
        )
