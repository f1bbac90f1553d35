"""Walk: a figure that tries a map's collision. It only reads the Land."""
