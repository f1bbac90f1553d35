"""Synthesises every sound from noise and sines. Each is a function that gives samples from -1 to 1."""

from collections.abc import Callable

import numpy as np

from earthworks.core.arrays import Floats, floats
from earthworks.core.rng import Rng

RATE = 22050
_WASH = 0.44
"""The length of a sound that is repeated for as long as something flows, in seconds."""


def _time(seconds: float) -> Floats:
    return floats(0, int(seconds * RATE)) / RATE


def _noise(t: Floats, pitch: float) -> Floats:
    """Make value noise: `pitch` random values a second, joined by lines. The lower, the duller."""
    count = int(float(t[-1]) * pitch) + 2
    samples: Floats = np.interp(t * pitch, floats(0, count), Rng(count, "noise").array(count, -1, 1))
    return samples


def _tone(t: Floats, start: float, end: float) -> Floats:
    """Make a sine whose pitch sweeps exponentially from `start` to `end`, in hertz."""
    pitch = start * (end / start) ** (t / t[-1])
    tone: Floats = np.sin(np.cumsum(pitch) * (2 * np.pi / RATE))
    return tone


def _envelope(t: Floats, speed: float) -> Floats:
    """Make an exponential decay, with short ramps at both ends so that it does not click."""
    fade: Floats = np.exp(-t * speed) * np.minimum(t * 400, 1) * np.minimum((t[-1] - t) * 60, 1)
    return fade


def _notes(pitches: tuple[float, ...], gap: float, ring: float) -> Floats:
    """Play pitches `gap` seconds apart, each ringing for `ring` seconds."""
    t = _time(ring)
    tune = np.zeros(len(t) + int(gap * RATE) * len(pitches), np.float32)
    for index, pitch in enumerate(pitches):
        start = int(gap * RATE) * index
        note = _tone(t, pitch, pitch) + 0.25 * _tone(t, pitch * 2, pitch * 2)
        tune[start : start + len(t)] += note * _envelope(t, 4 / ring) * 0.2
    return tune


def _rumble(seconds: float, pitch: float, crackle: float) -> Floats:
    """Make a bang from low noise and a falling tone, with some high `crackle` at its start."""
    t = _time(seconds)
    body = _noise(t, pitch * 4) * 0.8 + _tone(t, pitch, pitch / 3.5) * 0.7
    return np.tanh(
        body * _envelope(t, 4.5 / seconds) * 1.4 + _noise(t, 3800) * _envelope(t, 14 / seconds) * crackle
    )


def _crunch() -> Floats:
    t = _time(0.14)
    grit = _noise(t, 5200) * np.maximum(_noise(t, 130), 0)
    return (grit * 0.5 + _noise(t, 700) * 0.4) * _envelope(t, 20)


def _hiss() -> Floats:
    t = _time(0.16)
    samples: Floats = (_noise(t, 9000) * 0.12 + _noise(t, 1600) * 0.08) * np.sin(np.pi * t / t[-1])
    return samples


def _clink() -> Floats:
    t = _time(0.18)
    samples: Floats = (
        _tone(t, 1870, 1850) * 0.16 + _tone(t, 2930, 2900) * 0.1 + _noise(t, 900) * 0.2
    ) * _envelope(t, 30)
    return samples


def _glide(seconds: float, start: float, end: float, grit: float = 0) -> Floats:
    """Make a sweeping tone, which `grit` distorts."""
    t = _time(seconds)
    samples: Floats = np.tanh(_tone(t, start, end) * (1 + grit * 6)) * (0.3 + _noise(t, 300) * grit * 0.15)
    return samples * _envelope(t, 3 / seconds)


def _rush(seconds: float, pitch: float) -> Floats:
    """Make noise that swells and dies away."""
    t = _time(seconds)
    samples: Floats = (_noise(t, pitch) * 0.4 + _noise(t, pitch * 4) * 0.15) * np.sin(
        np.pi * np.sqrt(t / t[-1])
    )
    return samples


