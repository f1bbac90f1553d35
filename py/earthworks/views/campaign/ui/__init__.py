"""Campaign on the page."""
