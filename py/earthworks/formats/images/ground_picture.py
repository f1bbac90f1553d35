"""A Ground's picture as a PNG, the same from the page and from the command, and any picture as a Ground."""

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, IntParam, Settings
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.formats.format import PREVIEW_SIDE, Format
from earthworks.formats.images import as_ground
from earthworks.formats.images.detect import GROUND, guesser
from earthworks.formats.images.png_writer import LONGEST_SIDE, write_png
from earthworks.ground.model import Ground
from earthworks.ground.render import Picture

SCALE = IntParam("scale", "Scale", 1, 1, 4, "x")
SKY = BoolParam("sky", "Sky and scenery", True)
KEEP_WALL = BoolParam("keep-wall", "Always show the back wall", False)
KEEP_WATER = BoolParam("keep-water", "Always show liquids and gases", False)
PLANTS = BoolParam("plants", "Plants", True)
CONTENTS = (SKY, KEEP_WALL, KEEP_WATER, PLANTS)


def size_at(ground: Ground, scale: int) -> Size:
    """Return the size of a Ground's picture at a scale, or refuse one that is too large."""
    width, height = ground.size
    if max(width, height) * scale > LONGEST_SIDE:
        raise UserError(
            f"At {scale}x the picture would be {width * scale}x{height * scale} pixels, and the limit is "
            f"{LONGEST_SIDE} a side. Choose {LONGEST_SIDE // max(width, height)}x."
        )
    return width * scale, height * scale


def picture_of(ground: Ground, settings: Settings) -> Picture:
    return Picture(
        ground,
        sky=settings[SKY.name],
        wall=settings[KEEP_WALL.name],
        fluids=settings[KEEP_WATER.name],
        plants=settings[PLANTS.name],
    )


def summary(ground: Ground, settings: Settings) -> str:
    width, height = size_at(ground, settings["scale"])
    clear = ", with a transparent sky" + " and tunnels" * (not settings[KEEP_WALL.name])
    return f"{width} \u00d7 {height} pixels" + clear * (not settings[SKY.name])


def preview(ground: Ground, settings: Settings) -> Pixels:
    return picture_of(ground, settings).paint(*reduced_view(ground, PREVIEW_SIDE))


def overview(ground: Ground, side: int) -> Pixels:
    """Paint all of a Ground within `side` pixels."""
    return Picture(ground).paint(*reduced_view(ground, side))


def reduced_view(ground: Ground, side: int) -> tuple[Rect, float]:
    """Return the rectangle and the scale at which to paint all of a Ground within `side` pixels."""
    step = 1 << max(0, (max(ground.size) - 1) // side).bit_length()
    return ground.bounds.divided(step).scaled(step), 1 / step


def write(ground: Ground, settings: Settings) -> Work[bytes]:
    scale, sky = settings["scale"], settings["sky"]
    size_at(ground, scale)
    picture = picture_of(ground, settings)
    return write_png(ground.bounds, lambda piece: picture.paint(piece, scale), scale=scale, opaque=sky)


FORMAT = Format(
    GROUND,
    "PNG picture",
    "The world as it looks. Without the sky, all but the earth and its plants is transparent.",
    ".png",
    "image/png",
    kinds=("ground",),
    write=write,
    params=(SCALE, *CONTENTS),
    preview=preview,
    resolution=SCALE,
    summary=summary,
    read=as_ground.read,
    read_params=as_ground.READ_PARAMS,
    guess=guesser(GROUND, "Ground to dig, seen from the side", ".png"),
)
