"""What Tiles and Relief, the two editors of a Land, share."""
