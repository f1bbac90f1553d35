"""The seedlings, the gems and the hint's ghost, as SVG over the ground."""

from collections.abc import Callable
from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.dom import Child, el, fill
from earthworks.core.camera import Camera
from earthworks.core.rect import Point
from earthworks.ground.catalogue import HEAT
from earthworks.ground.flow.simulation import TICKS_A_SECOND
from earthworks.views.games.ui.elements import LastShown
from earthworks.views.puzzles.rules.attempt import Tally
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.rules.strokes import RADII, Stroke
from earthworks.views.puzzles.ui import art

_SWALLOW_TICKS = 12
"""A seedling looks as if it drinks for this long after each sip."""
_LINGER_TICKS = 14
_POSES = 20
_GHOST_REST = 1.6


class Sprites:
    """Keeps a puzzle's sprites in step with a camera, and with an attempt if there is one."""

    def __init__(self, camera: Camera) -> None:
        self.element = el("div", "puzzle-sprites", aria_hidden=True)
        self._camera = camera
        self.puzzle: Puzzle | None = None

    def show(self, puzzle: Puzzle, *, framed: bool = False) -> None:
        self.puzzle, self._shown = puzzle, LastShown()
        self._seedlings = [
            _at(each.x, each.y, "seedling", art.seedling(), art.wish(), art.tree())
            for each in puzzle.seedlings
        ]
        self._sips = [(0, 0)] * len(puzzle.seedlings)
        """What each seedling had drunk, and the tick when that last rose."""
        self._gems = [_at(*gem, "prize", art.gem(), art.glint()) for gem in puzzle.gems]
        self._collected: frozenset[int] = frozenset()
        self._ghost, self._brush = el("div", "ghost"), el("div", "replay-brush", hidden=True)
        self.element.dataset.theme = puzzle.ground.style.theme
        area = puzzle.area
        box = {
            "translate": f"{area.left}px {area.top}px",
            "width": f"{area.width}px",
            "height": f"{area.height}px",
        }
        frame = framed and el("div", "area-frame", style=box)
        fill(self.element, self._gems, self._seedlings, frame, self._ghost, self._brush)
        self.pose(Tally((0,) * len(puzzle.seedlings)))

    def place(self, shake: Point = (0, 0)) -> None:
        camera = self._camera
        transform = (
            f"translate({camera.x + shake[0]:.1f}px, {camera.y + shake[1]:.1f}px) scale({camera.zoom})"
        )
        if self._shown.changed("transform", transform):
            self.element.style.transform = transform

    def pose(self, tally: Tally, on_gem: Callable[[int, Point], object] = lambda *_: None) -> None:
        """Match the seedlings and the gems to a tally.

        `on_gem` is called for each gem that goes, with its place in the count and on the screen.
        """
        assert self.puzzle
        for index, (seedling, drunk) in enumerate(zip(self.puzzle.seedlings, tally.drunk, strict=True)):
            if drunk != self._sips[index][0]:
                self._sips[index] = drunk, tally.tick if drunk > self._sips[index][0] else 0
            state, share = self._state(tally, index), -(-drunk * _POSES // seedling.thirst) / _POSES
            if self._shown.changed(f"seedling {index}", (state, share)):
                self._seedlings[index].dataset.state = state
                self._seedlings[index].style.setProperty("--drunk", str(share))
        for index in tally.gems ^ self._collected:
            self._gems[index].hidden = index in tally.gems
        for place, index in enumerate(tally.gems - self._collected, len(tally.gems & self._collected)):
            on_gem(place, self._camera.to_screen(*self.puzzle.gems[index]))
        self._collected = tally.gems

    def show_ghost(self, stroke: Stroke | None) -> None:
        if self._shown.changed("ghost", id(stroke)):
            fill(self._ghost, stroke and _ghost(stroke))

    def show_brush(self, stroke: Stroke | None, tick: int) -> None:
        """Show a replay's brush, with a hand, where its latest stroke has come to."""
        sample = stroke.samples[-1] if stroke else None
        lifted = not sample or tick > sample.tick + _LINGER_TICKS
        if self._shown.changed("brush", (sample, lifted)):
            self._brush.hidden = not sample
            self._brush.toggleAttribute("data-lifted", lifted)
            if stroke and sample:
                self._brush.style.translate = f"{sample.x}px {sample.y}px"
                self._brush.style.setProperty("--radius", f"{RADII[stroke.tool]}px")
                if not self._brush.firstChild:
                    self._brush.append(art.hand())

    def _state(self, tally: Tally, index: int) -> str:
        assert self.puzzle
        drunk, last_sip = self._sips[index]
        if tally.killed and tally.killed[0] == index:
            return "burnt" if tally.killed[1].name in HEAT else "withered"
        if drunk == self.puzzle.seedlings[index].thirst:
            return "grown"
        if last_sip and tally.tick < last_sip + _SWALLOW_TICKS:
            return "drinking"
        return "hopeful" if drunk else "thirsty"


def clearings(puzzle: Puzzle) -> list[int]:
    """List the columns that wild plants keep away from, so that none hides a seedling or is taken for one."""
    return [seedling.x for seedling in puzzle.seedlings]


def _at(x: float, y: float, classes: str, *parts: Child) -> Js:
    return el("div", classes, parts, style={"translate": f"{x}px {y}px"})


def _ghost(stroke: Stroke) -> Child:
    """Draw the band that a stroke sweeps, and a hand that keeps making it."""
    samples = stroke.samples
    outline = "M" + "L".join(f"{x} {y}" for x, y, _ in (samples[0], *samples))
    seconds = (samples[-1].tick - samples[0].tick) / TICKS_A_SECOND + _GHOST_REST
    line = partial(el, "path", d=outline)
    band = el("svg", f"trail {stroke.tool}", line("band", stroke_width=2 * RADII[stroke.tool]), line("dots"))
    style = {"offset-path": f'path("{outline}")', "animation-duration": f"{seconds:.1f}s"}
    return band, el("div", "finger", art.hand(), style=style)
