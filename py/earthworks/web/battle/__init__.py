"""The Battle view."""
