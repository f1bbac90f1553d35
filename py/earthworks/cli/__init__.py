"""The `earthworks` command and its local server. Never shipped to the page."""
