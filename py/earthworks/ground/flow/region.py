"""A part of a world in which something moves, held as bitboards."""

from collections.abc import Callable
from functools import cache

import numpy as np

from earthworks.core.arrays import Bytes, Indices, Mask
from earthworks.core.masks import pack_bits
from earthworks.core.rect import Rect
from earthworks.ground.catalogue import Reaction
from earthworks.ground.flow import moves
from earthworks.ground.flow.bitboards import Layout, fill_up, without
from earthworks.ground.flow.grid import Displaced
from earthworks.ground.flow.levelling import Balances, Sea, level, pressure
from earthworks.ground.flow.reactions import react
from earthworks.ground.squares import CODES, FIRST_POWDER, FIRST_SOLID, MATERIAL_OF

REACH = 20
"""How far around a change is woken, in squares. A film on a level floor farther off stays where it is."""

_MOVING = sorted(range(1, FIRST_SOLID), key=lambda code: -MATERIAL_OF[code].density)
_FLUIDS = list(range(1, FIRST_POWDER))
_OUTSIDE = 255
_READ_THROUGH = 16
"""Changes that are so few columns apart are read in one go."""


class Region:
    """Moves and reacts the squares of a rectangle, whose sides act as walls."""

    def __init__(self, rect: Rect, grid: Bytes, sea_row: int, *, inert: bool) -> None:
        """Take the squares from the world's grid. If `inert`, no reaction changes a powder or a solid."""
        self.rect, self.layout = rect, Layout(rect)
        self._inert = inert
        world = Rect(0, 0, grid.shape[1], grid.shape[0])
        box = self.layout.box
        sides = box(Rect(0, sea_row, 1, world.bottom)) | box(
            world._replace(left=world.right - 1, top=sea_row)
        )
        self._sea = Sea(CODES["water"], sea_row, sides) if sides else None
        self._floor = box(world._replace(top=world.bottom - 1))
        inner = zip(rect, world, rect.grown(-REACH), strict=True)
        self._rim = box(rect) ^ box(Rect(*(side if side == end else within for side, end, within in inner)))
        self.active = 0
        """The squares that changed, or could have, since this was last cleared."""
        self.landed: dict[int, int] = {}
        """For each code, the squares where it landed last."""
        self.boards: moves.Boards = [0] * len(CODES)
        self._written = self.boards.copy()
        self._restless = False
        """Whether it is known that something will move, though nothing did in the last tick."""
        self._calm: dict[int, tuple[int, list[int]]] = {}
        """For each material that could not move, the squares that matter to it, and what was in them."""
        self._balances: Balances = {}
        self._read_columns(grid, rect)

    def reload(self, grid: Bytes, changes: list[Rect]) -> None:
        """Read some squares again from the world's grid, which must have all of this region's changes."""
        spans: list[Rect] = []
        for changed in sorted(filter(None, (changed & self.rect for changed in changes))):
            self.active |= self.layout.box(changed)
            self._restless = False
            columns = Rect(changed.left, self.rect.top, changed.right, self.rect.bottom)
            if spans and columns.left <= spans[-1].right + _READ_THROUGH:
                spans[-1] |= columns
            else:
                spans.append(columns)
        for columns in spans:
            self._read_columns(grid, columns)

    def _read_columns(self, grid: Bytes, columns: Rect) -> None:
        codes = Layout(columns).in_order(grid[columns.slices], _OUTSIDE)
        present, start = codes.tobytes(), (columns.left - self.rect.left) * self.layout.stride
        mask = (1 << len(codes)) - 1
        for code, board in enumerate(self.boards):
            new = pack_bits(codes == code) if code in present else 0
            if difference := (board and board >> start & mask) ^ new:
                self.boards[code] = self._written[code] = board ^ difference << start

    @property
    def near_its_sides(self) -> bool:
        return bool(self.active & self._rim)

    @property
    def solids_changed(self) -> bool:
        return self.boards[FIRST_SOLID:] != self._written[FIRST_SOLID:]

    def step(self, tick: int) -> list[tuple[Reaction, int]] | None:
        """Play one tick. Return the reactions with the squares where they happened, or None if at rest."""
        active, reactions = self._play(self.boards, tick, self.landed)
        if active:
            self.active |= active
            self._restless = False
        elif tick % moves.SLOW_TICKS == 0 or (not self._restless and self.at_rest()):
            return None
        else:
            self._restless = True
        return reactions

    def at_rest(self) -> bool:
        """Try a tick in which everything has its turn, on a copy, and return whether it does nothing."""
        return not self._play(self.boards.copy(), 0, {})[0]

    def take_changes(self) -> list[tuple[int, Indices]]:
        """List each code with the places that it has newly entered."""
        written, self._written = self._written, self.boards.copy()
        return [
            (code, self.layout.places(entered))
            for code, (before, now) in enumerate(zip(written, self.boards, strict=True))
            if before is not now and (entered := without(now, before))
        ]

    def push_out(self, displaced: Displaced, porous: Callable[[Rect], Mask]) -> list[int]:
        """Put what was in some squares, which are solid now, into the nearest air that it can reach.

        It passes through liquids, gases and the closed squares and, if it must, the `porous` ones. Any gas is
        lost. Return the code of each square that finds neither air nor the open sea.
        """
        rect, codes, closed = displaced
        passable = self.layout.board_from(rect, closed)
        seeping = cache(lambda: self.layout.board_from(self.rect, porous(self.rect)))
        trapped = []
        for code in sorted(set(codes.tobytes()) - {0}):
            if MATERIAL_OF[code].state != "gas":
                squares = self.layout.board_from(rect, codes == code)
                trapped += [code] * self._push_out(code, squares, passable, seeping)
        return trapped

    def _push_out(self, code: int, squares: int, passable: int, porous: Callable[[], int]) -> int:
        layout, boards, count, reached = self.layout, self.boards, squares.bit_count(), squares
        passable |= squares | moves.union(boards, _FLUIDS)
        while count:
            near = layout.around(reached := fill_up(passable, reached))
            if room := near & boards[0]:
                if room.bit_count() > count:
                    places = layout.places(room)
                    room = layout.board_of(places[np.argsort(places % layout.stride, kind="stable")[:count]])
                boards[0] ^= room
                boards[code] |= room
                self.active |= room
                count, passable = count - room.bit_count(), passable | room
            if (more := reached | near & passable) == reached:
                if (wider := passable | porous()) == passable:
                    return 0 if self._sea and reached & self._sea.sides else count
                passable = wider
            reached = more
        return 0

    def _play(
        self, boards: moves.Boards, tick: int, landed: dict[int, int]
    ) -> tuple[int, list[tuple[Reaction, int]]]:
        """Move and react, and return the squares that changed or might have, and the reactions."""
        layout, before, sea = self.layout, boards.copy(), self._sea
        if sea and (dry := sea.sides & boards[0]):
            boards[0] ^= dry
            boards[sea.code] |= dry
        for code in _MOVING:
            if not (board := boards[code]):
                continue
            if MATERIAL_OF[code].state == "gas":
                moves.rise(layout, boards, code, tick)
            elif not self._is_calm(boards, code):
                if hits := self._move_down(boards, code, tick):
                    landed[code] = hits
                if boards[code] is board and tick % moves.SLOW_TICKS == 0:
                    self._note_calm(boards, code)
        active, reactions = 0, []
        for reaction, ready, done in react(layout, boards, tick, self._floor, inert=self._inert):
            active |= ready
            if done:
                reactions.append((reaction, done))
        for code in _MOVING:
            if boards[code] is not before[code]:
                active |= boards[code] ^ before[code]
        return active, reactions

    def _note_calm(self, boards: moves.Boards, code: int) -> None:
        """Remember what is around a material that has tried every move, and found none."""
        stride, zone = self.layout.stride, boards[code]
        for shift in (1, 2, *(stride << power for power in range(moves.CREEP_DOUBLINGS + 1))):
            zone |= zone << shift | zone >> shift
        self._calm[code] = zone, _surroundings(boards, code, zone)

    def _is_calm(self, boards: moves.Boards, code: int) -> bool:
        """Return whether a material still has no move, so that a pool at rest costs next to nothing."""
        if code in self._calm:
            zone, surroundings = self._calm[code]
            if surroundings[0] is boards[code] and _surroundings(boards, code, zone) == surroundings:
                return True
            del self._calm[code]
        return False

    def _move_down(self, boards: moves.Boards, code: int, tick: int) -> int:
        """Make a tick's moves for a liquid or a powder, and return the squares where it has just landed."""
        layout, material = self.layout, MATERIAL_OF[code]
        spreads, liquid = tick % material.viscosity == 0, material.state == "liquid"
        # Liquid leaves a lake only when levelling will make up for it, or the surface would flicker.
        held = pressure(layout, boards, code).flanked if liquid and not spreads else 0
        entered = moves.sink(boards, code, held)
        for _ in range(material.speed - 2 if entered else 0):
            entered = moves.fall(boards, code, 0, held)
        landed = entered & moves.spread(layout, boards, code, tick) if spreads else 0
        if spreads and liquid:
            level(layout, boards, code, self._sea, self._balances)
        if material.speed > 1 and (entered or boards[code] >> 1 & boards[0]):
            # A few squares miss the last move, which breaks a stream into spray. An unbroken one would
            # stand on its pool as a column, and carry pressure.
            lagging = layout.some(material.cohesion, tick)
            moves.fall(boards, code, 0, held | lagging if held else lagging)
        return landed


def _surroundings(boards: moves.Boards, code: int, zone: int) -> list[int]:
    """List a material's bitboard, and the part within a zone of each that it can displace."""
    return [boards[code], *(boards[other] and boards[other] & zone for other in moves.LIGHTER[code])]
