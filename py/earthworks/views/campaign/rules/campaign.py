"""A campaign under way, and what each command does to it. The queries are in `Position`."""

from typing import Self

from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.model import Land
from earthworks.turns.commands import IllegalCommandError
from earthworks.turns.game import Game
from earthworks.views.battle.rules.battlefield import Act
from earthworks.views.battle.rules.commands import check_aim
from earthworks.views.campaign.rules import events, lakes
from earthworks.views.campaign.rules.board import Board, Cell, CellState
from earthworks.views.campaign.rules.commands import (
    SYNTAX,
    Attack,
    Buy,
    CampaignCommand,
    Crew,
    End,
    Fire,
    Lower,
    Move,
    Raise,
    Undo,
)
from earthworks.views.campaign.rules.destruction import DestructiblePosition
from earthworks.views.campaign.rules.duel import Duel
from earthworks.views.campaign.rules.ruleset import CampaignRuleset, current_rules
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.spawning import set_up, starting_cell
from earthworks.views.campaign.rules.undo import UndoState
from earthworks.views.campaign.rules.units import Unit, UnitType


class Campaign(DestructiblePosition, Game):
    """A game of Campaign.

    Every command but a shot is done at once, and leaves `events` to animate. The game is at rest while
    someone aims. A shot takes `step`s, and after the last of them `duel` is None.
    """

    settings_type, syntax = CampaignSettings, SYNTAX

    settings: CampaignSettings
    rules: CampaignRuleset
    source_world: Land | None

    def __init__(
        self,
        settings: CampaignSettings,
        rules: CampaignRuleset,
        seed: int,
        source_world: Land | None,
        board: Board,
    ) -> None:
        """Make a campaign with an empty board. Use `begin` to start one."""
        super().__init__(settings, rules, board)
        self.seed, self.source_world = seed, source_world
        self.duel: Duel | None = None
        """The duel, from an `Attack` until its shots have landed. Only then does it change the board."""
        self.log: list[str] = []
        self.undo_stack: list[UndoState] = []
        self.recruits = self.duels = 0
        """How many units and duels there have been. They give the next unit its id, and duel its luck."""

    @classmethod
    def begin(
        cls,
        settings: CampaignSettings,
        seed: int,
        source_world: Land | None = None,
        rules: CampaignRuleset | None = None,
    ) -> Work[Self]:
        """Set up a campaign on a copy of a Land from `fit_to_board`, or on a fresh island.

        It raises `NoRoomError` if there is no fair layout.
        """
        rules = rules or current_rules()
        board, layout = yield from set_up(settings, rules, seed, source_world)
        campaign = cls(settings, rules, seed, source_world, board)
        campaign.flags = dict.fromkeys(layout.flags)
        for side, base in enumerate(layout.bases):
            campaign.bases[base] = side
            for_waiting = side * rules.constants["waiting-money"] // len(settings.seats)
            campaign.money[side] = rules.constants["first-money"] + side + for_waiting
            for kind in rules.first_units:
                campaign._recruit(side, kind, starting_cell(campaign, side))
        for side, cell in enumerate(layout.forward if rules.constants["forward-bases"] else ()):
            del campaign.flags[cell]
            campaign.bases[cell] = side
        return campaign

    @property
    def winner(self) -> int | None:
        return self.outcome.winner if self.outcome else None

    @property
    def scene(self) -> Land:
        return self.land

    @property
    def can_undo(self) -> bool:
        return self.at_rest and bool(self.duel or self.undo_stack)

    def submit(self, command: CampaignCommand) -> None:
        if self.over or not self.at_rest:
            raise IllegalCommandError(
                "The campaign is over." if self.over else "Wait until the shots have landed."
            )
        if any(type(value) not in (int, str) for value in command.arguments):
            raise IllegalCommandError("A command takes whole numbers.")
        match command, self.duel:
            case Move(unit, x, y), None:
                self._move(self._ready_unit(unit), (x, y))
            case Attack(unit, target), None:
                self._attack(self._ready_unit(unit), self.units.get(target))
            case Lower(unit, x, y), None if self.board.flood_spread and self._ready_unit(unit).kind.weapon:
                self._shell_bank(self.units[unit], (x, y))
            case Raise(unit, x, y) | Lower(unit, x, y), None:
                self._dig(self._ready_unit(unit), (x, y), raised=isinstance(command, Raise))
            case Buy(kind, x, y), None:
                self._buy(kind, (x, y))
            case End(), None:
                self._end_turn()
            case Undo(), _:
                self._undo()
            case Fire() as aim, Duel() as duel:
                self._fire(duel, aim)
            case Crew(), Duel() as duel:
                self._fire(duel, duel.crew_aim)
            case _:
                raise IllegalCommandError(
                    "Fire, or call off the attack." if self.duel else "Choose a target first."
                )
        self.log.append(SYNTAX.serialize(command))

    def _drop_events(self) -> None:
        self.events.clear()
        self.board.touched.clear()

    def _ready_unit(self, id: int) -> Unit:
        """Return a unit that may still act in this turn, or refuse the command."""
        unit = self.units.get(id)
        if unit is None or unit.side != self.turn:
            raise IllegalCommandError("That is not one of your pieces.")
        if unit.acted:
            raise IllegalCommandError(f"That {unit.kind.name} can do no more in this turn.")
        return unit

    def _move(self, unit: Unit, cell: Cell) -> None:
        if unit.moved:
            raise IllegalCommandError(f"That {unit.kind.name} has already moved.")
        if (route := self.routes(unit).get(cell)) is None:
            raise IllegalCommandError(f"That {unit.kind.name} cannot get there in one move.")
        self._push_undo()
        unit.cell, unit.moved = cell, True
        self.events.append(events.Moved(unit, route.path))
        self._take_flag(unit)

    def _take_flag(self, unit: Unit) -> None:
        if self.flags.get(unit.cell, unit.side) != unit.side:
            self.flags[unit.cell] = unit.side
            self.events.append(events.Captured(unit.cell, unit.side, base=False))

    def _dig(self, unit: Unit, cell: Cell, *, raised: bool) -> None:
        if unit.kind.weapon:
            raise IllegalCommandError("Only an engineer can dig.")
        if cell not in self.raisable(unit):
            raise IllegalCommandError(
                "An engineer digs beside itself, where there is no piece, flag or base."
            )
        if not raised and cell not in self.lowerable(unit):
            raise IllegalCommandError("That is under water already.")
        self._push_undo(self.board.cell_state(cell))
        unit.moved = unit.acted = True
        self.events.append(events.Dug(cell, raised))
        if raised:
            self.board.raise_cell(cell)
        elif cell in self.breaches:
            self.undo_stack = []
            self._breach(cell)
        else:
            self._lower_cell(cell, self.board.cliff)

    def _shell_bank(self, unit: Unit, cell: Cell) -> None:
        if cell not in self.banks_in_range(unit):
            raise IllegalCommandError(
                "Only an engineer can dig. A gun can breach a lake's bank in its range."
            )
        unit.moved = unit.acted = True
        self.events += events.Shelled(unit, cell), events.Crater(cell)
        self.undo_stack = []
        self._breach(cell)

    def _buy(self, name: str, cell: Cell) -> None:
        if (kind := self.rules.unit_types.get(name)) is None:
            raise IllegalCommandError(f"There is no piece {str(name)[:40]!r}.")
        if reason := self.why_not_buy(kind):
            raise IllegalCommandError(reason)
        if cell not in self.spawn_cells(self.turn):
            raise IllegalCommandError("A new piece stands on your base, or on a free cell near it.")
        self._push_undo()
        self.money[self.turn] -= kind.price
        unit = self._recruit(self.turn, kind, cell)
        unit.moved = unit.acted = True
        self.events.append(events.Bought(unit))

    def _recruit(self, side: int, kind: UnitType, cell: Cell) -> Unit:
        unit = self.units[self.recruits] = Unit(self.recruits, side, kind, cell, kind.health)
        self.recruits += 1
        return unit

    def _push_undo(self, cell_state: CellState | None = None) -> None:
        self.undo_stack.append(UndoState.of(self, cell_state))

    def _undo(self) -> None:
        if not self.can_undo:
            raise IllegalCommandError("There is nothing to take back.")
        if self.duel:
            self.duel = None
        else:
            self.undo_stack.pop().restore(self)
        self.events.append(events.Undone())

    def _attack(self, unit: Unit, target: Unit | None) -> None:
        if target is None or target not in self.targets(unit):
            raise IllegalCommandError(f"That is not a foe in the {unit.kind.name}'s range.")
        # Calling an attack off and making it again changes neither the wind nor the crews' luck.
        rng = Rng(self.seed, f"duel {self.duels}")
        wind, answers = rng.integer(-self.settings.wind, self.settings.wind), unit in self.targets(target)
        self.duel = Duel(
            self.rules, self.land, (unit, target), self.settings.seats, wind, rng.word(), answers
        )

    def _fire(self, duel: Duel, aim: Fire) -> None:
        check_aim(aim.angle, aim.power)
        self._script = self._fight(duel, duel.play(aim))

    def _fight(self, duel: Duel, shots: Act) -> Act:
        """Play a duel's shots, then carry its damage and craters over to the board."""
        yield from shots
        self.duel, self.undo_stack = None, []
        self.duels += 1
        duel.attacker.moved = duel.attacker.acted = True
        for unit, tank in zip(duel.units, duel.field.tanks, strict=True):
            self._set_health(unit, tank.health)
        for hole in duel.holes:
            self._dig_crater(hole)

    def _end_turn(self) -> None:
        """Pass the turn to the next side, which takes the bases it stands on, is paid and repairs."""
        for unit in self.units.values():
            unit.moved = unit.acted = False
        self.turns, self.undo_stack = self.turns + 1, []
        if lakes.recede(self.board, self.turns):
            self.events.append(events.Receded())
        later = [side for side in self.sides if side > self.turn]
        self.round += not later
        if self.over:
            return
        self.turn = (later or self.sides)[0]
        for unit in self.besiegers():
            if unit.side == self.turn:
                self._take_base(unit.cell)
        if self.round > 1 and not self.over:
            self.money[self.turn] += self.income(self.turn)
            self.events.append(events.Paid(self.turn, self.income(self.turn)))
            self._repair_units()

    def _take_base(self, cell: Cell) -> None:
        """Give a base to the side whose turn it is, and defeat its owner if it was the last."""
        loser, self.bases[cell] = self.bases[cell], self.turn
        self.events.append(events.Captured(cell, self.turn, base=True))
        if loser not in self.sides:
            self.events.append(events.Defeated(loser))
            for unit in self.army(loser):
                self._set_health(unit, 0)
            self.flags = {flag: None if owner == loser else owner for flag, owner in self.flags.items()}
            self.money[loser] = 0

    def _repair_units(self) -> None:
        army = self.army(self.turn)
        tended = {cell for unit in army if not unit.kind.weapon for cell in self.board.around(unit.cell)}
        for unit in army:
            if unit.cell in tended:
                self._set_health(unit, min(unit.health + self.rules.constants["repair"], unit.kind.health))
