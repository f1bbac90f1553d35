"""A Land's tile kinds as text."""
