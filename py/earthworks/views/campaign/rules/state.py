"""A campaign at rest as JSON, and back. Whatever comes back is checked, because it may come from any file."""

from collections.abc import Mapping, Sequence
from typing import Any

from earthworks.core.errors import UserError
from earthworks.core.params import FloatParam, checked
from earthworks.core.serialization import PLENTY, checked_whole
from earthworks.land.kinds import KINDS as TILES
from earthworks.land.model import Land
from earthworks.turns.record import digest
from earthworks.views.campaign.rules.board import Board, Cell, CellState
from earthworks.views.campaign.rules.campaign import Campaign, UndoState
from earthworks.views.campaign.rules.commands import Attack, Undo
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.units import KINDS, MOST_PIECES, Unit

_MOST_PLACES = 64
_COUNTS = ("turn", "turns", "round", "recruits", "duels")
_RISE, _HEIGHT = FloatParam("rise", "", 1, 1e-9, PLENTY), FloatParam("height", "", 0, -PLENTY, PLENTY)


def state_of(war: Campaign) -> dict[str, Any]:
    return {
        **{name: getattr(war, name) for name in _COUNTS},
        "rise": war.board.rise,
        "money": list(war.money),
        "bases": [[*cell, side] for cell, side in war.bases.items()],
        "flags": [[*cell, side] for cell, side in war.flags.items()],
        "pieces": [_row(piece) for piece in war.pieces.values()],
        "duel": war.duel and [piece.id for piece in war.duel.pieces],
        "undo": [
            [[_row(piece) for piece in pieces], flags, money, plot and list(plot)]
            for pieces, flags, money, plot in war.mementos
        ],
    }


def state_hash(war: Campaign) -> str:
    return digest(state_of(war), war.land.height)


def put_back(
    terms: CampaignSettings, seed: int, home: Land | None, land: Land, state: Mapping[str, Any]
) -> Campaign:
    """Raises what a wrong shape of JSON raises."""
    war = Campaign(terms, seed, home, Board(land, checked(_RISE, state["rise"])))
    war.turn, war.round = (
        _side(war, state["turn"]),
        checked_whole("round", state["round"], 1, terms.rounds + 1),
    )
    war.turns, war.recruits, war.duels = (
        checked_whole(name, state[name]) for name in ("turns", "recruits", "duels")
    )
    war.money = [checked_whole("money", money) for money, _ in zip(state["money"], terms.seats, strict=True)]
    if max(len(state[name]) for name in ("bases", "flags", "pieces", "undo")) > _MOST_PLACES:
        raise UserError("its board is too crowded.")
    war.bases = {_dry(war, x, y): _side(war, side) for x, y, side in state["bases"]}
    war.flags = {_dry(war, x, y): _holder(war, side) for x, y, side in state["flags"]}
    war.pieces = {piece.id: piece for piece in (_piece(war, row) for row in state["pieces"])}
    if war.turn not in war.sides:
        raise UserError("its turn belongs to nobody.")
    _check_pieces(war)
    war.mementos = [_memento(war, *row) for row in state["undo"]]
    _check_mementos(war)
    if state["duel"]:
        war.submit(Attack(*state["duel"]))
        war.log.clear()
    return war


def _row(piece: Unit) -> list[Any]:
    return [piece.id, piece.side, piece.kind.name, *piece.cell, piece.health, piece.moved, piece.acted]


def _piece(war: Campaign, row: Sequence[Any]) -> Unit:
    id, side, name, x, y, health, moved, acted = row
    id, kind = checked_whole("id", id, 0, war.recruits - 1), KINDS[name]
    health = checked_whole("health", health, 1, kind.health)
    return Unit(id, _side(war, side), kind, _cell(war, x, y), health, bool(moved), bool(acted))


def _memento(war: Campaign, pieces: Any, flags: Any, money: Any, plot: Any) -> UndoState:
    if plot:
        x, y, height, water, paint = plot
        water, paint = checked_whole("water", water, 0, 0xFFFF), checked_whole("paint", paint, 0, len(TILES))
        plot = CellState(*_cell(war, x, y), checked(_HEIGHT, height), water, paint)
    holders = [_holder(war, side) for side, _ in zip(flags, war.flags, strict=True)]
    army = [_piece(war, row) for row in pieces[:MOST_PIECES]]
    return UndoState(army, holders, checked_whole("money", money), plot or None)


def _check_pieces(war: Campaign) -> None:
    cells = [piece.cell for piece in war.pieces.values()]
    for cell in (*cells, *war.bases, *war.flags):
        _dry(war, *cell)
    if len(set(cells)) < len(cells):
        raise UserError("two of its pieces stand on one cell.")


def _check_mementos(war: Campaign) -> None:
    """By taking them all back in a copy, so that none can lead to an impossible position."""
    if war.mementos:
        state: dict[str, Any] = {**state_of(war), "undo": []}
        trial = put_back(war.terms, war.seed, None, war.land.copy(), state)
        trial.mementos = list(war.mementos)
        while trial.mementos and not trial.over:
            trial.submit(Undo())
            _check_pieces(trial)


def _side(war: Campaign, side: object) -> int:
    return checked_whole("side", side, 0, len(war.terms.seats) - 1)


def _holder(war: Campaign, side: object) -> int | None:
    return None if side is None else _side(war, side)


def _cell(war: Campaign, x: object, y: object) -> Cell:
    width, height = war.land.size
    return checked_whole("x", x, 0, width - 1), checked_whole("y", y, 0, height - 1)


def _dry(war: Campaign, x: object, y: object) -> Cell:
    if (cell := _cell(war, x, y)) not in war.board.levels:
        raise UserError("it has a piece, a flag or a base in the water.")
    return cell
