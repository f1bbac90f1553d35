"""The panel that sets the view, reshapes the whole Land and makes another."""

from functools import partial

from earthworks.browser.controls import button
from earthworks.browser.dom import Child, el
from earthworks.core.work import finish
from earthworks.land.generators import GENERATORS
from earthworks.land.render3d import view_settings
from earthworks.views.land.ui.panel import LandPanel
from earthworks.views.relief.camera_controls import CameraControls
from earthworks.views.relief.editor import ReliefEditor
from earthworks.views.relief.ui.rivers_switch import rivers_switch
from earthworks.views.relief.ui.shape_controls import ShapeControls
from earthworks.views.relief.ui.view_options import view_controls
from earthworks.views.shared.ui.services import AppServices

_CLASSIC_SEED = 1


class ReliefPanel(LandPanel):
    """Relief's side panel, with its View, Shape and Terrain tabs."""

    _editor: ReliefEditor
    open_preference = "relief-panel-open"

    def __init__(self, app: AppServices, editor: ReliefEditor, controls: CameraControls) -> None:
        self._editor, self._controls, self._shaping = editor, controls, ShapeControls(editor)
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
        return self._shaping.build(), rivers_switch(self._editor)
