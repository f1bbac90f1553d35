"""The puzzle editor, with no browser."""
