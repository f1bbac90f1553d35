"""Rivers and lakes on a grid of heights."""
