"""The folding panel of an editor, and the controls in it that generate and restyle a world."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from earthworks.browser.bridge import Js, fresh_seed
from earthworks.browser.controls import button, control, number_field, option
from earthworks.browser.dom import Child, el, rebuilt
from earthworks.core.generator import SEED
from earthworks.core.params import IntParam, Param
from earthworks.editor.world_editor import WorldEditor
from earthworks.views.shared.ui.services import AppServices

_NARROW_WINDOW, _LOW_WINDOW = 900, 460


def starts_folded(width: float, height: float) -> bool:
    return width < _NARROW_WINDOW or height < _LOW_WINDOW


class SidePanel:
    def __init__(
        self,
        app: AppServices,
        workshop: WorldEditor[Any],
        pages: Mapping[str, Callable[[], Child]],
        heading: Child = None,
    ) -> None:
        self._app, self._workshop, self._pages = app, workshop, pages
        self._page, self._seed_typed = next(iter(pages)), False
        self._folded = starts_folded(*app.stage.size)
        tabs = [option(name, name, lambda: self._folded or self._page, self._turn_to) for name in pages]
        fold = button(
            None,
            self._fold,
            "square fold",
            icon="chevron-up",
            aria_label="Fold the panel",
            aria_expanded=lambda: not self._folded,
        )
        self.element = el(
            "section",
            "panel side",
            heading,
            el("div", "tabs", el("div", "segments", tabs), fold),
            rebuilt(el("div", "stack body"), lambda: self._folded or self._page, self._body),
            aria_label="World",
        )

    def reroll(self) -> None:
        self.regenerate(seed=fresh_seed())

    def regenerate(self, **changes: Any) -> None:
        self._workshop.generate(self._workshop.recipe._replace(**changes))

    def generate_button(self) -> Js:
        """The press that leaves a typed seed has already made that seed's world, so it rolls no other."""

        def generate() -> None:
            if not self._seed_typed:
                self.reroll()
            self._seed_typed = False

        return button(
            "Generate",
            generate,
            "primary generate",
            icon="dices",
            data_repeats=True,
            on_pointerdown=lambda _: setattr(self, "_seed_typed", False),
        )

    def generator_cards(self, picture: Callable[[Any], Js]) -> Js:
        workshop = self._workshop

        def card(generator: Any) -> Js:
            return option(
                (picture(generator), generator.label),
                generator.name,
                lambda: workshop.origin and workshop.recipe.generator.name,
                lambda _: workshop.choose_generator(generator),
                title=generator.help,
            )

        cards = [card(each) for each in workshop.generators.latest.values()]
        return el("div", "cards four", cards, role="group", aria_label="Terrain")

    def generator_settings(self, classes: str, shared: Callable[[], Child] = lambda: None) -> Js:
        workshop = self._workshop

        def setting(param: Param) -> object:
            return workshop.recipe.settings.get(param.name, param.default)

        def build() -> Child:
            own = workshop.recipe.generator.params if workshop.origin else ()
            return shared(), [control(p, partial(setting, p), partial(workshop.adjust, p.name)) for p in own]

        return rebuilt(el("div", classes), lambda: workshop.origin and workshop.recipe.generator.name, build)

    def seed_and_size(self, sides: tuple[IntParam, IntParam]) -> Child:
        workshop = self._workshop

        def side(axis: int) -> Js:
            def resize(length: int) -> None:
                width, height = workshop.recipe.size
                self.regenerate(size=(width, length) if axis else (length, height))

            return number_field(sides[axis], lambda: workshop.recipe.size[axis], resize)

        def own_size() -> str:
            bounds = workshop.document.world.bounds
            return f"This world is {bounds.width} × {bounds.height}. These are for the next one."

        def differs() -> bool:
            return workshop.document.world.bounds[2:] != workshop.recipe.size and not workshop.jobs.current

        seed = number_field(SEED, lambda: workshop.recipe.seed, self._sow)
        return (
            el("p", "note", own_size, hidden=lambda: not differs()),
            el("div", "fields", seed, side(0), side(1)),
        )

    def style_of(self, param: Param) -> tuple[Callable[[], Any], Callable[..., None]]:
        """How to read and write one of the world's styles."""

        def write(value: object, gesture: object = None) -> None:
            self._workshop.restyle({param.name: value}, gesture)

        return lambda: self._workshop.shown_style(param.name), write

    def _sow(self, seed: int) -> None:
        self._seed_typed = True
        self.regenerate(seed=seed)

    def _body(self) -> Child:
        return None if self._folded else self._pages[self._page]()

    def _turn_to(self, page: str) -> None:
        self._page, self._folded = page, False

    def _fold(self) -> None:
        self._folded = not self._folded
