"""The strokes that dig, and that lay what the palette has chosen: by hand, as a line or as a rectangle."""

import math
from collections.abc import Callable, Iterable
from functools import partial

from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.core.shapes import Box, Disc, Shape
from earthworks.editor.drawing import DrawingStroke
from earthworks.ground.edit.building import build, check_available, lay, lay_stratum, remove_rock
from earthworks.ground.edit.carving import carve, clear_hanging_wall, under_sky
from earthworks.ground.edit.placing import lay_turf, turf_over
from earthworks.ground.edit.pouring import remove_fluids
from earthworks.ground.model import Ground
from earthworks.ground.patterns import has_emblem
from earthworks.ground.topsoil import DEEPEST, is_soil
from earthworks.views.dig.palette import EARTH, ERASER, ROCK, STRATUM, TURF, Entry, GroundToolState
from earthworks.views.dig.stream import Stream
from earthworks.views.dig.strokes import GroundStroke

_OUTLINE = 20
"""The thickness of a hollow rectangle's sides."""


class DigStroke(GroundStroke, DrawingStroke[Ground]):
    """Digs along the pointer's path, or builds earth with the right button.

    A moving brush props up the loose earth in its columns. Otherwise it would dig again whatever fell into
    it.
    """

    tool_state: GroundToolState
    _PROPS_FOR = 0.3
    _propped = NOWHERE
    _still = 0.0

    def press(self) -> None:
        self.sweep(self.path_start, self.point)

    def changed(self, area: Rect) -> None:
        self._settling.disturb(area)
        if self.loose:
            self._propped |= area

    def hold(self, seconds: float) -> bool:
        self._still += seconds
        if self._still > self._PROPS_FOR:
            self._let_fall(NOWHERE)
        return bool(self._propped)

    def release(self) -> None:
        self._let_fall(NOWHERE)
        super().release()

    def sweep(self, start: Point, end: Point) -> None:
        for segment in self.segments(start, end):
            self.apply(segment, segment.end)
            self._let_fall(Rect.around(*segment.end, self.radius))
        self._still = 0

    def apply(self, shape: Shape, at: Point) -> None:
        """Do the tool's work in a shape, with its effects at a point."""
        if self.opposite:
            self._show_built(build(self.edit, shape), at, "pat")
        else:
            self._dig(shape, at)

    def _let_fall(self, brush: Rect) -> None:
        """Stop propping up all columns but those of `brush`."""
        if propped := self._propped:
            kept = self._propped = propped & brush._replace(top=propped.top, bottom=propped.bottom)
            sides = propped._replace(right=kept.left), propped._replace(left=kept.right)
            for side in sides if kept else (propped,):
                self._settling.loosen(side)

    def _dig(self, shape: Shape, at: Point) -> None:
        self.lets_in_daylight = True
        self.collect_finds(shape)
        carved = carve(self.edit, shape, to_sky=under_sky(self.edit, at, self.radius))
        clear_hanging_wall(self.edit, carved.area)
        self.show_debris(carved, at, "crunch")
        if self.ground.solid_at(*at):
            self.effects.sound("clink")

    def _show_built(self, area: Rect, at: Point, sound: str) -> None:
        if area:
            self.changed(area)
            self.effects.dust(at, self.radius, 1)
            self.effects.sound(sound, 0.7)


class PaletteStroke(DigStroke):
    """Lays what the palette has chosen. The right button removes: rock if it is chosen, or else the rest."""

    paints = True

    def apply(self, shape: Shape, at: Point) -> None:
        entry = self.tool_state.entry
        if not (self.opposite or entry is ERASER):
            self._lay(shape, at)
            return
        if entry in (ROCK, ERASER):
            self._show_built(remove_rock(self.edit, shape), at, "clink")
        if entry is not ROCK:
            self._dig(shape, at)
            if remove_fluids(self.edit, shape):
                self.effects.sound("hiss")

    def _lay(self, shape: Shape, at: Point) -> None:
        state, entry, cells = self.tool_state, self.tool_state.entry, self.ground.cells
        area = shape.bounds._replace(top=shape.bounds.top - DEEPEST) & self.ground.bounds
        turfing = state.turf_on_top and entry in (EARTH, STRATUM)
        before = cells[area.slices].copy() if turfing else None
        if entry.material:
            laid = lay(self.edit, shape, entry.material, replacing=True)
        elif entry is TURF:
            laid = lay_turf(self.edit, shape)
        else:
            laid = lay_stratum(self.edit, shape, state.stratum_in(self.ground))
        if laid and turfing:
            if entry is STRATUM:  # it cuts into the stroke's own turf, which must then be laid again
                before = self.edit.original("cells", area)
            built = (cells[area.slices] != before) & is_soil(self.ground, cells[area.slices])
            laid |= turf_over(self.edit, area, built)
        if not entry.poured:
            self._show_built(laid, at, entry.material.sound if entry.material else "pat")


