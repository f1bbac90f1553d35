"""The named materials, and the reactions between them. A new one is a row here, and nothing else."""

from typing import Literal, NamedTuple

from earthworks.core.colour import Colour, rgb

State = Literal["gas", "liquid", "powder", "solid"]


class Material(NamedTuple):
    """Something that can be poured or laid, or that a reaction makes."""

    name: str
    state: State
    number: int
    """Its stored id: in `Ground.flow` for a gas or a liquid, and in `Ground.cells` for the rest."""
    colours: tuple[Colour, ...] = ()
    """The main colour, a lighter one and a darker one. Without them, the theme decides."""
    help: str = ""
    """What the palette says of it. One without this is only made by reactions or generators."""
    shades: int = 1
    """How many numbers in a row it has. Each takes the next of its colours."""
    pattern: Literal["plain", "stripes", "cobbles", "pores", "planks", "streaks", "drops", "grating"] = (
        "plain"
    )
    density: int = 0
    """It sinks through any gas or liquid that has less."""
    speed: int = 0
    """Squares a tick that it falls or, for a gas, rises."""
    cohesion: int = 16
    """As it falls, one square in so many lags behind. It is a power of two."""
    viscosity: Literal[1, 2, 4] = 1
    """Ticks between its sideways moves."""
    angle: Literal[34, 45, 56] = 45
    """The slope of a powder's heap, in degrees."""
    look: Literal["clear", "glossy", "fizzy", "molten", "flames", "puffs", "grains", "sparkling"] = "grains"
    """How a gas, a liquid or a powder is drawn: a key of `render.looks.LOOKS`."""
    opacity: float = 1
    glow: float = 0
    """How strongly it lights what is around it, from 0 to 1."""
    sound: str = "pat"
    """Its sound while it moves, or is laid."""
    waters: bool = False
    """Whether bare earth that it runs over grows turf, and a puzzle's seedling drinks it."""
    kills: bool = False
    """Whether its touch kills a puzzle's seedling."""
    soft: bool = False
    """Whether it can be dug in a puzzle."""

    @property
    def fluid(self) -> bool:
        return self.state in ("gas", "liquid")

    @property
    def numbers(self) -> range:
        return range(self.number, self.number + self.shades)


def _colours(*codes: str) -> tuple[Colour, ...]:
    return tuple(map(rgb, codes))


# A square of the flow that holds several solids acts as the last of them here, so that a thin wall shields.
# A gas's place here seeds its chances, as a reaction's does, so a new liquid, gas or reaction goes last.
# fmt: off
MATERIALS = {material.name: material for material in (
    Material("water", "liquid", 1, (), "Pours, and finds its level.",
             density=10, speed=3, viscosity=2, look="clear", opacity=0.78, sound="gush", waters=True),
    Material("oil", "liquid", 2, _colours("#4a3560", "#a58bc4", "#241833"), "Floats on water, and burns.",
             density=8, speed=2, viscosity=2, look="glossy", opacity=0.97, sound="glug"),
    Material("lava", "liquid", 3, _colours("#ff7a1f", "#ffe15a", "#d42f1c"),
             "Lights what burns. Water turns it to stone.",
             density=20, speed=1, viscosity=4, look="molten", glow=1, sound="bubble", kills=True),
    Material("acid", "liquid", 4, _colours("#8ee62b", "#eaff9c", "#3f9e2a"), "Eats earth, but not rock.",
             density=12, speed=2, viscosity=2, look="fizzy", opacity=0.92, glow=0.4, sound="trickle",
             kills=True),
    Material("burning-oil", "liquid", 9, _colours("#ff9a24", "#fff3a6", "#f0432a"),
             density=7, speed=2, viscosity=2, look="flames", glow=0.8, sound="crackle", kills=True),
    Material("fire", "gas", 5, _colours("#ff9a24", "#fff3a6", "#f0432a"), "Spreads through wood and oil.",
             density=1, speed=1, look="flames", glow=0.8, sound="crackle", kills=True),
    Material("embers", "gas", 6, _colours("#ff9a24", "#fff3a6", "#f0432a"),
             density=1, look="flames", glow=0.8, sound="crackle", kills=True),
    Material("steam", "gas", 7, _colours("#f1f7fb", "#ffffff", "#c9d9e6"), "Rises, and drips from a roof.",
             density=1, speed=1, look="puffs", opacity=0.82, sound="steam"),
    Material("smoke", "gas", 8, _colours("#6a6170", "#8d8594", "#4a4250"),
             density=1, speed=1, look="puffs", opacity=0.5, sound=""),
    Material("mud", "liquid", 10, _colours("#8a5a33", "#b9824d", "#5d3a20"),
             density=16, speed=2, viscosity=2, look="glossy", sound="glug"),
    Material("sand", "powder", 33, _colours("#f2cf7c", "#fde9ae", "#d3a455"), "Heaps up, and sinks in water.",
             density=30, speed=3, angle=34, sound="sift"),
    Material("snow", "powder", 34, _colours("#e9f3fd", "#ffffff", "#aecbea"), "Heaps steeply. Heat melts it.",
             density=5, speed=2, cohesion=2, angle=56, sound="flurry"),
    Material("gunpowder", "powder", 35, _colours("#4d4a58", "#ff5a45", "#17141c"), "A spark blows it up.",
             density=30, speed=3, look="sparkling", sound="rattle"),
    Material("cinders", "powder", 36, _colours("#5b4a52", "#ff8a3c", "#372c35"),
             density=30, speed=1, angle=34, sound="rattle"),
    Material("drain", "solid", 46, _colours("#77808f", "#aab3c0", "#1d2029"), "Swallows any liquid.",
             shades=3, pattern="grating", sound="clink"),
    Material("spring", "solid", 49, _colours("#2f8fd0", "#b9ecff", "#1f639e"), "Gives water without end.",
             shades=3, pattern="drops", sound="trickle"),
    Material("earth", "solid", 8, (), "Fills tunnels with their own strata.", shades=2, pattern="stripes",
             soft=True),
    Material("snowcap", "solid", 6, (), shades=2, soft=True),
    Material("stone", "solid", 37, _colours("#5c5563", "#756e7e", "#3b3542"), "Cooled lava. It can be dug.",
             shades=3, pattern="pores", sound="thud"),
    Material("ice", "solid", 40, _colours("#a8e0f5", "#e4f8ff", "#86c8ea"), "Holds until heat melts it.",
             shades=3, pattern="streaks", sound="tinkle"),
    Material("wood", "solid", 43, _colours("#c08a4e", "#d9a868", "#7c5029"), "Holds, and burns.",
             shades=3, pattern="planks", sound="knock"),
    Material("rock", "solid", 1, (), "Nothing can break it.", shades=3, pattern="cobbles", sound="thud"),
)}
# fmt: on


