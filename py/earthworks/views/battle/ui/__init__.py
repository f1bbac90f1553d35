"""Battle's view, panels and sprites."""
