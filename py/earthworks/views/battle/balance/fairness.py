"""How often a tank dies before its first turn, and how far a win, a side or a seat favours a player."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from earthworks.core.work import finish
from earthworks.turns.game import Bot
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.players import Player

Z_95 = 1.96
"""The standard errors on each side of a 95% interval."""


@dataclass
class Proportion:
    """How often something happened, out of how many chances."""

    count: int = 0
    chances: int = 0

    def add(self, *, happened: bool) -> None:
        self.count += happened
        self.chances += 1

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        count, chances, square = self.count, self.chances, Z_95 * Z_95
        spread = Z_95 * math.sqrt(count * (chances - count) / (chances or 1) + square / 4)
        middle = count + square / 2
        return max(0, middle - spread) / (chances + square), (middle + spread) / (chances + square)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.count} of {self.chances} (95% interval {low:.1%} to {high:.1%})"


@dataclass
class Fairness:
    """The tallies of some matches between bots."""

    early_deaths: Proportion = field(default_factory=Proportion)
    """Rounds in which a tank died before its first turn."""
    repeat_wins: Proportion = field(default_factory=Proportion)
    """Rounds that the winner of the round before won too."""
    opener_wins: Proportion = field(default_factory=Proportion)
    left_wins: Proportion = field(default_factory=Proportion)
    """Rounds with a winner that were won by the tank that started farthest to the left."""
    first_seat_wins: Proportion = field(default_factory=Proportion)
    """Matches with a winner that the first seat won."""

    def __str__(self) -> str:
        return (
            f"A tank died before its first turn   {self.early_deaths}\n"
            f"The last round's winner won again   {self.repeat_wins}\n"
            f"The opener won                      {self.opener_wins}\n"
            f"The tank on the left won            {self.left_wins}\n"
            f"The first seat won the match        {self.first_seat_wins}"
        )

    def play(self, match: Match, bots: Sequence[Bot]) -> None:
        """Have bots play a match to its end, and tally its rounds."""
        earlier: list[Player] = []
        while not match.over:
            while match.shop:
                play_command(match, bots[match.turn])
            left = min(match.field.tanks, key=lambda tank: tank.x).player
            self._play_first_turns(match, bots)
            while match.phase == "fighting":
                play_command(match, bots[match.turn])
            winners = match.round_winners
            self.opener_wins.add(happened=match.players[match.opener] in winners)
            if winners:
                self.left_wins.add(happened=left in winners)
            if earlier:
                self.repeat_wins.add(happened=winners == earlier)
            earlier = winners
        if match.winners:
            self.first_seat_wins.add(happened=match.players[0] in match.winners)

    def _play_first_turns(self, match: Match, bots: Sequence[Bot]) -> None:
        """Play until the turn has come to every living tank, and tally an early death."""
        waiting = set(match.field.tanks)
        while match.phase == "fighting":
            waiting.discard(match.tank)
            if not any(tank.alive for tank in waiting):
                break
            play_command(match, bots[match.turn])
        self.early_deaths.add(happened=any(not tank.alive for tank in waiting))


def play_command(match: Match, bot: Bot) -> None:
    """Have a bot give one command, and play it out."""
    match.submit(finish(bot.decide(match)))
    finish(match.run_to_rest())
