"""Campaign: a turn-based war over a Land, fought in its cross-sections. Start at `war.War`."""
