"""The panel that generates and recolours the Ground."""

from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, option, slider
from earthworks.browser.dom import el
from earthworks.core.colour import css, hsb
from earthworks.core.params import IntParam
from earthworks.ground.generators import DEFAULT
from earthworks.ground.generators.pockets import POCKETS
from earthworks.ground.materials import band_colours
from earthworks.ground.model import LARGEST
from earthworks.ground.styling import PALETTE, THEME, TINT, WATER
from earthworks.ground.themes import PALETTES, GroundStyle
from earthworks.views.dig.editor import DigEditor
from earthworks.views.shared.ui.button_icons import ground_thumbnail
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.shared.ui.side_panel import SidePanel

_SIDES = (IntParam("width", "Width", 0, 64, LARGEST[0]), IntParam("height", "Height", 0, 64, LARGEST[1]))
_POOLS, _POCKETS = {"lakes", "reservoir"}, {kind.setting for kind in POCKETS}
_LIQUIDS = _POOLS | _POCKETS


class DigPanel(SidePanel):
    """Dig's side panel, with its Terrain, Liquids and Colours tabs."""

    open_preference = "dig-panel-open"

    def __init__(self, app: AppServices, editor: DigEditor) -> None:
        self._editor = editor
        super().__init__(
            app, editor, {"Terrain": self._terrain, "Liquids": self._liquids, "Colours": self._colours}
        )

    def _hand_over(self, view: str) -> None:
        self._app.pause()
        self._app.loop.spawn(self._app.hand_over(self._editor.ground.copy(), view))

    def _terrain(self) -> object:
        return (
            self.generator_cards(
                lambda each: ground_thumbnail(each.icon_path, each.style, each.icon_details), "five"
            ),
            self.generator_settings("two-columns", shown=lambda param: param.name not in _LIQUIDS),
            self.seed_and_size(_SIDES),
            el(
                "div",
                "pair",
                self.generate_button(),
                button("Battle here", partial(self._hand_over, "battle"), "soft"),
                button("Make a puzzle", partial(self._hand_over, "puzzles"), "soft", icon="sprout"),
            ),
        )

    def _liquids(self) -> object:
        def has_pockets() -> bool:
            editor = self._editor
            return bool(editor.origin) and not _POCKETS.isdisjoint(editor.recipe.settings)

        return (
            self.generator_settings(
                "stack", lambda: slider(WATER, *self.style_of(WATER)), lambda param: param.name in _POOLS
            ),
            el("h3", "", "Pockets in the ground", hidden=lambda: not has_pockets()),
            self.generator_settings("two-columns", shown=lambda param: param.name in _POCKETS),
        )

    def _colours(self) -> object:
        def track(param: IntParam) -> str:
            stops = [param.low + (param.high - param.low) * step // 6 for step in range(7)]
            tints = [self._editor.ground.style.tint._replace(**{param.name: stop}) for stop in stops]
            return f"linear-gradient(90deg, {', '.join(css(hsb(*tint)) for tint in tints)})"

        themes = [
            option(
                (ground_thumbnail(DEFAULT.icon_path, GroundStyle.of(name)), label),
                name,
                *self.style_of(THEME),
            )
            for name, label in THEME.options.items()
        ]
        palettes = [
            option((_swatch(name), label), name, *self.style_of(PALETTE))
            for name, label in PALETTE.options.items()
        ]
        return (
            el("div", "cards three", themes, role="group", aria_label=THEME.label),
            el("h3", "", PALETTE.label),
            el("div", "cards five", palettes, role="group", aria_label=PALETTE.label),
            [slider(param, *self.style_of(param), partial(track, param)) for param in TINT],
        )


def _swatch(palette: str) -> Js:
    """Make a palette's thumbnail from four of its bands."""
    style = GroundStyle(THEME.default, PALETTES[palette], classic=True)
    bands = [
        f"{css(band_colours(style, index, 6)[0])} {index * 25}% {index * 25 + 25}%" for index in range(4)
    ]
    return el("span", "thumbnail", style={"background": f"linear-gradient({', '.join(bands)})"})
