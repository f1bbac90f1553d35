"""Exports of a Land for a 3D program or a printer: meshes, normal maps and weight maps."""
