"""The state of a campaign at rest as JSON, and back. It may come from any file, so every value is checked."""

from collections.abc import Mapping, Sequence
from typing import Any

from earthworks.core.errors import UserError
from earthworks.core.params import FloatParam, checked
from earthworks.core.serialization import PLENTY, checked_int
from earthworks.land.kinds.kind import MOST_KINDS
from earthworks.land.model import Land
from earthworks.views.campaign.rules.board import Board, Cell, CellState
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import Attack, Undo
from earthworks.views.campaign.rules.ruleset import CampaignRuleset
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.undo import UndoState
from earthworks.views.campaign.rules.units import Unit

_MOST_PLACES = 64
_RISE, _HEIGHT = FloatParam("rise", "", 1, 1e-9, PLENTY), FloatParam("height", "", 0, -PLENTY, PLENTY)


def state_of(campaign: Campaign) -> dict[str, Any]:
    """Return a campaign's state as JSON. It is hashed, so a key that older campaigns lack is left out."""
    floods = [[*cell, *flood] for cell, flood in campaign.board.floods.items()]
    return ({"floods": floods} if floods else {}) | {
        "turn": campaign.turn,
        "turns": campaign.turns,
        "round": campaign.round,
        "recruits": campaign.recruits,
        "duels": campaign.duels,
        "rise": campaign.board.rise,
        "money": list(campaign.money),
        "bases": [[*cell, side] for cell, side in campaign.bases.items()],
        "flags": [[*cell, side] for cell, side in campaign.flags.items()],
        "pieces": [_row(unit) for unit in campaign.units.values()],
        "duel": campaign.duel and [unit.id for unit in campaign.duel.units],
        "undo": [
            [
                [_row(unit) for unit in units],
                flags,
                money,
                cell and [cell.x, cell.y, cell.height, cell.water, cell.paint],
            ]
            for units, flags, money, cell in campaign.undo_stack
        ],
    }


def restore_campaign(
    settings: CampaignSettings,
    rules: CampaignRuleset,
    seed: int,
    source_world: Land | None,
    land: Land,
    state: Mapping[str, Any],
) -> Campaign:
    """Rebuild a campaign from its state. A wrong shape raises what `damage_explained` catches."""
    campaign = Campaign(
        settings, rules, seed, source_world, Board(land, rules.constants, checked(_RISE, state["rise"]))
    )
    campaign.turn = _side(campaign, state["turn"])
    campaign.round = checked_int("round", state["round"], 1, settings.rounds + 1)
    campaign.turns, campaign.recruits, campaign.duels = (
        checked_int(name, state[name]) for name in ("turns", "recruits", "duels")
    )
    campaign.money = [
        checked_int("money", money) for money, _ in zip(state["money"], settings.seats, strict=True)
    ]
    if max(len(state[name]) for name in ("bases", "flags", "pieces", "undo")) > _MOST_PLACES:
        raise UserError("its board is too crowded.")
    campaign.board.floods = {
        _cell(campaign, x, y): (checked_int("flood", until), _paint(campaign, paint))
        for x, y, until, paint in state.get("floods", ())
    }
    campaign.bases = {_dry(campaign, x, y): _side(campaign, side) for x, y, side in state["bases"]}
    campaign.flags = {_dry(campaign, x, y): _holder(campaign, side) for x, y, side in state["flags"]}
    campaign.units = {unit.id: unit for unit in (_unit(campaign, row) for row in state["pieces"])}
    if campaign.turn not in campaign.sides:
        raise UserError("its turn belongs to nobody.")
    _check_units(campaign)
    campaign.undo_stack = [_undo_state(campaign, *row) for row in state["undo"]]
    _check_undo_stack(campaign)
    if state["duel"]:
        campaign.submit(Attack(*state["duel"]))
        campaign.log.clear()
    return campaign


def _row(unit: Unit) -> list[Any]:
    return [unit.id, unit.side, unit.kind.name, *unit.cell, unit.health, unit.moved, unit.acted]


def _unit(campaign: Campaign, row: Sequence[Any]) -> Unit:
    id, side, name, x, y, health, moved, acted = row
    id, kind = checked_int("id", id, 0, campaign.recruits - 1), campaign.rules.unit_types[name]
    health = checked_int("health", health, 1, kind.health)
    return Unit(id, _side(campaign, side), kind, _cell(campaign, x, y), health, bool(moved), bool(acted))


def _undo_state(campaign: Campaign, units: Any, flags: Any, money: Any, cell_state: Any) -> UndoState:
    if cell_state:
        x, y, height, water, paint = cell_state
        water, paint = checked_int("water", water, 0, 0xFFFF), _paint(campaign, paint)
        cell_state = CellState(*_cell(campaign, x, y), checked(_HEIGHT, height), water, paint)
    holders = [_holder(campaign, side) for side, _ in zip(flags, campaign.flags, strict=True)]
    army = [_unit(campaign, row) for row in units[:_MOST_PLACES]]
    return UndoState(army, holders, checked_int("money", money), cell_state or None)


def _check_units(campaign: Campaign) -> None:
    """Refuse a position with anything in the water, or two units on one cell."""
    cells = [unit.cell for unit in campaign.units.values()]
    for cell in (*cells, *campaign.bases, *campaign.flags):
        _dry(campaign, *cell)
    if len(set(cells)) < len(cells):
        raise UserError("two of its pieces stand on one cell.")


def _check_undo_stack(campaign: Campaign) -> None:
    """Undo everything in a copy, to refuse a stack that leads to an impossible position."""
    if campaign.undo_stack:
        state: dict[str, Any] = {**state_of(campaign), "undo": []}
        trial = restore_campaign(
            campaign.settings, campaign.rules, campaign.seed, None, campaign.land.copy(), state
        )
        trial.undo_stack = list(campaign.undo_stack)
        while trial.undo_stack and not trial.over:
            trial.submit(Undo())
            _check_units(trial)


def _paint(campaign: Campaign, stored: object) -> int:
    paint = checked_int("paint", stored, 0, MOST_KINDS)
    if paint and paint not in campaign.land.content.kinds:
        raise UserError(f"it would give a cell paint {paint}, which is no kind.")
    return paint


def _side(campaign: Campaign, side: object) -> int:
    return checked_int("side", side, 0, len(campaign.settings.seats) - 1)


def _holder(campaign: Campaign, side: object) -> int | None:
    return None if side is None else _side(campaign, side)


def _cell(campaign: Campaign, x: object, y: object) -> Cell:
    width, height = campaign.land.size
    return checked_int("x", x, 0, width - 1), checked_int("y", y, 0, height - 1)


def _dry(campaign: Campaign, x: object, y: object) -> Cell:
    if (cell := _cell(campaign, x, y)) not in campaign.board.levels:
        raise UserError("it has a piece, a flag or a base in the water.")
    return cell
