"""The parts of the page that Tiles and Relief share."""
