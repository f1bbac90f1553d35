"""What sights, dials and the cast need from any game that fires shells over a field."""

from abc import ABC, abstractmethod

from earthworks.views.battle.effects import BattleEffects
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.commands import ANGLE, POWER, Fire
from earthworks.views.battle.rules.players import Tank


class AimState(ABC):
    aim: Fire
    battle_effects: BattleEffects
    guide_ticks = 34
    """How much of the flight the aiming guide shows."""

    @property
    @abstractmethod
    def field(self) -> Battlefield: ...

    @property
    @abstractmethod
    def tank(self) -> Tank:
        """The one that `aim` is for."""

    @property
    @abstractmethod
    def fighting(self) -> bool:
        """Whether that tank has the turn."""

    @property
    @abstractmethod
    def firing(self) -> bool: ...

    @property
    @abstractmethod
    def persons_turn(self) -> bool: ...

    @property
    @abstractmethod
    def state_key(self) -> object:
        """It changes with each command, and with each rest."""

    def adjust(self, weapon: str | None = None, angle: int | None = None, power: int | None = None) -> None:
        if self.persons_turn:
            self.aim = Fire(
                weapon or self.aim.weapon,
                self.aim.angle if angle is None else min(max(angle, ANGLE.low), ANGLE.high),
                self.aim.power if power is None else min(max(power, POWER.low), POWER.high),
            )

    def nudge(self, angle: int, power: int) -> None:
        self.adjust(angle=self.aim.angle + angle, power=self.aim.power + power)

    def swing_towards(self, wanted: Fire, seconds: float, left: float) -> None:
        """So as to be there when the seconds that are `left` have passed."""
        share, angle, power = min(1, seconds / max(left, 1e-6)), self.aim.angle, self.aim.power
        self.aim = Fire(
            wanted.weapon,
            angle + round((wanted.angle - angle) * share),
            power + round((wanted.power - power) * share),
        )