class Reaction(NamedTuple):
    """What a square of one material turns into when it touches another, or in time."""

    material: str
    becomes: str
    touching: tuple[str, ...] = ()
    """Any of these sets it off. With none, it needs only time."""
    other_becomes: str = ""
    """What the touched square turns into, if it changes."""
    odds: int = 1
    """It happens once in so many tries, a power of two. One that changes a solid tries every fourth tick."""
    side: Literal["any", "above", "below", "beside"] = "any"
    """Where the touched square must be."""
    unless: tuple[str, ...] = ()
    """It waits while it touches any of these."""
    blast: int = 0
    """The radius of its explosion, in pixels."""
    sound: str = ""


AIR = "air"
HEAT = ("fire", "embers", "burning-oil", "lava")
"""What lights and melts things. It also chars turf, and a plant that burns becomes `PLANT_FLAMES`."""
PLANT_FLAMES = "embers"
_LIQUIDS = tuple(name for name, material in MATERIALS.items() if material.state == "liquid")
_SOLIDS = tuple(name for name, material in MATERIALS.items() if material.state == "solid")
_MOVING = tuple(name for name in MATERIALS if name not in _SOLIDS)
_GROUND = tuple(name for name, material in MATERIALS.items() if not material.fluid)
_FROZEN = ("snow", "snowcap", "ice")
_DRAINING = tuple(Reaction(name, AIR, ("drain",), sound="slurp") for name in _LIQUIDS)
_FIRST_LIQUIDS = 6
"""The drains of later liquids go last, to keep every other reaction's place. They leave nothing to chance."""

REACTIONS = (
    # Cinders sink before they set, so that a pool turns to stone all through, and not just under a crust.
    Reaction("lava", "cinders", ("water",), "steam", odds=4, sound="sizzle"),
    Reaction("cinders", "stone", (*_SOLIDS, "sand"), side="below", unless=_FROZEN),
    # A bead of lava that is shut in on all sides.
    Reaction("lava", "stone", ("stone",), unless=(AIR, *_MOVING)),
    Reaction("fire", "steam", ("water",), sound="sizzle"),
    Reaction("embers", "steam", ("water",), odds=4, sound="sizzle"),
    Reaction("gunpowder", "embers", HEAT, blast=44),
    Reaction("oil", "burning-oil", ("fire", "embers", "lava"), odds=2),
    Reaction("oil", "burning-oil", ("burning-oil",), side="beside"),
    Reaction("wood", "embers", HEAT, odds=2),
    *(Reaction(name, "water", (*HEAT, "cinders"), odds=2, sound="steam") for name in _FROZEN),
    Reaction("snow", "water", ("water",), odds=64),
    Reaction(AIR, "fire", ("embers", "burning-oil"), side="below"),
    Reaction("embers", "fire", odds=16, unless=("wood", "gunpowder")),
    Reaction("burning-oil", "fire", odds=32),
    Reaction("fire", "smoke", odds=128),
    Reaction("fire", AIR, odds=16),
    Reaction("smoke", AIR, odds=32),
    Reaction("steam", "water", _SOLIDS, odds=32, side="above"),
    Reaction("steam", AIR, odds=128),
    Reaction("acid", AIR, ("earth", "snowcap", "stone", "ice", "wood", "sand"), AIR, odds=2, sound="fizz"),
    Reaction(AIR, "water", ("spring",), odds=4),
    *_DRAINING[:_FIRST_LIQUIDS],
    # Mud sets from the bottom up. Its surface is slower, so that it can run and come level.
    Reaction("mud", "earth", _GROUND, odds=2, side="below", unless=(AIR,)),
    Reaction("mud", "earth", _GROUND, odds=16, side="below"),
    # A new reaction goes here.
    *_DRAINING[_FIRST_LIQUIDS:],
)
