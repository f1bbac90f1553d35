"""The interface between a game that fires shells and the code that aims and draws them."""

from abc import ABC, abstractmethod

from earthworks.views.battle.effects import BattleEffects
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.commands import ANGLE, POWER, Fire
from earthworks.views.battle.rules.players import Tank


class AimState(ABC):
    """A battlefield, the tank whose turn it is, and the shot that is being aimed.

    Battle's controller and Campaign's duel controller both implement it, and so share the pointer aiming, the
    sliders, the camera and the sprites.
    """

    aim: Fire
    battle_effects: BattleEffects
    guide_ticks = 34
    """How many ticks of the flight the aiming guide shows."""

    @property
    @abstractmethod
    def field(self) -> Battlefield: ...

    @property
    @abstractmethod
    def tank(self) -> Tank:
        """The tank that `aim` is for."""

    @property
    @abstractmethod
    def fighting(self) -> bool:
        """Whether `tank` has the turn."""

    @property
    @abstractmethod
    def firing(self) -> bool:
        """Whether a shot is under way."""

    @property
    @abstractmethod
    def persons_turn(self) -> bool:
        """Whether the user may aim and fire now."""

    @property
    @abstractmethod
    def state_key(self) -> object:
        """A value that changes with each command, and each time that the game comes to rest."""

    def adjust(self, weapon: str | None = None, angle: int | None = None, power: int | None = None) -> None:
        """Set parts of the aim, within their limits, if it is the user's turn."""
        if self.persons_turn:
            self.aim = Fire(
                weapon or self.aim.weapon,
                self.aim.angle if angle is None else min(max(angle, ANGLE.low), ANGLE.high),
                self.aim.power if power is None else min(max(power, POWER.low), POWER.high),
            )

    def nudge(self, angle: int, power: int) -> None:
        """Add to the aim's angle and power."""
        self.adjust(angle=self.aim.angle + angle, power=self.aim.power + power)

    def swing_towards(self, wanted: Fire, seconds: float, left: float) -> None:
        """Move the aim one frame towards `wanted`, so that it arrives when `left` seconds have passed."""
        share, angle, power = min(1, seconds / max(left, 1e-6)), self.aim.angle, self.aim.power
        self.aim = Fire(
            wanted.weapon,
            angle + round((wanted.angle - angle) * share),
            power + round((wanted.power - power) * share),
        )
