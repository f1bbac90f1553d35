"""What the editors of a Land share."""
