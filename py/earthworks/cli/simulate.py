"""The command that has bots play each other, measures Battle's balance, or plays a puzzle."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import click
from click.core import ParameterSource

from earthworks.cli.balance import simulate_fairness, simulate_prices
from earthworks.cli.options import FILE, json_option, set_option
from earthworks.cli.puzzles import simulate_puzzle
from earthworks.core.errors import UserError
from earthworks.core.params import chosen
from earthworks.core.rng import LARGEST_SEED
from earthworks.turns.game import Bot
from earthworks.turns.record import GameRecord
from earthworks.views.battle.bots import BOTS, BattleBot
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.rules.serialization import BattleRecord
from earthworks.views.campaign import bots as campaign_bots
from earthworks.views.campaign.rules.serialization import CampaignRecord


def _battle_bot(text: str) -> BattleBot:
    """Find the bot that `NAME` or `NAME+ITEM+...` stands for."""
    name, *shopping_list = (word.strip() for word in text.lower().split("+"))
    bot = chosen("bot", name, BOTS)
    for item in shopping_list:
        if item not in current_rules().shop_items:
            raise UserError(f"There is no weapon or item {item!r}. See `earthworks list`.")
    return replace(bot, shopping_list=tuple(shopping_list)) if shopping_list else bot


_GAMES: dict[str, tuple[type[GameRecord], Callable[[str], Bot], Mapping[str, object]]] = {
    "battle": (BattleRecord, _battle_bot, {"rounds": 1}),
    "campaign": (CampaignRecord, partial(chosen, "bot", known=campaign_bots.BOTS), {}),
}
"""Each game's record, the way to find its bots, and the settings that differ from the lobby's."""
_OPTIONS = {
    **dict.fromkeys((*_GAMES, "fairness"), ("bots", "games", "seed", "given")),
    "prices": ("items", "games", "seed", "given"),
    "puzzle": ("level", "strokes"),
}
"""The options that each simulation takes, besides --json."""
_REQUIRED = "bots", "level"


def _play(kind: str, names: Sequence[str], seed: int, given: Mapping[str, str]) -> dict[str, object]:
    record_type, find_bot, defaults = _GAMES[kind]
    game = record_type.game_type.simulate([find_bot(name) for name in names], seed, {**defaults, **given})
    return {"winner": game.winner, "turns": game.turns, "hash": record_type.state_hash(game)}


def _check_options(context: click.Context, game: str) -> None:
    """Require the option that a game needs, and refuse those of the other games."""
    options = {option.name: option for option in context.command.params}
    for name in sorted(set().union(*_OPTIONS.values()) - set(_OPTIONS[game])):
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"`simulate {game}` takes no {options[name].opts[0]}.")
    for name in _REQUIRED:
        if name in _OPTIONS[game] and context.params[name] is None:
            raise click.MissingParameter(ctx=context, param=options[name])


def _split(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


@click.command()
@click.argument("game", type=click.Choice(list(_OPTIONS), case_sensitive=False))
@click.option("--bots", metavar="A,B[,...]", help="In battle, NAME+ITEM buys only that item.")
@click.option("--items", metavar="A[,...]", default="", help="The weapons and items to price, if not all.")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=1, help="Each game takes the next.")
@set_option
@click.option(
    "--level", metavar="NAME|FILE", help="A puzzle that `earthworks list` names, or a puzzle's file."
)
@click.option(
    "--strokes", type=FILE, help="A JSON list of strokes to play, in place of the puzzle's solution."
)
@json_option
def simulate(
    game: str,
    bots: str,
    items: str,
    games: int,
    seed: int,
    given: dict[str, str],
    level: str,
    strokes: Path | None,
    as_json: bool,
) -> None:
    """Have bots play each other, or play a puzzle. A battle has one round, unless you --set rounds=N.

    `fairness` tallies the rounds of whole battles. `prices` tries each weapon and item in one position of
    each game.
    """
    _check_options(click.get_current_context(), game)
    if game == "puzzle":
        simulate_puzzle(level, strokes, as_json=as_json)
        return
    if game == "prices":
        simulate_prices(_split(items.lower()), games, seed, given, as_json=as_json)
        return
    names, seeds = _split(bots), ((seed + number) & LARGEST_SEED for number in range(games))
    if game == "fairness":
        simulate_fairness([_battle_bot(name) for name in names], seeds, given, as_json=as_json)
        return
    results = [_play(game, names, each, given) for each in seeds]
    if as_json:
        click.echo(json.dumps(results, indent=2))
        return
    wins = Counter(result["winner"] for result in results)
    for seat, name in (*enumerate(names), (None, "drawn")):
        click.echo(f"{name:<24}{wins[seat]:>5} of {games}")
