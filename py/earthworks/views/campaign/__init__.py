"""Campaign, the strategy game: its rules and bots, their real-time controller, and its page."""
