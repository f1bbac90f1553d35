"""What each weapon and item is worth, in points of health a round, and the price that follows from that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from earthworks.core.rng import LARGEST_SEED, Rng
from earthworks.views.battle.balance.fairness import Z_95, Proportion
from earthworks.views.battle.balance.situations import SITUATIONS, Position, Scene, play_duel, situation_of
from earthworks.views.battle.balance.trials import Trial, try_in_position

DOLLARS_A_POINT, PRICE_STEP, LOWEST_PRICE = 30, 50, 100
# fmt: off
VERSIONS = (
    ("heavy-shell", "blockbuster", "nuke"), ("fork", "hydra"), ("cluster", "firework"),
    ("air-strike", "carpet"), ("leapfrog", "bullfrog"), ("bouncer", "superball"), ("roller", "boulder"),
    ("napalm", "fire-rain"), ("napalm", "inferno"), ("laser", "sunbeam"), ("lava-bomb", "eruption"),
    ("acid", "acid-rain"), ("drill", "bunker-buster"), ("tremor", "earthquake"), ("dirt-ball", "mountain"),
    ("mud", "mudslide"), ("shield", "heavy-shield"), ("repair-kit", "overhaul"),
)
"""The versions of each thing, from the smallest. A bigger one always costs more."""
# fmt: on
_POWER_ERRORS = 0, 1, -2, -1, 2
"""What is added to the power of a trial's first shot. Without it a wide blast gains nothing."""
_FEWEST_TRIALS = 10
_WIDEST_SHARE = 3
"""After its fewest trials, a thing is tried only while its interval is among the widest third."""
_UNSEEN_SWING = 15
"""One deviation of this size is added to the trials', so that equal swings do not pass for certainty."""


class _Estimate(NamedTuple):
    """A mean, with its own variance and its degrees of freedom."""

    mean: float
    variance: float
    freedom: int

    def times(self, factor: float, variance: float = 0) -> "_Estimate":
        """Return its product with a factor that has some `variance`."""
        spread = factor * factor * self.variance + self.mean * self.mean * variance
        return _Estimate(self.mean * factor, spread, self.freedom)


def _trimmed_mean(swings: Sequence[int]) -> _Estimate:
    """Average some swings without the top and the bottom fifth, with Yuen's variance.

    Two playouts that part can end far apart by chance, whatever parted them.
    """
    cut = len(swings) // 5
    kept = sorted(swings)[cut : len(swings) - cut]
    squares = pvariance([kept[0]] * cut + kept + [kept[-1]] * cut) * len(swings) + _UNSEEN_SWING**2
    freedom = max(1, len(kept) - 1)
    return _Estimate(fmean(kept), squares / (len(kept) * freedom), freedom)


@dataclass
class Worth:
    """The trials of one weapon or item, and how often a round brings its situation."""

    trials: list[Trial] = field(default_factory=list)
    rounds: Proportion = field(default_factory=Proportion)
    """Those in which a player is in the situation at least once."""
    chances: int = 0
    """The turns that players were in it."""
    lasts: bool = False

    @property
    def uses(self) -> int:
        return sum(trial.chosen for trial in self.trials)

    @property
    def share(self) -> float:
        return self.rounds.count / (self.rounds.chances or 1)

    @property
    def _estimate(self) -> _Estimate:
        """The swing, in a round that brings a chance, of the better policy.

        That is to use it at any of the chances, or to wait for one at which the bot chooses to.
        """
        chances = self.chances / (self.rounds.count or 1)
        always = _trimmed_mean([trial.swing for trial in self.trials] or [0])
        if self.lasts or not self.uses:
            return always.times(chances if self.lasts else 1)
        waiting, rate = (
            _trimmed_mean([each.swing for each in self.trials if each.chosen]),
            self.uses / len(self.trials),
        )
        if rate * chances < 1:
            waiting = waiting.times(rate * chances, chances * chances * rate * (1 - rate) / len(self.trials))
        return waiting if waiting.mean > max(always.mean, 0) else always

    @property
    def points(self) -> float:
        return self.share * self._estimate.mean

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval round `points`, by a series for Student's t."""
        share = self.share
        _, variance, freedom = self._estimate.times(share, share * (1 - share) / (self.rounds.chances or 1))
        return (Z_95 + (2.37 + (2.82 + 2.56 / freedom) / freedom) / freedom) * sqrt(variance)

    @property
    def price(self) -> int:
        return round(_dollars(self.points) / PRICE_STEP) * PRICE_STEP

    @property
    def doubt(self) -> float:
        """Half the width of the price's interval, in dollars."""
        return (_dollars(self.points + self.margin) - _dollars(self.points - self.margin)) / 2

    @property
    def weak(self) -> bool:
        """Whether it has had few trials, or its doubt is over both half of its price and three steps."""
        return len(self.trials) < _FEWEST_TRIALS or self.doubt > max(self.price / 2, 3 * PRICE_STEP)


def _dollars(points: float) -> float:
    return max(points * DOLLARS_A_POINT, LOWEST_PRICE)


def prices_of(worths: Mapping[str, Worth]) -> dict[str, int]:
    """Return each thing's own price, or a step more than its smaller version's if that is higher."""
    prices = {name: worth.price for name, worth in worths.items()}
    for versions in VERSIONS:
        for smaller, bigger in pairwise(name for name in versions if name in prices):
            prices[bigger] = max(prices[bigger], prices[smaller] + PRICE_STEP)
    return prices


def measure_worth(
    names: Sequence[str], duels: int, seed: int, values: Mapping[str, object] | None = None
) -> dict[str, Worth]:
    """Try some weapons and items, by their ids, in so many duels with these settings."""
    worths = {name: Worth(lasts=situation_of(name).lasts) for name in names}
    for number in range(duels):
        add_duel(worths, (seed + number) & LARGEST_SEED, values)
    return worths


def add_duel(worths: Mapping[str, Worth], seed: int, values: Mapping[str, object] | None = None) -> None:
    """Count each thing's chances in a duel on its terrain, and try those that need it at one of them."""
    duels: dict[str, list[Position]] = {}
    rng = Rng(seed, "trials")
    doubts = sorted((worth.doubt for worth in worths.values()), reverse=True)
    wide = doubts[len(doubts) // _WIDEST_SHARE]
    # The fields come round with the seed too, so the errors shift by one each time.
    error = _POWER_ERRORS[(seed + seed // len(_POWER_ERRORS)) % len(_POWER_ERRORS)]
    for situation in SITUATIONS:
        if not (tried := {name: each for name, each in worths.items() if situation_of(name) is situation}):
            continue
        terrain = situation.terrains[seed % len(situation.terrains)]
        if terrain not in duels:
            duels[terrain] = play_duel(seed, {"terrain": terrain, **(values or {})})
        chances = [each for each in duels[terrain] if situation.holds(Scene(each))]
        due = [
            name for name, each in tried.items() if len(each.trials) < _FEWEST_TRIALS or each.doubt >= wide
        ]
        for worth in tried.values():
            worth.chances += len(chances)
            for seat in range(2):
                worth.rounds.add(happened=any(each.seat == seat for each in chances))
        if chances and due:
            for name, trial in zip(
                due, try_in_position(due, rng.pick(chances), situation, error), strict=True
            ):
                worths[name].trials.append(trial)
