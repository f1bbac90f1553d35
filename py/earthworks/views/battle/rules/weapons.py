"""The table of weapons. The shop, the bots, `earthworks list` and the baseline tests all follow from it."""

from dataclasses import dataclass, replace

from earthworks.views.battle.rules.behaviours.behaviour import Behaviour
from earthworks.views.battle.rules.behaviours.blasts import Beam, Blast, Quake, Shove
from earthworks.views.battle.rules.behaviours.crawling import Burrow, Roll
from earthworks.views.battle.rules.behaviours.earthmoving import Clear, Heap, Spade
from earthworks.views.battle.rules.behaviours.flying import Airburst, Bounce, Homing, Leapfrog, Lob, Tracer
from earthworks.views.battle.rules.behaviours.pouring import Jet, Linger, Pour, Rain
from earthworks.views.battle.rules.behaviours.scattering import (
    AirStrike,
    BurrowingCluster,
    Cluster,
    Split,
    Volley,
)
from earthworks.views.battle.rules.behaviours.swimming import Splashdown, Swim
from earthworks.views.battle.rules.behaviours.transforming import Cut, Lay, Transform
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


def _napalm(amount: int) -> Behaviour:
    return Splashdown(Pour("oil", amount, lit=True), "flare")


_SPARK = Splashdown(Pour("fire", 40), "flare")

