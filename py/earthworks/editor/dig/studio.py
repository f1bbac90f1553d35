"""A Ground on the workbench: its tools, and the controls that generate and recolour it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from earthworks.core.document import Document
from earthworks.core.params import Settings, settle
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.core.world import tidy_name
from earthworks.editor.dig.strokes import GroundStroke
from earthworks.editor.dig.tools import TOOLS
from earthworks.editor.editor import Editor
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.editor.tool import Grip, Stroke, Tool
from earthworks.ground.generators import DEFAULT, GENERATORS, Generator
from earthworks.ground.model import Ground, check_size
from earthworks.ground.styling import styled


class Recipe(NamedTuple):
    generator: Generator
    seed: int
    settings: Settings
    size: Size

    @staticmethod
    def of(ground: Ground) -> "Recipe":
        origin = ground.origin
        generator = GENERATORS.get(origin.generator if origin else "", DEFAULT)
        given = origin.settings if origin else {}
        # A file may hold settings that we cannot use. The controls then show the usual ones.
        known = {param.name: param.read(given.get(param.name)) for param in generator.params}
        settings = settle(
            generator.params, {name: value for name, value in known.items() if value is not None}
        )
        return Recipe(generator, ground.seed, settings, ground.size)


class Studio(Editor[Ground]):
    def __init__(self, ground: Ground, jobs: Jobs, effects: Effects) -> None:
        super().__init__(Document(ground), TOOLS, jobs, effects)
        self.loose_earth = False
        self._ordered: tuple[Recipe, object] | None = None

    @property
    def ground(self) -> Ground:
        return self.document.world

    @property
    def recipe(self) -> Recipe:
        """Of the world that is being made, or else of the open one."""
        if self._ordered and self._ordered[1] is self.jobs.current:
            return self._ordered[0]
        return Recipe.of(self.ground)

    def start(self, tool: Tool[Ground], grip: Grip[Ground]) -> Stroke:
        stroke = tool.start(grip)
        assert isinstance(stroke, GroundStroke)
        return stroke.begin(loose=self.loose_earth)

    def generate(self, recipe: Recipe, gesture: object = None) -> None:
        check_size(recipe.size)
        self.finish()
        self.jobs.start(
            "Generating", self._make(recipe), lambda ground: self.document.replace(ground, gesture)
        )
        self._ordered = recipe, self.jobs.current

    def switch(self, generator: Generator) -> None:
        """To another generator. It brings its own size, unless the user has chosen one."""
        old = self.recipe
        if generator is old.generator and self.ground.origin:
            return
        chosen = old.size != old.generator.size and not generator.classic
        self.generate(
            Recipe(generator, old.seed, settle(generator.params), old.size if chosen else generator.size)
        )

    def adjust(self, name: str, value: object, gesture: object = None) -> None:
        recipe = self.recipe
        self.generate(recipe._replace(settings={**recipe.settings, name: value}), gesture)

    def restyle(self, changes: Mapping[str, object], gesture: object = None) -> None:
        self.finish()
        self.document.replace(styled(self.ground, changes), gesture)

    def rename(self, name: str) -> None:
        self.finish()
        self.document.replace(replace(self.ground, name=tidy_name(name)))

    def _make(self, recipe: Recipe) -> Work[Ground]:
        """The new world keeps whatever of the name, colours and water the user chose."""
        new = yield from recipe.generator.make(recipe.seed, recipe.settings, recipe.size)
        old, usual = self.ground, Recipe.of(self.ground).generator
        if old.name != usual.name_for(old.seed):
            new = replace(new, name=old.name)
        if recipe.generator.classic and recipe.generator is not usual:
            return new
        if old.water_level != old.bounds.height * usual.water // 100:
            new = replace(new, water_level=old.water_level * new.bounds.height // old.bounds.height)
        return new if old.look == usual.look else new.recoloured(old.look)
