"""The parts that levels are written in, and the code that turns them into a Ground."""