def _pops(count: int, low: float, high: float, ring: float, rise: float = 1) -> Floats:
    """Scatter short tones through `_WASH`. One whose pitch rises is a bubble, and a steady one a tap."""
    rng, t = Rng(count, "pops"), _time(ring)
    samples = np.zeros(int((_WASH + ring) * RATE) + 1, np.float32)
    for _ in range(count):
        start, pitch = int(rng.between(0, _WASH) * RATE), rng.between(low, high)
        samples[start : start + len(t)] += (
            _tone(t, pitch, pitch * rise) * _envelope(t, 4 / ring) * rng.between(0.1, 0.3)
        )
    return samples


def _wash(pitch: float, level: float, grain: float = 0, pops: Floats | None = None) -> Floats:
    """Make noise that fades in and out, so that overlapping repeats sound steady. `grain` makes it gritty."""
    t = _time(_WASH)
    grit = 2.5 * np.maximum(_noise(t, grain), 0) ** 2 if grain else 1
    samples: Floats = (
        (_noise(t, pitch) + _noise(t, pitch * 3.1) * 0.4) * grit * level * np.sin(np.pi * t / t[-1])
    )
    return samples if pops is None else samples + pops[: len(t)] * _envelope(t, 0)


SOUNDS: dict[str, Callable[[], Floats]] = {
    "crunch": _crunch,
    "hiss": _hiss,
    "clink": _clink,
    "pat": lambda: _rumble(0.12, 190, 0.15) * 0.35,
    "thud": lambda: _rumble(0.3, 95, 0.1) * 0.55,
    "pop": lambda: _rumble(0.45, 170, 0.7) * 0.7,
    "boom": lambda: _rumble(1.2, 105, 0.8) * 0.85,
    "chime": lambda: _notes((1319, 1760, 2637), 0.06, 0.45),
    "shot": lambda: _rumble(0.35, 230, 1.1) * 0.7,
    "quake": lambda: _rumble(1.6, 60, 0.15) * 0.8,
    "thunder": lambda: _rumble(1.5, 140, 1.6) * 0.8,
    "engine": lambda: _glide(0.13, 62, 70, 0.8) * 0.6,
    "drone": lambda: _glide(2, 150, 85, 0.7),
    "boing": lambda: _glide(0.18, 190, 560),
    "zap": lambda: _glide(0.5, 2400, 180, 0.5),
    "warp": lambda: _glide(0.4, 260, 2100),
    "splash": lambda: _rush(0.4, 2400),
    "whoosh": lambda: _rush(0.45, 900),
    "blaze": lambda: _rush(2.4, 520),
    "gush": lambda: _wash(1100, 0.3, pops=_pops(9, 450, 1300, 0.05, 1.7) * 0.5),
    "trickle": lambda: _wash(3000, 0.06, pops=_pops(8, 900, 2200, 0.04, 1.6)),
    "glug": lambda: _wash(400, 0.12, pops=_pops(3, 170, 300, 0.11, 1.9) * 1.6),
    "bubble": lambda: _wash(170, 0.4, pops=_pops(2, 85, 150, 0.16, 1.6) * 2),
    "slurp": lambda: _wash(700, 0.12, 40, _pops(5, 380, 620, 0.09, 0.5)),
    "crackle": lambda: _wash(450, 0.22, pops=_pops(11, 1500, 4200, 0.008) * 6),
    "steam": lambda: _wash(3400, 0.13),
    "sizzle": lambda: _wash(6500, 0.3, 240),
    "fizz": lambda: _wash(7000, 0.1, 500, _pops(14, 2200, 4200, 0.02, 1.4) * 0.7),
    "sift": lambda: _wash(4200, 0.17, 900),
    "flurry": lambda: _wash(800, 0.14, 170),
    "rattle": lambda: _wash(2100, 0.24, 210),
    "knock": lambda: _glide(0.09, 330, 250, 0.15) * 1.3,
    "tinkle": lambda: _notes((2794, 3729, 3136), 0.035, 0.14) * 0.6,
    "coin": lambda: _notes((1568, 2093), 0.06, 0.25),
    "turn": lambda: _notes((659, 880), 0.08, 0.2) * 0.6,
    "gulp": lambda: _glide(0.11, 240, 520) * 0.9,
    "sigh": lambda: _notes((392, 349, 294), 0.15, 0.45) * 0.8,
    "fanfare": lambda: _notes((523, 659, 784, 1047, 784, 1047), 0.12, 0.6),
}
