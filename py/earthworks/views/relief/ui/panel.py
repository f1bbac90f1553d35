"""The panel that sets the view, reshapes the whole Land and makes another."""

from functools import partial

from earthworks.browser import archives
from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, described_button, number_field, slider
from earthworks.browser.dom import Child, el, rebuilt
from earthworks.core.params import IntParam
from earthworks.core.work import finish
from earthworks.land.edit.reshaping import ACTIONS, Action
from earthworks.land.generators import GENERATORS
from earthworks.land.importing.places import PLACES, Place
from earthworks.land.render3d import view_settings
from earthworks.views.land.ui.panel import SIDES, LandPanel
from earthworks.views.relief.camera_controls import CameraControls
from earthworks.views.relief.editor import ReliefEditor
from earthworks.views.relief.ui.view_options import view_controls
from earthworks.views.shared.ui.services import AppServices

_CLASSIC_SEED = 1
_AMOUNT = IntParam("amount", "Amount", 50, 5, 100, "%", 5)


class ReliefPanel(LandPanel):
    _studio: ReliefEditor

    def __init__(self, app: AppServices, studio: ReliefEditor, steering: CameraControls) -> None:
        self._studio, self._steering, self._amount = studio, steering, _AMOUNT.default
        super().__init__(app, studio, {"View": self._view, "Shape": self._shape, "Terrain": self._sources})

    def _view(self) -> Child:
        camera = self._steering.camera
        presets = (
            button("Diorama view", partial(self._steering.assume, view_settings.ViewSettings()), "soft"),
            button(
                "Classic 50×50",
                lambda: self._app.loop.spawn(self._show_classic()),
                "soft",
                title="Opens random peaks as a green wireframe",
            ),
        )
        return (
            view_controls(self._steering),
            el("div", "", self.themes(), hidden=lambda: camera.settings.style == "wireframe"),
            el("div", "pair", presets),
            button("Campaign here", self._campaign, "soft", icon="flag"),
        )

    def _campaign(self) -> None:
        self._app.loop.spawn(self._app.hand_over(self._studio.land, "campaign"))

    async def _show_classic(self) -> None:
        peaks, land, app = GENERATORS["peaks"], self._studio.land, self._app
        if not (land.origin and land.origin.generator == peaks.name and land.size == peaks.size):
            await app.visit(finish(peaks.make(_CLASSIC_SEED)))
        self._steering.assume(view_settings.CLASSIC)

    def _shape(self) -> Child:
        studio = self._studio

        def chore(action: Action) -> Js:
            return described_button(
                action.label,
                action.help,
                lambda: studio.reshape(action, self._amount),
                action.icon,
                aria_label=f"{action.label} the whole map",
            )

        return (
            slider(_AMOUNT, lambda: self._amount, lambda value, _: setattr(self, "_amount", value)),
            el("div", "chores", [chore(action) for action in ACTIONS]),
            el("h3", "", "The same land in more or fewer cells"),
            rebuilt(el("div", "fields resampling"), lambda: studio.land.size, self._resampling),
        )

    def _resampling(self) -> Child:
        size = list(self._studio.land.size)
        fields = [
            number_field(SIDES[axis], partial(size.__getitem__, axis), partial(size.__setitem__, axis))
            for axis in (0, 1)
        ]
        return fields, button("Resample", lambda: self._studio.resample((size[0], size[1])), "soft")

    def _sources(self) -> Child:
        def card(place: Place) -> Js:
            return described_button(
                place.label,
                place.credit,
                lambda: self._app.loop.spawn(self._visit(place)),
                icon="map-pin",
                title=place.about,
            )

        return (
            self.terrain(),
            el("h3", "", "Or open a real place"),
            el("div", "chores", [card(place) for place in PLACES.values()]),
        )

    async def _visit(self, place: Place) -> None:
        await self._app.visit(place.land(await archives.fetch(f"place-{place.name}")))
