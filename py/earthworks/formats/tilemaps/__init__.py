"""The formats that hold a Land's tiles: plain text, and Tiled's maps."""
