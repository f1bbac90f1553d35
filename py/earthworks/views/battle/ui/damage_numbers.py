"""The numbers that rise over a tank when it is hit or repaired."""

import math
import time

from earthworks.browser.bridge import options
from earthworks.browser.dom import el
from earthworks.views.battle.effects import format_damage
from earthworks.views.battle.rules.events import Damaged
from earthworks.views.battle.rules.players import Tank

_SAME_HIT = 1.0  # seconds
_KINDS = "hurt", "shielded", "repaired"


class DamageNumbers:
    """The damage numbers over one tank, in which hits in quick succession add up."""

    def __init__(self) -> None:
        self._numbers = {kind: el("div", f"number {kind}") for kind in _KINDS}
        self._latest: dict[str, tuple[int, float]] = {}
        self.element = el("div", "", list(self._numbers.values()))

    def show(self, damage: Damaged, tank: Tank, zoom: float) -> None:
        kind = "shielded" if damage.shielded else "repaired" if damage.amount < 0 else "hurt"
        (amount, when), now = self._latest.get(kind, (0, -math.inf)), time.perf_counter()
        amount = damage.amount + amount * (now - when < _SAME_HIT)
        self._latest[kind], number = (amount, now), self._numbers[kind]
        x, y = tank.x * zoom - 56 * damage.shielded, (tank.y - 70 * tank.size) * zoom - 62
        number.textContent = format_damage(amount)
        number.dataset.cause = "" if damage.cause == "blast" or damage.shielded else damage.cause
        number.style.left, number.style.top = f"{max(x, 30):.0f}px", f"{y:.0f}px"
        number.animate(options(opacity=[1, 1, 1, 0], translate=["0 0", "0 -26px", "0 -34px"]), 1500)
