"""Filters and resamplers for 2D arrays, which give the same bits natively and in the browser.

Generators are built on them, so even the order of an addition is part of what a seed means.
"""
