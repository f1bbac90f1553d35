"""Campaign's view, panels and sprites."""
