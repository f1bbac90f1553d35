"""A Land for a 3D program or a printer."""
