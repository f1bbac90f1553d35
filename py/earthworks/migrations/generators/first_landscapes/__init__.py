"""Version 1 of the island, the archipelago, the continent, the lakes and the fractal."""
