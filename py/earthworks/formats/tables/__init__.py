"""The one reader of tables in text, whether they hold tile kinds, heights or points."""
