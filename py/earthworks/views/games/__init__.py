"""What the views of the turn-based games share."""
