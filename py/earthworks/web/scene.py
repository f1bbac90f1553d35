"""A Ground on the stage, seen through a camera."""

from collections.abc import Sequence

from earthworks.core.camera import Camera
from earthworks.core.colour import css
from earthworks.core.rect import Point, Rect
from earthworks.editor.effects import Effects
from earthworks.ground.model import Ground
from earthworks.ground.picture.backdrop import Backdrop
from earthworks.ground.picture.earth import Earth
from earthworks.ground.themes import THEMES
from earthworks.web.bridge import Js
from earthworks.web.dom import el
from earthworks.web.mosaic import Mosaic
from earthworks.web.overlay import Overlay, draw_particles
from earthworks.web.stage import Stage

_BACKDROP, _EARTH = 0, 1
_SPARE_SKY = 0.22


class Scene:
    def __init__(self, ground: Ground, stage: Stage) -> None:
        self._stage = stage
        self.camera = Camera(ground.bounds, *stage.size, spare_top=_SPARE_SKY)
        self._overlay = Overlay()
        self._mosaic = Mosaic()
        self._heavens = el("div", "heavens")
        self._carrier = el("div", "carrier", self._heavens, self._mosaic.element)
        self.element = el("div", "scene", self._carrier, self._overlay.element)
        self._view: object = None
        self._changes: list[Rect] = []
        self.camera.fit()
        self.show(ground)

    @property
    def drawn(self) -> bool:
        return self._mosaic.drawn

    def show(self, ground: Ground, clearings: Sequence[int] = ()) -> None:
        self._ground, self._backdrop = ground, Backdrop(ground, clearings)
        self._changes.clear()
        self._mosaic.show(ground.bounds, (self._backdrop.paint, Earth(ground).paint))

    def mount(self, element: Js) -> None:
        """Over the ground, and under the particles."""
        self._overlay.element.before(element)

    def changed(self, rect: Rect) -> None:
        self._changes.append(rect)

    def scatter(self, effects: Effects) -> None:
        if particles := effects.particles:
            ratio = self._stage.pixel_ratio
            draw_particles(self._overlay.begin(self.camera, ratio, effects.jolt, particles.bounds), particles)
        else:
            self._overlay.rest()

    def frame(self, jolt: Point = (0, 0), *, busy: bool = False, spent: float = 0) -> bool:
        """Says whether another frame is wanted. While the user is `busy`, painting takes a smaller share."""
        camera, ratio = self.camera, self._stage.pixel_ratio
        if (camera.width, camera.height) != self._stage.size:
            camera.resize(*self._stage.size)
        for rect in self._changes:
            self._mosaic.spoil(_EARTH, rect, Earth.affected)
            for plant in self._backdrop.garden.tend(rect):
                self._mosaic.spoil(_BACKDROP, plant)
        self._changes.clear()

        was_drawn = self.drawn
        unfinished = self._mosaic.paint(camera.visible, camera.zoom * ratio, busy=busy, spent=spent)
        if self.drawn and not was_drawn:
            self._heavens.style.background = css(THEMES[self._ground.look.theme].sky[0])
            if camera.world != self._ground.bounds:
                camera.frame(self._ground.bounds)

        if (view := (camera.x, camera.y, camera.zoom, jolt, ratio)) == self._view:
            return unfinished
        self._view = view
        x, y = (
            round((start + shift) * ratio) / ratio
            for start, shift in zip((camera.x, camera.y), jolt, strict=True)
        )
        self._carrier.style.transform = f"translate({x}px, {y}px) scale({camera.zoom})"
        return unfinished
