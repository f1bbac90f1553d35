"""The Land, a map seen from above: its model, generators, editing, renderers and cross-sections."""
