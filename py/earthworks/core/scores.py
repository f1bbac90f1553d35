"""Scores: whole numbers by name, such as `puzzles/u-bend/gems`, of which only the best is kept.

The greatest is the best, or the least if the name's last part starts with `least-`. So scores can be merged
with no knowledge of the game or the release that they come from.
"""

from collections.abc import Mapping


def improvements(best: Mapping[str, int], scores: Mapping[str, int]) -> dict[str, int]:
    """Pick the scores that are new, or better than the best so far."""

    def beats(name: str, value: int) -> bool:
        return value < best[name] if name.rpartition("/")[2].startswith("least-") else value > best[name]

    return {name: value for name, value in scores.items() if name not in best or beats(name, value)}
