"""Sculpting a Land in 3D."""
