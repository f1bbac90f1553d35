"""The command that has bots play each other."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import click

from earthworks.cli.options import json_option, set_option
from earthworks.core.errors import UserError
from earthworks.core.params import chosen
from earthworks.core.rng import LARGEST_SEED
from earthworks.views.battle.bots import BOTS, BattleBot
from earthworks.views.battle.bots.simulation import play
from earthworks.views.battle.rules.shop import WARES
from earthworks.views.battle.rules.state import state_hash
from earthworks.views.campaign import bots as campaign_bots
from earthworks.views.campaign.bots import simulation as campaign
from earthworks.views.campaign.rules import state as campaign_state

Result = dict[str, int | str | None]


def _bot(text: str) -> BattleBot:
    name, *shopping_list = (word.strip() for word in text.lower().split("+"))
    bot = chosen("bot", name, BOTS)
    for item in shopping_list:
        if item not in WARES:
            raise UserError(f"There is no weapon or item {item!r}. See `earthworks list`.")
    return replace(bot, shopping_list=tuple(shopping_list)) if shopping_list else bot


def _battle(names: Sequence[str], seed: int, given: Mapping[str, str]) -> Result:
    match = play([_bot(name) for name in names], seed, {"rounds": 1, **given})
    winner = match.winners[0].index if match.winners else None
    return {"winner": winner, "turns": match.turns, "hash": state_hash(match)}


def _campaign(names: Sequence[str], seed: int, given: Mapping[str, str]) -> Result:
    played = campaign.play([chosen("bot", name, campaign_bots.BOTS) for name in names], seed, given)
    assert played.outcome
    return {
        "winner": played.outcome.winner,
        "turns": played.turns,
        "hash": campaign_state.state_hash(played),
    }


_GAMES: dict[str, Callable[[Sequence[str], int, Mapping[str, str]], Result]] = {
    "battle": _battle,
    "campaign": _campaign,
}


@click.command()
@click.argument("game", type=click.Choice(list(_GAMES), case_sensitive=False))
@click.option("--bots", required=True, metavar="A,B[,...]", help="In battle, NAME+WARE buys only that ware.")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=1, help="Each game takes the next.")
@set_option
@json_option
def simulate(game: str, bots: str, games: int, seed: int, given: dict[str, str], as_json: bool) -> None:
    """Have bots play each other. A battle has one round, unless you --set rounds=N."""
    names = [name.strip() for name in bots.split(",") if name.strip()]
    results = [_GAMES[game](names, (seed + number) & LARGEST_SEED, given) for number in range(games)]
    if as_json:
        click.echo(json.dumps(results, indent=2))
        return
    wins = Counter(result["winner"] for result in results)
    for seat, name in (*enumerate(names), (None, "drawn")):
        click.echo(f"{name:<24}{wins[seat]:>5} of {games}")
