"""The library's functions that change a world in place, in a circle. `at` is (x, y) from the top left."""

from numbers import Integral

from earthworks.api.content import editing
from earthworks.api.flow import begin_edit, check_layers
from earthworks.api.world_types import require
from earthworks.core.edit import Edit
from earthworks.core.errors import UserError
from earthworks.core.params import FloatParam, checked, chosen
from earthworks.core.rect import Point
from earthworks.core.shapes import Disc, covered
from earthworks.core.work import finish
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit import building, carving
from earthworks.ground.model import Ground
from earthworks.land.edit.painting.inks import Eraser, KindInk, lay
from earthworks.land.edit.painting.patches import Patch
from earthworks.land.edit.painting.surfaces import KINDS
from earthworks.land.edit.sculpting import brushes
from earthworks.land.edit.sculpting.dabs import BrushTip
from earthworks.land.hydrology.live import with_live_water
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import Kind
from earthworks.land.model import Land

_PLACE, _RADIUS = FloatParam("at", "At", 0, -1e6, 1e6), FloatParam("radius", "Radius", 1, 0.01, 1e4)
_METRES = FloatParam("metres", "Metres", 0, -1e6, 1e6)


def dig(ground: Ground, at: Point, radius: float) -> None:
    """Take earth away. Unbreakable rock stays. A crater shows the sky, and a tunnel shows the back wall."""
    require(ground, "be dug", Ground)
    edit, disc = begin_edit(ground), _disc(at, radius)
    carving.carve(edit, disc, to_sky=carving.in_open_air(ground, (disc.x, disc.y), disc.radius))
    carving.clear_hanging_wall(edit, edit.extent)
    carving.let_in_daylight(edit, edit.extent)


def blast(ground: Ground, at: Point, radius: float) -> None:
    """Make a crater with a burnt rim."""
    require(ground, "be blasted", Ground)
    _disc(at, radius)
    carving.blast(begin_edit(ground), at, radius)


def build(ground: Ground, at: Point, radius: float) -> None:
    """Fill air with earth."""
    require(ground, "be built on", Ground)
    building.build(begin_edit(ground), _disc(at, radius))


def pour(ground: Ground, at: Point, radius: float, material: str) -> None:
    """Fill air with a material, such as `water`, `sand`, `lava` or `wood`. It moves when it is advanced."""
    require(ground, "be poured into", Ground)
    check_layers(ground)
    building.lay(begin_edit(ground), _disc(at, radius), chosen("material", material, MATERIALS))


def sculpt(land: Land, at: Point, radius: float, metres: float) -> None:
    """Raise a smooth hill of this height, or sink a hollow if it is negative. Live rivers follow."""
    require(land, "be sculpted", Land)
    _disc(at, radius)
    brush, rise = BrushTip(radius, 1), checked(_METRES, metres)
    if rect := brush.reach(land, [at]):
        brushes.sculpt(
            Edit(land), rect, land.height[rect.slices] + brush.accumulate(land, rect, [(at, rise)])
        )
        land.water[...] = finish(with_live_water(land)).water


def paint(land: Land, at: Point, radius: float, kind: str | int | None) -> None:
    """Lay a kind of the Land, by name or number, or a built-in one such as `road`. None erases."""
    require(land, "be painted", Land)
    disc, ink = (
        _disc(at, radius),
        Eraser(KINDS) if kind is None else KindInk(KINDS, _kind_to_paint(land, kind)),
    )
    if rect := disc.bounds & land.bounds:
        with editing(land) as edit:
            lay(edit, Patch(rect, covered(disc, rect)), ink)


def _kind_to_paint(land: Land, wanted: str | int) -> Kind:
    """Look up a kind, and refuse one that the map would neither show nor export."""
    table = land.content.kinds
    if isinstance(wanted, Integral) and not isinstance(wanted, bool) and wanted in table:
        kind = table[int(wanted)]
    else:
        name = " ".join(wanted.split()) if isinstance(wanted, str) else str(wanted)
        kind = chosen("kind", name, {**BUILT_IN, **{each.name.lower(): each for each in table}})
    if not (land.content.shows_kinds or kind.wang):
        terrains = ", ".join(each.name for each in table if each.wang)
        advice = f"Its terrains are: {terrains}." if terrains else "It has no terrains."
        raise UserError(f"This map shows only its layers, which have no tiles for {kind.name!r}. {advice}")
    return kind


def _disc(at: Point, radius: float) -> Disc:
    """Return the circle of an edit, or raise `UserError` if its place or radius is out of range."""
    return Disc(checked(_PLACE, at[0]), checked(_PLACE, at[1]), checked(_RADIUS, radius))
