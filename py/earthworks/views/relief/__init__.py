"""SculptStroke a Land in 3D."""
