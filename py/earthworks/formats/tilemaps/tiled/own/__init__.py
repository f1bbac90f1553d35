"""Opens the maps that we exported as the Lands that they were, with whatever was done to them in Tiled."""
