"""Plays the sounds of `editor.sounds` through Web Audio."""

import js
import numpy as np

from earthworks.browser.bridge import Js
from earthworks.browser.preferences import recall, remember
from earthworks.core.rng import Rng
from earthworks.editor.sounds import RATE, SOUNDS


class Audio:
    """Plays sounds by name, making each one's samples when it is first played."""

    def __init__(self) -> None:
        self.muted = bool(recall("muted"))
        self._context: Js = None
        self._buffers: dict[str, Js] = {}
        self._rng = Rng(1, "pitch")

    def toggle(self) -> None:
        self.muted = not self.muted
        remember("muted", self.muted)

    def wake(self) -> None:
        """Start or resume the sound. Browsers allow that only from a press of a button or a key."""
        activation = getattr(js.navigator, "userActivation", None)
        if activation and not activation.hasBeenActive:  # Esc and Shift do not count as presses
            return
        if self._context is None:
            self._context = js.AudioContext.new()
            self._output = self._context.createDynamicsCompressor()
            self._output.connect(self._context.destination)
        elif self._context.state in ("suspended", "interrupted"):
            # iOS refuses for as long as a call lasts, and the next press tries again.
            self._context.resume().catch(lambda _: None)

    def play(self, name: str, loudness: float) -> None:
        # Sounds that start during an interruption would all play at its end.
        if self.muted or self._context is None or self._context.state == "interrupted":
            return
        source, gain = self._context.createBufferSource(), self._context.createGain()
        source.buffer = self._buffer(name)
        source.playbackRate.value = self._rng.between(0.92, 1.08)  # or repeats would sound like a machine
        gain.gain.value = loudness * 0.6
        source.connect(gain).connect(self._output)
        source.start()

    def _buffer(self, name: str) -> Js:
        if name not in self._buffers:
            samples = SOUNDS[name]().astype(np.float32)
            self._buffers[name] = self._context.createBuffer(1, len(samples), RATE)
            self._buffers[name].getChannelData(0).assign(samples)
        return self._buffers[name]
