"""Chooses the detail of a moving picture from how long its frames take."""

from earthworks.land.render3d.frame import DETAILS, Detail

_SLOW, _VERY_SLOW, _QUICK = 0.045, 0.09, 0.022  # seconds a frame
_SLOW_FRAMES, _QUICK_FRAMES = 2, 8
_WITHOUT_A_GPU = 4


class AdaptiveDetail:
    """Lowers the level of detail after slow frames, and raises it after a run of quick ones."""

    def __init__(self, *, accelerated: bool) -> None:
        self._level = 0 if accelerated else _WITHOUT_A_GPU
        self._slow = self._quick = 0
        self._patience = _QUICK_FRAMES
        self._warming_up = True

    @property
    def detail(self) -> Detail:
        return DETAILS[self._level]

    def record_frame(self, seconds: float) -> None:
        """Record how long a frame took, and change the detail if that is due."""
        # The first frame at another detail pays for new buffers.
        if self._warming_up:
            self._warming_up = False
            return
        self._slow = self._slow + 1 if seconds > _SLOW else 0
        self._quick = self._quick + 1 if seconds < _QUICK else 0
        if self._slow >= _SLOW_FRAMES:
            # It waits longer each time before it tries again, or the picture would flicker between two.
            self._patience = min(self._patience * 2, 16 * _QUICK_FRAMES)
            self._change_detail(-2 if seconds >= _VERY_SLOW else -1)
        elif self._quick >= self._patience:
            self._change_detail(1)

    def _change_detail(self, levels: int) -> None:
        """Go up by some levels of detail, or down if negative. `DETAILS` lists the finest first."""
        self._level = min(max(self._level - levels, 0), len(DETAILS) - 1)
        self._slow, self._quick, self._warming_up = 0, 0, True
