"""The versions of generators that a later one has replaced. They are never offered.

Links and matches make their worlds again, so each version stays here, as the least code that gives the same
world. `ground.py` and `land.py` are apart because the page loads the code for Land only when it needs it.
"""
