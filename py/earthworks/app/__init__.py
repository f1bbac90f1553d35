"""The shell of the page: the top bar, My worlds, import, export and sharing."""
