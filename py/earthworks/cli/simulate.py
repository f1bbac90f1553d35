"""The command that has bots play each other."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import click

from earthworks.cli.options import json_option, set_option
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


def _play(kind: str, names: Sequence[str], seed: int, given: Mapping[str, str]) -> dict[str, object]:
    record_type, find_bot, defaults = _GAMES[kind]
    game = record_type.game_type.simulate([find_bot(name) for name in names], seed, {**defaults, **given})
    return {"winner": game.winner, "turns": game.turns, "hash": record_type.state_hash(game)}


@click.command()
@click.argument("game", type=click.Choice(list(_GAMES), case_sensitive=False))
@click.option("--bots", required=True, metavar="A,B[,...]", help="In battle, NAME+ITEM buys only that item.")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=1, help="Each game takes the next.")
@set_option
@json_option
def simulate(game: str, bots: str, games: int, seed: int, given: dict[str, str], as_json: bool) -> None:
    """Have bots play each other. A battle has one round, unless you --set rounds=N."""
    names = [name.strip() for name in bots.split(",") if name.strip()]
    results = [_play(game, names, (seed + number) & LARGEST_SEED, given) for number in range(games)]
    if as_json:
        click.echo(json.dumps(results, indent=2))
        return
    wins = Counter(result["winner"] for result in results)
    for seat, name in (*enumerate(names), (None, "drawn")):
        click.echo(f"{name:<24}{wins[seat]:>5} of {games}")
