"""The built-in levels, in the order of play. A new level touches only its chapter's module."""

from earthworks.views.puzzles.levels import fire, ice, lava, sand, water

CHAPTERS = (water.CHAPTER, sand.CHAPTER, lava.CHAPTER, fire.CHAPTER, ice.CHAPTER)
LEVELS = {level.name: level for chapter in CHAPTERS for level in chapter.levels}
CHAPTER_OF = {level.name: chapter for chapter in CHAPTERS for level in chapter.levels}
