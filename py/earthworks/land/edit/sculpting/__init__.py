"""Changing a Land's heights under a brush."""
