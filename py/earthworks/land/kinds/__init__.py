"""What a cell of a Land can be. Each Land has its own table of kinds."""
