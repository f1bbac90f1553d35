"""The table of the ladder's battles, the lowest first."""

from earthworks.views.battle.ladder.rung import Foe, Rung

RUNGS = (
    Rung(
        name="aiming",
        title="Target practice",
        foes=(Foe("Private Pip", "rookie", "pip", {}),),
        taunt="Which end does the shell come out of?",
        concession="Oh. That end.",
        trick="Drag from your tank to aim. A Tracer shows where a shot lands, and you keep your turn.",
        gift={"tracer": 3},
        terms={"terrain": "rolling-hills", "wind": 0},
        seed=1,
    ),
    Rung(
        name="wind",
        title="A stiff breeze",
        foes=(Foe("Gusty Gwen", "cadet", "gwen", {}),),
        taunt="Lovely day for it! Hold on to your hat.",
        concession="Well, that took the wind out of my sails.",
        trick="Wind bends a high shot most. Fire low, or use Calm from the backpack.",
        gift={"calm": 2},
        terms={"terrain": "rolling-hills", "wind": 35},
        seed=2,
    ),
)
