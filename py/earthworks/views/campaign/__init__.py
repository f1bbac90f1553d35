"""A campaign as it is played: its pace, its orders, and what moves on its board."""
