"""Tells the user about spikes in the heights."""

import numpy as np

from earthworks.core.arrays import Floats, Indices
from earthworks.core.work import Work
from earthworks.formats.elevation.settings import REMOVE_SPIKES
from earthworks.formats.source import RetryOption, Source
from earthworks.land.importing.spikes import highest_jump


def note_kept(source: Source, spikes: Indices, tips: Floats, smooth: Floats) -> None:
    """Say how many spikes there are and where the worst is, and offer to remove them."""
    around = smooth.take(spikes)
    worst = int(np.abs(tips - around).argmax())
    count, which = ("1 spike", "It") if len(spikes) == 1 else (f"{len(spikes):,} spikes", "The worst")
    source.note(
        f"The heights have {count}, which will stretch the range of an export. {which} is at "
        f"{_place(int(spikes[worst]), smooth)}: {tips[worst]:,.0f} m, "
        f"among ground at {around[worst]:,.0f} m.",
        RetryOption(REMOVE_SPIKES.label, {REMOVE_SPIKES.name: "yes"}),
    )


def note_removed(source: Source, count: int, height: Floats) -> Work[None]:
    """Say how many spikes were removed, and where the highest jump remains."""
    text = "1 spike was removed." if count == 1 else f"{count:,} spikes were removed." * bool(count)
    if wall := (yield from highest_jump(height)):
        text += (
            f" A jump of {wall[1]:,.0f} m remains at {_place(wall[0], height)}. "
            "It was kept, because it could be a cliff or a tower."
        )
    if text:
        source.note(text.strip())


def _place(index: int, height: Floats) -> str:
    row, column = divmod(index, height.shape[1])
    return f"row {row + 1}, column {column + 1}"
