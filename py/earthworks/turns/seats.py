"""The limits, teams and colours of the players in any game."""

FEWEST_SEATS = 2
LONGEST_NAME = 16
TEAMS = "ABCDE"
COLOURS = {
    "Red": "#f4574f",
    "Blue": "#4f93ff",
    "Gold": "#ffd23f",
    "Mint": "#45dfae",
    "Violet": "#b583ff",
    "Orange": "#ff9438",
    "Pink": "#ff8fcb",
    "Sky": "#7fe3ff",
    "Lime": "#b6e84a",
    "Chalk": "#f1ece4",
}
"""The colour of each seat in turn. The keys are the seats' default names."""
PAINTS = list(COLOURS.values())
"""The same colours by seat number."""
