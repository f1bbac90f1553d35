"""The Dig editor."""
