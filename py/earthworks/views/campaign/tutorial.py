"""The hints of a first campaign. Each shows while it is of use, until the player has done what it says."""

from collections.abc import Iterable

from earthworks.views.campaign.board_input import BoardInput
from earthworks.views.campaign.rules.commands import Attack, Buy, Crew, End, Fire, Lower, Move, Raise, parse
from earthworks.views.campaign.rules.units import UNIT_TYPES
from earthworks.views.campaign.text import plural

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
        if board_input.mode and board_input.can_breach:
            self.learnt |= {"breach"}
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
        if mode and unit and unit.kind.weapon:
            yield "", "Choose a marked cell of the lake’s bank. The water runs downhill from it"
        if mode:
            yield "", f"Choose a marked cell {'for the' if mode in UNIT_TYPES else 'to'} {mode}"
        if any(campaign.bases[foe.cell] == campaign.turn for foe in campaign.besiegers()):
            yield "", "A foe is on your base. Destroy it in this turn, or the base falls"
        if any(plan.target for plan in board_input.plans.values()):
            yield "attack", "Click a foe with a red ring to attack it. The dotted line is your range"
        if unit and campaign.can_move(unit):
            yield "move", "Click a lit cell to go there. Head for the flags: each pays a coin a turn"
        if board_input.can_breach:
            yield "breach", "A lake’s bank is in range. Press Breach to flood the land below it"
        if unit and not unit.kind.weapon and campaign.can_act(unit):
            yield "dig", "Only an engineer digs. Raise builds a causeway or a wall, and Lower lets water in"
        if controller.waiting:
            name = campaign.settings.seats[campaign.turn].name
            yield "move", f"You are {name}. Click one of your pieces to see where it can go"
        if campaign.affordable() and not unit:
            coins = plural(campaign.money[campaign.turn], "coin")
            # Someone who could buy anything and is about to end the turn is always reminded.
            rich = not controller.waiting and len(campaign.affordable()) == len(campaign.rules.unit_types)
            yield "" if rich else "buy", f"You have {coins}. Buy a piece below, and place it by your base"
        if controller.waiting:
            if not unit and campaign.round in (2, 3):
                yield "dig", "Digging needs an engineer, the piece with the spade"
            return
        yield "end", "End the turn. Win by taking every base, or with most flags at the limit"
