"""Draws a level and six moments of its solution, and prints what the level tests look at.

    python -m tests.puzzle_sheet LEVEL OUT.png [--all] [--drags '[[[x, y], [x, y]], ...]']

`--all` adds the slow checks. `--drags` plays other strokes, in the level's own places.
"""

import argparse
import json

import numpy as np
from PIL import Image, ImageDraw

from earthworks.ground.render import Picture
from earthworks.views.puzzles.levels import LEVELS
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.outcome import play
from earthworks.views.puzzles.rules.shortage import shortage
from earthworks.views.puzzles.rules.strokes import Drag
from earthworks.views.puzzles.terrain.level import strokes_of
from tests.helpers import puzzle_checks as checks

MOMENTS = 6


def picture(attempt, strokes=()):
    puzzle, area = attempt.puzzle, attempt.puzzle.area
    pixels = np.ascontiguousarray(Picture(attempt.ground).paint(area))
    image = Image.fromarray(pixels.view(np.uint8).reshape(*pixels.shape, 4)).convert("RGB")
    draw = ImageDraw.Draw(image)
    for x, y, _ in puzzle.seedlings:
        draw.ellipse((x - area.left - 16, y - 36, x - area.left + 16, y), "lime", "black", 3)
    for index, (x, y) in enumerate(puzzle.gems):
        if index not in attempt.tally.gems:
            draw.regular_polygon((x - area.left, y, 16), 4, 45, "magenta", "white")
    for tool, samples in strokes:
        points = [(x - area.left, y) for x, y, _ in samples]
        draw.line([points[0], *points], "white" if tool == "dig" else "yellow", 2)
    for at in range(100, area.height, 100):
        draw.text((at, 2), str(at), "black")
        draw.text((2, at), str(at), "white")
    draw.text((30, 20), f"{attempt.tally.tick / 60:.1f} s", "black", font_size=30)
    return image


def summary(attempt):
    tally = attempt.tally
    return (
        f"won {attempt.won}, gems {sorted(tally.gems)}, dug {attempt.dug}, earth left {attempt.earth_left}, "
        f"drunk {tally.drunk}, killed by {tally.killed and tally.killed[1].name}, "
        f"shortage {shortage(attempt)}, {tally.tick / 60:.1f} s"
    )


def sheet(puzzle, strokes, ticks):
    attempt = Attempt(puzzle)
    width, height = puzzle.area.width, puzzle.area.height
    image = Image.new("RGB", (width * 5 // 2, height))
    image.paste(picture(attempt, strokes))
    replay = attempt.replay(strokes)
    for moment in range(MOMENTS):
        while attempt.tally.tick < ticks * (moment + 1) // MOMENTS:
            next(replay)
        image.paste(picture(attempt).reduce(2), (width + moment % 3 * width // 2, moment // 3 * height // 2))
    return image


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("out")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--drags", type=json.loads)
    given = parser.parse_args()
    puzzle = checks.puzzle_of(given.level)
    strokes = strokes_of([Drag(points) for points in given.drags]) if given.drags else puzzle.solution
    attempt = play(puzzle, strokes)
    sheet(puzzle, strokes, attempt.tally.tick).save(given.out)
    print(summary(attempt), f"(par {puzzle.par})")
    print("water squares:", np.count_nonzero(puzzle.ground.mask("water")) // 16)
    print("restless squares:", checks.restless_squares(puzzle), f"(at most {checks.MOST_RESTLESS})")
    if given.all:
        shaky = list(checks.shaky_attempts(given.level))
        print(
            "shaky wins:", sum(each.won for each in shaky), "gems:", [len(each.tally.gems) for each in shaky]
        )
        print("straight tunnels win:", [play(puzzle, way).won for way in checks.straight_tunnels(puzzle)])
        print("untouched:", summary(checks.untouched(puzzle)))
        print("false alarm:", checks.false_alarm(puzzle))


if __name__ == "__main__":
    main()
