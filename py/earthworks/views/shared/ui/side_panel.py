"""The folding panel of an editor, and the controls in it that generate and restyle a world."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from earthworks.browser.bridge import Js, fresh_seed
from earthworks.browser.controls import button, control, number_field, option
from earthworks.browser.dom import Child, el, rebuilt
from earthworks.browser.preferences import recall, remember
from earthworks.core.generator import SEED
from earthworks.core.params import IntParam, Param
from earthworks.editor.world_editor import WorldEditor
from earthworks.views.shared.ui.services import AppServices

_NARROW_WINDOW, _LOW_WINDOW = 900, 460


def is_cramped(width: float, height: float) -> bool:
    """Say whether an open panel would hide most of a stage of this size."""
    return width < _NARROW_WINDOW or height < _LOW_WINDOW


class SidePanel:
    """A folding panel with a tab for each of its `pages`. Subclasses build the pages from its controls."""

    open_preference = ""
    """The preference that remembers whether the user left it open. Without one it always starts folded."""

    def __init__(
        self,
        app: AppServices,
        editor: WorldEditor[Any],
        pages: Mapping[str, Callable[[], Child]],
        heading: Child = None,
    ) -> None:
        self._app, self._world_editor, self._pages = app, editor, pages
        self._page, self._seed_typed = next(iter(pages)), False
        self.folded = is_cramped(*app.stage.size) or not (
            self.open_preference and recall(self.open_preference)
        )
        tabs = [option(name, name, lambda: self.folded or self._page, self._show_page) for name in pages]
        fold = button(
            None,
            lambda: self._set_folded(not self.folded),
            "square fold",
            icon="chevron-up",
            aria_label="Fold the panel",
            aria_expanded=lambda: not self.folded,
        )
        self.element = el(
            "section",
            "panel side",
            heading,
            el("div", "tabs", el("div", "segments", tabs), fold),
            rebuilt(el("div", "stack body"), lambda: self.folded or self._page, self._body),
            aria_label="World",
        )

    def reroll(self) -> None:
        """Generate the world again with a random seed."""
        self.regenerate(seed=fresh_seed())

    def regenerate(self, **changes: Any) -> None:
        """Generate the world again with these changes to its recipe."""
        self._world_editor.generate(self._world_editor.recipe._replace(**changes))

    def generate_button(self) -> Js:
        """Build the Generate button, which rolls a new seed.

        The press that leaves a typed seed has already made that seed's world, so it rolls no other.
        """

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

    def generator_cards(self, picture: Callable[[Any], Js], classes: str) -> Js:
        editor = self._world_editor

        def card(generator: Any) -> Js:
            return option(
                (picture(generator), generator.label),
                generator.name,
                lambda: editor.origin and editor.recipe.generator.name,
                lambda _: editor.choose_generator(generator),
                title=generator.help,
            )

        cards = [card(each) for each in editor.generators.latest.values()]
        return el("div", f"cards {classes}", cards, role="group", aria_label="Terrain")

    def generator_settings(
        self,
        classes: str,
        shared: Callable[[], Child] = lambda: None,
        shown: Callable[[Param], bool] = lambda _: True,
    ) -> Js:
        """Build the `shared` controls, and those of the chosen generator's parameters that are `shown`."""
        editor = self._world_editor

        def setting(param: Param) -> object:
            return editor.recipe.settings.get(param.name, param.default)

        def build() -> Child:
            own = filter(shown, editor.recipe.generator.params) if editor.origin else ()
            return shared(), [control(p, partial(setting, p), partial(editor.adjust, p.name)) for p in own]

        return rebuilt(el("div", classes), lambda: editor.origin and editor.recipe.generator.name, build)

    def seed_and_size(self, sides: tuple[IntParam, IntParam]) -> Child:
        editor = self._world_editor

        def side(axis: int) -> Js:
            def resize(length: int) -> None:
                width, height = editor.recipe.size
                self.regenerate(size=(width, length) if axis else (length, height))

            return number_field(sides[axis], lambda: editor.recipe.size[axis], resize)

        def own_size() -> str:
            bounds = editor.document.world.bounds
            return f"This world is {bounds.width} × {bounds.height}. These are for the next one."

        def differs() -> bool:
            return editor.document.world.bounds[2:] != editor.recipe.size and not editor.jobs.current

        seed = number_field(SEED, lambda: editor.recipe.seed, self._set_seed)
        return (
            el("p", "note", own_size, hidden=lambda: not differs()),
            el("div", "fields", seed, side(0), side(1)),
        )

    def style_of(self, param: Param) -> tuple[Callable[[], Any], Callable[..., None]]:
        """Return the functions that read and write one of the world's style settings."""

        def write(value: object, gesture: object = None) -> None:
            self._world_editor.restyle({param.name: value}, gesture)

        return lambda: self._world_editor.shown_style(param.name), write

    def _set_seed(self, seed: int) -> None:
        self._seed_typed = True
        self.regenerate(seed=seed)

    def _body(self) -> Child:
        return None if self.folded else self._pages[self._page]()

    def _show_page(self, page: str) -> None:
        self._page = page
        self._set_folded(False)

    def _set_folded(self, folded: bool) -> None:
        self.folded = folded
        if self.open_preference:
            remember(self.open_preference, not folded)
