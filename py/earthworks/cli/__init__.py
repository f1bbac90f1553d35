"""The command, the site build and the local server. Never shipped to the page."""
