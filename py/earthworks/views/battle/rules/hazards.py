"""What each material of the living earth does to a tank or a shell."""

from typing import NamedTuple

from earthworks.views.battle.rules.events import Cause


class Hazard(NamedTuple):
    """The effects of one material."""

    cause: Cause | None = None
    harm: int = 0
    """The most damage that it does to a tank from one of the tank's own shots to the next."""
    hot: bool = False
    """Whether a heatproof tank is safe from that damage."""
    drowns: bool = False
    """Whether a tank takes `DROWNING` when it ends its own turn with its cabin under."""
    wading: float = 1
    """The share of the usual distance that a tank drives in it."""
    sweep: int = 0
    """The most pixels that it carries a tank in four ticks, while it runs."""
    drag: float = 0
    """The share of its speed that a shell loses in it at each tick."""


_FLAMES = Hazard("fire", 20, hot=True)
HAZARDS: dict[str, Hazard] = {
    "water": Hazard(drowns=True, wading=0.6, sweep=10, drag=0.06),
    "oil": Hazard(drowns=True, wading=0.5, sweep=8, drag=0.08),
    "acid": Hazard("acid", 25, drowns=True, wading=0.6, sweep=6, drag=0.06),
    "lava": Hazard("lava", 40, hot=True, wading=0.3, sweep=2, drag=0.2),
    "burning-oil": Hazard("fire", 35, hot=True, wading=0.5, sweep=6, drag=0.08),
    "mud": Hazard(wading=0.3, drag=0.2),
    "fire": _FLAMES,
    "embers": _FLAMES,
}
"""By the material's name. Powders are ground: they bury a tank, and do it no damage."""

DROWNING = 35
CRUSHING = 45
"""The most damage from falling pieces, and `POWDER_BLASTS` from gunpowder, in the same time as `harm`."""
POWDER_BLASTS, POWDER_BLAST = 60, 22
"""The second is the damage of one direct hit."""
FARTHEST_SWEEP = 160
"""The pixels that liquid may carry a tank in one turn."""
