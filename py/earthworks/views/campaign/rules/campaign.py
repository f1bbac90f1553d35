"""A campaign under way: its commands, and what each does. `Position` has what there is to ask."""

from dataclasses import replace
from typing import NamedTuple

from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.model import Land
from earthworks.turns.record import Game
from earthworks.views.battle.rules.battlefield import Act
from earthworks.views.battle.rules.commands import IllegalCommandError, check_aim
from earthworks.views.battle.rules.players import length
from earthworks.views.campaign.rules import events
from earthworks.views.campaign.rules.board import CLIFF, Board, Cell, CellState
from earthworks.views.campaign.rules.commands import (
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
    parse,
    serialize,
)
from earthworks.views.campaign.rules.duel import Duel, Hole
from earthworks.views.campaign.rules.position import Position
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.spawning import set_up
from earthworks.views.campaign.rules.units import ENGINEER, KINDS, MENDING, SCOUT, TANK, Unit, UnitType

RULES = 1
"""A released version plays out the same for ever. To change a rule or a price, add one and keep the old."""

FIRST_PIECES, FIRST_MONEY = (TANK, SCOUT), 5
_CRATER_REACH = 1.3
"""In cells."""


class UndoState(NamedTuple):
    """How things stood before a command that can be taken back."""

    pieces: list[Unit]
    flags: list[int | None]
    money: int
    plot: CellState | None


