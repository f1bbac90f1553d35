"""The particles, screen shake and sounds that go with an action. None of them changes a world."""

import math

import numpy as np

from earthworks.core.arrays import Bytes, Pixels
from earthworks.core.colour import pack, rgb
from earthworks.core.rect import Point, Rect
from earthworks.editor.particles import Particles, Spray
from earthworks.ground.model import Ground

_CRUMBS = Spray(size=(2.5, 7.5), speed=(40, 210), life=(0.35, 0.75), gravity=1300, lift=130)
_DEBRIS = Spray(size=(2.5, 9), speed=(140, 520), life=(0.65, 1.1), gravity=1150, lift=300)
_GLITTER = Spray(size=(2, 5.5), speed=(90, 330), life=(0.5, 1), gravity=120, lift=50, drag=3, layer=5)
_DUST = Spray(size=(7, 16), speed=(20, 90), life=(0.3, 0.6), gravity=-60, drag=4, growth=0.3, layer=0)
# A fireball of radius 100, from its smoke to its white heart: colour, puffs, spread and their kind.
_FIREBALL = (
    ("#5a4f5a", 9, 75, Spray((26, 46), (60, 170), (0.7, 1.25), gravity=-260, drag=3.5, growth=0.3, layer=0)),
    ("#ff7329", 11, 62, Spray((36, 56), (80, 190), (0.4, 0.6), gravity=-120, drag=6, growth=0.16, layer=1)),
    ("#ffc53d", 8, 40, Spray((28, 46), (50, 140), (0.32, 0.48), gravity=-80, drag=6, growth=0.14, layer=2)),
    ("#fff8dc", 4, 16, Spray((28, 44), (10, 70), (0.22, 0.34), drag=6, growth=0.1, layer=3)),
)
_CROWD = 60
"""Among more particles than this an explosion adds fewer, so that many at once still fit in a frame."""
_SHORTEST_GAP = {"chime": 0.45, "clink": 0.18, "thud": 0.16, "quake": 0.6}


class Effects:
    """Collects the effects that tools and games ask for, until the page draws and plays them."""

    def __init__(self) -> None:
        self.particles = Particles()
        self.sounds: list[tuple[str, float]] = []
        """The name and loudness of each sound that waits to be played."""
        self.lifted: list[tuple[str, Rect, Pixels]] = []
        """The kind, place and picture of each find that waits to be shown flying to its count."""
        self.reduced_motion = False
        """Whether the user asks for reduced motion, which means no shake and fewer particles."""
        self.wind = 0.0
        self._clock = 0.0
        self._last_played: dict[str, float] = {}
        self._shake = 0.0

    @property
    def active(self) -> bool:
        """Whether particles or a shake still need frames."""
        return bool(len(self.particles) or self._shake)

    @property
    def shake_offset(self) -> Point:
        """How far the shake has moved the view, in screen pixels."""
        return math.sin(self._clock * 71) * self._shake, math.cos(self._clock * 53) * self._shake

    def tick(self, seconds: float) -> None:
        self._clock += seconds
        self._shake = max(0.0, self._shake * 0.002**seconds - 4 * seconds)
        self.particles.tick(seconds, self.wind)
        if not self.active:
            self._last_played.clear()  # the clock stops with the frames

    def sound(self, name: str, loudness: float = 1) -> None:
        """Queue one of `SOUNDS`, unless the same one has only just been played."""
        if self._clock - self._last_played.get(name, -1) >= _SHORTEST_GAP.get(name, 0.075):
            self._last_played[name] = self._clock
            self.sounds.append((name, min(loudness, 1)))

    def shake(self, pixels: float) -> None:
        if not self.reduced_motion:
            self._shake = max(self._shake, min(pixels, 18))

    def spray(self, kind: Spray, at: Point, colours: Pixels, spread: float = 0, scale: float = 1) -> None:
        """Emit one particle for each colour, or a third as many with reduced motion."""
        self.particles.spray(kind, at, colours[::3] if self.reduced_motion else colours, spread, scale)

    def crumble(self, ground: Ground, at: Point, radius: float, materials: Bytes) -> None:
        """Throw up crumbs in the colours of the materials that were dug out."""
        self.spray(_CRUMBS, at, sample_colours(ground, materials, min(1 + len(materials) // 220, 7)), radius)

    def dust(self, at: Point, radius: float, count: int = 2) -> None:
        self.spray(_DUST, at, repeat_colour("#e9d3b3", count), radius)

    def glitter(self, at: Point, colours: Pixels) -> None:
        self.spray(_GLITTER, at, np.concatenate([colours, repeat_colour("#ffffff", len(colours) // 2)]), 12)

    def explode(self, ground: Ground, at: Point, radius: float, materials: Bytes) -> None:
        """Show a fireball and debris of the removed materials, with a shake and a bang."""
        crowded = len(self.particles) > _CROWD
        for colour, puffs, spread, kind in _FIREBALL:
            count = puffs if radius > 30 and not crowded else puffs // 2
            self.particles.spray(kind, at, repeat_colour(colour, count), spread * radius / 100, radius / 100)
        debris = sample_colours(ground, materials, min(6 + len(materials) // 160, 8 if crowded else 70))
        # Without drag, a large blast's debris would stretch the particles' canvas over the whole window.
        self.spray(_DEBRIS._replace(drag=radius / 110), at, debris, radius * 0.7, 0.6 + radius / 220)
        self.shake(2 + radius / 9)
        self.sound("boom" if radius > 45 else "pop", 0.45 + radius / 150)


def repeat_colour(code: str, count: int) -> Pixels:
    """Make the colours for `count` particles from one hex code."""
    return np.full(count, pack(rgb(code)), np.uint32)


def sample_colours(ground: Ground, materials: Bytes, count: int) -> Pixels:
    """Pick the colours of up to `count` of these cells, spread evenly through them."""
    return ground.colours[materials[:: max(1, len(materials) // count)][:count]]
