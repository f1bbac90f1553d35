"""The puzzle editor on the page."""
