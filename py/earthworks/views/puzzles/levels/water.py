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
        surface=[(0, 215), (110, 175), (180, 185), (250, 295), (360, 335), (470, 300), (550, 195), (660, 205),
                 (800, 250)],
        parts=[
            Solid("rock", blob((70, 620), (170, 690), (660, 690), (760, 600), (720, 780), (520, 850),
                               (300, 850), (110, 770))),
            Cave(blob((110, 670), (200, 570), (310, 595), (420, 545), (560, 585), (650, 560), (730, 660),
                      (600, 745), (420, 800), (230, 750))),
            Solid("rock", oval(125, 440, 58, 36, -18)),
            Solid("rock", oval(178, 468, 30, 22)),
            Solid("rock", oval(660, 400, 50, 32, 24)),
            Pool("water", (360, 212)),
        ],
        seedlings=[Seedling(420, 783)],
        gems=[(372, 385), (402, 450), (418, 515)],
        solution=[Drag([(355, 290), (372, 385), (402, 450), (418, 515), (420, 600)])],
        par=115,
    ),
    Level(
        "switchback", "Switchback", "Rock cannot be dug, so the tunnel winds round it.",
        surface=[(0, 320), (140, 290), (300, 190), (400, 135), (450, 145), (520, 250), (620, 275), (700, 235),
                 (750, 140), (800, 130)],
        parts=[
            Solid("rock", blob((880, 290), (640, 345), (470, 345), (290, 410), (470, 425), (650, 440),
                               (880, 470))),
            Solid("rock", blob((-80, 450), (120, 490), (300, 530), (500, 605), (290, 605), (130, 620),
                               (-80, 660))),
            Solid("rock", oval(610, 570, 44, 32, -20)),
            Solid("rock", blob((20, 710), (150, 770), (400, 780), (520, 770), (420, 860), (120, 880))),
            Cave(blob((70, 680), (190, 630), (330, 675), (420, 690), (470, 760), (350, 800), (220, 835),
                      (90, 790))),
            Pool("water", (600, 160)),
        ],
        seedlings=[Seedling(220, 815)],
        gems=[(270, 410), (690, 560), (580, 680)],
        solution=[Drag([(560, 240), (470, 305), (330, 345), (265, 410), (350, 465), (640, 500), (695, 560),
                        (665, 635), (580, 680), (420, 735)], speed=450)],
        par=520,
    ),
    Level(
        "down-the-drain", "Down the drain", "A cave with a drain swallows all that enters it.",
        surface=[(0, 150), (60, 150), (120, 245), (220, 275), (310, 245), (370, 160), (480, 175), (620, 250),
                 (800, 215)],
        parts=[
            Cave(blob((130, 400), (220, 340), (330, 385), (410, 440), (330, 520), (250, 560), (170, 500))),
            Solid("rock", vein((155, 480), (250, 570), (350, 505), radius=15)),
            Solid("drain", oval(252, 538, 50, 18)),
            Cave(blob((510, 440), (580, 340), (690, 345), (750, 430), (690, 530), (600, 560))),
            Solid("rock", vein((550, 500), (630, 572), (715, 495), radius=15)),
            Solid("drain", oval(632, 536, 46, 18)),
            Cave(blob((190, 700), (290, 635), (380, 660), (410, 740), (330, 820), (240, 800))),
            Solid("rock", vein((215, 765), (300, 840), (385, 775), radius=15)),
            Solid("drain", oval(300, 805, 46, 18)),
            Solid("rock", blob((490, 740), (620, 780), (800, 700), (780, 880), (530, 880))),
            Cave(blob((510, 720), (570, 650), (680, 635), (765, 700), (730, 810), (630, 835), (540, 800))),
            Pool("water", (220, 172)),
        ],
        seedlings=[Seedling(640, 818)],
        gems=[(450, 350), (455, 500), (420, 595)],
        solution=[Drag([(260, 240), (370, 295), (450, 350), (462, 430), (455, 500), (420, 595), (570, 690)])],
        par=310,
    ),
))
# fmt: on
