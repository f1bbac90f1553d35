"""The chapter on oil, fire and gunpowder."""

from earthworks.views.puzzles.terrain.level import Chapter

CHAPTER = Chapter("fire", "Oil, fire and gunpowder", "autumn", ())