class Campaign(Position, Game):
    """Every command but a shot is done at once, and leaves `events` to animate.

    It is at rest while someone aims. A shot takes `step`s, and after the last of them `duel` is None.
    """

    def __init__(self, terms: CampaignSettings, seed: int, home: Land | None, board: Board) -> None:
        """Use `begin`."""
        super().__init__(terms, board)
        self.seed, self.home = seed, home
        self.duel: Duel | None = None
        """From an `Attack` until its shots have landed. Only then do its results reach the board."""
        self.log: list[str] = []
        self.events: list[events.Event] = []
        """Whoever shows them clears it."""
        self.mementos: list[UndoState] = []
        self.recruits = self.duels = 0
        """How many there have been."""

    @staticmethod
    def begin(terms: CampaignSettings, seed: int, home: Land | None = None) -> Work["Campaign"]:
        """On a copy of a `placing.home_from`, or on a fresh island. It may raise a `NoRoomError`."""
        board, layout = yield from set_up(terms, seed, home)
        war = Campaign(terms, seed, home, board)
        war.flags = dict.fromkeys(layout.flags)
        for side, base in enumerate(layout.bases):
            war.bases[base], war.money[side] = side, FIRST_MONEY + side
            for kind in FIRST_PIECES:
                war._recruit(side, kind, war.muster(side)[0])
        return war

    @property
    def can_undo(self) -> bool:
        return self.at_rest and bool(self.duel or self.mementos)

    def submit(self, command: CampaignCommand) -> None:
        if self.over or not self.at_rest:
            raise IllegalCommandError(
                "The campaign is over." if self.over else "Wait until the shots have landed."
            )
        if any(type(value) not in (int, str) for value in command.words):
            raise IllegalCommandError("A command takes whole numbers.")
        match command, self.duel:
            case Move(piece, x, y), None:
                self._move(self._ready(piece), (x, y))
            case Attack(piece, target), None:
                self._attack(self._ready(piece), self.pieces.get(target))
            case Raise(piece, x, y) | Lower(piece, x, y), None:
                self._dig(self._ready(piece), (x, y), raised=isinstance(command, Raise))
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
        self.log.append(serialize(command))

    def submit_text(self, command: str) -> None:
        self.submit(parse(command))

    def settle(self) -> Work[None]:
        while not self.at_rest:
            self.step()
            yield 0
        self.events.clear()
        self.board.touched.clear()

    def _ready(self, id: int) -> Unit:
        piece = self.pieces.get(id)
        if piece is None or piece.side != self.turn:
            raise IllegalCommandError("That is not one of your pieces.")
        if piece.acted:
            raise IllegalCommandError(f"That {piece.kind.name} can do no more in this turn.")
        return piece

    def _move(self, piece: Unit, cell: Cell) -> None:
        if piece.moved:
            raise IllegalCommandError(f"That {piece.kind.name} has already moved.")
        if (route := self.routes(piece).get(cell)) is None:
            raise IllegalCommandError(f"That {piece.kind.name} cannot get there in one move.")
        self._remember()
        piece.cell, piece.moved = cell, True
        self.events.append(events.Moved(piece, route.path))
        self._take_flag(piece)

    def _take_flag(self, piece: Unit) -> None:
        if self.flags.get(piece.cell, piece.side) != piece.side:
            self.flags[piece.cell] = piece.side
            self.events.append(events.Captured(piece.cell, piece.side, base=False))

    def _dig(self, piece: Unit, cell: Cell, *, raised: bool) -> None:
        if piece.kind is not ENGINEER:
            raise IllegalCommandError("Only an engineer can dig.")
        if cell not in self.raisable(piece):
            raise IllegalCommandError(
                "An engineer digs beside itself, where there is no piece, flag or base."
            )
        if not raised and cell not in self.lowerable(piece):
            raise IllegalCommandError("That is under water already.")
        self._remember(self.board.plot(cell))
        piece.moved = piece.acted = True
        self.events.append(events.Dug(cell, raised))
        if raised:
            self.board.heap(cell)
        else:
            self._sink(cell, CLIFF)

    def _sink(self, cell: Cell, levels: float) -> None:
        keep_dry = bool(cell in self.flags or cell in self.bases or self.piece_at(cell))
        self.board.sink(cell, levels, keep_dry=keep_dry)
        if cell not in self.board.levels:
            self.events.append(events.Flooded(cell))

    def _buy(self, name: str, cell: Cell) -> None:
        if name not in KINDS:
            raise IllegalCommandError(f"There is no piece {str(name)[:40]!r}.")
        if objection := self.why_not_buy(KINDS[name]):
            raise IllegalCommandError(objection)
        if cell not in self.muster(self.turn):
            raise IllegalCommandError("A new piece stands on your base, or a step from it.")
        self._remember()
        self.money[self.turn] -= KINDS[name].price
        piece = self._recruit(self.turn, KINDS[name], cell)
        piece.moved = piece.acted = True
        self.events.append(events.Bought(piece))

    def _recruit(self, side: int, kind: UnitType, cell: Cell) -> Unit:
        piece = self.pieces[self.recruits] = Unit(self.recruits, side, kind, cell, kind.health)
        self.recruits += 1
        return piece

    def _remember(self, plot: CellState | None = None) -> None:
        army = [replace(piece) for piece in self.army(self.turn)]
        self.mementos.append(UndoState(army, list(self.flags.values()), self.money[self.turn], plot))

    def _undo(self) -> None:
        if not self.can_undo:
            raise IllegalCommandError("There is nothing to take back.")
        if self.duel:
            self.duel = None
        else:
            pieces, flags, self.money[self.turn], plot = self.mementos.pop()
            before = {piece.id: piece for piece in pieces}
            for piece in self.army(self.turn):
                if piece.id in before:
                    vars(piece).update(vars(before[piece.id]))
                else:
                    del self.pieces[piece.id]
            self.flags = dict(zip(self.flags, flags, strict=True))
            if plot:
                self.board.lay(plot)
        self.events.append(events.Undone())

    def _attack(self, piece: Unit, target: Unit | None) -> None:
        if target is None or target not in self.targets(piece):
            raise IllegalCommandError(f"That is not a foe in the {piece.kind.name}'s range.")
        # Calling an attack off and making it again changes neither the wind nor the crews' luck.
        rng = Rng(self.seed, f"duel {self.duels}")
        wind, answers = rng.whole(-self.terms.wind, self.terms.wind), piece in self.targets(target)
        self.duel = Duel(self.land, (piece, target), self.terms.seats, wind, rng.word(), answers)

    def _fire(self, duel: Duel, aim: Fire) -> None:
        check_aim(aim.angle, aim.power)
        self._script = self._fight(duel, duel.play(aim))

    def _fight(self, duel: Duel, shots: Act) -> Act:
        yield from shots
        self.duel, self.mementos = None, []
        self.duels += 1
        duel.attacker.moved = duel.attacker.acted = True
        for piece, tank in zip(duel.pieces, duel.field.tanks, strict=True):
            self._set_health(piece, tank.health)
        for hole in duel.holes:
            self._crater(hole)

    def _set_health(self, piece: Unit, health: int) -> None:
        if health != piece.health:
            self.events.append(events.Damaged(piece, piece.health - health))
        piece.health = health
        if not health:
            del self.pieces[piece.id]
            self.events.append(events.Destroyed(piece))

    def _crater(self, hole: Hole) -> None:
        (x, y), middle = hole.at, (int(hole.at[0]), int(hole.at[1]))
        if self.board.holds(middle):
            self.events.append(events.Crater(middle))
        for cell in (middle, *self.board.around(middle)):
            share = 1 - length(cell[0] + 0.5 - x, cell[1] + 0.5 - y) / _CRATER_REACH
            if share > 0 and cell in self.board.levels:
                self._sink(cell, hole.depth * share)

    def _end_turn(self) -> None:
        for piece in self.pieces.values():
            piece.moved = piece.acted = False
        self.turns, self.mementos = self.turns + 1, []
        later = [side for side in self.sides if side > self.turn]
        self.round += not later
        if self.over:
            return
        self.turn = (later or self.sides)[0]
        for piece in self.besiegers():
            if piece.side == self.turn:
                self._take_base(piece.cell)
        if self.round > 1 and not self.over:
            self.money[self.turn] += self.income(self.turn)
            self.events.append(events.Paid(self.turn, self.income(self.turn)))
            self._mend()

    def _take_base(self, cell: Cell) -> None:
        loser, self.bases[cell] = self.bases[cell], self.turn
        self.events.append(events.Captured(cell, self.turn, base=True))
        if loser not in self.sides:
            self.events.append(events.Defeated(loser, self.turn))
            for piece in self.army(loser):
                self._set_health(piece, 0)
            self.flags = {flag: None if owner == loser else owner for flag, owner in self.flags.items()}
            self.money[loser] = 0

    def _mend(self) -> None:
        army = self.army(self.turn)
        tended = {cell for piece in army if piece.kind is ENGINEER for cell in self.board.around(piece.cell)}
        for piece in army:
            if piece.cell in tended:
                self._set_health(piece, min(piece.health + MENDING, piece.kind.health))
