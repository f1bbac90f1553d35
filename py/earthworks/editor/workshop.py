"""An editor whose world can also be generated, restyled and renamed, each in one step of history."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from earthworks.core.document import Document
from earthworks.core.edit import W
from earthworks.core.generator import Maker, Origin
from earthworks.core.params import Settings, settle
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.core.world import World, tidy_name
from earthworks.editor.editor import Editor
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.editor.tool import Tool


class Recipe(NamedTuple):
    generator: Any
    seed: int
    settings: Settings
    size: Size


class Workshop(Editor[W], ABC):
    generators: ClassVar[Mapping[str, Maker[Any]]]
    usual_generator: ClassVar[Maker[Any]]

    def __init__(self, document: Document[W], tools: Sequence[Tool[W]], jobs: Jobs, effects: Effects) -> None:
        super().__init__(document, tools, jobs, effects)
        self.tell: Callable[[str], object] = lambda _news: None
        self._ordered: tuple[Recipe, object] | None = None
        self._known: tuple[Recipe, weakref.ref[W]] | None = None

    @property
    @abstractmethod
    def origin(self) -> Origin | None: ...

    @property
    @abstractmethod
    def style(self) -> Settings: ...

    @abstractmethod
    def styled(self, changes: Mapping[str, object]) -> W: ...

    @abstractmethod
    def inherited(self, new: W, maker: Any, old_maker: Any) -> W:
        """A newly generated world, with whatever of the open one's style the user chose."""

    def overwritten(self, new: W, *, tweak: bool) -> W:
        """The world that is about to take the open one's place."""
        if self.edited:
            self.tell("This has replaced your work. Undo brings it back")
        return new

    @property
    def edited(self) -> bool:
        """Whether it holds work that no generator would make again."""
        past = self.document.past
        return not self.origin or any(
            step.chunks and _share(step.world, self.document.world) for step in past
        )

    @property
    def recipe(self) -> Recipe:
        """Of the world that is being made, or else of the open one."""
        if self._ordered and self._ordered[1] is self.jobs.current:
            return self._ordered[0]
        if (
            self._known is None or self._known[1]() is not self.document.world
        ):  # every control asks, and often
            self._known = self._recipe_of_open_world(), weakref.ref(self.document.world)
        return self._known[0]

    def generate(self, recipe: Recipe, gesture: object = None, *, tweak: bool = False) -> None:
        """A tweak is the same place with another setting, and keeps whatever edits can be kept."""
        recipe.generator.check_size(recipe.size)
        self.finish()
        self.exchange("Generating", self._make(recipe, tweak), gesture)
        self._ordered = recipe, self.jobs.current

    def exchange(self, title: str, work: Work[W], gesture: object = None) -> None:
        """For the world that some long work makes."""
        self.finish()
        self.jobs.start(title, work, lambda world: self.document.replace(world, gesture))

    def switch(self, generator: Maker[W]) -> None:
        """To another generator. It brings its own size, unless the user has chosen one."""
        old = self.recipe
        if generator is not old.generator or not self.origin:
            chosen = old.size != old.generator.size and not generator.classic
            size = old.size if chosen else generator.size
            self.generate(Recipe(generator, old.seed, settle(generator.params), size))

    def adjust(self, name: str, value: object, gesture: object = None) -> None:
        recipe = self.recipe
        self.generate(recipe._replace(settings={**recipe.settings, name: value}), gesture, tweak=True)

    def restyle(self, changes: Mapping[str, object], gesture: object = None) -> None:
        self.finish()
        self.document.replace(self.styled(changes), gesture)

    def rename(self, name: str) -> None:
        self.finish()
        self.document.replace(_named(self.document.world, tidy_name(name)))

    def _recipe_of_open_world(self) -> Recipe:
        origin, bounds = self.origin or Origin("", 0, 0), self.document.world.bounds
        generator = self.generators.get(origin.generator, self.usual_generator)
        # A file may hold settings that we cannot use. The controls then show the usual ones.
        known = {param.name: param.read(origin.settings.get(param.name)) for param in generator.params}
        usable = {name: value for name, value in known.items() if value is not None}
        size = (bounds.width, bounds.height) if self.origin else generator.size
        return Recipe(generator, origin.seed, settle(generator.params, usable), size)

    def _make(self, recipe: Recipe, tweak: bool) -> Work[W]:
        new: W = yield from recipe.generator.make(recipe.seed, recipe.settings, recipe.size)
        old, name = self._recipe_of_open_world(), self.document.world.name
        if name != old.generator.name_for(old.seed):
            new = _named(new, name)
        new = self.inherited(new, recipe.generator, old.generator)
        return self.overwritten(new, tweak=tweak)


def _share(one: World, other: World) -> bool:
    return any(layer is other.layers[name] for name, layer in one.layers.items())


def _named(world: Any, name: str) -> Any:
    return replace(world, name=name)
