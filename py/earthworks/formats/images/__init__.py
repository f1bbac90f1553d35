"""Pictures of a world, and any picture as a Ground."""
