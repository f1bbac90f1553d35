"""The controls that generate and restyle a Land."""

from collections.abc import Callable

from earthworks.browser import archives
from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, control, option
from earthworks.browser.dom import Child, canvas, el, fill_later, watch
from earthworks.core.colour import css
from earthworks.core.params import IntParam
from earthworks.land.generators import LandGenerator
from earthworks.land.importing.places import PLACES, Place
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import GRASS, SAND, WATER
from earthworks.land.model import LARGEST, SMALLEST
from earthworks.land.render2d.samples import kind_sample, terrain_sample, theme_sample
from earthworks.land.styling import CLIMATE, THEME
from earthworks.land.themes import THEMES, LandStyle
from earthworks.views.land.editor import LandEditor
from earthworks.views.shared.ui.side_panel import SidePanel, is_cramped

SIDES = (IntParam("columns", "Columns", 0, SMALLEST, LARGEST), IntParam("rows", "Rows", 0, SMALLEST, LARGEST))


class LandPanel(SidePanel):
    """The parts of the side panel that Tiles and Relief share."""

    _editor: LandEditor

    def terrain(self) -> Child:
        """Build the Terrain tab: generators, real places, settings, the seed and the size."""
        return (
            self.generator_cards(_generator_icon, "four"),
            el(
                "div",
                "places",
                [self._place(each) for each in PLACES.values()],
                role="group",
                aria_label="Real places",
            ),
            self.generator_settings(
                "two-columns terrain-settings",
                lambda: [control(each, *self.style_of(each)) for each in CLIMATE],
            ),
            self.seed_and_size(SIDES),
            self.generate_button(),
        )

    def themes(self) -> Js:
        """Build the cards that choose a theme."""

        def card(name: str, label: str) -> Js:
            side = round(16 * self._app.stage.pixel_ratio)
            picture = fill_later(el("span", "thumbnail"), lambda: canvas(theme_sample(name, side)))
            return option((picture, label), name, *self.style_of(THEME))

        cards = [card(*each) for each in THEME.options.items()]
        return el("div", "cards five", cards, role="group", aria_label=THEME.label)

    def _place(self, place: Place) -> Js:
        async def visit() -> None:
            await self._app.visit(place.land(await archives.fetch(f"place-{place.name}")))
            self.folded |= is_cramped(*self._app.stage.size)

        about = f"A real place. {place.about} {place.credit}"
        return button(place.label, lambda: self._app.loop.spawn(visit()), icon="map-pin", title=about)


def kind_icon(editor: LandEditor, kind: Callable[[], Kind], pixel_ratio: float) -> Js:
    """Make a small picture of a tile kind, which follows the Land's theme and colours."""

    def picture() -> Js:
        side = round(40 * pixel_ratio)
        tile = terrain_sample(editor.land.content, kind(), side)
        return canvas(kind_sample(kind(), editor.land.style, side) if tile is None else tile)

    element = el("span", "thumbnail")
    watch(
        element,
        lambda: (editor.land.style.theme, editor.land.colour_of(kind()), kind()._replace(number=0)),
        lambda _: fill_later(element, picture),
    )
    return element


def _generator_icon(generator: LandGenerator) -> Js:
    style = LandStyle(generator.theme, THEMES[generator.theme].colours)
    # A desert's rocks and dunes stand on sand, where other land lies in the sea.
    kinds = (GRASS, GRASS, SAND) if generator.climate.desert else (GRASS, SAND, WATER)
    grass, sand, water = (css(style.colour(kind)) for kind in kinds)
    land = el("path", d=generator.icon_path, fill=grass, stroke=sand, stroke_width=2, stroke_linejoin="round")
    sea = {"background": water}
    return el("svg", "thumbnail", land, viewBox="0 0 48 32", fill_rule="evenodd", style=sea, aria_hidden=True)
