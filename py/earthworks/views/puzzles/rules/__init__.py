"""What a puzzle is, and how it is played. The same strokes give the same result on any machine."""
