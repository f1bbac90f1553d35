"""PNG and other pictures: those of a world, and any picture opened as a Ground."""
