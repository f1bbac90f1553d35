"""The table of weapons. The shop, the bots, `earthworks list` and the baseline tests all follow from it."""

from dataclasses import dataclass, replace

from earthworks.views.battle.rules.behaviours.behaviour import Behaviour
from earthworks.views.battle.rules.behaviours.blasts import Beam, Blast, Quake, Shove
from earthworks.views.battle.rules.behaviours.crawling import Burrow, Roll
from earthworks.views.battle.rules.behaviours.earthmoving import Clear, Heap, Spade
from earthworks.views.battle.rules.behaviours.flying import Airburst, Bounce, Homing, Leapfrog, Lob, Tracer
from earthworks.views.battle.rules.behaviours.liquids import Mud, Napalm
from earthworks.views.battle.rules.behaviours.scattering import (
    AirStrike,
    BurrowingCluster,
    Cluster,
    Split,
    Volley,
)
from earthworks.views.battle.rules.shop_item import ShopItem


@dataclass(frozen=True)
class Weapon(ShopItem):
    """A weapon, whose `behaviour` takes over each shell as it leaves the barrel."""

    behaviour: Behaviour

    @property
    def ends_turn(self) -> bool:
        return not isinstance(self.behaviour, Tracer)

    @property
    def direct(self) -> bool:
        """Whether it works along the barrel, whatever the power."""
        return isinstance(self.behaviour, Beam | Spade)


def _row(name: str, label: str, price: int, behaviour: Behaviour, *, icon: str, help: str) -> Weapon:
    return Weapon(name, label, price, icon, help, "", behaviour)


