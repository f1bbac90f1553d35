"""What a user has open and the tools that work on it, driven by plain events, with no browser."""