class BuildStroke(PaletteStroke):
    """Lays solids along the pointer's path, and pours the rest for as long as the button is held.

    While the flow is paused, it fills its whole brush instead.
    """

    _stream: Stream | None = None
    _in_discs = False

    def press(self) -> None:
        entry = self.tool_state.entry
        material = None if self.opposite else entry.material
        if material and entry.poured and not self.paused:
            check_available(self.ground, material)
            self._stream = Stream(self.edit, material, self.path_start, self.radius)
            self._stream.begin()
        elif material and has_emblem(material):
            self._in_discs = True
            self.apply(Disc(*self.path_start, self.radius), self.point)
        super().press()

    def sweep(self, start: Point, end: Point) -> None:
        if self._in_discs:
            for point in self.spaced_points(start, end, 1.8):
                self.apply(Disc(*point, self.radius), point)
        elif not self._stream:
            super().sweep(start, end)

    @property
    def source(self) -> Callable[[], object] | None:
        return partial(self._stream.run, self.point) if self._stream else None

    def release(self) -> None:
        if self._stream:
            self._stream.end(self.point)
        super().release()


class ShapeStroke(PaletteStroke):
    """Digs or builds a shape when the button comes up. Until then the flow is not disturbed."""

    def pieces(self) -> Iterable[tuple[Shape, Point]]:
        """Return the parts of the shape from the press to the pointer, each with a point inside it."""
        raise NotImplementedError

    def outline(self) -> str:
        """Return the shape as an SVG path, in the world's pixels."""
        raise NotImplementedError

    @property
    def laid_entry(self) -> Entry | None:
        """What the shape will lay, or None if it will remove."""
        if self.tool_state.digs:
            return EARTH if self.opposite else None
        return None if self.opposite or self.tool_state.entry is ERASER else self.tool_state.entry

    def press(self) -> None:
        if self.laid_entry and self.laid_entry.material:
            check_available(self.ground, self.laid_entry.material)

    def sweep(self, start: Point, end: Point) -> None:
        """Do nothing: only the outline follows the pointer."""

    def apply(self, shape: Shape, at: Point) -> None:
        (DigStroke if self.tool_state.digs else PaletteStroke).apply(self, shape, at)

    def release(self) -> None:
        for shape, at in self.pieces():
            self.apply(shape, at)
        super().release()


class LineStroke(ShapeStroke):
    """Digs or builds a straight line, which Shift snaps to a multiple of 45°."""

    def pieces(self) -> Iterable[tuple[Shape, Point]]:
        return ((segment, segment.end) for segment in self.segments(self.start, self.line_end))

    def outline(self) -> str:
        (x, y), (to_x, to_y), r = self.start, self.line_end, self.radius
        angle = math.atan2(to_y - y, to_x - x)
        dx, dy = r * math.sin(angle), -r * math.cos(angle)
        turn = f"A{r} {r} 0 0 1"
        there = f"M{x + dx} {y + dy}L{to_x + dx} {to_y + dy}{turn} {to_x - dx} {to_y - dy}"
        return f"{there}L{x - dx} {y - dy}{turn} {x + dx} {y + dy}z"


class RectStroke(ShapeStroke):
    """Digs or builds a rectangle, filled or as an outline, which Shift makes a square."""

    can_be_hollow = True

    @property
    def _rect(self) -> Rect:
        (left, right), (top, bottom) = (
            sorted(map(round, ends)) for ends in zip(self.start, self.corner, strict=True)
        )
        return Rect(left, top, right, bottom)

    @property
    def _hole(self) -> Rect:
        return self._rect & self._rect.grown(-_OUTLINE) if self.tool_state.hollow else NOWHERE

    def pieces(self) -> Iterable[tuple[Shape, Point]]:
        rect, hole = self._rect, self._hole
        sides = [rect]
        if hole:
            sides = [
                rect._replace(top=hole.bottom),
                hole._replace(left=rect.left, right=hole.left),
                hole._replace(left=hole.right, right=rect.right),
                rect._replace(bottom=hole.top),
            ]
        # The effects go to the bottom, where a point under the sky means that all of the side is.
        return [(Box(side), ((side.left + side.right) / 2, side.bottom - 1)) for side in sides if side]

    def outline(self) -> str:
        return "".join(
            f"M{r.left} {r.top}H{r.right}V{r.bottom}H{r.left}z" for r in (self._rect, self._hole) if r
        )


class PickStroke(GroundStroke, DrawingStroke[Ground]):
    """Chooses the material or the stratum under the pointer."""

    tool_state: GroundToolState
    picks = True

    def sweep(self, start: Point, end: Point) -> None:
        self.tool_state.pick(self.ground, end)
        self.tool_state.digs = False
