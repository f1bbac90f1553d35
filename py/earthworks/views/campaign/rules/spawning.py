"""Making a board, and finding places on it for bases, flags and first units that favour nobody."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, permutations, product
from typing import NamedTuple

from earthworks.core.errors import UserError
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.edit.reshaping import resample_land
from earthworks.land.model import Land
from earthworks.migrations.generators.land import LAND_VERSIONS
from earthworks.turns.ruleset import Ruleset
from earthworks.views.campaign.rules.board import Board, Cell, distance
from earthworks.views.campaign.rules.lakes import add_lakes
from earthworks.views.campaign.rules.position import Position
from earthworks.views.campaign.rules.settings import BOARD, NARROWEST, CampaignSettings

Costs = dict[Cell, int]

_ROOM_A_SIDE = 36
"""The cells of joined land that each side needs."""
_CANDIDATES, _TRIES = 22, 14
_ISLANDS, _BROKEN_ISLANDS = 40, 4
_ISLAND, _ROOMY_ISLAND = {"rivers": 30}, {"rivers": 0, "lakes": 0, "coast": 20}
# In the cost of the way there.
_NEAREST_BASES, _FARTHEST_BASES = 12, 40
_TOLERANCE = 2
"""The most `_unfairness` that a layout may have."""
_HOME_FLAGS, _OUTPOST = (0.22, 0.36), 0.46
"""How far each side's own flags lie from it, in shares of the way to the next base."""
# As the shell flies.
_BASES_APART, _FLAGS_APART = 8, 3


class Layout(NamedTuple):
    """Where the bases and flags stand."""

    bases: list[Cell]
    """The base of each seat in turn."""
    flags: list[Cell]
    forward: list[Cell]
    """Each seat's farthest place of its own. It is among the flags, and a ruleset may make it a base."""


class NoRoomError(UserError):
    """A Land cannot hold a fair campaign. The text gives the reason."""


def fit_to_board(land: Land, settings: CampaignSettings) -> Work[Land]:
    """Resample a copy of any Land to the board's size, to begin a campaign on."""
    width, height = (max(round(side * settings.board / max(land.size)), BOARD.low) for side in land.size)
    land = replace(land, content=land.content.without_layers()) if land.content else land
    # The game's own digging decides where a board's water is.
    source_world = replace((yield from resample_land(land, (width, height))).copy(), live_rivers=None)
    return (
        source_world if source_world.size == land.size else replace(source_world, origin=None, encoding=None)
    )


def check_size(land: Land) -> None:
    if not all(NARROWEST <= side <= BOARD.high for side in land.size):
        raise UserError(f"its board must be from {NARROWEST} to {BOARD.high} cells a side.")


def set_up(
    settings: CampaignSettings, rules: Ruleset, seed: int, source_world: Land | None
) -> Work[tuple[Board, Layout]]:
    """Make a board and its layout, on a copy of `source_world` or the seed's first island that has room."""
    sides, rng = len(settings.seats), Rng(seed, "board")
    if source_world:
        check_size(source_world)
        board = Board(source_world.copy(), rules.constants)
        return board, (yield from lay_out(board, sides, rng, (True, False)))
    compact = rules.constants["compact-islands"]
    size = settings.board, settings.board * 3 // 4 if compact and sides == 2 else settings.board
    for attempt in range(_ISLANDS):
        values = _ISLAND if attempt < _BROKEN_ISLANDS and not compact else _ROOMY_ISLAND
        making = LAND_VERSIONS.find("island", rules.generators.get("island", 1)).make(
            rng.word(), values, size
        )
        land = replace((yield from making), live_rivers=None)
        board = Board(land, rules.constants)
        if lakes := rules.constants["lakes"]:
            add_lakes(board, lakes, rng)
        try:
            return board, (yield from lay_out(board, sides, rng, (True,)))
        except NoRoomError:
            continue
    raise NoRoomError(f"No island of this size has room for {sides} sides. Choose a larger board.")