# fmt: off
_CATEGORIES = {
    "Shells": (
        _row("shell", "Shell", 0, Lob(Blast(46, 30)),
             icon="circle-dot", help="A plain blast. You never run out."),
        _row("heavy-shell", "Heavy shell", 200, Lob(Blast(72, 42), "heavy"),
             icon="bomb", help="A wider, harder blast."),
        _row("blockbuster", "Blockbuster", 700, Lob(Blast(115, 52), "heavy"),
             icon="sun", help="Takes the top off a hill."),
        _row("nuke", "Nuke", 1900, Lob(Blast(220, 72), "nuke"),
             icon="radiation", help="Takes the hill. Stand well back."),
        _row("needle", "Needle", 350, Lob(Blast(18, 60), "missile"),
             icon="pin", help="Cruel on a direct hit, and harmless otherwise."),
        _row("flak", "Flak", 250, Airburst(85, Blast(100, 38)),
             icon="sparkle", help="Bursts in the air as it passes an enemy."),
        _row("shover", "Shover", 100, Lob(Blast(34, 22, Shove(190))),
             icon="wind", help="Sends tanks skidding, with luck over an edge."),
    ),
    "Showers": (
        _row("triplet", "Triplet", 250, Volley(3, 2.5, Lob(Blast(40, 20))),
             icon="ellipsis", help="Three shells: one short, one true and one long."),
        _row("buckshot", "Buckshot", 250, Volley(9, 1.6, Lob(Blast(24, 11), "pellet")),
             icon="grip", help="Nine pellets that stay together at close range."),
        _row("fork", "Fork", 250, Split(3, 0.9, Lob(Blast(50, 26))),
             icon="git-fork", help="Splits in three at the top of its flight."),
        _row("hydra", "Hydra", 1300, Split(7, 1.1, Lob(Blast(74, 30), "heavy")),
             icon="network", help="Splits into seven heavy warheads."),
        _row("cluster", "Cluster", 300, Lob(Blast(38, 18, Cluster(6, 8, Lob(Blast(36, 12), "pellet")))),
             icon="grape", help="Throws up six bomblets where it lands."),
        _row("firework", "Firework", 700,
             Lob(Blast(30, 14, Cluster(4, 13, Split(4, 0.8, Lob(Blast(36, 10), "flare"))))),
             icon="party-popper", help="Four rockets, which each burst into four."),
        _row("air-strike", "Air strike", 700, Lob(AirStrike(4, 50, Lob(Blast(52, 24), "missile")), "flare"),
             icon="plane", help="Marks a place for four bombs from above."),
        _row("carpet", "Carpet", 1000, Lob(AirStrike(11, 58, Lob(Blast(56, 24), "missile")), "flare"),
             icon="cloud-hail", help="Marks the middle of a row of eleven bombs."),
    ),
    "Chasers": (
        _row("leapfrog", "Leapfrog", 300, Leapfrog(3, Blast(48, 26)),
             icon="rabbit", help="Blasts, hops on and blasts again, three times."),
        _row("bullfrog", "Bullfrog", 850, Leapfrog(6, Blast(64, 30)),
             icon="footprints", help="Six heavy hops."),
        _row("bouncer", "Bouncer", 100, Bounce(2, 0.5, Blast(60, 42)),
             icon="volleyball", help="Bounces twice, unless it meets a tank."),
        _row("superball", "Superball", 250, Bounce(7, 0.78, Blast(90, 54)),
             icon="tornado", help="Seven wild bounces and a big bang."),
        _row("roller", "Roller", 200, Roll(Blast(54, 36)),
             icon="disc-3", help="Rolls downhill until it finds a tank or a hollow."),
        _row("boulder", "Boulder", 850, Roll(Blast(100, 50), "boulder"),
             icon="loader-pinwheel", help="A roller with a far bigger charge."),
        _row("marbles", "Marbles", 550, Lob(Cluster(5, 13, Roll(Blast(34, 14))), "ball"),
             icon="bubbles", help="Spills five small rollers."),
        _row("homing", "Homing", 500, Homing(240, Blast(46, 36)),
             icon="locate-fixed", help="Turns towards an enemy that it comes near."),
        _row("hornets", "Hornets", 1000, Split(4, 1.6, Homing(260, Blast(28, 14))),
             icon="bug", help="Splits into four small homing missiles."),
    ),
    "Fire and light": (
        _row("napalm", "Napalm", 350, Lob(Napalm(70, 50), "flare"),
             icon="flame", help="Fire that runs downhill and pools."),
        _row("inferno", "Inferno", 1100, Lob(Napalm(170, 70), "flare"),
             icon="flame-kindling", help="A lake of hotter fire."),
        _row("fire-rain", "Fire rain", 1000, Lob(AirStrike(4, 90, Lob(Napalm(36, 30), "flare")), "flare"),
             icon="cloud-lightning", help="Marks a place for four cans of napalm."),
        _row("laser", "Laser", 300, Beam(6, 34, 200),
             icon="zap", help="A straight beam that ignores wind and cuts thin earth."),
        _row("sunbeam", "Sunbeam", 900, Beam(17, 48, 900),
             icon="flashlight", help="A broad beam that goes through a mountain."),
        _row("tracer", "Tracer", 50, Tracer(),
             icon="route", help="Shows where a shot would go, and you keep your turn."),
    ),
    "Underground": (
        _row("digger", "Digger", 100, Lob(Burrow(420, 30), "drill"),
             icon="pickaxe", help="Bores a long, wide tunnel, with no blast."),
        _row("drill", "Drill", 250, Lob(Burrow(130, 10, Blast(74, 44)), "drill"),
             icon="drill", help="Tunnels on from where it lands, and then explodes."),
        _row("bunker-buster", "Bunker buster", 700, Lob(Burrow(260, 14, Blast(130, 56)), "drill"),
             icon="arrow-big-down-dash", help="Goes deeper, with a far bigger charge."),
        _row("moles", "Moles", 600,
             Lob(Blast(30, 18, BurrowingCluster(5, 32, Burrow(130, 9, Blast(56, 18), 0.12))), "drill"),
             icon="worm", help="Five charges that wriggle off under the ground."),
        _row("tremor", "Tremor", 300, Lob(Quake(200, 26), "heavy"),
             icon="activity", help="Cracks the ground, and shakes tanks through shields."),
        _row("earthquake", "Earthquake", 1100, Lob(Quake(440, 40), "heavy"),
             icon="audio-waveform", help="A tremor across half the field."),
    ),
    "Earthworks": (
        _row("spade", "Spade", 0, Spade(170),
             icon="shovel", help="Digs you out, along the barrel. You never run out."),
        _row("sweeper", "Sweeper", 100, Lob(Clear(150)),
             icon="eraser", help="Clears a great hole with no blast. The fall does the rest."),
        _row("dirt-ball", "Dirt ball", 150, Lob(Heap(85), "clod"),
             icon="circle-plus", help="Buries a tank."),
        _row("mountain", "Mountain", 400, Lob(Heap(180), "clod"),
             icon="mountain", help="Buries a neighbourhood."),
        _row("rampart", "Rampart", 100, Lob(Heap(28, 260), "clod"),
             icon="castle", help="Raises a tall wall to hide behind."),
        _row("mud", "Mud", 150, Lob(Mud(110), "clod"),
             icon="droplet", help="Liquid dirt that fills a hollow and sets."),
        _row("mudslide", "Mudslide", 350, Lob(Mud(300), "clod"),
             icon="droplets", help="Enough mud to fill a valley."),
    ),
}
# fmt: on

WEAPONS = {
    row.name: replace(row, category=category) for category, rows in _CATEGORIES.items() for row in rows
}
"""What new matches get. A match under way has its own, in `rules.weapons`."""
