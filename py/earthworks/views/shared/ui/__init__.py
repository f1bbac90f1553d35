"""The base classes of a view, and the panels and scenes that several views use."""
