"""An editor whose world can also be generated, restyled and renamed, each in one step of history."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np

from earthworks.core.document import Document
from earthworks.core.edit import W
from earthworks.core.errors import UserError
from earthworks.core.generator import Generator, GeneratorVersions, Origin
from earthworks.core.params import Settings, validate
from earthworks.core.rect import Size
from earthworks.core.work import Job, Work
from earthworks.core.world import named, tidy_name, unnumbered
from earthworks.editor.editor import Editor
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.editor.tool import Tool


class Recipe(NamedTuple):
    """All that it takes to generate one world."""

    generator: Any
    seed: int
    settings: Settings
    size: Size


class _PendingRecipe(NamedTuple):
    """A recipe whose job has been queued."""

    recipe: Recipe
    tweak: bool
    job: Job


class WorldEditor(Editor[W], ABC):
    """The base of the Dig, Tiles and Relief editors, which says how a new world replaces the open one."""

    generators: ClassVar[GeneratorVersions[Generator[Any]]]
    default_generator: ClassVar[Generator[Any]]

    def __init__(self, document: Document[W], tools: Sequence[Tool[W]], jobs: Jobs, effects: Effects) -> None:
        super().__init__(document, tools, jobs, effects)
        self.branch: Callable[..., None] = document.replace
        """Like `Document.replace`, but leaves the open world stored. Storage supplies it."""
        self._pending: _PendingRecipe | None = None
        self._coarse_world: W | None = None
        self._previewing: Iterable[float] = ()
        self._cached_recipe: tuple[Recipe, weakref.ref[W]] | None = None
        self._waiting_style: dict[str, tuple[object, Job]] = {}

    @property
    @abstractmethod
    def origin(self) -> Origin | None:
        """How the open world was generated, or None if it was not."""

    @property
    @abstractmethod
    def style(self) -> Settings:
        """The open world's settings that change without generating it again, such as its colours."""

    @abstractmethod
    def with_style(self, changes: Mapping[str, object]) -> W:
        """Return the open world with some values of `style` changed."""

    @abstractmethod
    def inherit_style(self, new: W, generator: Any, old_generator: Any) -> W:
        """Give a newly generated world whatever of the open one's style the user chose."""

    def carry_edits_over(self, new: W) -> Work[W]:
        """Give a world that differs by one setting whatever edits of the open one still fit it."""
        yield from ()
        return new

    def make_preview(self, recipe: Recipe, tweak: bool) -> Work[W | None]:
        """Generate a recipe's world coarsely and quickly, if it can be."""
        yield from ()
        return None

    @property
    def generating(self) -> bool:
        return self._pending is not None and self._pending.job in self.jobs

    @property
    def coarse_world(self) -> W | None:
        """A coarse form of the world that is being generated. It is only shown, and is in no document."""
        return self._coarse_world if self.generating else None

    @property
    def has_user_work(self) -> bool:
        """Whether the open world may hold something that no generator would make again."""
        return self.document.edited is not False

    @property
    def recipe(self) -> Recipe:
        """The recipe of the world that is being generated, or else of the open one."""
        if self._pending and self.generating:
            return self._pending.recipe
        # Every control asks, and often.
        if self._cached_recipe is None or self._cached_recipe[1]() is not self.document.world:
            self._cached_recipe = self._recipe_of_open_world(), weakref.ref(self.document.world)
        return self._cached_recipe[0]

    def shown_style(self, name: str) -> Any:
        """Get one value of `style` as it will be once the waiting changes are made."""
        value, job = self._waiting_style.get(name, (None, None))
        return value if job in self.jobs else self.style[name]

    def generate(self, recipe: Recipe, gesture: object = None, *, tweak: bool = False) -> None:
        """Replace the world with a generated one. A tweak is the same place with another setting."""
        recipe.generator.check_size(recipe.size)
        self.finish()
        if self._pending and self.generating:
            tweak &= self._pending.tweak
        else:
            self._coarse_world, self._previewing = None, ()

        def done(made: tuple[W, bool]) -> None:
            self.replace_world(made[0], gesture, keep=made[1], generated=True)

        key = self.document, "generate"
        job = self.jobs.start("Generating", self._make(recipe, tweak), done, document=self.document, key=key)
        self._pending = _PendingRecipe(recipe, tweak, job)

    def replace_world(self, world: W, gesture: object = None, *, keep: bool, generated: bool = False) -> None:
        """Put another world in the open one's place. With `keep`, the open one stays in My worlds."""
        (self.branch if keep else self.document.replace)(world, gesture, generated=generated)

    def transform_world(self, title: str, change: Callable[[W], Work[W]], unchanged: str = "") -> None:
        """Queue a job that replaces the whole world. `change` gets the world as it is when the job starts.

        If it changes nothing, the user is told so, with the reason in `unchanged`.
        """

        def work() -> Work[W]:
            return (yield from change(self.document.world))

        def done(world: W) -> None:
            old = self.document.world
            self.document.replace(world)
            if self.document.world is old:
                self.tell(f"Nothing changed. {unchanged}" if unchanged else "Nothing changed")

        self.finish()
        self.jobs.start(title, work(), done, document=self.document)

    def matches_origin(self, layers: Iterable[str]) -> Work[bool]:
        """Generate the open world again in its style, and say whether these layers are still the same."""
        world, origin = self.document.world, self.origin
        if not origin:
            return False
        try:
            recipe = self._recipe_of_open_world(self.generators.find(origin.generator, origin.version))
            made: W = yield from recipe.generator.make(recipe.seed, recipe.settings, recipe.size)
        except UserError:
            return False
        made = self.inherit_style(made, recipe.generator, recipe.generator)
        return all(np.array_equal(world.layers[name], made.layers[name]) for name in layers)

    def choose_generator(self, generator: Generator[W]) -> None:
        """Generate a world with another generator, at that one's size unless the user has chosen a size."""
        old = self.recipe
        if generator is not old.generator or not self.origin:
            chosen = old.size != old.generator.size and not generator.classic
            size = old.size if chosen else generator.size
            self.generate(Recipe(generator, old.seed, validate(generator.params), size))

    def adjust(self, name: str, value: object, gesture: object = None) -> None:
        """Generate the same place again with one of the generator's settings changed."""
        recipe = self.recipe
        self.generate(recipe._replace(settings={**recipe.settings, name: value}), gesture, tweak=True)

    def restyle(self, changes: Mapping[str, object], gesture: object = None) -> None:
        """Change some values of `style`. Calls with the same `gesture` make one step of history."""
        if job := self._replace_in_order(lambda: self.with_style(changes), gesture):
            self._waiting_style |= {name: (value, job) for name, value in changes.items()}

    def rename(self, name: str, gesture: object = None) -> None:
        self._replace_in_order(lambda: named(self.document.world, tidy_name(name)), gesture)

    def _replace_in_order(self, make: Callable[[], W], gesture: object) -> Job | None:
        def change() -> None:
            self.finish()
            self.document.replace(make(), gesture, restyled=True)

        return self.jobs.run_in_order(change, self.document, key=gesture)

    def _recipe_of_open_world(self, generator: Generator[Any] | None = None) -> Recipe:
        """Read the recipe from the world's origin, with defaults for whatever that lacks."""
        origin, bounds = self.origin or Origin("", 0, 0), self.document.world.bounds
        generator = generator or self.generators.latest.get(origin.generator, self.default_generator)
        # A file may hold settings that we cannot use. The controls then show the usual ones.
        known = {param.name: param.read(origin.settings.get(param.name)) for param in generator.params}
        usable = {name: value for name, value in known.items() if value is not None}
        size = (bounds.width, bounds.height) if self.origin else generator.size
        return Recipe(generator, origin.seed, validate(generator.params, usable), size)

    def _update_preview(self, recipe: Recipe, tweak: bool) -> Work[None]:
        """Finish the preview that a replaced job began, and then make this recipe's.

        A drag replaces the job in every frame, so it would else never show one.
        """

        def make() -> Work[None]:
            self._coarse_world = yield from self.make_preview(recipe, tweak)

        # With `yield from`, dropping this job would close the preview's work too.
        yield from (share for share in self._previewing)
        self._previewing = make()
        yield from (share for share in self._previewing)

    def _make(self, recipe: Recipe, tweak: bool) -> Work[tuple[W, bool]]:
        """Generate a world, and say whether the open one must be kept beside it."""
        document = self.document
        yield from self._update_preview(recipe, tweak)
        if document.edited is None:
            document.edited = not (yield from self.matches_origin(document.world.layers))
        new: W = yield from recipe.generator.make(recipe.seed, recipe.settings, recipe.size)
        keep = bool(document.edited) if tweak else self.has_user_work
        old, name = self._recipe_of_open_world(), document.world.name
        renamed = self.origin and unnumbered(name) != old.generator.name_for(old.seed)
        if tweak or (renamed and not keep):
            new = named(new, name)
        new = self.inherit_style(new, recipe.generator, old.generator)
        return ((yield from self.carry_edits_over(new)) if tweak else new), keep
