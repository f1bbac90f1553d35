"""The base of the Tiles and Relief editors."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from earthworks.core.document import Document
from earthworks.core.generator import Origin
from earthworks.core.params import Settings
from earthworks.core.rect import Point, Rect
from earthworks.core.work import Work
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.editor.tool import Stroke, Tool
from earthworks.editor.world_editor import Recipe, WorldEditor
from earthworks.land.generators import DEFAULT, LandGenerator
from earthworks.land.generators.landscape import Landscape
from earthworks.land.grids.resampling import resample_nearest
from earthworks.land.hydrology.live import LiveRivers
from earthworks.land.hydrology.surface_water import AMOUNT
from earthworks.land.model import Land
from earthworks.land.styling import style_of, styled
from earthworks.migrations.generators.land import LAND_VERSIONS
from earthworks.views.land.cut_tool import CUT, CutStroke, Line
from earthworks.views.land.preview import preview_size

# The least and the most seconds of a frame that live rivers get while an update is under way.
_RIVERS_LEAST, _RIVERS_MOST = 0.008, 0.026
_RIVERS_DELAY = 0.17
"""The seconds by which the water may lag behind a stroke."""


class LandEditor(WorldEditor[Land]):
    """Edits a Land, and keeps the line that the Cut tool has marked."""

    generators, default_generator = LAND_VERSIONS, DEFAULT

    def __init__(
        self, document: Document[Land], tools: Sequence[Tool[Land]], jobs: Jobs, effects: Effects
    ) -> None:
        super().__init__(document, tools, jobs, effects)
        self.pointer: Point | None = None
        self.cut: Line | None = None
        self.changes = 0
        """Counts the changes to the Land."""
        self._bounds = document.world.bounds
        self._rivers, self._last_amount = LiveRivers.of(document), AMOUNT.default
        self._since_update, self._update_took = _RIVERS_DELAY, 0.0
        """The seconds since the rivers' last update began, and until it ended."""
        document.watchers.append(self._changed)
        document.follow_up_watchers.append(self._changed)

    @property
    def land(self) -> Land:
        return self.document.world

    @property
    def origin(self) -> Origin | None:
        return self.land.origin

    @property
    def style(self) -> Settings:
        return style_of(self.land)

    @property
    def has_user_work(self) -> bool:
        # Paint that a tweak has carried over is no edit of this world, but only another tweak would keep it.
        return super().has_user_work or self._has_additions

    @property
    def _has_additions(self) -> bool:
        """Whether anything has been laid over the land: paint, layers, or the removal of decorations."""
        content = self.land.content
        return bool(content.stack or content.cleared or content.properties or self.land.paint.any())

    def carry_edits_over(self, new: Land) -> Work[Land]:
        """Carry paint and layers over, unless the land under them was flipped, resized or sculpted."""
        old = self.land
        if not self._has_additions or new.size != old.size:
            return new
        fits = not self.document.edited or (yield from self.matches_origin(["height"]))
        return replace(new, paint=old.paint.copy(), content=old.content) if fits else new

    def make_preview(self, recipe: Recipe, tweak: bool) -> Work[Land | None]:
        """Generate a landscape in few cells. The other generators make another place at another size."""
        old, size = self.land, preview_size(recipe.size)
        if not (size and isinstance(recipe.generator, Landscape)):
            return None
        new = yield from recipe.generator.make(recipe.seed, recipe.settings, size)
        new = self.inherit_style(new, recipe.generator, self._recipe_of_open_world().generator)
        painted = tweak and old.size == recipe.size and old.content.shows_kinds
        return replace(new, paint=resample_nearest(old.paint, size)) if painted else new

    def replace_world(
        self, world: Land, gesture: object = None, *, keep: bool, generated: bool = False
    ) -> None:
        super().replace_world(world, gesture, keep=keep, generated=generated)
        # A generator has found the water for a sea at 0 m, which the user's may have replaced.
        if generated and self.land is world and world.climate.sea_level == 0:
            self._rivers.trust_water()

    def change_land(self, change: Callable[[Land], Land], gesture: object = None) -> None:
        """Exchange the Land for a changed one, in order, as one step of history for each `gesture`."""
        self._replace_in_order(lambda: change(self.land), gesture)

    def set_live_rivers(self, amount: int | None, gesture: object = None) -> None:
        """Set the amount of live rivers, or with None leave the water as it is from now on."""
        if amount is None:
            self.catch_up()
        self.change_land(lambda land: replace(land, live_rivers=amount), gesture)

    def switch_live_rivers(self, on: bool) -> None:
        """Turn live rivers off, or on with the amount that they last had."""
        if self.land.live_rivers is not None:
            self._last_amount = self.land.live_rivers
        self.set_live_rivers(self._last_amount if on else None)

    def catch_up(self) -> None:
        self.finish()
        if self._rivers.behind or self.jobs.changes(self.document):
            self.jobs.start("Finding rivers", self._rivers.catch_up(), lambda _: None)

    def tick(self, seconds: float) -> bool:
        running = super().tick(seconds)
        # A job may be reading the water. Water that came during painting would join the wrong step.
        sculpting = self.sculpting and self.land.rivers_follow_strokes
        if self.jobs.current or (self.stroking and not sculpting):
            return running
        if sculpting:
            self._follow_stroke(seconds)
        else:
            self._since_update, self._update_took = _RIVERS_DELAY, 0
            self._rivers.advance(_RIVERS_MOST)
        return running or self._rivers.behind

    def release(self) -> None:
        sculpted = self.sculpting
        super().release()
        # The event draws nothing, so it has time for more than the tick that ends the stroke.
        if sculpted and not self.jobs.current:
            self._rivers.advance(_RIVERS_MOST / 2)

    @property
    def changing(self) -> bool:
        """Whether the Land is about to change again, by a stroke or by the water that follows it."""
        return self.stroking or (
            self._rivers.behind and self.land.rivers_follow_strokes and not self.jobs.current
        )

    def _follow_stroke(self, seconds: float) -> None:
        """Update the water only as often as keeps it within `_RIVERS_DELAY` of the brush."""
        self._since_update += seconds
        if not self._rivers.working:
            if self._since_update + self._update_took + seconds < _RIVERS_DELAY:
                return
            self._since_update = 0
        # Where frames are few, each must do more for the water to keep up.
        self._rivers.advance(min(max(seconds - _RIVERS_LEAST, _RIVERS_LEAST), _RIVERS_MOST))
        self._update_took = self._since_update

    @property
    def sculpting(self) -> bool:
        """Whether a stroke that changes the heights is under way."""
        return bool(self.held_stroke and self.held_stroke.edit.has_kept("height"))

    def matches_origin(self, layers: Iterable[str]) -> Work[bool]:
        # Live water follows from the rest.
        live = self.land.live_rivers is not None
        return super().matches_origin([name for name in layers if not (live and name == "water")])

    def with_style(self, changes: Mapping[str, object]) -> Land:
        return styled(self.land, changes)

    def inherit_style(self, new: Land, generator: LandGenerator, old_generator: LandGenerator) -> Land:
        """Keep the open Land's colours, kinds and art, and its climate too if the generator is the same."""
        if not self.land.content.shows_kinds:  # Those of a map from Tiled suit only its own tiles.
            return new
        climate, origin = new.climate, self.origin
        if origin and generator is old_generator and origin.version == generator.version:
            climate = self.land.climate.fitted_to(new.climate)
        style = replace(self.land.style, corner=new.style.corner)
        # A generator's own theme comes with it, and goes with it unless the user has chosen another.
        own = generator.theme != DEFAULT.theme or style.theme == old_generator.theme
        if own and generator.theme != old_generator.theme:
            style = replace(style, theme=new.style.theme, colours=new.style.colours)
        return replace(new, climate=climate, style=style, content=self.land.content.without_layers())

    def configure(self, stroke: Stroke[Land]) -> None:
        if isinstance(stroke, CutStroke):
            stroke.begin(self.cut, self._mark_cut)

    def move(self, point: Point | None) -> None:
        self.pointer = point
        super().move(point)

    def choose(self, tool: Tool[Land]) -> None:
        super().choose(tool)
        if tool is not CUT:
            self.cut = None

    def cancel(self) -> None:
        super().cancel()
        self.cut = None

    def on_land_resized(self) -> None:
        """Drop whatever depended on the size of the Land, which one of another size has replaced."""
        self.cut = None

    def _mark_cut(self, line: Line | None) -> None:
        self.cut = line

    def _changed(self, rect: Rect | None, layers: Collection[str]) -> None:
        self.changes += 1
        if self.land.bounds != self._bounds:
            self._bounds = self.land.bounds
            self.on_land_resized()
