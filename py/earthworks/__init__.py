"""Earthworks: a terrain game and studio for the browser."""
