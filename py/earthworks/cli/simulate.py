"""The command that has bots play each other."""

import json
from collections import Counter
from dataclasses import replace

import click

from earthworks.battle.bots import BOTS, Bot
from earthworks.battle.shop import WARES
from earthworks.battle.simulation import play
from earthworks.battle.state import state_hash
from earthworks.cli.worlds import json_option, set_option
from earthworks.core.dice import LARGEST_SEED
from earthworks.core.errors import UserError


def _bot(text: str) -> Bot:
    name, *tastes = (word.strip() for word in text.lower().split("+"))
    if name not in BOTS:
        raise UserError(f"There is no bot {name!r}. The bots are: {', '.join(BOTS)}.")
    for ware in tastes:
        if ware not in WARES:
            raise UserError(f"There is no weapon or item {ware!r}. See `earthworks list`.")
    return replace(BOTS[name], tastes=tuple(tastes)) if tastes else BOTS[name]


@click.command()
@click.argument("game", type=click.Choice(["battle"], case_sensitive=False), expose_value=False)
@click.option("--bots", required=True, metavar="A,B[,...]", help="NAME+WARE makes a bot buy only that ware.")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=1, help="Each game takes the next.")
@set_option
@json_option
def simulate(bots: str, games: int, seed: int, given: dict[str, str], as_json: bool) -> None:
    """Have bots play matches, of one round unless you --set rounds=N."""
    names = [name.strip() for name in bots.split(",") if name.strip()]
    players, results = [_bot(name) for name in names], []
    for game in range(games):
        match = play(players, (seed + game) & LARGEST_SEED, {"rounds": 1, **given})
        winner = match.winners[0].index if match.winners else None
        results.append({"winner": winner, "turns": match.turns, "hash": state_hash(match)})
    if as_json:
        click.echo(json.dumps(results, indent=2))
        return
    wins = Counter(result["winner"] for result in results)
    for seat, name in (*enumerate(names), (None, "drawn")):
        click.echo(f"{name:<24}{wins[seat]:>5} of {games}")