def lay_out(board: Board, sides: int, rng: Rng, sharing: Sequence[bool]) -> Work[Layout]:
    """Search for bases and flags that leave each side about equally far from its flags.

    It tries each of `sharing` in turn: True for flags midway between bases, False for one more for each side.
    """
    yield from board.cache_exits()
    mainland = _find_mainland(board)
    yield 1
    if len(mainland) < _ROOM_A_SIDE * sides:
        raise NoRoomError(
            f"{sides} sides need {_ROOM_A_SIDE * sides} cells of land with no water or cliff between them, "
            f"and this map has {len(mainland)}. Lower the sea, join its islands or choose a larger board."
        )
    ways: dict[Cell, Costs] = {}
    for cell in _spread([cell for cell in mainland if len(board.exits(cell)) == 4], rng):
        ways[cell] = board.costs([cell])
        yield len(ways) / _CANDIDATES
    ranked = []
    for number, bases in enumerate(combinations(ways, sides)):
        if all(distance(*pair) >= _BASES_APART for pair in combinations(bases, 2)):
            gaps = [min(ways[base][other] for other in bases if other != base) for base in bases]
            if min(gaps) >= _NEAREST_BASES:
                ranked.append((abs(min(gaps) - _FARTHEST_BASES) + 2 * (max(gaps) - min(gaps)), bases))
        if number % 500 == 0:
            yield 1
    if not ranked:
        raise NoRoomError(
            f"This map has no {sides} open places far enough apart for bases. "
            "Widen its land, or choose fewer sides or a larger board."
        )
    ranked.sort()
    tries = list(product(sharing, ranked[:_TRIES]))
    if len(sharing) > 1:  # the best few may all have one cramped base in common
        tries += product(sharing, ranked[_TRIES :: len(ranked) // _TRIES + 1])
    for shared, (_, bases) in tries:
        flags = yield from _place_flags(mainland, bases, ways, shared=shared)
        count = len(_HOME_FLAGS) + (1 if not shared else 3 if sides == 2 else 2)
        if flags and _unfairness([ways[base] for base in bases], flags, count) <= _TOLERANCE:
            left = list(bases)
            seated = [left.pop(rng.integer(0, len(left) - 1)) for _ in bases]
            return Layout(seated, flags, [flags[bases.index(base) - sides] for base in seated])
    raise NoRoomError(
        f"Wherever {sides} bases stand on this map, one is much nearer to the flags than another. "
        "Open up its land, or choose fewer sides or another board size."
    )


def starting_cell(position: Position, side: int) -> Cell:
    """Choose where one of a side's first units stands: with room round it, and towards the flags."""
    cells = position.spawn_cells(side)
    if not position.rules.constants["spaced-start"]:
        return cells[0]
    taken = [*position.bases, *position.flags, *(unit.cell for unit in position.units.values())]

    def fit(cell: Cell) -> tuple[int, int]:
        room = min(distance(cell, other) for other in taken)
        return min(room, 2), -sum(distance(cell, flag) for flag in position.flags)

    return max(cells, key=fit)


def _unfairness(ways: Sequence[Costs], flags: Sequence[Cell], count: int) -> int:
    """Return the most by which two sides differ in the cost to their Nth nearest flag, up to `count`."""
    nearest = [sorted(costs[flag] for flag in flags)[:count] for costs in ways]
    return max(
        max(each[rank] for each in nearest) - min(each[rank] for each in nearest) for rank in range(count)
    )


def _find_mainland(board: Board) -> list[Cell]:
    """Return the largest set of cells that are joined by steps."""
    left, largest = {cell for cell in board.levels if not board.is_solid(cell)}, list[Cell]()
    for cell in sorted(left):
        if cell in left:
            joined = sorted(board.costs([cell]))
            left.difference_update(joined)
            largest = max(largest, joined, key=len)
    return largest


def _spread(cells: list[Cell], rng: Rng) -> Iterable[Cell]:
    """Choose a few cells far apart, by best-candidate sampling."""
    chosen: list[Cell] = []
    for _ in range(_CANDIDATES if cells else 0):
        handful = [rng.pick(cells) for _ in range(12)]
        chosen.append(max(handful, key=lambda cell: min((distance(cell, at) for at in chosen), default=0)))
    return dict.fromkeys(chosen)


def _place_flags(
    mainland: list[Cell], bases: Sequence[Cell], ways: dict[Cell, Costs], *, shared: bool
) -> Work[list[Cell] | None]:
    """Place flags greedily, some midway between neighbours and some near each base.

    Return None if one won't fit.
    """
    flags: list[Cell] = []
    room = {cell: min(distance(cell, base) for base in bases) for cell in mainland}

    def plant(misfits: Iterable[tuple[Cell, float]]) -> bool:
        """Add a flag where it fits best, preferring room around it, and return whether there was a place."""
        scores = [
            (misfit - min(room[cell], 7) / 2, cell) for cell, misfit in misfits if room[cell] >= _FLAGS_APART
        ]
        if scores:
            flags.append(flag := min(scores)[1])
            for x in range(flag[0] - 7, flag[0] + 8):
                for y in range(flag[1] - 7, flag[1] + 8):
                    if (x, y) in room:
                        room[x, y] = min(room[x, y], distance((x, y), flag))
        return bool(scores)

    def borders(ring: Sequence[Cell]) -> list[tuple[Cell, Cell]]:
        return list(zip(ring, (*ring[1:], ring[0]), strict=True))

    ring = min(permutations(bases), key=lambda ring: sum(ways[a][b] for a, b in borders(ring)))
    midway = max(ways[a][b] for a, b in borders(ring)) / 2
    fronts = borders(ring) + borders(ring)[:1] * (len(bases) == 2)
    for a, b in fronts if shared else ():
        one, other, rest = ways[a], ways[b], [ways[base] for base in bases if base not in (a, b)]
        between = (
            c for c in mainland if abs(one[c] - other[c]) <= _TOLERANCE and all(w[c] >= one[c] for w in rest)
        )
        pull = 0.2 if len(bases) == 2 else 1
        if not plant((c, 2 * abs(one[c] - other[c]) + abs(one[c] - midway) * pull) for c in between):
            return None
        yield 0
    gap = min(ways[a][b] for a, b in permutations(bases, 2))
    for share in _HOME_FLAGS if shared else (*_HOME_FLAGS, _OUTPOST):
        best_lead = 0 if share == _OUTPOST else gap / 2
        wanted = max(round(gap * share), _FLAGS_APART + 1)
        for base in bases:
            own, rest = ways[base], [ways[other] for other in bases if other != base]
            near = [cell for cell in mainland if abs(own[cell] - wanted) <= 1]
            leads = ((cell, min(costs[cell] for costs in rest) - own[cell]) for cell in near)
            fits = (
                (c, abs(own[c] - wanted) + abs(lead - best_lead) / 4)
                for c, lead in leads
                if lead > _TOLERANCE
            )
            if not plant(fits):
                return None
            yield 0
    return flags
