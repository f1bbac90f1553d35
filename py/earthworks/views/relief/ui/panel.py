"""The panel that sets the view, reshapes the whole Land and makes another."""

from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, described_button, number_field, slider
from earthworks.browser.dom import Child, el, rebuilt
from earthworks.core.params import IntParam
from earthworks.core.work import finish
from earthworks.land.edit.reshaping import ACTIONS, Action
from earthworks.land.generators import GENERATORS
from earthworks.land.render3d import view_settings
from earthworks.views.land.ui.panel import SIDES, LandPanel
from earthworks.views.relief.camera_controls import CameraControls
from earthworks.views.relief.editor import ReliefEditor
from earthworks.views.relief.ui.view_options import view_controls
from earthworks.views.shared.ui.services import AppServices

_CLASSIC_SEED = 1
_AMOUNT = IntParam("amount", "Amount", 50, 5, 100, "%", 5)


class ReliefPanel(LandPanel):
    """Relief's side panel, with its View, Shape and Terrain tabs."""

    _editor: ReliefEditor

    def __init__(self, app: AppServices, editor: ReliefEditor, controls: CameraControls) -> None:
        self._editor, self._controls, self._amount = editor, controls, _AMOUNT.default
        super().__init__(app, editor, {"View": self._view, "Shape": self._shape, "Terrain": self.terrain})

    def _view(self) -> Child:
        camera = self._controls.camera
        presets = (
            button(
                "Diorama view", partial(self._controls.apply_preset, view_settings.ViewSettings()), "soft"
            ),
            button(
                "Classic 50×50",
                lambda: self._app.loop.spawn(self._show_classic()),
                "soft",
                title="Opens random peaks as a green wireframe",
            ),
        )
        return (
            view_controls(self._controls),
            el("div", "", self.themes(), hidden=lambda: camera.settings.style == "wireframe"),
            el("div", "pair", presets),
            button("Campaign here", self._start_campaign, "soft", icon="flag"),
        )

    def _start_campaign(self) -> None:
        self._app.loop.spawn(self._app.hand_over(self._editor.land, "campaign"))

    async def _show_classic(self) -> None:
        peaks, land, app = GENERATORS["peaks"], self._editor.land, self._app
        if not (land.origin and land.origin.generator == peaks.name and land.size == peaks.size):
            await app.visit(finish(peaks.make(_CLASSIC_SEED)))
        self._controls.apply_preset(view_settings.CLASSIC)

    def _shape(self) -> Child:
        editor = self._editor

        def action_button(action: Action) -> Js:
            return described_button(
                action.label,
                action.help,
                lambda: editor.reshape(action, self._amount),
                action.icon,
                aria_label=f"{action.label} the whole map",
            )

        return (
            slider(_AMOUNT, lambda: self._amount, lambda value, _: setattr(self, "_amount", value)),
            el("div", "action-list", [action_button(action) for action in ACTIONS]),
            el("h3", "", "The same land in more or fewer cells"),
            rebuilt(el("div", "fields resampling"), lambda: editor.land.size, self._resampling),
        )

    def _resampling(self) -> Child:
        size = list(self._editor.land.size)
        fields = [
            number_field(SIDES[axis], partial(size.__getitem__, axis), partial(size.__setitem__, axis))
            for axis in (0, 1)
        ]
        return fields, button("Resample", lambda: self._editor.resample((size[0], size[1])), "soft")
