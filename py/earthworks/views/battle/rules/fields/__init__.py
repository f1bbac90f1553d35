"""The fields that are built round a hazard, by name."""

from earthworks.views.battle.rules.fields import dam, oil_field, powder_mine, tide, volcano
from earthworks.views.battle.rules.fields.hazard_field import HazardField, Layout

__all__ = ["FIELDS", "HazardField", "Layout"]

FIELDS = {
    field.name: field for field in (dam.FIELD, volcano.FIELD, oil_field.FIELD, tide.FIELD, powder_mine.FIELD)
}
