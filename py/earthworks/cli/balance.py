"""The parts of `simulate` that measure Battle's fairness and prices."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

import click

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.turns.game import Bot
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.balance.fairness import Fairness
from earthworks.views.battle.balance.worth import measure_worth, prices_of
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.rules.settings import BattleSettings


def simulate_fairness(
    bots: Sequence[Bot], seeds: Iterable[int], given: Mapping[str, str], *, as_json: bool
) -> None:
    """Have bots play a match for each seed, and print the tallies of their rounds."""
    settings, tallies = BattleSettings.create([PlayerSlot("", bot.name) for bot in bots], given), Fairness()
    for seed in seeds:
        tallies.play(finish(Match.begin(settings, seed)), bots)
    click.echo(json.dumps(asdict(tallies), indent=2) if as_json else tallies)


def simulate_prices(
    items: Sequence[str], duels: int, seed: int, given: Mapping[str, str], *, as_json: bool
) -> None:
    """Print the worth and the price of some weapons and items, or else of all that are sold."""
    sold = {name: item.price for name, item in current_rules().shop_items.items() if item.price}
    for name in items:
        if name not in sold:
            raise UserError(f"The shop sells no {name!r}. See `earthworks list`.")
    worths = measure_worth(items or list(sold), duels, seed, given)
    prices = prices_of(worths)
    if as_json:
        keys = "points", "margin", "share", "uses", "weak"
        rows = {
            name: {key: getattr(worth, key) for key in keys}
            | {"trials": len(worth.trials), "price": prices[name]}
            for name, worth in worths.items()
        }
        click.echo(json.dumps(rows, indent=2))
        return
    click.echo(f"{'':<16}{'Worth':>12}{'Rounds':>8}{'Trials':>8}{'Chosen':>8}{'Shop':>7}{'Price':>7}")
    for name, worth in worths.items():
        figures = f"{worth.points:>6.0f} +-{worth.margin:>3.0f}{worth.share:>8.0%}{len(worth.trials):>8}"
        figures += f"{worth.uses:>8}{sold[name]:>7}"
        click.echo(f"{name:<16}{figures}{prices[name]:>7}{'  weak data' * worth.weak}")
