"""The hints of a first campaign. Each shows while it is of use, until the player has done what it says."""

from collections.abc import Iterable

from earthworks.views.campaign.board_input import BoardInput
from earthworks.views.campaign.rules.commands import Attack, Buy, Crew, End, Fire, Lower, Move, Raise, parse
from earthworks.views.campaign.rules.units import UNIT_TYPES

_LESSONS = {
    Move: "move",
    Attack: "attack",
    Fire: "aim",
    Crew: "aim",
    Buy: "buy",
    Raise: "dig",
    Lower: "dig",
    End: "end",
}


class Tutorial:
    """Chooses the hint to show, and learns from the user's commands which lessons they no longer need."""

    def __init__(self, learnt: Iterable[str] = ()) -> None:
        self.learnt = frozenset(learnt)
        self._seen: tuple[object, int, bool] = None, 0, False

    def hint(self, board_input: BoardInput) -> str:
        """Return the most urgent hint that the user has not yet followed, or ""."""
        self._observe(board_input)
        return next((words for lesson, words in self._hints(board_input) if lesson not in self.learnt), "")

    def _observe(self, board_input: BoardInput) -> None:
        """Mark as learnt the lessons of the commands that the user has given since the last call."""
        controller, (before, count, was_person) = board_input.controller, self._seen
        if controller is before and was_person:
            given = (type(parse(line)) for line in controller.campaign.log[count:])
            self.learnt |= {_LESSONS[command_type] for command_type in given if command_type in _LESSONS}
        self._seen = controller, len(controller.campaign.log), controller.command_source == "person"

    def _hints(self, board_input: BoardInput) -> Iterable[tuple[str, str]]:
        """Yield the lesson and text of each hint that applies, most urgent first.

        One with no lesson never stops.
        """
        controller, unit, mode = board_input.controller, board_input.selected, board_input.mode
        campaign = controller.campaign
        if controller.duel_controller and controller.duel_controller.persons_turn:
            yield "aim", "Drag from your piece to aim, then press Fire. You have one shot"
        if not controller.persons_turn:
            return
        if mode:
            yield "", f"Choose a marked cell {'for the' if mode in UNIT_TYPES else 'to'} {mode}"
        if any(campaign.bases[foe.cell] == campaign.turn for foe in campaign.besiegers()):
            yield "", "A foe is on your base. Destroy it in this turn, or the base falls"
        if any(plan.target for plan in board_input.plans.values()):
            yield "attack", "Click a foe with a red ring to attack it. The dotted line is your range"
        if unit and campaign.can_move(unit):
            yield "move", "Click a lit cell to go there. Head for the flags: each pays a coin a turn"
        if unit and not unit.kind.weapon and campaign.can_act(unit):
            yield "dig", "Raise builds a causeway or a wall. Lower can let the sea in"
        if controller.waiting:
            yield "move", "Click one of your pieces to see where it can go"
            return
        if campaign.affordable() and campaign.round < 4:
            yield "buy", "Spend your coins on a new piece, or save them and end the turn"
        yield "end", "End the turn. Win by taking the other base, or with most flags at the limit"
