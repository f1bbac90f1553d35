"""The chapter on lava, steam and stone."""

from earthworks.views.puzzles.terrain.level import Chapter

CHAPTER = Chapter("lava", "Lava, steam and stone", "volcano", ())
