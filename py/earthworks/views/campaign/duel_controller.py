"""A duel as it is shown: announced on the board, then fought in a cross-section of the land."""

from collections.abc import Callable, Sequence

from earthworks.core.camera import Camera
from earthworks.core.rect import Rect
from earthworks.core.work import Job, Work
from earthworks.editor.effects import Effects
from earthworks.ground.render.vegetation import preload_sprites
from earthworks.views.battle.aim_state import AimState
from earthworks.views.battle.effects import BattleEffects
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.commands import Fire
from earthworks.views.battle.rules.fluids import Fluids
from earthworks.views.battle.rules.players import Tank
from earthworks.views.campaign.rules import commands
from earthworks.views.campaign.rules.duel import Duel

_FIRST_AIM = 50, 50
_SLICE = 0.012  # seconds
_SCALES = 0.5, 1
"""The scales of the section's picture: the coarse one that opens, and the one that most windows then want."""
_BESIDE, _ABOVE, _BELOW = 76, 230, 170  # screen pixels around the units


class SectionCamera(Camera):
    """A camera whose `fit` shows both units of a duel, with more sky than earth."""

    units: Sequence[Tank] = ()

    def fit(self) -> None:
        if not self.units:
            super().fit()
            return
        xs, ys = sorted(tank.x for tank in self.units), sorted(tank.y for tank in self.units)
        across = (self.width - 2 * min(_BESIDE, self.width / 9)) / (xs[-1] - xs[0])
        down = max(self.height - _ABOVE - _BELOW, self.height / 4) / max(ys[-1] - ys[0], 1)
        covering = self.width / self.world.width
        self.zoom = max(min(across, down, max(covering * 1.3, 0.6)), covering)
        x = (self.width - (xs[0] + xs[-1]) * self.zoom) / 2
        self.x = min(max(x, self.width - self.world.width * self.zoom), 0)
        below = min(_BELOW, self.height / 3.5)
        self.y = max(
            self.height - below - ys[-1] * self.zoom, self.height - below / 2 - self.world.height * self.zoom
        )
        self.fitted = True


class DuelController(AimState):
    """Lets Battle's aiming, camera and sprites work on a Campaign duel, and prepares its scenery."""

    guide_ticks = 62  # there is no ranging shot

    def __init__(
        self, duel: Duel, effects: Effects, person_aims: Callable[[], bool], *, watched: bool
    ) -> None:
        self.duel, self._person_aims, self.battle_effects = duel, person_aims, BattleEffects(effects)
        self.watched = watched
        """Whether the cross-section opens.

        If not, the duel is played unseen and the board shows its result.
        """
        self.painted = self.open = False
        """The view sets `painted` once it has the section's picture.

        `open` is whether the section is showing.
        """
        self.aim = Fire(duel.tank.weapon, *_FIRST_AIM)
        self.dug: list[Rect] = []
        self.flowed: list[Rect] = []
        """The areas where cells changed, and those where only water moved. The view clears both."""
        self._fluids: Fluids | None = None
        self._preparation = Job("", self._prepare(), lambda _: None)
        self._traced: Tank | None = None

    @property
    def field(self) -> Battlefield:
        return self.duel.field

    @property
    def tank(self) -> Tank:
        return self.duel.tank

    @property
    def fighting(self) -> bool:
        return self.duel.phase == "fighting"

    @property
    def firing(self) -> bool:
        return bool(self.field.shells)

    @property
    def persons_turn(self) -> bool:
        return self.open and self.fighting and not self.duel.firing and self._person_aims()

    @property
    def state_key(self) -> object:
        return self.duel.firing, self.tank

    @property
    def prepared(self) -> bool:
        """Whether the cross-section's scenery is ready to paint."""
        return self._preparation.over

    @property
    def shot(self) -> commands.Fire:
        """The campaign command that fires with the current aim."""
        return commands.Fire(self.aim.angle, self.aim.power)

    def prepare(self) -> None:
        """Work on the cross-section's scenery for part of a frame."""
        if not self.prepared:
            self._preparation.advance(_SLICE)

    def turn_barrel(self, command: commands.CampaignCommand, seconds: float, left: float) -> None:
        """Swing the aim towards a shot that a bot, a crew or a replay has chosen."""
        aim = self.duel.crew_aim if isinstance(command, commands.Crew) else command
        if isinstance(aim, commands.Fire):
            self.swing_towards(Fire(self.aim.weapon, aim.angle, aim.power), seconds, left)

    def show(self) -> None:
        """Play the effects of the tick that has just run, if the section is open."""
        tank = self.tank
        if self.open:
            if tank is not self._traced:
                self._traced, self.aim = tank, Fire(tank.weapon, tank.angle, tank.power)
                self.battle_effects.begin_trace(tank.player.index)
            self.battle_effects.show(self.field)
        self.field.events.clear()

    def let_flow(self, seconds: float) -> None:
        """Have the water follow what the rules have dug, for one frame."""
        if fluids := self._fluids:
            while self.field.touched:
                self.dug.append(self.field.touched.pop())
                fluids.disturb(self.dug[-1])
            fluids.advance(seconds, self.battle_effects.flow.show)
            self.flowed += fluids.take_moved()

    def _prepare(self) -> Work[None]:
        yield from self.duel.add_scenery()
        yield 1
        self._fluids = Fluids(self.field.ground)
        yield from self._fluids.run_to_rest()
        clearings = [tank.x for tank in self.field.tanks]
        yield from preload_sprites(self.field.ground, clearings, _SCALES)
