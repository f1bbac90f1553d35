"""The Relief view."""
