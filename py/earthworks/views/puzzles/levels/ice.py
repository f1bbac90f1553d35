"""The chapter on ice and acid."""

from earthworks.views.puzzles.terrain.level import Chapter

CHAPTER = Chapter("ice", "Ice and acid", "arctic", ())
