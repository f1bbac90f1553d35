"""The chapter on water and pressure."""

from earthworks.views.puzzles.rules.puzzle import Seedling
from earthworks.views.puzzles.rules.strokes import Drag
from earthworks.views.puzzles.terrain.level import Chapter, Level
from earthworks.views.puzzles.terrain.outlines import blob, oval, vein
from earthworks.views.puzzles.terrain.parts import Cave, Pool, Solid

# fmt: off
CHAPTER = Chapter("water", "Water and pressure", "meadow", (
    Level(
        "first-drop", "First drop", "Water runs down a tunnel.",
        surface=[(0, 170), (150, 150), (250, 290), (420, 300), (540, 170), (800, 200)],
        parts=[
            Cave(blob((280, 640), (460, 580), (640, 660), (600, 790), (320, 790))),
            Solid("rock", vein((290, 720), (350, 805), (570, 805), (630, 720), radius=20)),
            Solid("rock", oval(170, 520, 70, 44, 20)),
            Pool("water", (340, 200)),
        ],
        seedlings=[Seedling(460, 775)],
        gems=[(340, 380), (400, 460), (440, 545)],
        solution=[Drag([(340, 280), (340, 380), (400, 460), (440, 545), (450, 630)])],
        par=175,
    ),
    Level(
        "u-bend", "U-bend", "Water climbs a pipe to its own level.",
        surface=[(0, 150), (400, 190), (800, 140)],
        parts=[
            Cave(oval(190, 300, 130, 70)),
            Cave(vein((200, 520), (210, 760), (470, 760), (480, 520), (560, 500), radius=16), "rock"),
            Cave(oval(630, 530, 90, 70), "rock"),
            Cave(oval(200, 500, 26)),
            Pool("water", (190, 255)),
        ],
        seedlings=[Seedling(640, 590)],
        gems=[(200, 430), (340, 760), (480, 600)],
        solution=[Drag([(195, 350), (200, 500)])],
        par=60,
    ),
))
# fmt: on
