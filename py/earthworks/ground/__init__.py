"""Ground: terrain seen from the side, one material a pixel."""
