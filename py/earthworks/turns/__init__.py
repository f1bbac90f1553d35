"""What the turn-based games share: the record of a game, its replay and its controller."""
