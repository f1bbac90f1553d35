"""The chapter on sand and falling pieces."""

from earthworks.views.puzzles.terrain.level import Chapter

CHAPTER = Chapter("sand", "Sand and falling pieces", "desert", ())
