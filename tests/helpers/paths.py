"""Where the tests find their files."""

from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples"
MISREAD = SAMPLES / "misread"
