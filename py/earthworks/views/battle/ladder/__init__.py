"""The ladder: set battles for one player, with money and stock carried from each to the next."""
