"""What blasts and floods do to a campaign's land and units."""

from earthworks.views.battle.rules.players import length
from earthworks.views.campaign.rules import events, lakes
from earthworks.views.campaign.rules.board import Board, Cell
from earthworks.views.campaign.rules.duel import Hole
from earthworks.views.campaign.rules.position import Position
from earthworks.views.campaign.rules.ruleset import CampaignRuleset
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.units import Unit

_FARTHEST_SWEEP = 6  # in the cost of the way


class DestructiblePosition(Position):
    """A position whose cells can sink and flood, and whose units can be hurt. It checks no command."""

    def __init__(self, settings: CampaignSettings, rules: CampaignRuleset, board: Board) -> None:
        super().__init__(settings, rules, board)
        self.events: list[events.Event] = []
        """What has happened since the view last cleared this list."""

    def _breach(self, bank: Cell) -> None:
        """Let a lake out through its bank. The flood hurts the units in its way, and sweeps them aside.

        Flags and bases stay dry, and a unit on one holds on. So does a unit with nowhere to go.
        """
        breach = self.breaches[bank]
        lakes.drain(self.board, breach)
        self.events.append(events.Breached(breach.flood))
        caught = [unit for cell in breach.flood if (unit := self.unit_at(cell))]
        places = self.flags | self.bases
        for unit in caught:
            self._set_health(unit, max(unit.health - self.rules.constants["flood-damage"], 0))
            if unit.health and unit.cell not in places:
                self._sweep(unit, breach)
        for cell in breach.flood:
            if not (cell in places or self.unit_at(cell)):
                lakes.flood_cell(self.board, cell, self.turns + len(self.sides) + 1)

    def _sweep(self, unit: Unit, breach: lakes.Breach) -> None:
        """Carry a unit to the nearest free cell beside a flood, downhill if it can."""
        taken = {*breach.flood, *breach.lake, *self.flags, *self.bases}
        routes = self.board.routes(unit.cell, _FARTHEST_SWEEP, ())
        free = [cell for cell in routes if cell not in taken and not self.unit_at(cell)]
        if free:
            unit.cell = min(free, key=lambda cell: (routes[cell].cost, self.board.top(cell), cell))
            self.events.append(events.Swept(unit, routes[unit.cell].path))

    def _lower_cell(self, cell: Cell, levels: float) -> None:
        """Lower a cell, but keep it dry if a unit, a flag or a base is on it."""
        keep_dry = bool(cell in self.flags or cell in self.bases or self.unit_at(cell))
        self.board.lower_cell(cell, levels, keep_dry=keep_dry)
        if cell not in self.board.levels:
            self.events.append(events.Flooded(cell))

    def _set_health(self, unit: Unit, health: int) -> None:
        if health != unit.health:
            self.events.append(events.Damaged(unit, unit.health - health))
        unit.health = health
        if not health:
            del self.units[unit.id]
            self.events.append(events.Destroyed(unit))

    def _dig_crater(self, hole: Hole) -> None:
        """Lower the cells around a blast, by less with distance. One on a lake's bank breaches it."""
        (x, y), middle = hole.at, (int(hole.at[0]), int(hole.at[1]))
        if self.board.holds(middle):
            self.events.append(events.Crater(middle))
        for cell in (middle, *self.board.around(middle)):
            share = 1 - length(cell[0] + 0.5 - x, cell[1] + 0.5 - y) / self.rules.constants["crater-reach"]
            if share <= 0 or cell not in self.board.levels:
                continue
            breach, sunk = (
                self.breaches.get(cell),
                self.board.top(cell) - hole.depth * share * self.board.rise,
            )
            if breach and (cell == middle or sunk < self.board.top(breach.lake[0])):
                self._breach(cell)
            else:
                self._lower_cell(cell, hole.depth * share)
