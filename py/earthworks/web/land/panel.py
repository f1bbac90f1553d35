"""The controls that generate and restyle a Land."""

from earthworks.core.colour import css
from earthworks.core.params import Number
from earthworks.editor.land.studio import LandStudio
from earthworks.land.generators import Generator
from earthworks.land.kinds import GRASS, SAND, WATER
from earthworks.land.model import LARGEST, SMALLEST
from earthworks.land.picture.samples import kind_sample, theme_sample
from earthworks.land.styling import CLIMATE, THEME
from earthworks.land.themes import Look
from earthworks.web.bridge import Js
from earthworks.web.controls import control, option
from earthworks.web.dom import Child, canvas, el, rebuilt
from earthworks.web.sidepanel import SidePanel

SIDES = (Number("width", "Width", 0, SMALLEST, LARGEST), Number("height", "Height", 0, SMALLEST, LARGEST))


class LandPanel(SidePanel):
    _studio: LandStudio

    def terrain(self) -> Child:
        return (
            self.generator_cards(_emblem),
            self.generator_settings(
                "twos", lambda: [control(each, *self.style_of(each)) for each in CLIMATE]
            ),
            self.seed_and_size(SIDES),
            self.generate_button(),
        )

    def themes(self) -> Js:
        def card(name: str, label: str) -> Js:
            picture = el(
                "span", "emblem", canvas(theme_sample(name, round(16 * self._app.stage.pixel_ratio)))
            )
            return option((picture, label), name, *self.style_of(THEME))

        cards = [card(*each) for each in THEME.options.items()]
        return el("div", "cards four", cards, role="group", aria_label=THEME.label)


def kind_emblem(studio: LandStudio, kind: int, pixel_ratio: float) -> Js:
    return rebuilt(
        el("span", "emblem"),
        lambda: (studio.land.look.theme, studio.land.look.colour(kind)),
        lambda: canvas(kind_sample(kind, studio.land.look, round(40 * pixel_ratio))),
    )


def _emblem(generator: Generator) -> Js:
    grass, sand, water = (css(Look().colour(kind)) for kind in (GRASS, SAND, WATER))
    land = el("path", d=generator.emblem, fill=grass, stroke=sand, stroke_width=2, stroke_linejoin="round")
    sea = {"background": water}
    return el("svg", "emblem", land, viewBox="0 0 48 32", fill_rule="evenodd", style=sea, aria_hidden=True)
