"""Runs Dig's flow as part of a battlefield's ticks."""

from collections.abc import Collection, Iterator

from earthworks.core.rect import NOWHERE, Rect
from earthworks.ground.edit.pouring import powder_in
from earthworks.ground.flow.report import Report
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.model import Ground
from earthworks.ground.squares import SIDE, whole_squares
from earthworks.views.battle.rules import immersion
from earthworks.views.battle.rules.events import Flowed
from earthworks.views.battle.rules.exposure import Exposure
from earthworks.views.battle.rules.players import Tank
from earthworks.views.battle.rules.surroundings import Surroundings

FLOW_TICKS = 180
"""How long a turn waits for the flow after the last shell."""
_OVERTIME = 60
"""How much longer it waits for a piece that is falling, or for a chain of explosions."""
_CALM_TICKS = 24
"""It waits only this long after the last thing that mattered."""
_TRICKLE = 12
"""So many squares a tick matter only near a tank."""
_NEAR = 48
_BLOCK, _BLOCKS_A_TICK, _READING_TICKS = 32, 6, 30
"""The flow reads the squares around what may move a few blocks at a time, so that no tick is long."""
_HARM_TICKS, _SWEEP_TICKS = 12, 4


class LivingEarth:
    """The flow of a battlefield. It is made anew for each command, so that a reload changes nothing.

    It runs in a command that ends a turn or that writes into the ground. So driving gains it no time.
    """

    def __init__(self, field: Surroundings) -> None:
        self._field = field
        self.instigator: int | None = None
        """The seat that set off whatever is still moving."""
        self.settled = False
        """Whether the flow is known to be at rest, so that the next need not search for what moves."""
        self.reset()

    def reset(self) -> None:
        """Forget all that a reload would."""
        self._flow: Flow | None = None
        self._exposure = Exposure(self._field, self._to_blame)
        self._displaced: int | None = None
        """The instigator that this command's shooter has taken over from."""
        self._written = self._shifted = NOWHERE
        """These bound what the flow has written: in any layer, and in the cells."""
        self._ticks = self._waited = self._calm = 0
        self._urgent_until = 0
        self._unread: list[Rect] = []
        self._poured: list[Rect] = []

    @property
    def running(self) -> bool:
        """Whether the command must wait for the flow."""
        longest = FLOW_TICKS + _OVERTIME * (self._ticks < self._urgent_until)
        return self._flow is not None and self._calm < _CALM_TICKS and self._waited < longest

    @property
    def pieces_fall(self) -> bool:
        """Whether a piece is on its way down in this command, or may be once the flow has read the ground."""
        return self.running and bool(self._unread or (self._flow and self._flow.pieces.falling))

    def start(self) -> Flow:
        """Return this command's flow, which is made when it is first wanted."""
        if self._flow is None:
            ground = self._field.ground
            self._flow, self._unread = Flow(ground, self._note_write), _blocks_that_may_move(ground)
            if self.settled:
                self._flow.skip_search()
        return self._flow

    def disturb(self, rect: Rect, *, only_flow: bool) -> None:
        """Note some pixels that the rules are about to write. The flow reports those with no solid."""
        self.start().disturb(rect)
        self._calm, self.settled = 0, False
        if only_flow:
            self._poured.append(rect)
            self._written |= rect
        ground = self._field.ground
        if ground.flow[(rect.grown(2 * SIDE) & ground.bounds).slices][::SIDE, ::SIDE].any():
            self.credit_shooter()

    def credit_shooter(self) -> None:
        """Count the tank whose turn it is as the cause of what the flow does from now on."""
        if (shooter := self._field.shooter) and shooter.player.index != self.instigator:
            self._displaced, self.instigator = self.instigator, shooter.player.index

    def _to_blame(self, tank: Tank) -> int | None:
        """Return the seat that answers for a tank's harm. Its own shell in a rival's flow changes nothing."""
        its_own = self.instigator == tank.player.index and self._displaced is not None
        return self._displaced if its_own else self.instigator

    def step(self, *, busy: bool, settling: Rect) -> Iterator[None]:
        """Play a tick, in slices. The wait for the flow begins when the field is no longer `busy`."""
        if (flow := self._flow) is None or not (busy or self.running):
            return
        field = self._field
        moving = any(tank.motion for tank in field.living)
        self._ticks += 1
        self._waited += not busy
        self._calm += 1
        flow.pieces.hold = settling
        if self._unread:
            self._calm = 0
            count = max(_BLOCKS_A_TICK, len(self._unread) // max(_READING_TICKS - self._ticks, 1))
            for _ in range(min(count, len(self._unread))):
                flow.codes_in(self._unread.pop())
                yield
        elif not flow.at_rest:
            yield from self._play_tick(flow)
            yield
            self._follow_up(flow)
        if field.shooter and self._ticks % _HARM_TICKS == 0 and self._exposure.harm_on_contact(field.living):
            self._calm = 0
        if moving:
            self._calm = 0  # a tank may yet fall into something
        elif (
            not busy
            and flow.at_rest
            and not any(immersion.harmful(field.ground, tank) for tank in field.living)
        ):
            self._calm = _CALM_TICKS

    def finish(self, ending: Tank | None) -> None:
        """Stop the flow where it is. `ending` is the tank whose turn ends, if one does."""
        if flow := self._flow:
            flow.pieces.hold = NOWHERE
            flow.play(0)  # or the next flow would never hear what has been cut free
            self._show(flow, flow.take_report())
            self._exposure.finish(ending)
            self.settled, self._field.ground.clock.tick = flow.at_rest, 0
            if self.settled or self._calm >= _CALM_TICKS:
                self.instigator = None
        elif shooter := self._field.shooter:
            self._exposure.harm_on_contact([shooter])  # it may have driven into something
        self.reset()

    def _note_write(self, rect: Rect, layers: Collection[str]) -> None:
        self._written |= rect
        if "cells" in layers:
            self._shifted |= rect

    def _show(self, flow: Flow, report: Report) -> None:
        if self._written:
            report.moved += self._poured
            self._field.events.append(Flowed(flow, report, self._written))
            self._written, self._poured = NOWHERE, []

    def _play_tick(self, flow: Flow) -> Iterator[None]:
        """Play the flow's tick, and now and then let its currents carry the tanks."""
        field, ground = self._field, self._field.ground
        due = field.shooter and ground.clock.tick % _SWEEP_TICKS == 0
        if due and any(immersion.wades_in(ground, tank) for tank in field.living):
            before = immersion.fluids_of(ground)
            yield from flow.play_in_slices(1)
            self._exposure.sweep(immersion.liquid_gained(ground, before, self._written & ground.bounds))
        else:
            yield from flow.play_in_slices(1)

    def _follow_up(self, flow: Flow) -> None:
        """Let the tanks and the loose earth react to a tick of the flow."""
        field, report = self._field, flow.take_report()
        self._show(flow, report)
        if urgent := flow.pieces.falling or bool(report.blasts):
            self._urgent_until = self._ticks + _CALM_TICKS
            if self.instigator is None:
                self.credit_shooter()
        if urgent or report.amounts.total() > _TRICKLE:
            self._calm = 0
        self._wake_tanks(report)
        if field.shooter:
            for disc, _ in report.blasts:
                self._exposure.blast(disc)
            if flow.pieces.falling:
                self._exposure.crush()

    def _wake_tanks(self, report: Report) -> None:
        """Wake the tanks whose ground or liquid has moved, and wait for a trickle that is near one."""
        field, shifted, self._shifted = self._field, self._shifted, NOWHERE
        field.react_to_change(shifted, loosen=False)
        trickling = self._calm >= _CALM_TICKS // 2
        for tank in field.living:
            if (tank.floats or trickling) and report.moved:
                near = immersion.body_of(tank).grown(_NEAR)
                if any(near & area for area in report.moved):
                    if tank.floats:
                        field.wake(tank)
                    if trickling and immersion.hazards_in(field.ground, near):
                        self._calm = 0


def _blocks_that_may_move(ground: Ground) -> list[Rect]:
    """List the blocks of squares that the flow would read if all of a Ground's fluids and powders woke."""
    step = 2 * SIDE
    powders = powder_in(ground, ground.cells[::step, ::step])
    loose = Rect.of(powders | (ground.flow[::step, ::step] != 0)).scaled(step // SIDE)
    bounds = whole_squares(ground.bounds)
    return [block & bounds for block in (loose.grown(_BLOCK) & bounds).chunks(_BLOCK)] if loose else []
