"""Every released ruleset, by game and version.

A link names one by its number alone, so no value here ever changes. A constant that joins the rules later is
added to each of them, with the value that it had until then. docs/file-format.md describes the form.
"""

from earthworks.migrations.versioning import Header

# fmt: off
_BATTLE_1: Header = {
    "constants": {
        "gravity": 0.22, "wind-pull": 0.0016, "full-speed": 24.5, "pay-a-point": 8, "pay-a-kill": 300,
        "wreck-radius": 72, "wreck-damage": 25, "safe-fall": 60, "fall-a-point": 5, "first-fuel": 20,
        "most-fuel": 200, "pixels-a-fuel": 10, "deflection-cost": 25, "repulsor-reach": 210,
        "repulsor-push": 1.1, "calm-laps": 12, "crowded-calm-laps": 8, "first-lightning": 10,
        "more-lightning": 5, "wage": 1500, "prize": 600, "interest": 10, "resale": 60, "most-stock": 99,
        "avoid-lakes": False,
    },
    "generators": {},
    "weapons": {
        "shell": [0, ["lob", ["blast", 46, 30, None], "shell"]],
        "heavy-shell": [200, ["lob", ["blast", 72, 42, None], "heavy"]],
        "blockbuster": [700, ["lob", ["blast", 115, 52, None], "heavy"]],
        "nuke": [1900, ["lob", ["blast", 220, 72, None], "nuke"]],
        "needle": [350, ["lob", ["blast", 18, 60, None], "missile"]],
        "flak": [250, ["airburst", 85, ["blast", 100, 38, None]]],
        "shover": [100, ["lob", ["blast", 34, 22, ["shove", 190]], "shell"]],
        "triplet": [250, ["volley", 3, 2.5, ["lob", ["blast", 40, 20, None], "shell"]]],
        "buckshot": [250, ["volley", 9, 1.6, ["lob", ["blast", 24, 11, None], "pellet"]]],
        "fork": [250, ["split", 3, 0.9, ["lob", ["blast", 50, 26, None], "shell"]]],
        "hydra": [1300, ["split", 7, 1.1, ["lob", ["blast", 74, 30, None], "heavy"]]],
        "cluster": [300, ["lob", ["blast", 38, 18, ["cluster", 6, 8, ["lob", ["blast", 36, 12, None],
            "pellet"]]], "shell"]],
        "firework": [700, ["lob", ["blast", 30, 14, ["cluster", 4, 13, ["split", 4, 0.8, ["lob", ["blast", 36,
            10, None], "flare"]]]], "shell"]],
        "air-strike": [700, ["lob", ["air-strike", 4, 50, ["lob", ["blast", 52, 24, None], "missile"]],
            "flare"]],
        "carpet": [1000, ["lob", ["air-strike", 11, 58, ["lob", ["blast", 56, 24, None], "missile"]],
            "flare"]],
        "leapfrog": [300, ["leapfrog", 3, ["blast", 48, 26, None]]],
        "bullfrog": [850, ["leapfrog", 6, ["blast", 64, 30, None]]],
        "bouncer": [100, ["bounce", 2, 0.5, ["blast", 60, 42, None]]],
        "superball": [250, ["bounce", 7, 0.78, ["blast", 90, 54, None]]],
        "roller": [200, ["roll", ["blast", 54, 36, None], "ball"]],
        "boulder": [850, ["roll", ["blast", 100, 50, None], "boulder"]],
        "marbles": [550, ["lob", ["cluster", 5, 13, ["roll", ["blast", 34, 14, None], "ball"]], "ball"]],
        "homing": [500, ["homing", 240, ["blast", 46, 36, None]]],
        "hornets": [1000, ["split", 4, 1.6, ["homing", 260, ["blast", 28, 14, None]]]],
        "napalm": [350, ["lob", ["napalm", 70, 50], "flare"]],
        "inferno": [1100, ["lob", ["napalm", 170, 70], "flare"]],
        "fire-rain": [1000, ["lob", ["air-strike", 4, 90, ["lob", ["napalm", 36, 30], "flare"]], "flare"]],
        "laser": [300, ["beam", 6, 34, 200]],
        "sunbeam": [900, ["beam", 17, 48, 900]],
        "tracer": [50, ["tracer"]],
        "digger": [100, ["lob", ["burrow", 420, 30, None, 0], "drill"]],
        "drill": [250, ["lob", ["burrow", 130, 10, ["blast", 74, 44, None], 0], "drill"]],
        "bunker-buster": [700, ["lob", ["burrow", 260, 14, ["blast", 130, 56, None], 0], "drill"]],
        "moles": [600, ["lob", ["blast", 30, 18, ["burrowing-cluster", 5, 32, ["burrow", 130, 9, ["blast", 56,
            18, None], 0.12]]], "drill"]],
        "tremor": [300, ["lob", ["quake", 200, 26], "heavy"]],
        "earthquake": [1100, ["lob", ["quake", 440, 40], "heavy"]],
        "spade": [0, ["spade", 170]],
        "sweeper": [100, ["lob", ["clear", 150], "shell"]],
        "dirt-ball": [150, ["lob", ["heap", 85, 0], "clod"]],
        "mountain": [400, ["lob", ["heap", 180, 0], "clod"]],
        "rampart": [100, ["lob", ["heap", 28, 260], "clod"]],
        "mud": [150, ["lob", ["mud", 110], "clod"]],
        "mudslide": [350, ["lob", ["mud", 300], "clod"]],
    },
    "items": {
        "shield": [1000, ["shield", "plain", 35]],
        "heavy-shield": [2200, ["shield", "plain", 75]],
        "deflector": [1800, ["shield", "deflector", 50]],
        "repulsor": [1500, ["shield", "repulsor", 25]],
        "plating": [1300, ["plate"]],
        "repair-kit": [850, ["repair", 25]],
        "overhaul": [1700, ["repair", 60]],
        "parachute": [100, ["parachute"]],
        "fuel": [100, ["refuel", 40]],
        "teleport": [350, ["teleport"]],
        "calm": [100, ["stop-wind"]],
    },
    "first-stock": {
        "heavy-shell": 2, "fork": 1, "cluster": 1, "roller": 1, "napalm": 1, "dirt-ball": 1, "parachute": 1,
    },
}

