"""The slopes at which rock and scree show, which Relief's picture and the exports share.

Each is a pair of true slopes, as rise over run, in metres over metres. The share that is covered goes from
none at the first to all at the second, by smoothstep. Painted cells and water are left as they are.
"""

ROCK = (0.7, 1.0)
"""Bare rock takes the place of grass, forest and sand, from 35° to 45°."""
ROCK_IN_SNOW = (0.84, 1.28)
"""Snow holds on steeper ground than soil does, and gives way to rock from 40° to 52°."""
SCREE = (0.53, 0.7)
"""Loose stones lie from 28° to 35°, their angle of repose, where there is rock above them."""
