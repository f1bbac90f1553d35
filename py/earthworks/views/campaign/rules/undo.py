"""Taking back a move, a dig or a purchase."""

from dataclasses import replace
from typing import NamedTuple, Self

from earthworks.views.campaign.rules.board import CellState
from earthworks.views.campaign.rules.position import Position
from earthworks.views.campaign.rules.units import Unit


class UndoState(NamedTuple):
    """How things stood for the side whose turn it is, before a command that can be taken back."""

    units: list[Unit]
    flags: list[int | None]
    money: int
    cell_state: CellState | None

    @classmethod
    def of(cls, position: Position, cell_state: CellState | None) -> Self:
        army = [replace(unit) for unit in position.army(position.turn)]
        return cls(army, list(position.flags.values()), position.money[position.turn], cell_state)

    def restore(self, position: Position) -> None:
        """Put a position back as it was. Its units stay the same objects, which their sprites refer to."""
        position.money[position.turn] = self.money
        before = {unit.id: unit for unit in self.units}
        for unit in position.army(position.turn):
            if unit.id in before:
                vars(unit).update(vars(before[unit.id]))
            else:
                del position.units[unit.id]
        position.flags = dict(zip(position.flags, self.flags, strict=True))
        if self.cell_state:
            position.board.set_cell(self.cell_state)