_BATTLE_2: Header = _BATTLE_1 | {"constants": _BATTLE_1["constants"] | {"avoid-lakes": True}}

_CAMPAIGN_1: Header = {
    "constants": {
        "first-money": 5, "base-pay": 1, "flag-pay": 1, "most-units": 8, "repair": 30, "cliff": 3,
        "levels-a-cell": 2, "most-extra-range": 2, "power-error": 0.04, "earth-a-level": 12000,
        "crater-reach": 1.3, "gravity": 0.22, "wind-pull": 0.0016, "full-speed": 24.5, "pay-a-point": 8,
        "pay-a-kill": 300, "wreck-radius": 72, "wreck-damage": 25, "safe-fall": 60, "fall-a-point": 5,
    },
    "generators": {},
    "weapons": {
        "shell": [0, ["lob", ["blast", 46, 30, None], "shell"]],
        "heavy-shell": [200, ["lob", ["blast", 72, 42, None], "heavy"]],
        "blockbuster": [700, ["lob", ["blast", 115, 52, None], "heavy"]],
    },
    "units": {
        "scout": [3, 40, 8, "shell", 1, 2],
        "tank": [5, 100, 5, "heavy-shell", 1, 3],
        "howitzer": [6, 50, 4, "blockbuster", 3, 6],
        "engineer": [2, 60, 6, "", 0, 0],
    },
    "first-units": ["tank", "scout"],
}

_CAMPAIGN_2: Header = _CAMPAIGN_1 | {"generators": {"island": 2}}
# fmt: on

RELEASED = {"battle": {1: _BATTLE_1, 2: _BATTLE_2}, "campaign": {1: _CAMPAIGN_1, 2: _CAMPAIGN_2}}
