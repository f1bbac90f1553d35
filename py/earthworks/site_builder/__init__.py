"""Builds the static site from the sources and the pinned runtime."""
