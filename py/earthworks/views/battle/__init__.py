"""Battle, the artillery game: its rules and bots, their real-time controller, and its page."""
