"""Ways to change a Ground's cells. They use exact arithmetic only, because battles depend on them."""
