"""The views of the page, one folder each, with the parts that several share."""
