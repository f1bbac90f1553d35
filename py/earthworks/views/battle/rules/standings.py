"""Who leads a match, whether that can still change, and who opens the next round."""

from collections.abc import Collection, Sequence

from earthworks.views.battle.rules.players import Player


def leaders(players: Sequence[Player]) -> list[Player]:
    """Return the players of the side with the most rounds, or else the most damage.

    It is empty for a tie, and if no round had a survivor.
    """

    def score(side: int) -> tuple[int, int]:
        members = [player for player in players if player.side == side]
        return members[0].wins, sum(player.damage for player in members)

    best = max(score(player.side) for player in players)
    found = [player for player in players if score(player.side) == best]
    return found if best[0] and len({player.side for player in found}) == 1 else []


def lead(players: Sequence[Player]) -> int:
    """Return how many more rounds the first side has won than the second."""
    *_, second, first = sorted({player.side: player.wins for player in players}.values())
    return first - second


def next_opener(players: Sequence[Player], winners: Collection[Player], opener: int) -> int:
    """Return the seat that opens after a round: of those that did not win it, the one with the fewest wins.

    Among equals it is the next after the last `opener`, so that they take turns.
    """
    in_turn = [*players[opener + 1 :], *players[: opener + 1]]
    return min(in_turn, key=lambda player: (player in winners, player.wins)).index
