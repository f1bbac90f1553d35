"""The drawing of the little figure that walks on a map."""

from earthworks.core.colour import WHITE, rgb
from earthworks.core.raster import Drawing, ShapeFill, placed
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Polygon, box
from earthworks.land.render2d.decorations.forms import Blade, dome
from earthworks.land.render2d.decorations.parts import shadow
from earthworks.land.render2d.decorations.tones import BARK, DARK, RED, TIMBER, shaded, sunlit
from earthworks.land.render2d.props.parts import GOLD

_SKIN, _CHEEK, _TUNIC = rgb("#ffd9b3"), rgb("#ff9f94"), rgb("#4a7fe0")
SWINGS = (0, 0.7, 1, 0.7, 0, -0.7, -1, -0.7)
FRAMES_A_CELL = 4.5


def figure(facing: tuple[int, int], swing: float) -> Drawing:
    """Draw the figure on (0, 0), with its limbs swung from -1 to 1."""
    across, down = facing
    side, back = bool(across), down < 0
    if side:
        feet = [(way * swing * 6, -2.5 - max(way * swing, 0) * 1.5) for way in (-1, 1)]
        hands = [(-swing * 7, -12.0)]
    else:
        feet = [(way * 4.0, -2.5 + way * swing * 2.2) for way in (-1, 1)]
        hands = [(way * 10.5, -13 - way * swing * 2.5) for way in (-1, 1)]
    head = Oval(0, -32, 11.5, 10.5)
    hair = head if back else Clipped(head, Oval(-10, -35, 9, 11) if side else Oval(0, -42, 15, 8))
    eyes = [] if back else [6.0] if side else [-4.5, 4.5]
    body = [
        *([ShapeFill(TIMBER, [box(-13, -24, -3, -11, 3.5)])] if side else []),
        ShapeFill(_TUNIC, [Polygon([(-4, -22), (4, -22), (7 - side, -10), (side - 7, -10)], 2)]),
        ShapeFill(BARK, [Line((side - 7.5, -13), (7.5 - side, -13), 1.3)]),
        ShapeFill(shaded(_TUNIC), [Line((0 if side else x * 0.6, -21), (x, y - 2), 2.6) for x, y in hands]),
        ShapeFill(_SKIN, [head, *(Disc(x, y, 2.6) for x, y in hands)]),
        ShapeFill(BARK, [hair]),
        ShapeFill(_CHEEK, [Oval(x * (0.5 if side else 1.65), -27.5, 2.2, 1.4) for x in eyes]),
        ShapeFill(DARK, [Oval(x, -31, 1.5, 2.1) for x in eyes]),
        *([ShapeFill(TIMBER, [box(-6.5, -23, 6.5, -10, 3.5)]), ShapeFill(GOLD, [Disc(0, -17, 1.4)])] * back),
        ShapeFill(WHITE, [Blade((-5, -44), (-16, -54), -3.5, 5.5)]),
        ShapeFill(shaded(RED), [Oval(2 * side, -38, 14.5, 3.2)]),
        ShapeFill(RED, [dome(0, -38, 11, 10)]),
        ShapeFill(sunlit(RED), [Oval(-3, -44, 4, 1.8, -20)]),
    ]
    legs = [
        ShapeFill(DARK, [Line((0 if side else x, -11), (x, y), 2.4) for x, y in feet]),
        ShapeFill(BARK, [Oval(x + side, y, 3.8, 2.8) for x, y in feet]),
    ]
    whole = [shadow(12, -1, 0), *legs, *placed(body, y=(abs(swing) - 1) * 1.5 + 1)]
    return placed(whole, mirrored=across < 0)
