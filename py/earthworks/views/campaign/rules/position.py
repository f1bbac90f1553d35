"""Where everything stands in a campaign, and what that allows. Nothing here changes anything."""

from typing import NamedTuple

from earthworks.views.campaign.rules.board import Board, Cell, Route, distance
from earthworks.views.campaign.rules.lakes import Breach, find_breaches
from earthworks.views.campaign.rules.ruleset import CampaignRuleset
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.units import Unit, UnitType


class Outcome(NamedTuple):
    """How a campaign ended: by bases, or else by flags, where the stronger army breaks a tie."""

    winner: int | None
    text: str
    """A sentence that says who won, and why."""


class Position:
    """The units, bases, flags and money of a campaign, with read-only queries about them."""

    def __init__(self, settings: CampaignSettings, rules: CampaignRuleset, board: Board) -> None:
        self.settings, self.rules, self.board = settings, rules, board
        self.land = board.land
        """The board's own copy. Craters and digging change its arrays, and `board.touched` says where."""
        self.units: dict[int, Unit] = {}
        """The living units, by id."""
        self.bases: dict[Cell, int] = {}
        self.flags: dict[Cell, int | None] = {}
        """The side that holds each flag."""
        self.money = [0] * len(settings.seats)
        self.turn = 0
        """The side that may give a command."""
        self.turns = 0
        """How many turns have ended."""
        self.round = 1
        """Counts from 1. It passes `settings.rounds` only when the campaign has ended by that."""
        self._breaches: tuple[int, dict[Cell, Breach]] = -1, {}

    @property
    def breaches(self) -> dict[Cell, Breach]:
        """What breaking each cell of a lake's bank would do."""
        if self._breaches[0] != self.board.changes:
            self._breaches = self.board.changes, find_breaches(self.board)
        return self._breaches[1]

    @property
    def sides(self) -> list[int]:
        """The sides that still have a base."""
        return sorted(set(self.bases.values()))

    @property
    def over(self) -> bool:
        return self.round > self.settings.rounds or len(self.sides) == 1

    @property
    def outcome(self) -> Outcome | None:
        if not self.over:
            return None
        first, *rest = sorted(self.sides, key=self._standing, reverse=True)
        name, (flags, army) = self.settings.seats[first].name, self._standing(first)
        if not rest:
            return Outcome(first, f"{name} has taken every base.")
        if flags > self.flags_of(rest[0]):
            return Outcome(first, f"{name} holds the most flags: {flags} of {len(self.flags)}.")
        if army > self._standing(rest[0])[1]:
            return Outcome(first, f"The flags are shared evenly, and {name} has the stronger army.")
        return Outcome(None, "The flags are shared evenly, and the armies are as strong as each other.")

    def army(self, side: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def flags_of(self, side: int) -> int:
        return list(self.flags.values()).count(side)

    def income(self, side: int) -> int:
        bases, constants = list(self.bases.values()).count(side), self.rules.constants
        return int(constants["base-pay"] * bases + constants["flag-pay"] * self.flags_of(side))

    def unit_at(self, cell: Cell) -> Unit | None:
        return next((unit for unit in self.units.values() if unit.cell == cell), None)

    def besiegers(self) -> list[Unit]:
        """List the units on another side's base. Each takes it if it is still there at its next turn."""
        return [unit for unit in self.units.values() if self.bases.get(unit.cell, unit.side) != unit.side]

    def routes(self, unit: Unit) -> dict[Cell, Route]:
        """Find where one move can take a unit, past friends and never past foes.

        `can_move` says if it may.
        """
        foes = {other.cell for other in self.units.values() if other.side != unit.side}
        routes = self.board.routes(unit.cell, unit.kind.moves, foes)
        for other in self.units.values():
            routes.pop(other.cell, None)
        return routes

    def can_move(self, unit: Unit) -> bool:
        return self.can_act(unit) and not unit.moved

    def can_act(self, unit: Unit) -> bool:
        """Whether a unit may still fire or dig in this turn."""
        return unit.side == self.turn and not unit.acted and not self.over

    def reaches(self, kind: UnitType, start: Cell, target: Cell) -> bool:
        """Whether a unit of this type, on a dry cell, has another cell in range."""
        away = distance(start, target)
        return bool(kind.weapon) and kind.nearest <= away <= kind.farthest + self.board.extra_range(
            start, target
        )

    def targets(self, unit: Unit, start: Cell | None = None) -> list[Unit]:
        """List the foes in a unit's range, from its own cell or from one that it could move to."""
        foes = (other for other in self.units.values() if other.side != unit.side)
        return [foe for foe in foes if self.reaches(unit.kind, start or unit.cell, foe.cell)]

    def raisable(self, unit: Unit, start: Cell | None = None) -> list[Cell]:
        """List the cells around an engineer that hold no unit, flag, base or flood."""
        taken = {other.cell for other in self.units.values() if other is not unit} | set(self.board.floods)
        around = () if unit.kind.weapon else self.board.around(start or unit.cell)
        return [cell for cell in around if not (cell in taken or cell in self.flags or cell in self.bases)]

    def lowerable(self, unit: Unit, start: Cell | None = None) -> list[Cell]:
        return [cell for cell in self.raisable(unit, start) if cell in self.board.levels]

    def banks_in_range(self, unit: Unit, start: Cell | None = None) -> list[Cell]:
        """List the cells of lakes' banks that a unit could breach with a shot."""
        return [bank for bank in self.breaches if self.reaches(unit.kind, start or unit.cell, bank)]

    def blockaded(self, base: Cell) -> bool:
        """Whether a foe stands so near a base that no unit can be bought there."""
        foes, within = (
            (u for u in self.units.values() if u.side != self.bases[base]),
            self.rules.constants["blockade"],
        )
        return bool(within) and any(distance(foe.cell, base) <= within for foe in foes)

    def spawn_cells(self, side: int) -> list[Cell]:
        """List the free cells where a side may put a new unit: on one of its bases, or near it."""
        bases = [base for base, owner in self.bases.items() if owner == side and not self.blockaded(base)]
        cells = dict.fromkeys(bases)
        for _ in range(self.rules.constants["spawn-steps"]):
            cells |= dict.fromkeys(there for cell in cells for there, _ in self.board.exits(cell))
        return [cell for cell in cells if not self.unit_at(cell)]

    def why_not_buy(self, kind: UnitType) -> str:
        """Return the reason why the side whose turn it is cannot buy a unit, or an empty string."""
        if len(self.army(self.turn)) >= (most := self.rules.constants["most-units"]):
            return f"A side can have {most} pieces at most."
        if kind.price > self.money[self.turn]:
            return f"The {kind.name} costs {kind.price}, and you have {self.money[self.turn]}."
        if all(self.blockaded(base) for base, side in self.bases.items() if side == self.turn):
            return "A foe is too near your base."
        return "" if self.spawn_cells(self.turn) else "There is no room at the base."

    def affordable(self) -> list[UnitType]:
        return [kind for kind in self.rules.unit_types.values() if not self.why_not_buy(kind)]

    def _standing(self, side: int) -> tuple[int, int]:
        """Return what ranks a side at the turn limit: its flags, and then the worth of its army."""
        worth = (100 * unit.kind.price * unit.health // unit.kind.health for unit in self.army(side))
        return self.flags_of(side), sum(worth)