# fmt: off
_CATEGORIES = {
    "Shells": (
        _row("shell", "Shell", 0, Lob(Blast(46, 30)),
             icon="circle-dot", help="A plain blast. You never run out."),
        _row("heavy-shell", "Heavy shell", 400, Lob(Blast(72, 42), "heavy"),
             icon="bomb", help="A wider, harder blast."),
        _row("blockbuster", "Blockbuster", 900, Lob(Blast(115, 52), "heavy"),
             icon="sun", help="Takes the top off a hill."),
        _row("nuke", "Nuke", 2350, Lob(Blast(220, 72), "nuke"),
             icon="radiation", help="Takes the hill. Stand well back."),
        _row("needle", "Needle", 100, Lob(Blast(18, 60), "missile"),
             icon="pin", help="Cruel on a direct hit, and harmless a tank's length away."),
        _row("flak", "Flak", 550, Airburst(85, Blast(100, 38)),
             icon="sparkle", help="Bursts in the air as it passes an enemy."),
        _row("shover", "Shover", 100, Lob(Blast(34, 22, Shove(190))),
             icon="wind", help="Sends tanks skidding, with luck over an edge."),
    ),
    "Showers": (
        _row("triplet", "Triplet", 500, Volley(3, 2.5, Lob(Blast(40, 20))),
             icon="ellipsis", help="Three shells: one short, one true and one long."),
        _row("buckshot", "Buckshot", 350, Volley(9, 1.6, Lob(Blast(24, 11), "pellet")),
             icon="grip", help="Nine pellets that stay together at close range."),
        _row("fork", "Fork", 800, Split(3, 0.9, Lob(Blast(50, 26))),
             icon="git-fork", help="Splits in three at the top of its flight."),
        _row("hydra", "Hydra", 1850, Split(7, 1.1, Lob(Blast(74, 30), "heavy")),
             icon="network", help="Splits into seven heavy warheads."),
        _row("cluster", "Cluster", 550, Lob(Blast(38, 18, Cluster(6, 8, Lob(Blast(36, 12), "pellet")))),
             icon="grape", help="Throws up six bomblets where it lands."),
        _row("firework", "Firework", 950,
             Lob(Blast(30, 14, Cluster(4, 13, Split(4, 0.8, Lob(Blast(36, 10), "flare"))))),
             icon="party-popper", help="Four rockets, which each burst into four."),
        _row("air-strike", "Air strike", 850, Lob(AirStrike(4, 50, Lob(Blast(52, 24), "missile")), "flare"),
             icon="plane", help="Marks a place for four bombs from above."),
        _row("carpet", "Carpet", 1150, Lob(AirStrike(11, 58, Lob(Blast(56, 24), "missile")), "flare"),
             icon="cloud-hail", help="Marks the middle of a row of eleven bombs."),
    ),
    "Chasers": (
        _row("leapfrog", "Leapfrog", 100, Leapfrog(3, Blast(48, 26)),
             icon="rabbit", help="Blasts three times, with a hop between."),
        _row("bullfrog", "Bullfrog", 800, Leapfrog(6, Blast(64, 30)),
             icon="footprints", help="Six heavy blasts, a hop apart."),
        _row("bouncer", "Bouncer", 100, Bounce(2, 0.5, Blast(60, 42)),
             icon="volleyball", help="Bounces twice, unless it meets a tank."),
        _row("superball", "Superball", 150, Bounce(7, 0.78, Blast(90, 54)),
             icon="tornado", help="Seven wild bounces and a big bang."),
        _row("roller", "Roller", 450, Roll(Blast(54, 36)),
             icon="disc-3", help="Rolls downhill until it finds a tank or a hollow."),
        _row("boulder", "Boulder", 1150, Roll(Blast(100, 50), "boulder"),
             icon="loader-pinwheel", help="A roller with a far bigger charge."),
        _row("marbles", "Marbles", 850, Lob(Cluster(5, 13, Roll(Blast(34, 14))), "ball"),
             icon="bubbles", help="Spills five small rollers."),
        _row("homing", "Homing", 450, Homing(240, Blast(46, 36)),
             icon="locate-fixed", help="Turns towards an enemy that it comes near."),
        _row("hornets", "Hornets", 1150, Split(4, 1.6, Homing(260, Blast(28, 14))),
             icon="bug", help="Splits into four small homing missiles."),
    ),
    "Fire and light": (
        _row("napalm", "Napalm", 300, _napalm(400),
             icon="flame", help="Fire that runs downhill and pools."),
        _row("inferno", "Inferno", 600, Lob(Blast(70, 20, Pour("oil", 2600, lit=True)), "flare"),
             icon="flame-kindling", help="Blasts a crater, and overfills it with fire."),
        _row("fire-rain", "Fire rain", 350, Lob(AirStrike(4, 90, _napalm(220)), "flare"),
             icon="cloud-lightning", help="Marks a place for four cans of napalm."),
        _row("laser", "Laser", 100, Beam(6, 34, 200),
             icon="zap", help="A straight beam that ignores wind and cuts thin earth."),
        _row("sunbeam", "Sunbeam", 1300, Beam(17, 48, 900),
             icon="flashlight", help="A broad beam that goes through a mountain."),
        _row("tracer", "Tracer", 300, Tracer(spares_deflectors=True),
             icon="route", help="Shows where a shot would go, and you keep your turn."),
    ),
    "Water and ice": (
        _row("flood", "Flood", 2100, Lob(Pour("water", 3200), "flask"),
             icon="waves", help="A lake in one shell. It drowns a tank in a hollow."),
        _row("rain-cloud", "Rain cloud", 2300, Splashdown(Rain("water", 3200, 420), "flask"),
             icon="cloud-rain", help="Drifts with the wind, fills hollows and turns lava to stone."),
        _row("geyser", "Geyser", 250, Lob(Jet("water", 1200, 220, 220), "drill"),
             icon="arrow-up-from-dot", help="Throws a tank high on a jet of water. The fall hurts."),
        _row("torpedo", "Torpedo", 250, Swim(1000, Blast(84, 55), Blast(36, 22)),
             icon="fish", help="Swims at the nearest enemy and hits hard. Weak on dry land."),
        _row("freeze", "Freeze", 300,
             Splashdown(Transform("water", "ice", 200, 24, Lay("ice", 64, 16)), "crystal"),
             icon="snowflake", help="Makes a lake a bridge of ice, or seals a tank in a block."),
        _row("snowdrift", "Snowdrift", 200, Splashdown(Rain("snow", 2000, 220), "crystal"),
             icon="cloud-snow", help="Buries a tank in snow. Heat melts it to water."),
        _row("drain", "Drain", 450, Roll(Lay("drain", 22), "grate"),
             icon="circle-arrow-down", help="Rolls to the bottom of a pool, and swallows it."),
    ),
    "Hazards": (
        _row("oil-slick", "Oil slick", 1600, Splashdown(Pour("oil", 1800), "barrel"),
             icon="cylinder", help="A pool of oil that floats, and waits for a spark."),
        _row("match", "Match", 100,
             Splashdown(Pour("fire", 50, then=Cluster(4, 16, _SPARK)), "match"),
             icon="wand-sparkles", help="Scatters sparks that light oil, gunpowder and wood."),
        _row("powder-keg", "Powder keg", 1250, Lob(Pour("gunpowder", 700), "barrel"),
             icon="barrel", help="A heap of gunpowder. The next spark sets it off."),
        _row("lava-bomb", "Lava bomb", 2750, Lob(Blast(44, 12, Pour("lava", 420)), "flask"),
             icon="cooking-pot", help="Fills its crater with lava, which burns turn after turn."),
        _row("eruption", "Eruption", 2800, Lob(Jet("lava", 1300, 200), "drill"),
             icon="mountain-snow", help="Opens a vent that showers lava all around."),
        _row("acid", "Acid", 100, Lob(Pour("acid", 650), "flask"),
             icon="flask-conical", help="Eats a tank, and the ground under it."),
        _row("acid-rain", "Acid rain", 150, Splashdown(Rain("acid", 1500, 380), "flask"),
             icon="cloud-drizzle", help="A drifting cloud that eats whatever is under it."),
    ),
    "Underground": (
        _row("digger", "Digger", 100, Lob(Burrow(420, 30), "drill"),
             icon="pickaxe", help="Bores a long, wide tunnel, with no blast."),
        _row("drill", "Drill", 250, Lob(Burrow(130, 10, Blast(74, 44)), "drill"),
             icon="drill", help="Tunnels on from where it lands, and then explodes."),
        _row("bunker-buster", "Bunker buster", 700, Lob(Burrow(260, 14, Blast(130, 56)), "drill"),
             icon="arrow-big-down-dash", help="Goes deeper, with a far bigger charge."),
        _row("moles", "Moles", 1050,
             Lob(Blast(30, 18, BurrowingCluster(5, 32, Burrow(130, 9, Blast(56, 18), 0.12))), "drill"),
             icon="worm", help="Five charges that wriggle off under the ground."),
        _row("cutter", "Cutter", 100, Lob(Cut(480, 32), "saw"),
             icon="scissors", help="Saws straight down, through a tank, a dam or an overhang."),
        _row("tremor", "Tremor", 1900, Lob(Quake(200, 26, plating_counts=True), "heavy"),
             icon="activity", help="Cracks the ground, and shakes tanks through shields."),
        _row("earthquake", "Earthquake", 1950, Lob(Quake(440, 40, plating_counts=True), "heavy"),
             icon="audio-waveform", help="A tremor across half the field."),
    ),
    "Earthworks": (
        _row("spade", "Spade", 0, Spade(170, spares_caves=True),
             icon="shovel", help="Digs you out, along the barrel. You never run out."),
        _row("sweeper", "Sweeper", 1550, Lob(Clear(150)),
             icon="eraser", help="Clears a great hole with no blast. The fall does the rest."),
        _row("dirt-ball", "Dirt ball", 150, Lob(Heap(85), "clod"),
             icon="circle-plus", help="Buries a tank."),
        _row("mountain", "Mountain", 200, Lob(Heap(180), "clod"),
             icon="mountain", help="Buries a neighbourhood."),
        _row("rampart", "Rampart", 100, Lob(Heap(28, 260), "clod"),
             icon="castle", help="Raises a tall wall to hide behind."),
        _row("mud", "Mud", 100, Lob(Pour("mud", 900, then=Linger(130)), "clod"),
             icon="droplet", help="Liquid dirt that fills a hollow and sets."),
        _row("mudslide", "Mudslide", 200, Lob(Pour("mud", 2600, then=Linger(170)), "clod"),
             icon="droplets", help="Enough mud to fill a valley."),
        _row("quagmire", "Quagmire", 200, Lob(Transform("earth", "mud", 110, then=Linger(170)), "flask"),
             icon="arrow-down-to-line", help="Turns the ground to mud. A tank sinks in, and the mud sets."),
        _row("sand-pour", "Sand pour", 250, Splashdown(Pour("sand", 2000), "sack"),
             icon="hourglass", help="Heaps a dune that buries a tank, or fills in a pool."),
    ),
}
# fmt: on

WEAPONS = {
    row.name: replace(row, category=category) for category, rows in _CATEGORIES.items() for row in rows
}
"""What new matches get. A match under way has its own, in `rules.weapons`."""
