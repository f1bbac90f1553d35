"""The editor behind the Dig view, with no browser."""

from collections.abc import Mapping, Sequence

from earthworks.core.document import Document
from earthworks.core.generator import Origin
from earthworks.core.params import Settings
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.editor.tool import Stroke, Tool
from earthworks.editor.world_editor import WorldEditor
from earthworks.ground.generators import DEFAULT, GroundGenerator
from earthworks.ground.model import Ground
from earthworks.ground.sea import with_sea
from earthworks.ground.styling import style_of, styled
from earthworks.migrations.generators.ground import GROUND_VERSIONS
from earthworks.views.dig.flow_coordinator import FlowCoordinator
from earthworks.views.dig.palette import GroundToolState
from earthworks.views.dig.palette_editor import PaletteEditor
from earthworks.views.dig.placing import PlaceStroke, Placing
from earthworks.views.dig.playback import Playback
from earthworks.views.dig.strokes import GroundStroke
from earthworks.views.dig.tools import CLASSIC_MELT, MELT, TOOLS, is_classic


class DigEditor(PaletteEditor, WorldEditor[Ground]):
    """Edits a Ground with Dig's tools, with or without loose earth."""

    generators, default_generator = GROUND_VERSIONS, DEFAULT

    def __init__(
        self, document: Document[Ground], jobs: Jobs, effects: Effects, tools: Sequence[Tool[Ground]] = TOOLS
    ) -> None:
        super().__init__(document, tools, jobs, effects)
        self.tool_state = GroundToolState()
        self.placing = Placing()
        self.loose_earth = False
        self.playback = Playback(document)
        self._coordinator = FlowCoordinator(document)

    @property
    def ground(self) -> Ground:
        return self.document.world

    @property
    def origin(self) -> Origin | None:
        return self.ground.origin

    @property
    def style(self) -> Settings:
        return style_of(self.ground)

    @property
    def default_radius(self) -> int:
        return CLASSIC_MELT if self.tool is MELT and is_classic(self.ground) else super().default_radius

    @property
    def flows(self) -> bool:
        """Whether the flow may play. It waits for jobs, which read the world over many frames."""
        return not self.jobs.current

    def tick(self, seconds: float) -> bool:
        """Advance the stroke and the flow."""
        working = super().tick(seconds)
        self._coordinator.tick(self._stroke, self.playback.flow.pieces, seconds)
        if seconds and self.flows:
            stroke = self.held_stroke
            source = stroke.source if isinstance(stroke, GroundStroke) else None
            working |= self.playback.tick(seconds, source, stroking=self.stroking)
        return working

    def with_style(self, changes: Mapping[str, object]) -> Ground:
        return styled(self.ground, changes)

    def configure(self, stroke: Stroke[Ground]) -> None:
        super().configure(stroke)
        if isinstance(stroke, GroundStroke):
            stroke.loose, stroke.paused = self.loose_earth, self.playback.paused
        if isinstance(stroke, PlaceStroke):
            stroke.placing = self.placing

    def inherit_style(
        self, new: Ground, generator: GroundGenerator, old_generator: GroundGenerator
    ) -> Ground:
        """Keep the water level and colours that the user changed.

        Switching to a classic generator drops the colours.
        """
        old = self.ground
        if old.water_level != old.bounds.height * old_generator.water // 100:
            new = with_sea(new, round(old.water_level * new.bounds.height / old.bounds.height))
        if generator.classic and generator is not old_generator:
            return new
        return new if old.style == old_generator.style else new.recoloured(old.style)
