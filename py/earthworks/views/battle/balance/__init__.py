"""Measures Battle with bots: how fair its rounds are, and what each weapon and item is worth."""
