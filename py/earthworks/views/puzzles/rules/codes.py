"""What each code of a square means to a puzzle, as tables of 256 that follow from the catalogue."""

from earthworks.ground.squares import codes_where

WATERS = codes_where(lambda material: material.waters)
KILLS = codes_where(lambda material: material.kills)
SOFT = codes_where(lambda material: material.soft)
HARD = codes_where(lambda material: material.state == "solid" and not material.soft)
"""The solids that a player cannot dig."""
