"""The layers of tiles and objects that lie over the kinds of a Land. None of them ever changes in place."""
