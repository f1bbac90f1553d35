"""Fresh terrain for a round."""

from dataclasses import replace

from earthworks.core.dice import Dice
from earthworks.core.work import Work
from earthworks.ground.generators import GENERATORS
from earthworks.ground.model import Ground
from earthworks.ground.themes import Look

_LANDSCAPES = (
    ("rolling-hills", "meadow"),
    ("canyon", "desert"),
    ("mountains", "arctic"),
    ("rolling-hills", "volcano"),
    ("rolling-hills", "desert"),
    ("mountains", "meadow"),
    ("rolling-hills", "night"),
)
_SETTINGS = {"rolling-hills": {"height": 36, "bumps": 12}, "mountains": {"height": 48, "crags": 30}}
"""Lower than in Dig, to leave the shells some sky."""


def fresh_ground(terrain: str, seed: int, round: int) -> Work[Ground]:
    """A match on any landscape opens on a meadow, and then goes through the others from a random one."""
    theme = None
    if terrain == "any":
        others = len(_LANDSCAPES) - 1
        terrain, theme = _LANDSCAPES[0 if round == 1 else 1 + (seed + round) % others]
    ground = yield from GENERATORS[terrain].make(Dice(seed, f"ground {round}").word(), _SETTINGS.get(terrain))
    if terrain == "floating-islands":
        ground = replace(ground, water_level=ground.bounds.height // 7)
    return ground.recoloured(Look.of(theme)) if theme else ground
