"""A match as it is played: its pace, its aiming and its effects."""
