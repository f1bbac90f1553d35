"""Tiles: the editor that shows a Land from above and paints it."""
