"""Plays the sounds of `editor.sounds` through Web Audio."""

import js
import numpy as np

from earthworks.browser.bridge import Js
from earthworks.browser.preferences import recall, remember
from earthworks.core.arrays import Floats
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.editor.sounds import RATE, SOUNDS


class Audio:
    """Plays sounds by name. Each one's samples are made ahead of time, or else when it is first played."""

    def __init__(self) -> None:
        self.muted = bool(recall("muted"))
        self._context: Js = None
        self._buffers: dict[str, Js] = {}
        self._samples: dict[str, Floats] = {}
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

    def preload(self) -> Work[None]:
        """Make the samples of every sound, because making one can take a whole frame."""
        for index, (name, make) in enumerate(SOUNDS.items()):
            yield index / len(SOUNDS)
            if name not in self._buffers:
                self._samples[name] = make().astype(np.float32)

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
            samples = self._samples.pop(name) if name in self._samples else SOUNDS[name]().astype(np.float32)
            self._buffers[name] = self._context.createBuffer(1, len(samples), RATE)
            self._buffers[name].getChannelData(0).assign(samples)
        return self._buffers[name]
