"""A Ground on the workbench."""

from collections.abc import Mapping
from dataclasses import replace

from earthworks.core.document import Document
from earthworks.core.generator import Origin
from earthworks.core.params import Settings
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.editor.tool import Stroke, StrokeContext, Tool
from earthworks.editor.world_editor import WorldEditor
from earthworks.ground.generators import DEFAULT, GENERATORS, GroundGenerator
from earthworks.ground.model import Ground
from earthworks.ground.styling import style_of, styled
from earthworks.views.dig.strokes import GroundStroke
from earthworks.views.dig.tools import TOOLS


class DigEditor(WorldEditor[Ground]):
    generators, usual_generator = GENERATORS, DEFAULT

    def __init__(self, document: Document[Ground], jobs: Jobs, effects: Effects) -> None:
        super().__init__(document, TOOLS, jobs, effects)
        self.loose_earth = False

    @property
    def ground(self) -> Ground:
        return self.document.world

    @property
    def origin(self) -> Origin | None:
        return self.ground.origin

    @property
    def style(self) -> Settings:
        return style_of(self.ground)

    def styled(self, changes: Mapping[str, object]) -> Ground:
        return styled(self.ground, changes)

    def start(self, tool: Tool[Ground], grip: StrokeContext[Ground]) -> Stroke:
        stroke = tool.start(grip)
        assert isinstance(stroke, GroundStroke)
        return stroke.begin(loose=self.loose_earth)

    def inherited(self, new: Ground, maker: GroundGenerator, old_maker: GroundGenerator) -> Ground:
        old = self.ground
        if maker.classic and maker is not old_maker:
            return new
        if old.water_level != old.bounds.height * old_maker.water // 100:
            new = replace(new, water_level=old.water_level * new.bounds.height // old.bounds.height)
        return new if old.look == old_maker.look else new.recoloured(old.look)
