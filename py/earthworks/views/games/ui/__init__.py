"""What the views of all turn-based games share."""
