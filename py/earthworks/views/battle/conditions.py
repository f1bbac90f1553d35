"""What is happening to a tank where it stands, in words for the player."""

from typing import NamedTuple

from earthworks.views.battle.rules import immersion
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.hazards import DROWNING
from earthworks.views.battle.rules.players import Tank


class Condition(NamedTuple):
    """A tank's condition: its name in the style sheet, the word on its tag, and advice for its own turn."""

    name: str
    label: str
    advice: str = ""


_CLEAR = Condition("", "")
_BURIED = Condition("buried", "Buried", "You are buried. Fire the Spade upwards to dig out")
_DROWNING = Condition(
    "drowning", "Drowning", f"You are drowning! Get out, or lose {DROWNING} health as your turn ends"
)
_BURNING = Condition("burning", "Burning", "You are burning! Drive clear before you fire")
_BY_CAUSE = {
    "fire": _BURNING,
    "lava": _BURNING._replace(label="In lava", advice="You are in lava! Drive clear before you fire"),
    "acid": Condition("corroding", "In acid", "You are in acid! Drive clear before you fire"),
}
_SWEPT, _AFLOAT = Condition("wet", "Swept along"), Condition("wet", "Afloat")
_WADING = Condition("wet", "Wading")


def condition_of(field: Battlefield, tank: Tank) -> Condition:
    """Return the worst thing that is happening to a tank."""
    if not tank.alive:
        return _CLEAR
    if field.buried(tank):
        return _BURIED
    if not field.living_earth:
        return _CLEAR
    if immersion.cabin_is_under(field.ground, tank):
        return _DROWNING
    if harmful := immersion.harmful(field.ground, tank):
        return _BY_CAUSE.get(harmful[0].cause or "", _BURNING)
    if immersion.surface_over(field.ground, tank.x, tank.y - 5) is None:
        return _CLEAR
    if tank.motion and tank.motion.shoved:
        return _SWEPT
    return _AFLOAT if tank.floats else _WADING
