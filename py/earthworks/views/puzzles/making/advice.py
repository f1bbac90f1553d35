"""What a maker should do next."""

from typing import Literal, NamedTuple

from earthworks.views.puzzles.making.placement import Item, described, fault_of, items_of
from earthworks.views.puzzles.making.water import supply
from earthworks.views.puzzles.rules.puzzle import Puzzle


class Advice(NamedTuple):
    """The state of a puzzle that is being made."""

    step: Literal["seedling", "mend", "water", "test", "share"]
    text: str
    water: int
    faulty: tuple[Item, ...] = ()

    @property
    def testable(self) -> bool:
        return self.step not in ("seedling", "mend")


def advise(puzzle: Puzzle) -> Advice:
    water = supply(puzzle)
    if puzzle.solution:
        return Advice("share", f"Solved! Par is {puzzle.par}. Share it, or test again to do better.", water)
    if not puzzle.seedlings:
        return Advice("seedling", "Click in the frame to plant a seedling, lower than the water.", water)
    if faults := [(item, fault) for item in items_of(puzzle) if (fault := fault_of(puzzle, item))]:
        faulty = tuple(item for item, _ in faults)
        return Advice("mend", f"{described(*faults[0])}. Move it, or remove it.", water, faulty)
    if not water:
        return Advice("water", "The frame has no water. Pour some, higher than the seedling.", water)
    if water < sum(seedling.thirst for seedling in puzzle.seedlings):
        return Advice("water", "The frame has too little water. Pour more, or lower the thirst.", water)
    if not puzzle.gems:
        return Advice("test", "Add gems, and rock or lava in the way. Then test it.", water)
    return Advice("test", "Test it. What you dig to win becomes its par.", water)
