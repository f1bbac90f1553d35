"""Campaign's released rulesets."""

from earthworks.migrations.versioning import Header

# fmt: off
CAMPAIGN_1: Header = {
    "constants": {
        "first-money": 5, "base-pay": 1, "flag-pay": 1, "most-units": 8, "repair": 30, "cliff": 3,
        "levels-a-cell": 2, "most-extra-range": 2, "power-error": 0.04, "earth-a-level": 12000,
        "crater-reach": 1.3, "gravity": 0.22, "wind-pull": 0.0016, "full-speed": 24.5, "pay-a-point": 8,
        "pay-a-kill": 300, "wreck-radius": 72, "wreck-damage": 25, "safe-fall": 60, "fall-a-point": 5,
        "relief-levels": 12, "spawn-steps": 1, "spaced-start": False, "compact-islands": False, "lakes": 0,
        "flood-spread": 0, "flood-damage": 0, "forward-bases": False, "blockade": 0, "waiting-money": 0,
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

CAMPAIGN_2: Header = CAMPAIGN_1 | {
    "constants": CAMPAIGN_1["constants"] | {
        "relief-levels": 7, "spawn-steps": 2, "spaced-start": True, "compact-islands": True, "lakes": 2,
        "flood-spread": 3, "flood-damage": 40, "forward-bases": True, "blockade": 2,
    },
    "generators": {"island": 2},
    "first-units": ["tank", "scout", "engineer"],
}

CAMPAIGN_3: Header = CAMPAIGN_2 | {
    "constants": CAMPAIGN_2["constants"] | {"waiting-money": 8},
    "weapons": CAMPAIGN_2["weapons"] | {
        "heavy-shell": [400, ["lob", ["blast", 72, 42, None], "heavy"]],
        "blockbuster": [900, ["lob", ["blast", 115, 52, None], "heavy"]],
    },
}
# fmt: on
