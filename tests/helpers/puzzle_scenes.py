"""Small puzzles for the tests of the rules and of the stored forms."""

from earthworks.core.shapes import box
from earthworks.views.puzzles.rules.puzzle import Gem, Puzzle, Seedling
from earthworks.views.puzzles.rules.strokes import Drag, timed
from tests.helpers.flow_scenes import put, solid

SHAFT = timed([Drag([(160, 60), (160, 180)])])


def well(liquid="water", **more):
    """320 by 240: a tank at the top, a gem under it and another aside, and a seedling in a cave below."""
    ground = put(solid(), "air", box(100, 12, 220, 60), box(120, 180, 200, 224))
    put(put(ground, liquid, box(100, 20, 220, 60)), "rock", box(112, 224, 208, 240))
    layout = {"seedlings": (Seedling(160, 224, 60),), "gems": (Gem(160, 120), Gem(40, 120))}
    return Puzzle("Well", ground, ground.bounds, **{**layout, "par": 60, "solution": SHAFT} | more)


def run(attempt, ticks):
    for _ in range(ticks):
        attempt.step()
    return attempt
