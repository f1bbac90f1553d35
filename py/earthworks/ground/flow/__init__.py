"""What moves in a Ground by itself: liquids, gases, powders and falling pieces. It is exact everywhere."""
